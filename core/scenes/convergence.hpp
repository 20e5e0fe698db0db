#pragma once

#include "geometry/picture.hpp"

namespace plab {

/// A sequence P_k with a weak limit, and a test function g. With γ = 1/k, the families are
///   uniform   (1 − 1/k)·U(0, 1) + U(1, 2)/k, which tends to U(0, 1);
///   gaussian  N(mean, γ²), which tends to the point mass at the mean;
///   plane     N(mean + γ·drift, γ²·spread), likewise.
struct WeakSequence {
  std::string family;
  std::string g;
  Parameters parameters;
  Point mean{};
  Point drift{};
  Matrix spread;
  /// For a slow drag: the curves are drawn through fewer points.
  std::optional<bool> fewPoints{};
};

struct WeakInput {
  WeakSequence sequence;
  double k = 1;
  Box view{};
  /// In the plane, where to trace g: as shares of the way from its least value in view to its
  /// greatest.
  std::vector<double> levels;
  std::optional<Look> look{};
};

struct WeakFigure {
  Box view{};
  Picture measure;
  /// g as a graph on the line, and as regions above the levels in the plane.
  Curve graph;
  std::vector<Region> levels;
  double integral = 0;
  double limit = 0;
  double error = 0;
  double totalVariation = 0;
  /// For the uniform family: 2‖g‖∞/k.
  std::optional<double> bound;
};

WeakFigure weakFigure(const WeakInput& input);

/// Against k.
struct WeakCurves {
  Curve error;
  Curve totalVariation;
  Curve bound;
  std::optional<double> slope;
};

WeakCurves weakCurves(const WeakSequence& input);

}  // namespace plab
