// The numbers that the figures show.

#include <boost/math/distributions/normal.hpp>

#include "densities.hpp"
#include "scenes/coin.hpp"
#include "scenes/convergence.hpp"
#include "scenes/fit.hpp"
#include "scenes/information.hpp"
#include "scenes/linear.hpp"
#include "scenes/model.hpp"
#include "scenes/pitfall.hpp"
#include "scenes/posterior.hpp"
#include "scenes/regularization.hpp"
#include "scenes/variational.hpp"

namespace {

constexpr Box aroundOrigin{Span{-4, 4}, Span{-4, 4}};

/// N(0, 1) observed once as 1 with unit noise: the posterior is N(½, ½).
Density observedOnce() { return posteriorOf(standardNormal(), {"u"}, Vector::Ones(1), 1); }

}  // namespace

TEST_CASE("the classroom sequence meets its records under every seed", "[scenes]") {
  const double seed = GENERATE(1, 2, 99);
  const auto after = [&](double tosses) {
    return coinFigure({.data = {"classroom", 0.7, seed},
                       .tosses = tosses,
                       .interval = {0, 1},
                       .look = CoinLook{.latest = 9}});
  };
  CHECK(after(4).latest == "1011");
  checkNear({after(100).heads, after(500).heads, after(2500).heads}, {66, 341, 1730}, {});
}

TEST_CASE("the grid sums have a step of 1e-4, and the Hellinger shortcut is the integral",
          "[scenes]") {
  const std::vector<NamedPrior> priors{{"prior", BetaPrior{}},
                                       {"prior", BetaPrior{1, 51}},
                                       {"prior", Density{.density = "step(0.69-u)"}}};
  const std::vector<PriorOutcome> outcomes =
      sensitivityFigure({{"classroom", 0.7, 1}, 500, none, priors, {0.65, 0.75}}).outcomes;
  checkNear(outcomes[0].gridSum, 0.932, {.absolute = 5e-5});
  checkNear(outcomes[1].gridSum, 0.0695, {.absolute = 5e-5});
  const auto under = [](const std::string& prior) {
    return Density{.density = "u^341*(1-u)^159*" + prior, .support = unitInterval};
  };
  checkNear(outcomes[1].hellinger, divergences({under("1"), under("(1-u)^50")}).hellinger);
  checkNear(outcomes[2].hellinger, divergences({under("1"), under("step(0.69-u)")}).hellinger);
}

TEST_CASE("enough tosses overcome a stubborn prior", "[scenes]") {
  const std::vector<NamedPrior> priors{{"prior", BetaPrior{}}, {"prior", BetaPrior{1, 51}}};
  const Recovery stubborn =
      recoveryCurves({{"counts", 0.7}, priors, {0.65, 0.75}, 1e6}).priors.at(1);
  CHECK(stubborn.probability.y.front() < 1e-10);
  checkNear(stubborn.probability.y.back(), 1);
  CHECK(stubborn.hellinger.y.back() < 0.05);
}

TEST_CASE("the small-noise errors have their rates down to γ = 1e-10", "[scenes]") {
  SmallNoiseInput input{.A = Matrix{{1, 0.5}, {1, 2}, {1, -1}},
                        .y = Vector{{1, 3, 0.5}},
                        .priorMean = Vector{{1, -1}}};
  SECTION("for fixed data") {
    const SmallNoiseFigure figure = smallNoiseFigure(input);
    checkNear({figure.meanSlope.value(), figure.covarianceSlope.value()}, {2, 2}, {1e-6});
    checkNear(figure.errors, {0, 0}, {});
  }
  SECTION("for data whose noise shrinks too") {
    input.simulated = {Vector{{1.5, -0.5}}, Vector{{1, 1, -2}}};
    const SmallNoiseFigure figure = smallNoiseFigure(input);
    checkNear({figure.meanSlope.value(), figure.covarianceSlope.value()}, {1, 2}, {1e-6});
    checkNear(figure.limit.mean, {1.5, -0.5}, {1e-6});
  }
  SECTION("and on the way the posterior is linearGaussian's") {
    if (GENERATE(false, true)) input.A = Matrix{{1, 1}, {2, 2}, {0, 0}};
    input.gamma = 0.3;
    const Gaussian shown = smallNoiseFigure(input).posterior;
    const LinearPosterior direct = linearGaussian({input.A, input.y, 0.3, none, input.priorMean});
    checkNear(shown.mean, direct.mean, {1e-12});
    checkNear(shown.covariance, direct.covariance, {1e-12});
  }
}

