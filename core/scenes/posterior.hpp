#pragma once

#include "density/summary.hpp"
#include "geometry/picture.hpp"
#include "information/divergences.hpp"

namespace plab {

struct PictureInput {
  Density target;
  std::optional<Box> view;
  std::optional<Look> look{};
};

struct DensityFigure {
  int dimension = 1;
  Box view{};
  Picture picture;
};

/// Any density, framed and ready to draw.
DensityFigure densityFigure(const PictureInput& input);

/// An inverse problem's prior, likelihood and posterior.
struct Inversion {
  Inversion(Workspace& workspace, const Density& target);

  Distribution posterior;
  Expr logLikelihood;
  /// Unless it is improper.
  std::optional<Distribution> prior;

  /// The posterior's frame, with the prior's where that does not dwarf it.
  [[nodiscard]] Box frame(const Look& look) const;
};

/// `level` and `event` ask about U, or in the plane about U₁.
struct PosteriorInput {
  Density target;
  std::optional<Box> view;
  std::optional<Look> look{};
  std::optional<double> level{};
  std::optional<Ends> event{};
  /// Allows a Sketch, which starts from the view. Its numbers are rough.
  std::optional<bool> maySketch{};
};

struct PosteriorFigure {
  int dimension = 1;
  Box view{};
  Summary summary;
  std::optional<Vector> sds;
  /// Unless it is flat.
  std::optional<Picture> prior;
  Picture likelihood;
  Picture posterior;
  /// In the plane, the posterior's marginals. On the line, the graph of each component of G.
  std::vector<Curve> marginals;
  std::vector<Curve> forward;
  /// With equal tails.
  std::optional<Span> credible;
  std::optional<double> probability;
};

PosteriorFigure posteriorFigure(const PosteriorInput& input);

struct EventInput {
  Density target;
  Ends event;
};

struct EventProbability {
  double probability = 0;
};

/// That one number of the figure, for when nothing else has changed.
EventProbability eventProbability(const EventInput& input);

/// An inverse problem whose `forward` and `y` may depend on a parameter named delta.
struct Perturbation {
  Density target;
  std::vector<std::string> perturbed;
  /// The data move by δ times this.
  double dataShift = 0;
  /// For a slow drag: the curves are drawn through fewer points.
  std::optional<bool> fewPoints{};
};

struct StabilityInput {
  Perturbation problem;
  double delta = 0;
  std::optional<Box> view;
  std::optional<Look> look{};
};

struct StabilityFigure {
  int dimension = 1;
  Box view{};
  Picture exact;
  Picture perturbed;
  Distances distances;
};

StabilityFigure stabilityFigure(const StabilityInput& input);

/// Against δ, with slopes fitted where δ is small.
struct StabilityCurves {
  Curve hellinger;
  Curve totalVariation;
  std::optional<double> hellingerSlope;
  std::optional<double> totalVariationSlope;
};

StabilityCurves stabilityCurves(const Perturbation& input);

}  // namespace plab
