#pragma once

#include "density/summary.hpp"
#include "features/plane_peaks.hpp"
#include "geometry/grid.hpp"
#include "geometry/look.hpp"

namespace plab {

/// A density in the plane as one small grid shows it. That is enough for a picture in a drag, and
/// for no number: the grid holds every weighty peak, but cuts the tails and has no error control.
class Sketch {
 public:
  /// Follows the mass from a box where it lately was. Nothing if the model is not in the plane, or
  /// if a few grids do not resolve it.
  static std::optional<Sketch> near(const Model& model, const Box& start, Budget& budget);

  /// Where each marginal is above this share of its top.
  [[nodiscard]] Box body(double share) const;
  [[nodiscard]] std::vector<Curve> marginals() const;
  [[nodiscard]] std::vector<Region> bands(const Model& model, const Look& look,
                                          Budget& budget) const;
  [[nodiscard]] Distribution distribution(Workspace& workspace, const Model& model) const;
  [[nodiscard]] Matrix points(int count) const;
  [[nodiscard]] const Vector& mean() const { return moments_.mean; }
  /// The moments on the grid, and the peak that is nearest to its highest point.
  [[nodiscard]] Summary summary(const Model& model, Budget& budget) const;

 private:
  explicit Sketch(Field field);

  [[nodiscard]] double spacing(int axis) const;
  [[nodiscard]] double logMass() const;
  [[nodiscard]] bool mustShow(const Landmark& peak) const;
  [[nodiscard]] double valueNear(const Point& point) const;
  [[nodiscard]] bool isSmooth() const;

  Field field_;
  GridMoments moments_;
  PlanePeaks peaks_;
};

/// The box that a scene's sketch starts from, if its input allows one.
template <class Input>
std::optional<Box> sketchStartOf(const Input& input) {
  return input.maySketch.value_or(false) ? std::optional<Box>(input.view) : std::nullopt;
}

/// Rough if there is a start and a sketch from it, and otherwise integrated.
Distribution sketchedOrIntegrated(Workspace& workspace, const Model& model,
                                  Distribution::Needs needs, const std::optional<Box>& start);

}  // namespace plab
