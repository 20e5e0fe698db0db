#include "geometry/picture.hpp"

#include "common/roots.hpp"
#include "geometry/bands.hpp"

namespace plab {
namespace {

/// The first marginal from the integral's own slices, if straight lines between them draw it well.
std::optional<Curve> slicesIn(const Distribution& distribution, const Span& view) {
  constexpr double visibleShare = 2e-3;
  constexpr double fewestSteps = 24;
  const std::vector<Point>& slices = distribution.slices();
  const auto beyond = [&](double end) { return std::ranges::lower_bound(slices, Point{end, 0}); };
  const auto first = beyond(view[0]) - (beyond(view[0]) == slices.begin() ? 0 : 1);
  const auto last = beyond(view[1]) + (beyond(view[1]) == slices.end() ? 0 : 1);
  Curve curve;
  for (const auto& [x, height] : std::ranges::subrange(first, last))
    curve.add(x, std::exp(std::min(height - distribution.logNormalizer(), 600.0)));
  if (curve.x.size() < fewestSteps) return std::nullopt;
  const double visible = visibleShare * std::ranges::max(curve.y);
  for (std::size_t i = 1; i < curve.x.size(); ++i) {
    if (std::max(curve.y[i - 1], curve.y[i]) > visible &&
        curve.x[i] - curve.x[i - 1] > length(view) / fewestSteps)
      return std::nullopt;
  }
  return curve;
}

/// Halves the steps beside each point that a straight line would miss, as at the rim of a ring.
void refine(Curve& curve, ScalarFunction heightAt) {
  constexpr int rounds = 5;
  constexpr double missedShare = 0.04;
  constexpr std::size_t mostPoints = 400;
  for (int round = 0; round < rounds && curve.x.size() < mostPoints; ++round) {
    const auto [x, y] = std::exchange(curve, {});
    const double allowed = missedShare * std::ranges::max(y);
    const auto standsOut = [&](std::size_t i) {
      if (i == 0 || i + 1 == x.size()) return false;
      const double share = (x[i] - x[i - 1]) / (x[i + 1] - x[i - 1]);
      return std::abs(y[i] - y[i - 1] - share * (y[i + 1] - y[i - 1])) > allowed;
    };
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (i > 0 && (standsOut(i - 1) || standsOut(i)))
        curve.add(middle({x[i - 1], x[i]}), heightAt(middle({x[i - 1], x[i]})));
      curve.add(x[i], y[i]);
    }
  }
}

/// A pole at an end of the support would flatten all the rest of a graph, so it is cut off.
Curve withoutPoles(Curve curve, const Span& support, const Span& view) {
  const double beside = length(view) / 100;
  double top = 0;
  for (std::size_t i = 0; i < curve.x.size(); ++i) {
    if (curve.x[i] > support[0] + beside && curve.x[i] < support[1] - beside)
      top = std::max(top, curve.y[i]);
  }
  for (double& height : curve.y) height = top > 0 ? std::min(height, 2 * top) : height;
  return curve;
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

Picture pictureOf(const Distribution& distribution, const Box& view, const Look& look) {
  if (distribution.dimension() == 2) {
    return {.bands = bandsOf(distribution.logDensityEverywhere(), view, look,
                             distribution.workspace().budget)};
  }
  const std::vector<double> points = plotPoints(view[0], distribution.features().anchors);
  return graphOf(points, distribution.logDensities(points));
}

Picture pictureOf(Expr logFunction, int dimension, const Box& view, const Look& look,
                  Budget& budget) {
  if (dimension == 2) return {.bands = bandsOf(logFunction, view, look, budget)};
  Curve curve = graphOf(apply(Op::Max, logFunction, -1e300), view[0],
                        mapFeatures(logFunction, {1, view}, budget).anchors, budget);
  const double top = curve.y.empty() ? 0 : std::ranges::max(curve.y);
  for (double& value : curve.y) value -= top;
  return graphOf(curve.x, curve.y);
}

Curve marginalOf(const Distribution& distribution, int axis, const Box& view, const Look& look) {
  const Span support = distribution.domain().support[axis];
  if (const auto known = axis == 0 ? slicesIn(distribution, view[0]) : std::nullopt)
    return withoutPoles(*known, support, view[0]);
  const bool isCoarse = look.coarse.value_or(false);
  const Expr f = distribution.logDensity();
  Integrator slices({.logWeight = f, .peaked = {f}}, distribution.domain(), isCoarse ? 1e-2 : 1e-3,
                    distribution.workspace().budget, 1 - axis);
  Curve curve{.x = evenlySpaced(view[axis], isCoarse ? 48 : 120)};
  for (const Landmark& landmark : distribution.features().landmarks) {
    if (landmark.width[axis] > length(view[axis]) / (isCoarse ? 24 : 40) || curve.x.size() > 300)
      continue;
    for (const double widths : evenlySpaced({-4, 4}, isCoarse ? 13 : 17))
      curve.x.push_back(landmark.at[axis] + widths * landmark.width[axis]);
  }
  std::ranges::sort(curve.x);
  const auto heightAt = [&](double x) {
    if (x <= support[0] || x >= support[1]) return 0.0;
    return std::exp(std::min(slices.logSlice(x, distribution.features()), 600.0));
  };
  for (const double x : curve.x) curve.y.push_back(heightAt(x));
  if (!isCoarse) refine(curve, heightAt);
  return withoutPoles(std::move(curve), support, view[axis]);
}

}  // namespace plab
