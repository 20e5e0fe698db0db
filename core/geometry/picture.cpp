#include "geometry/picture.hpp"

#include "common/checks.hpp"
#include "common/roots.hpp"
#include "formula/differentiable.hpp"

namespace plab {
namespace {

constexpr double depth = 30;  ///< How far below its top a log density can still be in a band.

/// The levels of a log density above which these shares of its mass on the grid lie.
std::vector<double> levelsHolding(const Field& field, std::initializer_list<double> shares) {
  const double top = (field.values.array() < infinity).select(field.values, -infinity).maxCoeff();
  if (top == -infinity) return {};
  constexpr int bins = 600;
  std::array<double, bins + 1> above{};
  for (const double value : std::span(field.values.data(), field.values.size())) {
    const double fall = std::max(top - value, 0.0);
    if (fall < depth) ++above.at(1 + static_cast<int>(fall / depth * bins));
  }
  for (int bin = 1; bin <= bins; ++bin)
    above[bin] = above[bin - 1] + above[bin] * std::exp(-depth * (bin - 0.5) / bins);
  std::vector<double> levels;
  for (const double share : shares) {
    const double mass = share * above.back();
    const auto bin = std::ranges::lower_bound(above, mass) - above.begin();
    const double within = (mass - above[bin - 1]) / (above[bin] - above[bin - 1]);
    levels.push_back(top - depth * (static_cast<double>(bin - 1) + within) / bins);
  }
  return levels;
}

/// Calls `visit` for each sample that is a sharp maximum along a grid line, with that line's
/// direction and the second difference there.
template <class Visit>
void forEachCrest(const Matrix& samples, Visit visit) {
  const auto look = [&](Index i, Index j, Index di, Index dj) {
    const double before = samples(i - di, j - dj);
    const double after = samples(i + di, j + dj);
    if (samples(i, j) < before || samples(i, j) <= after) return;
    const double bend = 2 * samples(i, j) - before - after;
    if (bend > 0.25 && bend < infinity) visit(i, j, di, dj, bend);
  };
  for (Index j = 1; j + 1 < samples.cols(); ++j) {
    for (Index i = 1; i + 1 < samples.rows(); ++i) {
      look(i, j, 1, 0);
      look(i, j, 0, 1);
    }
  }
}

/// A ridge thinner than the grid would be drawn as beads. The sample nearest its crest takes the
/// crest's true height, so the ridge is drawn whole, at the least thickness that shows.
void thickenRidges(Field& field, Differentiable& function) {
  const Matrix samples = field.values;
  const double floor = samples.maxCoeff() - depth;
  forEachCrest(samples, [&](Index i, Index j, Index di, Index dj, double bend) {
    if (samples(i, j) + bend < floor) return;
    const auto along = [&](double t) {
      return function(field.pointAt(static_cast<double>(i) + t * static_cast<double>(di),
                                    static_cast<double>(j) + t * static_cast<double>(dj)));
    };
    const double crest = bend < 100
                             ? (samples(i + di, j + dj) - samples(i - di, j - dj)) / (2 * bend)
                             : findMaximum(along, {-1, 1});
    const double height = along(crest);
    for (Index step = -2; step <= 2; ++step) {
      double& value = field.values(std::clamp<Index>(i + step * di, 0, samples.rows() - 1),
                                   std::clamp<Index>(j + step * dj, 0, samples.cols() - 1));
      if (value > -infinity)
        value = std::max(
            value, height - 5 * std::max(std::abs(static_cast<double>(step) - crest) - 0.5, 0.0));
    }
  });
}

Picture bandsOf(Expr logFunction, const Box& view, Budget& budget) {
  Field field = sampleField(logFunction, view, 72, budget);
  bool sharp = false;
  const double floor = field.values.maxCoeff() - 6;
  forEachCrest(field.values, [&](Index i, Index j, Index /*di*/, Index /*dj*/, double bend) {
    sharp |= field.values(i, j) + bend > floor;
  });
  if (sharp) field = sampleField(logFunction, view, 192, budget);
  Differentiable function(logFunction, 2, budget);
  thickenRidges(field, function);
  const std::vector<double> levels = levelsHolding(field, {0.995, 0.97, 0.88, 0.7, 0.45, 0.2});
  return {.bands = regionsAbove(field, levels,
                                [&](const Point& point) { return function(point) > -infinity; })};
}

Box frameOnLine(const Distribution& distribution) {
  const Span body{distribution.quantile(0.04), distribution.quantile(0.04, true)};
  const Span reach = padded(body, 0.6);
  Span frame{std::max(distribution.quantile(5e-4), reach[0]),
             std::min(distribution.quantile(5e-4, true), reach[1])};
  return {padded(frame, 0.06), Span{0, 1}};
}

Box frameInPlane(const Distribution& distribution) {
  const Landmark& summit = distribution.features().landmarks.front();
  const bool tame = distribution.covariance() && distribution.covariance()->allFinite();
  Box wide;
  for (int i = 0; i < 2; ++i) {
    const double centre = tame ? distribution.mean().value()[i] : summit.at[i];
    const double reach =
        tame ? 4.5 * std::sqrt(distribution.covariance().value()(i, i)) : 8 * summit.width[i];
    wide[i] = padded({centre - reach, centre + reach}, 0);
  }
  Field field =
      sampleField(distribution.logDensityEverywhere(), wide, 48, distribution.workspace().budget);
  Differentiable function(distribution.logDensity(), 2, distribution.workspace().budget);
  thickenRidges(field, function);
  Box frame{Span{summit.at[0], summit.at[0]}, Span{summit.at[1], summit.at[1]}};
  for (const Region& region : regionsAbove(field, levelsHolding(field, {0.98}))) {
    for (const Curve& ring : region.rings) {
      frame = hull(frame, {Span{std::ranges::min(ring.x), std::ranges::max(ring.x)},
                           Span{std::ranges::min(ring.y), std::ranges::max(ring.y)}});
    }
  }
  return length(frame[0]) > 0 && length(frame[1]) > 0
             ? Box{padded(frame[0], 0.1), padded(frame[1], 0.1)}
             : wide;
}

}  // namespace

std::vector<double> plotPoints(const Span& view, const std::vector<Anchor>& anchors) {
  std::vector<double> points = evenlySpaced(view, 240);
  const double spacing = length(view) / 240;
  for (const Anchor& anchor :
       std::span(anchors).first(std::min<std::size_t>(anchors.size(), 100))) {
    if (anchor.at < view[0] - 5 * anchor.width || anchor.at > view[1] + 5 * anchor.width) continue;
    const double beside = anchor.exact ? spacing * 1e-3 : 0;
    points.insert(points.end(), {anchor.at - beside, anchor.at + beside});
    if (anchor.width > 6 * spacing) continue;
    for (const double widths : evenlySpaced({-5, 5}, 50))
      points.push_back(anchor.at + widths * anchor.width);
  }
  std::erase_if(points, [&](double point) { return point < view[0] || point > view[1]; });
  std::ranges::sort(points);
  return points;
}

Picture graphOf(std::vector<double> points, const std::vector<double>& logDensities) {
  Picture picture{.curve = {.x = std::move(points)}};
  const std::vector<double>& x = picture.curve.x;
  std::vector<double>& y = picture.curve.y;
  for (const double value : logDensities) y.push_back(std::exp(std::min(value, 600.0)));
  for (std::size_t i = 0; i < x.size(); ++i) {
    // A pole stands far above the next points, where any peak that the points resolve does not.
    const double around = std::max(y[i - std::min<std::size_t>(i, 3)] * (i > 2 ? 1 : 0),
                                   i + 3 < y.size() ? y[i + 3] : 0);
    picture.top = std::max(picture.top, std::min(y[i], 1.6 * around));
  }
  return picture;
}

Curve graphOf(Expr function, const Span& view, const std::vector<Anchor>& anchors, Budget& budget) {
  const std::vector<double> points = plotPoints(view, anchors);
  std::vector<double> values(points.size());
  Evaluator<double, batchSize>({&function, 1}, 0, budget).runOver(points, values.data());
  Curve curve;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (std::isfinite(values[i])) curve.add(points[i], values[i]);
  }
  return curve;
}

