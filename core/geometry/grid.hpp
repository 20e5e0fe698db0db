#pragma once

#include "density/model.hpp"

namespace plab {

struct GridInput {
  Density target;
  Box view{};
  /// Points along each axis, both ends included.
  double size = 0;
};

/// A density in the plane as a plain grid sum sees it, with no promise that the grid is fine
/// enough.
struct DensityGrid {
  /// Summing to 1: one row for each u₁, and one column for each u₂.
  Matrix probabilities;
  Vector mean;
  Matrix covariance;
};

DensityGrid densityGrid(const GridInput& input);

}  // namespace plab