TEST_CASE("the linear figure shows the terms of the normal equations", "[scenes]") {
  const LinearFigure figure = linearFigure(
      {.A = Matrix{{1, 0}, {1, 1}}, .y = Vector{{1, 3}}, .gamma = 0.5, .priorCov = 4.0});
  checkNear(figure.dataPrecision, {8, 4, 4, 4});
  checkNear(figure.pull, {16, 12});
  checkNear(figure.leastSquares, {1, 2});
  checkNear(figure.tikhonovWeight, 1.0 / 16);
  checkNear(figure.correlation, -4 / sqrt(8.25 * 4.25));
}

TEST_CASE("a posterior in the plane is drawn with its marginals", "[scenes]") {
  const PosteriorFigure figure = posteriorFigure(
      {posteriorOf(planeNormal(), {"u1+u2"}, Vector::Zero(1), 1), none, Look{{0.9}}});
  checkNear(figure.sds, {sqrt(2.0 / 3), sqrt(2.0 / 3)}, {1e-4});
  REQUIRE(figure.marginals.size() == 2);
  for (const auto& [x, y] : figure.marginals) {
    for (std::size_t i = 0; i < x.size(); ++i)
      checkNear(y[i], exp(-0.75 * square(x[i])) / sqrt(4 * pi / 3), {.absolute = 1e-3});
  }
}

TEST_CASE("a shift of the data moves the posterior at the rate δ", "[scenes]") {
  const Perturbation problem{observedOnce(), {"u"}, 1};
  checkNear(stabilityFigure({problem, 0.4}).distances.hellinger, sqrt(1 - exp(-square(0.2) / 4)));
  const StabilityCurves curves = stabilityCurves(problem);
  checkNear({curves.hellingerSlope.value(), curves.totalVariationSlope.value()}, {1, 1}, {1e-2});
}

TEST_CASE("the curves of an error that oscillates ever faster end where they must", "[scenes]") {
  const StabilityCurves curves = stabilityCurves({.target = observedOnce(),
                                                  .perturbed = {"u+delta*(1+1e-3*sin(u/delta^4))"},
                                                  .fewPoints = true});
  CHECK(curves.hellinger.x.front() > 1e-4);
  checkNear(curves.hellinger.x.back(), 1);
  checkNear(curves.hellinger.y.back(), sqrt(1 - exp(-square(0.5) / 4)), {2e-3});
  CHECK_FALSE(curves.hellingerSlope);
}

TEST_CASE("sequences converge weakly as their closed forms do", "[scenes]") {
  const WeakFigure uniform = weakFigure({{"uniform", "u"}, 4, aroundOrigin});
  checkNear({uniform.error, uniform.totalVariation, uniform.bound.value()}, {0.25, 0.25, 1});
  const WeakSequence plane{"plane", "cos(u1+u2)", {}, {0, 0}, {1, 0}, Matrix::Identity(2, 2)};
  checkNear(weakFigure({plane, 2, aroundOrigin, {0.5}}).integral, cos(0.5) * exp(-0.25), {1e-4});
  checkNear(weakCurves({"gaussian", "cos(u)"}).slope, -2, {1e-3});
}

TEST_CASE("point estimates differ, and hold the mass that they should", "[scenes]") {
  const PitfallsFigure line = pitfallsFigure({{.density = "exp(-u)", .support = halfLine}, 0.5});
  checkNear({line.map.value().at[0], line.median.value().at[0], line.mean.value().at[0]},
            {0, log(2), 1});
  checkNear(line.mean.value().mass, exp(-0.5) - exp(-1.5));
  checkNear(pitfallsFigure({planeNormal(), 1}).map.value().mass, square(std::erf(sqrt(0.5))),
            {1e-4});
}

