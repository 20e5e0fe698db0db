#include "sampling/maxima.hpp"

#include "common/sort.hpp"
#include "sampling/preparation.hpp"

namespace plab {
namespace {

constexpr double fineTolerance = 1e-11;
constexpr double finestGain = 1e-18;
/// In sds.
constexpr double fineAccuracy = 1e-11;
constexpr std::size_t mostFollowed = 20;
/// Two maxima are one if they agree to this share of their widths.
constexpr double samePlace = 1e-2;

struct Maximum {
  LocalMaximum place;
  Vector widths;
  double rounding = 0;
};

/// Where a climb has stopped at a jump, a search with no gradient moves each coordinate by itself.
void searchAxes(Target& target, Climb& end, const Vector& scales) {
  for (Index i = 0; i < end.at.size(); ++i) {
    for (double step = 1e-3 * scales[i]; std::abs(step) > 1e-13 * scales[i];) {
      const Vector point = end.at + step * Vector::Unit(end.at.size(), i);
      const double height = target(point);
      const bool isHigher = height > end.height && std::abs(step) < scales[i];
      if (isHigher) end = {point, height, end.stop};
      step *= isHigher ? 2 : -0.7;
    }
  }
}

/// Along walls, by a barrier that fades. Against a jump, with the coordinates that meet it held.
Climb climbToTop(Target& target, Vector start, const Vector& scales) {
  constexpr int mostRounds = 60;
  if (!target.hasWalls()) return climb(target, start, scales, finestGain);
  for (double weight = searchBarrier; weight > 1e-11; weight /= 10) {
    target.setBarrier(weight);
    start = climb(target, start, scales, finestGain).at;
  }
  target.setBarrier(0);
  Climb end = climb(target, start, scales, finestGain);
  Vector gradient;
  for (int round = 0; round < mostRounds; ++round) {
    const double before = end.height;
    target(end.at, gradient);
    Vector free = scales;
    for (Index i = 0; i < free.size(); ++i) {
      if (target(end.at + std::copysign(1e-9 * scales[i], gradient[i]) *
                              Vector::Unit(free.size(), i)) < end.height - 1e-6)
        free[i] = 0;
    }
    end = climb(target, end.at, free, finestGain);
    searchAxes(target, end, scales);
    if (!(end.height > before + 1e-13)) break;
  }
  return end;
}

/// A maximum at an end of a support is at infinity here, so the end itself is tried.
Vector withEndsReached(Target& target, const Vector& point, double height) {
  constexpr double endless = 800;
  const Support& support = target.model().support;
  Vector unknowns = target.unknownsAt(point);
  for (Index i = 0; i < point.size(); ++i) {
    // The height is level toward the other end too, for a while.
    const double side = std::copysign(1.0, point[i]);
    Vector further = point;
    further[i] += side * farLog;
    if (!target.isLogarithmic(i) ||
        !(std::abs(target(further) - height) < 1e-9 + 1e-13 * std::abs(height)))
      continue;
    further[i] += side * endless;
    const double end = target.unknownsAt(further)[i];
    if (std::isfinite(end)) unknowns[i] = std::clamp(end, support[i][0], support[i][1]);
  }
  return unknowns;
}

/// So near the top, the height changes by rounding alone.
double roundingAt(Target& target, const Peak& peak) {
  double most = 1e-12 * (1 + std::abs(peak.height));
  for (int k = 1; k < 8 && peak.isSmooth; ++k)
    most =
        std::max(most, std::abs(target(peak.shape.centre() * (1 + 4 * k * epsilon)) - peak.height));
  return most;
}

}  // namespace

MapEstimate maximaOf(const Model& model, const PeakSearch::Options& effort) {
  Random random(1);
  Target withJacobian(model, {});
  withJacobian.setBarrier(searchBarrier);
  PeakSearch search(withJacobian, random, effort);
  suggestExactPeaks(search, withJacobian);
  while (search.step()) {
  }
  withJacobian.setBarrier(0);
  std::vector<Vector> starts;
  for (const Peak& peak : search.peaks()) {
    if (starts.size() < mostFollowed) starts.push_back(peak.shape.centre());
  }
  if (search.endless().height >
      (search.peaks().empty() ? -infinity : search.peaks().front().height))
    starts.push_back(search.endless().at);

  Target target(model, {.hasJacobian = false, .tolerance = fineTolerance});
  MapEstimate estimate{.names = model.names()};
  std::vector<Maximum> maxima;
  bool isUnbounded = false;
  for (const Vector& start : starts) {
    const Peak peak =
        peakAt(target, climbToTop(target, start, search.scales()), search.scales(), fineAccuracy);
    const bool isPole = isAtPole(target, peak);
    isUnbounded |= isPole;
    if (isPole || peak.height == -infinity) continue;
    if (maxima.empty())
      checkIntegrable(withJacobian, search.peaks().empty() ? peak : search.peaks().front());
    const Vector unknowns = withEndsReached(target, peak.shape.centre(), peak.height);
    const Vector reach =
        peak.shape.axes().cwiseAbs().colwise().maxCoeff().transpose().cwiseMin(search.scales());
    maxima.push_back({{unknowns, peak.height},
                      (target.unknownsAt(start + reach) - target.unknownsAt(start)).cwiseAbs(),
                      roundingAt(target, peak)});
  }
  // Of equally high maxima, the search has put first the one that is furthest inside the supports.
  const auto heightOf = [](const Maximum& each) { return each.place.logDensity; };
  if (!maxima.empty()) {
    const double top = heightOf(std::ranges::max(maxima, {}, heightOf));
    std::iter_swap(maxima.begin(), std::ranges::find_if(maxima, [&](const Maximum& each) {
                     return heightOf(each) >= top - 2 * each.rounding;
                   }));
    std::span rest = std::span(maxima).subspan(1);
    sortDescendingBy(rest, heightOf);
  }
  for (const Maximum& each : maxima) {
    const auto isSame = [&](const LocalMaximum& other) {
      return ((other.at - each.place.at).cwiseAbs().array() <= samePlace * each.widths.array())
          .all();
    };
    if (std::ranges::none_of(estimate.others, isSame)) estimate.others.push_back(each.place);
  }
  if (isUnbounded) return estimate;
  if (estimate.others.empty())
    throw ConvergenceError("No climb came to a highest point. Try narrower priors.");
  estimate.map = estimate.others.front().at;
  estimate.logDensity = estimate.others.front().logDensity;
  estimate.others.erase(estimate.others.begin());
  return estimate;
}

MapEstimate mapEstimate(const TargetInput& input) {
  constexpr PeakSearch::Options thorough{
      .plain = {24, 5e7}, .rugged = {100, 2e8}, .byHeight = true};
  Workspace workspace;
  return maximaOf(withEvidence(workspace, compile(workspace.graph, input.target, "target")),
                  thorough);
}

}  // namespace plab
