#include "quadrature/terrain.hpp"

#include "common/sort.hpp"
#include "quadrature/folds.hpp"
#include "quadrature/scout.hpp"

namespace plab {
namespace {

Terrain exploreLine(Expr logDensity, const Span& support, Budget& budget) {
  Scout scout(logDensity, 0, 55, budget);
  const Scan& scan = scout.scan(support);
  Terrain terrain{.anchors = scan.anchors};
  for (const Anchor& anchor : scan.anchors) {
    if (std::isfinite(anchor.height))
      terrain.landmarks.push_back({{anchor.at, 0}, {anchor.width, 1}, anchor.height});
  }
  return terrain;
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

Terrain explorePlane(Expr logDensity, const Box& support, Budget& budget) {
  auto [landmarks, logMass] = survey(logDensity, support, budget);
  Terrain terrain{.landmarks = std::move(landmarks), .logMass = logMass};
  for (const Landmark& landmark : terrain.landmarks)
    terrain.anchors.push_back({landmark.at[0], landmark.width[0]});
  if (!terrain.landmarks.empty()) terrain.floor = terrain.landmarks.front().height - 700;

  // A line beside the highest landmark meets the kinks and ridges that run parallel to the second
  // axis, which no slice would cross. One through it might run along a pole, as of u₁/u₂.
  const Landmark summit =
      terrain.landmarks.empty() ? Landmark{{0, 0.5}} : terrain.landmarks.front();
  const double height = std::clamp(summit.at[1], support[1][0], support[1][1]);
  const double nudge = 1e-6 * std::min(summit.width[1], length(support[1]));
  Scout scout(logDensity, 0, 30, budget);
  scout.seekTopAbove(summit.height);
  scout.hold(1, height + nudge < support[1][1] ? height + nudge : height - nudge);
  for (const Anchor& anchor : scout.scan(support[0], terrain.floor).anchors) {
    const auto covers = [&](const Landmark& landmark) {
      return std::abs(landmark.at[0] - anchor.at) < anchor.width;
    };
    if (anchor.exact || std::ranges::none_of(terrain.landmarks, covers))
      terrain.anchors.push_back(anchor);
  }
  if (terrain.landmarks.empty()) return terrain;
  for (const double fold :
       findFolds(logDensity, surroundings(terrain.landmarks, support), summit.height - 40, budget))
    terrain.anchors.push_back({fold, summit.width[0], true});
  return terrain;
}

}  // namespace

void Terrain::merge(const Terrain& other) {
  anchors.insert(anchors.end(), other.anchors.begin(), other.anchors.end());
  landmarks.insert(landmarks.end(), other.landmarks.begin(), other.landmarks.end());
  floor = std::min(floor, other.floor);
  logMass = std::min(logMass, other.logMass);
}

bool mayPlunge(Expr logDensity, const Domain& domain, Budget& budget) {
  // A polynomial is no match for a tail, so it is looked at only as far as it stays a double.
  const double growth = logDensity.node().growth;
  const double reach = growth > 4 && growth < 40 ? std::pow(10, 240 / growth) : farthest;
  const auto reached = [&](int i) {
    return Interval(std::max(domain.support[i][0], -reach), std::min(domain.support[i][1], reach));
  };
  Evaluator<Interval> bounds({&logDensity, 1}, 0, budget);
  bounds.hold(1, reached(1));
  return !(bounds(reached(0)).low > -infinity);
}

Terrain explore(Expr logDensity, const Domain& domain, Budget& budget) {
  Terrain terrain = domain.dimension == 1 ? exploreLine(logDensity, domain.support[0], budget)
                                          : explorePlane(logDensity, domain.support, budget);
  sortDescendingBy(terrain.landmarks, &Landmark::height);
  if (terrain.landmarks.empty()) {
    const auto inside = [&](int i) {
      return std::clamp(0.0, domain.support[i][0], domain.support[i][1]);
    };
    terrain.landmarks.push_back({{inside(0), inside(1)}});
  }
  return terrain;
}

}  // namespace plab
