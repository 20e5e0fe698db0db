// What is kept from one call is used only for the very same problem.

#include "scenes/kept.hpp"

#include <set>

#include "common/spans.hpp"
#include "scenes/fit.hpp"
#include "scenes/model.hpp"
#include "signal/inversion.hpp"
#include "support.hpp"

TEST_CASE("densities that differ in any part have different fingerprints", "[kept]") {
  const auto withColumn = [](const Data::mapped_type& column) {
    return Density{.model = "m", .data = Data{{"y", column}}};
  };
  const std::vector<Density> densities{
      {.density = "u"},
      {.logDensity = "u"},
      {.density = "u", .support = halfLine},
      {.density = "u", .support = Ends{none, 0}},
      {.density = "u", .parameters = Parameters{{"a", 1}}},
      {.density = "u", .parameters = Parameters{{"a", 2}}},
      posteriorOf({.density = "u"}, {"u", "u"}, Vector::Zero(2), 1),
      posteriorOf({.density = "u"}, {"uu", ""}, Vector::Zero(2), 1),
      posteriorOf({.density = "v"}, {"u", "u"}, Vector::Zero(2), 1),
      posteriorOf({.density = "u"}, {"u", "u"}, Vector::Zero(2), 2),
      withColumn(Vector(Vector::Zero(2))),
      withColumn(Vector(Vector::Ones(2))),
      withColumn(std::vector<std::string>{"a", "b"}),
      withColumn(std::vector<std::string>{"ab", ""})};
  std::set<std::string> prints;
  for (const Density& density : densities)
    prints.insert({fingerprintOf(density), fingerprintOf(density, {1})});
  CHECK(prints.size() == 2 * densities.size());
  CHECK(prints.contains(
      fingerprintOf(posteriorOf({.density = "v"}, {"u", "u"}, Vector::Zero(2), 1))));
}

TEST_CASE("a kept model answers new questions, and gives way to other rows", "[kept]") {
  const Density target{.model = "m ~ Flat\ny ~ Normal(m, 1)",
                       .data = Data{{"y", Vector{{1.0, 3.0}}}}};
  for (const auto [rows, power] : {Point{2, 1}, Point{2, 2}, Point{1, 2}, Point{2, 1}}) {
    const ModelFigure figure =
        modelFigure({.problem = {target, rows}, .questions = {typed("m^#", {power})}, .level = 0.9})
            .value();
    checkNear(figure.answers.at(0).moments.mean, power == 1 ? rows : square(rows) + 1 / rows);
  }
}

TEST_CASE("a long drag of one's own Gaussian is scored rightly, even after a sketch", "[kept]") {
  const Density target{.logDensity = "-u1^2/2-u2^2/2"};
  const Box view{Span{-4, 4}, Span{-4, 4}};
  CHECK_FALSE(
      fitsFigure({.target = target, .view = view, .maySketch = true}).laplace.value().distances);
  for (const double shift : evenlySpaced({-2, 2}, 9)) {
    const ScoredFit fit =
        scoreFit({target, Eigen::Vector2d(shift, 0), Matrix::Identity(2, 2), view, true});
    checkNear({fit.kl, fit.reverseKl}, {square(shift) / 2, square(shift) / 2}, {0, 1e-4});
  }
}

TEST_CASE("a signal's estimate follows its data and its γ, in any order", "[kept]") {
  const SignalProblem problem{"blur", 24, 0.05};
  for (const auto [seed, gamma] : {Point{1, 0.1}, Point{1, 0.02}, Point{2, 0.02}, Point{1, 0.02}}) {
    const SignalFigure figure =
        signalFigure({{problem, "white", 0}, std::string("steps"), 0.05, gamma, seed});
    checkNear(figure.estimate, linearGaussian({signalOperator(problem).A, figure.data, gamma}).mean,
              {1e-9, 1e-11});
  }
}
