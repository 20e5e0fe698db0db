#include "geometry/sketch.hpp"

#include "common/spans.hpp"
#include "density/typical_points.hpp"
#include "formula/differentiable.hpp"
#include "geometry/bands.hpp"
#include "geometry/frame.hpp"

namespace plab {
namespace {

constexpr Index coarseSize = 48;
constexpr int mostGrids = 6;
/// A grid reaches to where the marginals fall to this share of their tops, and that stretch fills
/// at least `leastFilled` of it.
constexpr double tailShare = 1e-3;
constexpr double leastFilled = 0.45;
/// A Gaussian that bends by this much has half a step for its sd, and its sum is good to 1.5%.
constexpr double sharpestBend = 4;
/// Only samples this near the top could spoil the sums.
constexpr double heavyDepth = 6;
/// A peak with this share of the grid's mass must be on it.
constexpr double weightyShare = 5e-3;

}  // namespace

Sketch::Sketch(Field field) : field_(std::move(field)), moments_(momentsOn(field_)) {}

std::optional<Sketch> Sketch::near(const Model& model, const Box& start, Budget& budget) {
  if (model.dimension() != 2 || !model.isExact()) return std::nullopt;
  PlanePeaks peaks =
      findPlanePeaks(model.logDensity(), {model.support[0], model.support[1]}, budget);
  Box box = start;
  Index size = coarseSize;
  for (int grid = 0; grid < mostGrids; ++grid) {
    for (int i = 0; i < 2; ++i) box[i] = overlap(box[i], model.support[i]);
    if (!(length(box[0]) > 0 && length(box[1]) > 0)) break;
    Field field = sampleField(model.logDensity(), box, size, budget);
    if (!std::isfinite(field.values.maxCoeff())) break;
    Sketch sketch(std::move(field));
    Box body = sketch.body(tailShare);
    bool isResolved = sketch.isSmooth();
    for (const Landmark& peak : peaks.landmarks) {
      if (!sketch.mustShow(peak)) continue;
      for (int i = 0; i < 2; ++i) body[i] = hull(body[i], {peak.at[i], peak.at[i]});
      isResolved &= sketch.valueNear(peak.at) > peak.height - heavyDepth;
    }
    Box next = box;
    for (int i = 0; i < 2; ++i) {
      if (length(body[i]) < leastFilled * length(box[i])) next[i] = padded(body[i], 0.15);
      const std::array isCut{body[i][0] <= box[i][0], body[i][1] >= box[i][1]};
      for (const int end : {0, 1}) {
        if (isCut[end] && box[i][end] != model.support[i][end])
          next[i][end] = padded(body[i], body[i][end] == box[i][end] ? 0.6 : 0.25)[end];
      }
    }
    if (next == box && isResolved) {
      sketch.peaks_ = std::move(peaks);
      return sketch;
    }
    if (next == box && size > coarseSize) break;
    if (next == box) size *= 2;
    box = next;
  }
  return std::nullopt;
}

double Sketch::spacing(int axis) const {
  return length(field_.box[axis]) / static_cast<double>(field_.values.rows() - 1);
}

double Sketch::logMass() const {
  return moments_.logTotal + std::log(spacing(0)) + std::log(spacing(1));
}

bool Sketch::mustShow(const Landmark& peak) const {
  return peak.height + std::log(2 * pi * peak.width[0] * peak.width[1] / weightyShare) > logMass();
}

double Sketch::valueNear(const Point& point) const {
  const auto indexAlong = [&](int axis) {
    const double steps = std::round((point[axis] - field_.box[axis][0]) / spacing(axis));
    return static_cast<Index>(
        std::clamp(steps, 0.0, static_cast<double>(field_.values.rows() - 1)));
  };
  return field_.values(indexAlong(0), indexAlong(1));
}

bool Sketch::isSmooth() const {
  const Matrix& values = field_.values;
  const double floor = values.maxCoeff() - heavyDepth;
  for (Index j = 1; j + 1 < values.cols(); ++j) {
    for (Index i = 1; i + 1 < values.rows(); ++i) {
      if (values(i, j) < floor) continue;
      for (const double beside :
           {values(i - 1, j) + values(i + 1, j), values(i, j - 1) + values(i, j + 1)}) {
        if (beside > -infinity && 2 * values(i, j) - beside > sharpestBend) return false;
      }
    }
  }
  return true;
}

Box Sketch::body(double share) const {
  Box body = field_.box;
  for (int axis = 0; axis < 2; ++axis) {
    const Vector& mass = moments_.marginals[axis];
    const double level = share * mass.maxCoeff();
    Index before = 0;
    Index after = 0;
    while (mass[before] < level) ++before;
    while (mass[mass.size() - 1 - after] < level) ++after;
    if (before > 1) body[axis][0] += static_cast<double>(before - 1) * spacing(axis);
    if (after > 1) body[axis][1] -= static_cast<double>(after - 1) * spacing(axis);
  }
  return body;
}

std::vector<Curve> Sketch::marginals() const {
  std::vector<Curve> curves(2);
  for (int axis = 0; axis < 2; ++axis) {
    const Vector& mass = moments_.marginals[axis];
    curves[axis].x = evenlySpaced(field_.box[axis], static_cast<int>(mass.size()));
    for (const double each : mass) curves[axis].y.push_back(each / spacing(axis));
  }
  return curves;
}

std::vector<Region> Sketch::bands(const Model& model, const Look& look, Budget& budget) const {
  return bandsOn(field_, model.logDensity(), look, budget);
}

Distribution Sketch::distribution(Workspace& workspace, const Model& model) const {
  return {workspace, model, peaks_, Gaussian{moments_.mean, moments_.covariance}, logMass()};
}

Matrix Sketch::points(int count) const {
  return typicalPoints(field_.values, field_.box, moments_.marginals[0], count);
}

Summary Sketch::summary(const Model& model, Budget& budget) const {
  Index i = 0;
  Index j = 0;
  field_.values.maxCoeff(&i, &j);
  const Descent ascent = Differentiable(model.logDensity(), 2, budget)
                             .climb(field_.pointAt(static_cast<double>(i), static_cast<double>(j)),
                                    field_.box, std::min(spacing(0), spacing(1)));
  return {.names = model.names(),
          .mean = moments_.mean,
          .covariance = moments_.covariance,
          .map = Vector(ascent.path.back())};
}

Distribution sketchedOrIntegrated(Workspace& workspace, const Model& model,
                                  Distribution::Needs needs, const std::optional<Box>& start) {
  const std::optional<Sketch> sketch =
      start ? Sketch::near(model, checkedView(*start), workspace.budget) : std::nullopt;
  return sketch ? sketch->distribution(workspace, model) : Distribution(workspace, model, needs);
}

}  // namespace plab
