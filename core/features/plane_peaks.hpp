#pragma once

#include <vector>

#include "formula/evaluator.hpp"

namespace plab {

/// A peak, or a point on a ridge, with its extent along each axis.
struct Landmark {
  Point at{};
  Point width{1, 1};
  double height = -infinity;
};

struct PlanePeaks {
  std::vector<Landmark> landmarks;
  double logMass = -infinity;  ///< Roughly a lower bound.
};

/// Finds a landmark on every separate patch of mass of a log density in the plane, highest first.
/// Interval bounds discard the boxes that hold no mass or no peak, and Newton's method climbs from
/// each cluster of the boxes that remain. Each term of a mixture is also searched by itself, so a
/// spike cannot hide on a ridge.
PlanePeaks findPlanePeaks(Expr logDensity, const Box& support, Budget& budget);

}  // namespace plab
