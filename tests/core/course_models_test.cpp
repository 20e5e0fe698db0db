// Models of two unknowns that courses bring, against their log densities in plain loops.

#include "density/mode.hpp"
#include "fitting/gaussian_fits.hpp"
#include "plain_checks.hpp"

namespace {

/// In its own coordinates, a Laplace fit is at a point with no slope and unit curvature.
void checkIsLaplaceFit(const Gaussian& fit, Surface logDensity) {
  const Eigen::Matrix2d factor = smallCholesky(fit.covariance);
  const double step = 1e-3;
  const auto at = [&](double i, double j) {
    const Eigen::Vector2d u = fit.mean + step * factor * Eigen::Vector2d(i, j);
    return logDensity(u[0], u[1]);
  };
  checkNear({at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)}, {0, 0}, {0, 1e-5 * step});
  checkNear(Vector{{2 * at(0, 0) - at(1, 0) - at(-1, 0), 2 * at(0, 0) - at(0, 1) - at(0, -1),
                    at(1, 1) + at(-1, -1) - at(1, -1) - at(-1, 1)}} /
                square(step),
            {1, 1, 0}, {0, 1e-4});
}

double logPoisson(double count, double rate) {
  return count * log(rate) - rate - std::lgamma(count + 1);
}

}  // namespace

TEST_CASE("a MAP at either end of a bounded support stays at that end", "[courses]") {
  const auto [model, map] =
      GENERATE(table<std::string, double>({{"p ~ Uniform(0, 1)\n0 ~ Binomial(10, p)", 0},
                                           {"p ~ Uniform(0, 1)\n10 ~ Binomial(10, p)", 1},
                                           {"b ~ Normal(0, 9) on (2, 7)\n-10 ~ Normal(b, 3)", 2},
                                           {"b ~ Uniform(-1e6, -3)\n5 ~ Normal(b, 3)", -3}}));
  CAPTURE(model);
  checkNear(mapEstimate({{.model = model}}).map, map, {0, 1e-12});
}

TEST_CASE("a rate whose amplitude may be negative has no walls at that sign", "[courses]") {
  Dice dice(70);
  const Vector x = Vector::LinSpaced(20, 0, 9);
  const Vector y = tabulate(20, [&](double i) {
    return std::round(50 * exp(-0.5 * x[static_cast<Index>(i)]) + dice.uniform(1, 3));
  });
  const auto logDensity = [&](double a, double b) {
    double sum = logGaussian(a - 50, 20) - b;
    for (Index i = 0; i < x.size(); ++i) sum += logPoisson(y[i], a * exp(-b * x[i]) + 2);
    return sum;
  };
  const MapEstimate found =
      mapEstimate({{.model = "a ~ Normal(50, 20)\nb ~ Exponential(1)\ny ~ Poisson(a*exp(-b*x) + 2)",
                    .data = Data{{"x", x}, {"y", y}}}});
  const Vector map = found.map.value();
  checkNear(found.logDensity, logDensity(map[0], map[1]));
  checkNear({logDensity(map[0] + 1e-3, map[1]) - logDensity(map[0] - 1e-3, map[1]),
             logDensity(map[0], map[1] + 1e-5) - logDensity(map[0], map[1] - 1e-5)},
            {0, 0}, {0, 1e-8});
}

TEST_CASE("a growth curve whose signs the priors decide is smooth", "[courses]") {
  Dice dice(75);
  const Vector x = Vector::LinSpaced(60, 0, 20);
  const auto logCurve = [&](double rate, double limit) -> Eigen::ArrayXd {
    return log(limit) - ((limit / 5 - 1) * (-rate * x.array()).exp()).log1p();
  };
  const Vector y = (logCurve(0.4, 500) + 0.1 * dice.vector(60).array()).exp();
  Workspace workspace;
  const Distribution target(workspace,
                            {.model = "r ~ Uniform(0, 2)\nK ~ Uniform(10, 2000)\n"
                                      "y ~ LogNormal(log(K/(1 + (K/5 - 1)*exp(-r*x))), 0.1)",
                             .data = Data{{"x", x}, {"y", y}}},
                            "target");
  CHECK_FALSE(uses(target.logDensity(), Op::Step));
  checkAgainstGrid(target, [&](double rate, double limit) {
    const Eigen::ArrayXd errors = y.array().log() - logCurve(rate, limit);
    return -log(2 * 1990) - y.array().log().sum() +
           errors.unaryExpr([](double error) { return logGaussian(error, 0.1); }).sum();
  });
}

TEST_CASE("a scale that rounds to 0 far out makes no pole, and leaves the Laplace fit",
          "[courses]") {
  const Vector y{{-0.4, 0.3, 1.1, 2.6}};
  const GaussianFits fits =
      gaussianFits({{.model = "a ~ Normal(0, 5)\nb ~ Exponential(1)\ny ~ Cauchy(a, b)",
                     .data = Data{{"y", y}}}});
  checkIsLaplaceFit(fits.laplace.value(), [&](double a, double logB) {
    const double b = exp(logB);
    return logGaussian(a, 5) - b + logB + (b / (b * b + (y.array() - a).square())).log().sum();
  });
}

