// Models: supports, priors and likelihoods, with no integration.

#include "model/model.hpp"

#include "densities.hpp"
#include "model/beta.hpp"
#include "model/likelihood.hpp"

TEST_CASE("a model's log density is its prior's plus its likelihood's", "[model]") {
  const Vector y{{1, 1.5, 0.2}};
  Graph graph;
  const Model model = compile(
      graph,
      posteriorOf({.density = "exp(-u)", .support = halfLine}, {"u^2", "u^2", "sin(u)"}, y, 0.5),
      "target");
  CHECK(model.dimension() == 1);
  const double u = GENERATE(0.3, 2.0);
  const double misfit = square(y[0] - u * u) + square(y[1] - u * u) + square(y[2] - sin(u));
  checkNear(valueAt(model.logDensity(), u), -u - 2 * misfit - 1.5 * log(pi / 2), {1e-13});
  checkNear(valueAt(model.prior().logDensity(), u), -u, {1e-13});
  CHECK(valueAt(model.logDensity(), -u) == -infinity);
}

TEST_CASE("a model may have more than two unknowns", "[model]") {
  Graph graph;
  Model model{"target", wholeSpace(5), graph.constant(0)};
  for (int i = 0; i < 5; ++i) model.logPrior = model.logPrior - square(graph.input(i));
  model.support[4] = {0, 1};
  model.logLikelihoods.push_back(coinLogLikelihood(graph, 3, 1));
  Budget budget;
  const Expr logDensity = model.logDensity();
  Evaluator<double> alongLast({&logDensity, 1}, 4, budget);
  for (int i = 0; i < 4; ++i) alongLast.hold(i, 0.5);
  checkNear(alongLast(0.5), -1.25 + 4 * log(0.5), {1e-14});
  CHECK(alongLast(2) == -infinity);
}

TEST_CASE("a description that is no model is charged to its field", "[model]") {
  Graph graph;
  checkRefused([&] { compile(graph, {.density = "1", .logDensity = "0"}, "p"); }, "p",
               "exactly one");
  checkRefused([&] { compile(graph, {.density = "u1"}, "prior", Span{0, 1}); }, "prior",
               "one unknown");
  checkRefused(
      [&] { compile(graph, posteriorOf(planeNormal(), {"u", "u1"}, Vector::Zero(2), 1), "q"); },
      "q", "mixes");
}

TEST_CASE("Beta(α, 1) has the distribution function u^α", "[model]") {
  const double alpha = GENERATE(0.01, 1.0, 7.5, 300.0);
  const Beta beta{alpha, 1};
  checkNear(beta.probability({0.5, 0.9}), pow(0.9, alpha) - pow(0.5, alpha), {1e-12});
  checkNear(beta.quantile(0.3, false), pow(0.3, 1 / alpha), {1e-11});
  checkNear(beta.logDensities({0.5}), log(alpha) + (alpha - 1) * log(0.5), {1e-12, 1e-14});
  checkNear(update(beta, 2, 0).logEvidence, log(alpha / (alpha + 2)), {1e-11});
}
