#pragma once

#include "scenes/posterior.hpp"

namespace plab {

/// A Gaussian, and how far it is from the target by each measure.
struct ScoredFit {
  Vector mean;
  Matrix covariance;
  Vector sds;
  double kl = 0;  ///< KL(target ‖ fit)
  double reverseKl = 0;
  std::optional<Distances> distances;
  /// On the line, its graph.
  Picture picture;
};

struct FitsInput {
  Density target;
  std::optional<Box> view;
  /// Leaves out the distances in the plane, which take most of the time. By default that is done if
  /// the target was slow.
  std::optional<bool> hurried;
  std::optional<Look> look{};
  /// The frame takes in this many sds of the moment match.
  std::optional<double> fitReach{};
  /// Whether to seek the best diagonal Gaussian too, in the plane.
  std::optional<bool> meanField{};
  /// Allows a Sketch, which starts from the view. Its numbers are rough.
  std::optional<bool> maySketch{};
};

struct FitsFigure {
  int dimension = 1;
  std::vector<std::string> names;
  Box view{};
  Picture target;
  std::optional<ScoredFit> momentMatched;
  std::vector<ScoredFit> reverseKl;  ///< The best six.
  std::optional<ScoredFit> laplace;
  std::optional<ScoredFit> meanField;
};

FitsFigure fitsFigure(const FitsInput& input);

struct OwnFitInput {
  Density target;
  Vector mean;
  Matrix covariance;
  Box view{};
  std::optional<bool> hurried;
  std::optional<bool> maySketch{};
};

ScoredFit scoreFit(const OwnFitInput& input);

struct LandscapeInput {
  Density target;
  /// The span of μ.
  Span means{};
  std::optional<Span> sds;
  /// How many levels to trace.
  double levels = 2;
};

/// Both objectives of a target on the line, over μ and σ, as the regions below rising levels.
struct Landscape {
  Span sds{};
  std::vector<Region> forward;
  std::vector<Region> reverse;
};

Landscape fitLandscape(const LandscapeInput& input);

struct DescentInput {
  Density target;
  double mean = 0;
  double sd = 1;
};

/// The optimiser's steps through (μ, σ) on each objective. Empty where that is infinite.
struct Descents {
  Curve forward;
  Curve reverse;
};

Descents fitDescents(const DescentInput& input);

}  // namespace plab
