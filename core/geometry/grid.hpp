#pragma once

#include "geometry/contours.hpp"

namespace plab {

/// The distribution that puts the density of a field of log densities on its points.
struct GridMoments {
  Matrix mass;
  std::array<Vector, 2> marginals;
  Vector mean;
  Matrix covariance;
  /// Of the sum of the densities.
  double logTotal = 0;
};

/// The field's top must be finite.
GridMoments momentsOn(const Field& field);

}  // namespace plab
