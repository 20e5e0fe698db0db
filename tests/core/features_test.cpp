// The search for peaks and corners that comes before any quadrature.

#include "features/feature_map.hpp"
#include "formula/formula.hpp"
#include "support.hpp"

namespace {

FeatureMap featuresOf(const std::string& density) {
  Graph graph;
  Budget budget;
  const Formula formula = compileFormula(graph, {"density", density}, {});
  return mapFeatures(formula.forms.log(), {formula.dimension}, budget);
}

}  // namespace

TEST_CASE("a needle is found however narrow and remote", "[features]") {
  Dice random(24, GENERATE(range(0, 20)));
  const double at = random.scale(1, 9);
  const double width = at * random.scale(-10, -3);
  CAPTURE(at, width);
  const FeatureMap map = featuresOf(typed("exp(-u^2/2)+2*exp(-((u-#)/#)^2/2)", {at, width}));
  checkNear(map.landmarks.front().at[0], at, {.absolute = 0.01 * width});
  checkNear(map.landmarks.front().height, log(2), {1e-4});
  CHECK(std::ranges::any_of(map.anchors,
                            [](const Anchor& anchor) { return std::abs(anchor.at) < 0.01; }));
}

TEST_CASE("kinks and jumps are exact anchors", "[features]") {
  const FeatureMap map = featuresOf("exp(-u^2-|u-0.3|)*(1+step(u+1.25))");
  for (const double corner : {0.3, -1.25}) {
    CAPTURE(corner);
    CHECK(std::ranges::any_of(map.anchors, [&](const Anchor& anchor) {
      return anchor.exact && std::abs(anchor.at - corner) < 1e-15;
    }));
  }
}

TEST_CASE("each patch of mass in the plane has a landmark, highest first", "[features]") {
  const FeatureMap map = featuresOf("exp(-u1^2-u2^2)+3*exp(-1e6*((u1-400)^2+(u2+70)^2))");
  checkNear(map.landmarks.front().at, {400, -70}, {.absolute = 1e-5});
  CHECK(std::ranges::any_of(map.landmarks, [](const Landmark& mark) {
    return std::hypot(mark.at[0], mark.at[1]) < 0.01;
  }));
}