TEST_CASE("on a rough objective the MAP wanders more than the mean", "[scenes]") {
  const RoughFigure rough = roughFigure({GENERATE(1.0, 2.0), 1, 1});
  const auto spreadOf = [](const Curve& points) { return asVector(points.x).norm(); };
  CHECK(spreadOf(rough.otherMaps) > spreadOf(rough.otherMeans));
}

TEST_CASE("with A = I Tikhonov shrinks and the lasso thresholds", "[scenes]") {
  const Matrix A = Matrix::Identity(2, 2);
  const Vector y{{3, 0.5}};
  const CoefficientPaths paths = coefficientPaths({A, y, 1});
  checkNear(paths.tikhonov.estimate, {1.5, 0.25});
  checkNear(paths.lasso.estimate, {2, 0});
  const RegularizationFigure figure = regularizationFigure({{A, y, 1, 1}});
  checkNear(figure.estimate.map, {2, 0});
  checkNear(figure.leastSquares, y);
  CHECK(lpPath({A, y, 2}).pieces.size() == 1);
  CHECK(lpPath({A, y, 0.5}).pieces.size() > 1);
  CHECK((sparseProblem({1}).truth.array() != 0).count() == 4);
}

TEST_CASE("the divergences of two Gaussians are shown in bits, with bounds that hold", "[scenes]") {
  const DivergencesFigure figure =
      divergencesFigure({.p = standardNormal(), .q = normalWith(1, 1), .bits = true});
  checkNear(figure.divergences.kl, 0.5 / log(2));
  for (const Bound& bound : figure.bounds) CHECK(bound.small <= bound.large);
}

TEST_CASE("a code for the wrong weights costs their KL divergence", "[scenes]") {
  const CodingCost cost = codingCost({Vector{{2, 1, 1}}, Vector{{1, 1, 2}}});
  checkNear(cost.idealLengths, {2, 2, 1});
  checkNear({cost.crossEntropy, cost.penalty}, {1.75, 0.25});
}

TEST_CASE("the variational objective falls to its floor along the blend", "[scenes]") {
  const VariationalFigure figure = variationalFigure({{observedOnce(), -1, 2, 0.5}});
  checkNear(figure.along.back().objective, 0.25 + log(4 * pi) / 2);
  CHECK(std::ranges::is_sorted(figure.along, std::greater(), &VariationalTerms::objective));
}

TEST_CASE("each point along the blend has the terms that its own integrals give", "[scenes]") {
  const Density target = GENERATE(
      observedOnce(), posteriorOf(standardNormal(), {"u^2"}, Vector::Constant(1, 4), 0.01),
      posteriorOf({.density = "exp(-u)", .support = halfLine}, {"u"}, Vector::Constant(1, 1), 0.5));
  const auto [mean, sd] = GENERATE(Point{0.5, std::sqrt(0.5)}, Point{-3, 0.01});
  const VariationalFigure figure = variationalFigure({{target, mean, sd, 0}});
  for (std::size_t i = 0; i < figure.blends.size(); ++i) {
    const VariationalTerms direct = variationalTerms({target, mean, sd, figure.blends[i]});
    checkNear({figure.along[i].klToPrior, figure.along[i].objective},
              {direct.klToPrior, direct.objective}, {1e-7, 1e-8});
  }
}

TEST_CASE("fits are scored by their closed forms, and both descents end at a Gaussian target",
          "[scenes]") {
  const ScoredFit wide =
      scoreFit({standardNormal(), Vector::Zero(1), Matrix::Constant(1, 1, 4), aroundOrigin});
  checkNear({wide.kl, wide.reverseKl}, {log(2) - 0.375, 1.5 - log(2)}, {1e-6});
  const FitsFigure plane = fitsFigure({.target = {.logDensity = "-u1^2/2-u2^2/8"}, .fitReach = 2});
  checkNear(plane.reverseKl.at(0).sds, {1, 2}, {1e-3});
  const auto [forward, reverse] = fitDescents({normalWith(1, 4), -2, 0.5});
  for (const Curve& path : {forward, reverse})
    checkNear({path.x.back(), path.y.back()}, {1, 2}, {1e-3});
}

