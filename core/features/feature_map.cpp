#include "features/feature_map.hpp"

#include "common/sort.hpp"
#include "features/folds.hpp"
#include "features/line_features.hpp"

namespace plab {
namespace {

/// Stretches with less than e^(−margin) of the mass are not searched. On the line that is far below
/// the tolerance, because a second moment magnifies what lies far out. In the plane each slice is
/// searched again, so the one line across them needs less, and a fold only as much as the
/// tolerance.
constexpr double lineMargin = 55;
constexpr double crossingMargin = 30;
constexpr double foldDepth = 40;
/// How many widths beside the summit that line runs.
constexpr double crossingOffset = 1e-6;

FeatureMap mapLine(Expr logDensity, const Span& support, Budget& budget) {
  LineFeatureFinder finder(logDensity, 0, lineMargin, budget);
  const LineFeatures& found = finder.find(support);
  FeatureMap features{.anchors = found.anchors};
  for (const Anchor& anchor : found.anchors) {
    if (std::isfinite(anchor.height))
      features.landmarks.push_back({{anchor.at, 0}, {anchor.width, 1}, anchor.height});
  }
  return features;
}

/// A hole this many widths from every landmark holds too little to matter, even in a heavy tail.
Box surroundings(const std::vector<Landmark>& landmarks, const Box& support) {
  constexpr double widths = 100;
  Box box{Span{infinity, -infinity}, Span{infinity, -infinity}};
  for (const Landmark& landmark : landmarks) {
    for (int i = 0; i < 2; ++i) {
      const double reach = widths * landmark.width[i];
      box[i] = {std::min(box[i][0], std::max(landmark.at[i] - reach, support[i][0])),
                std::max(box[i][1], std::min(landmark.at[i] + reach, support[i][1]))};
    }
  }
  return box;
}

FeatureMap mapPlane(Expr logDensity, const Box& support, PlanePeaks peaks, Budget& budget) {
  FeatureMap features{.landmarks = std::move(peaks.landmarks), .logMass = peaks.logMass};
  for (const Landmark& landmark : features.landmarks)
    features.anchors.push_back({landmark.at[0], landmark.width[0]});
  if (!features.landmarks.empty()) features.floor = features.landmarks.front().height - floorDepth;

  // A line beside the highest landmark meets the kinks and ridges that run parallel to the second
  // axis, which no slice would cross. One through it might run along a pole, as of u₁/u₂.
  const Landmark summit =
      features.landmarks.empty() ? Landmark{{0, 0.5}} : features.landmarks.front();
  const double height = std::clamp(summit.at[1], support[1][0], support[1][1]);
  const double nudge = crossingOffset * std::min(summit.width[1], length(support[1]));
  LineFeatureFinder finder(logDensity, 0, crossingMargin, budget);
  finder.seekTopAbove(summit.height);
  finder.hold(1, height + nudge < support[1][1] ? height + nudge : height - nudge);
  for (const Anchor& anchor : finder.find(support[0], features.floor).anchors) {
    const auto covers = [&](const Landmark& landmark) {
      return std::abs(landmark.at[0] - anchor.at) < anchor.width;
    };
    if (anchor.exact || std::ranges::none_of(features.landmarks, covers))
      features.anchors.push_back(anchor);
  }
  if (features.landmarks.empty()) return features;
  for (const double fold : findFolds(logDensity, surroundings(features.landmarks, support),
                                     summit.height - foldDepth, budget))
    features.anchors.push_back({fold, summit.width[0], true});
  return features;
}

FeatureMap highestFirst(FeatureMap features, const Box& support) {
  sortDescendingBy(features.landmarks, &Landmark::height);
  const auto inside = [&](int i) { return std::clamp(0.0, support[i][0], support[i][1]); };
  if (features.landmarks.empty()) features.landmarks.push_back({{inside(0), inside(1)}});
  return features;
}

}  // namespace

void FeatureMap::merge(const FeatureMap& other) {
  anchors.insert(anchors.end(), other.anchors.begin(), other.anchors.end());
  landmarks.insert(landmarks.end(), other.landmarks.begin(), other.landmarks.end());
  floor = std::min(floor, other.floor);
  logMass = std::min(logMass, other.logMass);
}

bool mayPlunge(Expr logDensity, const Domain& domain, Budget& budget) {
  // A polynomial is no match for a tail, so it is looked at only as far as it stays a double.
  const double growth = logDensity.node().growth;
  constexpr double highestDegree = 40;
  const double reach = logDensity.outgrowsDoubles() && growth < highestDegree
                           ? std::pow(farthest, tameGrowth / growth)
                           : farthest;
  const auto reached = [&](int i) {
    return Interval(std::max(domain.support[i][0], -reach), std::min(domain.support[i][1], reach));
  };
  Evaluator<Interval> bounds({&logDensity, 1}, 0, budget);
  bounds.hold(1, reached(1));
  return !(bounds(reached(0)).low > -infinity);
}

FeatureMap mapFeatures(Expr logDensity, const Domain& domain, Budget& budget) {
  const Box& support = domain.support;
  if (domain.dimension == 1) return highestFirst(mapLine(logDensity, support[0], budget), support);
  return mapFeatures(logDensity, support, findPlanePeaks(logDensity, support, budget), budget);
}

FeatureMap mapFeatures(Expr logDensity, const Box& support, PlanePeaks peaks, Budget& budget) {
  return highestFirst(mapPlane(logDensity, support, std::move(peaks), budget), support);
}

}  // namespace plab
