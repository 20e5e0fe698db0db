#pragma once

#include "geometry/picture.hpp"

namespace plab {

struct PitfallsInput {
  Density target;
  double radius = 1;
  std::optional<Box> view;
  std::optional<Look> look{};
};

/// A point estimate, and the probability within the radius of it along each axis.
struct PointEstimate {
  Vector at;
  double mass = 0;
};

struct PitfallsFigure {
  int dimension = 1;
  Box view{};
  Picture picture;
  /// J = −log density, on the line.
  Curve objective;
  std::optional<PointEstimate> map;
  std::optional<PointEstimate> mean;
  std::optional<PointEstimate> median;
  /// Where J approaches an infimum that it never takes, at a jump.
  std::optional<double> unattained;
};

PitfallsFigure pitfallsFigure(const PitfallsInput& input);

struct RoughInput {
  double dimension = 1;
  double seed = 0;
  double radius = 1;
};

/// J = |u|²/10 + 1.5(1 − 2ξ) on a grid, with an independent uniform ξ at each point.
struct RoughFigure {
  PitfallsFigure figure;
  /// In the plane, the density on the grid as a share of its maximum, one row for each u₂.
  Matrix image;
  /// The MAPs and the means under the next twenty seeds.
  Curve otherMaps;
  Curve otherMeans;
};

RoughFigure roughFigure(const RoughInput& input);

}  // namespace plab