TEST_CASE("a logistic regression on incomes or years has its Laplace fit", "[courses]") {
  const auto [first, last] = GENERATE(table<double, double>({{1e4, 9e4}, {1990, 2020}}));
  Dice dice(71);
  const Vector x = Vector::LinSpaced(30, first, last);
  const Vector y = tabulate(30, [&](double i) { return dice.uniform(-5, 35) < i ? 1 : 0; });
  Workspace workspace;
  const Distribution target(
      workspace,
      {.model = "a ~ Normal(0, 1000)\nb ~ Normal(0, 1)\ny ~ Bernoulli(sigmoid(a + b*x))",
       .data = Data{{"x", x}, {"y", y}}},
      "target");
  checkIsLaplaceFit(laplaceApproximation(target, findMode(target).value()).value(),
                    [&](double a, double b) {
                      const Eigen::ArrayXd against = (1 - 2 * y.array()) * (a + b * x.array());
                      return logGaussian(a, 1000) + logGaussian(b, 1) - against.exp().log1p().sum();
                    });
}

TEST_CASE("steps in the data alone leave a model its reverse fit", "[courses]") {
  Dice dice(72);
  const Vector y = tabulate(60, [&](double) { return dice.pick({0, 0, 0, 2, 3, 3, 4, 6}); });
  Workspace workspace;
  const Distribution target =
      fittingTarget(workspace, compile(workspace.graph,
                                       Density{.model = "a ~ Beta(1, 1)\nb ~ Gamma(2, 0.5)\n"
                                                        "y ~ a*Bernoulli(0) + (1 - a)*Poisson(b)",
                                               .data = Data{{"y", y}}},
                                       "target"));
  CHECK(admitsReverseFit(target));
}

TEST_CASE("a scale's long way down to 0 takes a small share of the budget", "[courses]") {
  Dice dice(73);
  const Vector x = Vector::LinSpaced(150, 0, 5);
  const Vector y = 2 * x + dice.vector(150);
  Workspace workspace;
  const Distribution target(workspace,
                            {.model = "a ~ Normal(0, 5)\nb ~ Gamma(2, 1)\n"
                                      "y ~ 0.95*Normal(a*x, b) + 0.05*Cauchy(0, 20)",
                             .data = Data{{"x", x}, {"y", y}}},
                            "target");
  CHECK(workspace.budget.left() > 0.85 * Budget().left());
  checkAgainstGrid(target, [&](double a, double b) {
    double sum = logGaussian(a, 5) + log(b) - b;
    for (Index i = 0; i < x.size(); ++i)
      sum += log(0.95 * exp(logGaussian(y[i] - a * x[i], b)) + 1 / (pi * (400 + square(y[i]))));
    return sum;
  });
}

TEST_CASE("the far tail of a Hill curve's exponent is left to its prior", "[courses]") {
  const Vector x = Vector::LinSpaced(100, 2, 80);
  const Vector y = (10 / (1 + (21 / x.array()).square())).round();
  Workspace workspace;
  const Distribution target(
      workspace,
      {.model = "a ~ LogNormal(3, 2)\nb ~ Gamma(2, 1)\ny ~ Binomial(10, x^b/(a^b + x^b))",
       .data = Data{{"x", x}, {"y", y}}},
      "target");
  CHECK(workspace.budget.left() > 0.85 * Budget().left());
  checkAgainstGrid(target, [&](double a, double b) {
    double sum = logGaussian(log(a) - 3, 2) - log(a) + log(b) - b;
    for (Index i = 0; i < x.size(); ++i) {
      const double odds = pow(x[i] / a, b);
      sum += std::lgamma(11) - std::lgamma(y[i] + 1) - std::lgamma(11 - y[i]) + y[i] * log(odds) -
             10 * std::log1p(odds);
    }
    return sum;
  });
}

TEST_CASE("the mode of Student's degrees and scale is not sought where they vanish", "[courses]") {
  Dice dice(74);
  const Vector y = 2 * dice.vector(40);
  const Vector map =
      summarize({{.model = "nu ~ Gamma(2, 0.1)\ns ~ Exponential(0.2)\ny ~ StudentT(nu, 0, s)",
                  .data = Data{{"y", y}}}})
          .map.value();
  const auto logDensity = [&](double nu, double s) {
    return log(nu) - 0.1 * nu - 0.2 * s +
           40 * (std::lgamma((nu + 1) / 2) - std::lgamma(nu / 2) - log(nu) / 2 - log(s)) -
           (nu + 1) / 2 * ((y.array() / s).square() / nu).log1p().sum();
  };
  checkNear({logDensity(map[0] + 1e-3, map[1]) - logDensity(map[0] - 1e-3, map[1]),
             logDensity(map[0], map[1] + 1e-4) - logDensity(map[0], map[1] - 1e-4)},
            {0, 0}, {0, 1e-8});
}