Picture pictureOf(const Distribution& distribution, const Box& view) {
  if (distribution.dimension() == 2) {
    return bandsOf(distribution.logDensityEverywhere(), view, distribution.workspace().budget);
  }
  const std::vector<double> points = plotPoints(view[0], distribution.features().anchors);
  return graphOf(points, distribution.logDensities(points));
}

Picture pictureOf(Expr logFunction, int dimension, const Box& view, Budget& budget) {
  if (dimension == 2) return bandsOf(logFunction, view, budget);
  Curve curve = graphOf(apply(Op::Max, logFunction, -1e300), view[0],
                        mapFeatures(logFunction, {1, view}, budget).anchors, budget);
  const double top = curve.y.empty() ? 0 : std::ranges::max(curve.y);
  for (double& value : curve.y) value -= top;
  return graphOf(curve.x, curve.y);
}

Curve marginalOf(const Distribution& distribution, int axis, const Box& view) {
  const Expr f = distribution.logDensity();
  Integrator slices({.logWeight = f, .peaked = {f}}, distribution.domain(), 1e-3,
                    distribution.workspace().budget, 1 - axis);
  Curve curve{.x = evenlySpaced(view[axis], 120)};
  for (const Landmark& landmark : distribution.features().landmarks) {
    if (landmark.width[axis] > length(view[axis]) / 40 || curve.x.size() > 300) continue;
    for (const double widths : evenlySpaced({-4, 4}, 17))
      curve.x.push_back(landmark.at[axis] + widths * landmark.width[axis]);
  }
  std::ranges::sort(curve.x);
  const auto [low, high] = distribution.domain().support[axis];
  for (const double x : curve.x)
    curve.y.push_back(x <= low || x >= high
                          ? 0
                          : std::exp(std::min(slices.logSlice(x, distribution.features()), 600.0)));
  return curve;
}

Box frameOf(const Distribution& distribution) {
  return distribution.dimension() == 1 ? frameOnLine(distribution) : frameInPlane(distribution);
}

Box hull(const Box& a, const Box& b) { return {hull(a[0], b[0]), hull(a[1], b[1])}; }

Box viewOf(const std::optional<Box>& asked, const Box& frame, int dimension) {
  if (asked) {
    for (const Span& span : *asked) {
      checkSpan("view", span);
      checkDrawable("view", Eigen::Vector2d(span[0], span[1]));
    }
    return *asked;
  }
  Box view = frame;
  const double excess = length(frame[0]) / length(frame[1]);
  if (dimension == 2 && excess >= 1 && excess < 6) view[1] = padded(frame[1], (excess - 1) / 2);
  if (dimension == 2 && excess < 1 && excess > 1.0 / 6)
    view[0] = padded(frame[0], (1 / excess - 1) / 2);
  return view;
}

}  // namespace plab
