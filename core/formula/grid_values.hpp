#pragma once

#include "formula/evaluator.hpp"

namespace plab {

/// A function in the plane at every pair of coordinates, with one row for each of the first. The
/// evaluator must run along the first input.
inline Matrix valuesOnGrid(Evaluator<double, batchSize>& evaluator, std::span<const double> across,
                           std::span<const double> up) {
  Matrix values(across.size(), up.size());
  for (Index j = 0; j < values.cols(); ++j) {
    evaluator.hold(1, up[j]);
    evaluator.runOver(across, values.col(j).data());
  }
  return values;
}

}  // namespace plab