TEST_CASE("a posterior's credible interval and event are those of its first unknown", "[scenes]") {
  // U₁ + U₂ = 3 is seen with unit noise under a standard prior, so U₁ is N(1, 2/3).
  const Density inPlane =
      posteriorOf({.density = "exp(-(u1^2+u2^2)/2)"}, {"u1+u2"}, Vector::Constant(1, 3), 1);
  const auto [target, mean, variance] = GENERATE_COPY(
      table<Density, double, double>({{observedOnce(), 0.5, 0.5}, {inPlane, 1, 2.0 / 3}}));
  const boost::math::normal exact(mean, std::sqrt(variance));
  const PosteriorFigure figure =
      posteriorFigure({.target = target, .level = 0.9, .event = Ends{std::nullopt, 0.25}});
  CHECK(std::abs(figure.credible.value()[0] - quantile(exact, 0.05)) < 1e-5);
  CHECK(std::abs(figure.credible.value()[1] - quantile(exact, 0.95)) < 1e-5);
  CHECK(std::abs(figure.probability.value() - cdf(exact, 0.25)) < 1e-6);
}

TEST_CASE("both marginals of a thin ring have both of its rims", "[scenes]") {
  const double noise = GENERATE(0.01, 0.02);
  const PosteriorFigure figure =
      posteriorFigure({posteriorOf(planeNormal(), {"u1^2+u2^2"}, Vector::Constant(1, 2), noise),
                       none, Look{{0.9}}});
  const auto topOn = [&](int axis, double side) {
    const auto& [x, y] = figure.marginals.at(axis);
    double top = 0;
    for (std::size_t i = 0; i < x.size(); ++i) top = std::max(top, side * x[i] > 0 ? y[i] : 0);
    return top;
  };
  // Near a rim the marginal is ∫ φ(t − s²) ds/(π√γ), and that integral is at most 1.0211.
  const double rim = 1.0211 / (pi * sqrt(noise));
  checkNear({topOn(0, -1), topOn(0, 1), topOn(1, -1), topOn(1, 1)}, {rim, rim, rim, rim}, {0.06});
}

TEST_CASE("a marginal with a pole is cut off, so that the rest of it shows", "[scenes]") {
  const Density target{.model = "a ~ Beta(4, 8)\nb ~ Beta(0.5, 10.5)"};
  const Curve marginal = modelFigure({.problem = {target}, .level = 0.9}).value().marginals.at(1);
  const auto at = std::ranges::lower_bound(marginal.x, 0.05) - marginal.x.begin();
  const double b = marginal.x[at];
  checkNear(marginal.y[at], pow(1 - b, 9.5) / sqrt(b) * tgamma(11) / (tgamma(0.5) * tgamma(10.5)),
            {1e-3});
  CHECK(std::ranges::max(marginal.y) < 30 * marginal.y[at]);
}

TEST_CASE("the second unknown has its interval though the formula is rounding far out",
          "[scenes]") {
  Dice dice(61);
  const Density target{
      .model =
          "r ~ Gamma(2, 0.5)\np ~ Beta(1, 1)\n"
          "y ~ LogDensity(lgamma(y+r) - lgamma(r) - lgamma(y+1) + r*log(p) + y*log(1-p))",
      .data = Data{{"y", tabulate(500, [&](double) { return std::floor(2.4 * dice.gamma(2)); })}}};
  const ModelFigure figure =
      modelFigure({.problem = {target}, .level = 0.95, .hurried = false}).value();
  // With so many rows the posterior is close to Gaussian.
  checkNear(length(figure.credible.at(1)), 2 * 1.96 * figure.sds.value()[1], {0.01});
  checkNear(middle(figure.credible.at(1)), figure.summary.mean.value()[1], {0.01});
}
