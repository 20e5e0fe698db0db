#pragma once

#include <optional>

#include "common/dense.hpp"

namespace plab {

struct LassoInput {
  Matrix A;
  Vector y;
  double lambda = 0;
};

struct LassoResult {
  Vector map;
  double objective = 0;
};

/// argmin ½|y − Au|² + λ|u|₁, with exact zeros.
LassoResult lasso(const LassoInput& input);

struct LassoPathInput {
  Matrix A;
  Vector y;
  /// Where the path stops. By default it runs to 0.
  std::optional<double> smallestLambda{};
};

/// The minimiser is linear in λ between these knots, and zero above the first.
struct LassoPath {
  Vector lambdas;  ///< Descending.
  Matrix maps;     ///< One row for each knot.
};

LassoPath lassoPath(const LassoPathInput& input);

}  // namespace plab
