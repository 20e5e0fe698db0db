// Modes, poles and the Laplace approximation.

#include "densities.hpp"
#include "density/mode.hpp"

TEST_CASE("the mode is the highest peak, however little mass it has", "[modes]") {
  Dice random(8, GENERATE(range(0, 10)));
  const double at = random.uniform(3, 30);
  const double width = random.scale(-8, -3);
  CAPTURE(at, width);
  Workspace workspace;
  const Distribution target(
      workspace, {.density = typed("exp(-u^2/2)+2*exp(-((u-#)/#)^2)", {at, width})}, "target");
  checkNear(findMode(target).value().at[0], at, {.absolute = 1e-3 * width});
}

TEST_CASE("a density with a pole at a point, an edge or a curve has no mode", "[modes]") {
  const std::string density =
      GENERATE("exp(-u^2)/|u-1|^0.1", "step(u)*exp(-u)/sqrt(|u|)", "exp(-u1^2-u2^2)/|u1-1|^0.25",
               "exp(-u1^2-u2^2)/(u1^2+u2^2)^0.25");
  CAPTURE(density);
  CHECK_FALSE(summarize({{.density = density}}).map);
}

TEST_CASE("a removable singularity is no pole", "[modes]") {
  checkNear(summarize({{.density = "exp(-u^2)*(sin(u)/u)^2"}}).map, 0.0, {.absolute = 1e-6});
}

TEST_CASE("the Laplace approximation has the curvature at the mode", "[modes]") {
  const auto [density, mean, variance] =
      GENERATE(table<std::string, double, double>({{"exp(-|u|-(u-3)^2/2)", 2, 1},
                                                   {"u^2*exp(-u^2)+2*exp(-u^2)", 0, 1},
                                                   {"step(u)*u^4*exp(-2u)", 2, 1}}));
  CAPTURE(density);
  const Gaussian laplace = gaussianFits({{.density = density}}).laplace.value();
  checkNear(laplace.mean, mean, {1e-6, 1e-7});
  checkNear(laplace.covariance, variance, {1e-6, 1e-7});
}

TEST_CASE("there is no Laplace approximation at a kink, an edge or a flat top", "[modes]") {
  const std::string density =
      GENERATE("exp(-|u|)", "exp(-u^4)", "exp(-|u|^1.5)", "exp(-u^2/2-|u|/1000)", "step(u)*exp(-u)",
               "exp(-|u1|-|u2|)", "step(1-u1^2-u2^2)");
  CAPTURE(density);
  CHECK_FALSE(gaussianFits({{.density = density}}).laplace);
}

TEST_CASE("a mode between the kinks of level data has no Laplace fit", "[modes]") {
  const Data data{{"x", Vector{{2.2, 2.8, 9.3, 4.2, 3.9, 6.1}}},
                  {"y", Vector{{5.2, 7.1, 21, 9.9, 9.9, 12.7}}}};
  const double vagueness = GENERATE(10, 300);
  const std::string model =
      typed("a ~ Normal(0, #)\nb ~ Normal(0, #)\ny ~ Laplace(a + b*x, 1)", {vagueness, vagueness});
  Workspace workspace(Workspace::Purpose::Display);
  const Distribution target(workspace, {.model = model, .data = data}, "target");
  CHECK_FALSE(laplaceApproximation(target, findMode(target).value()));
}
