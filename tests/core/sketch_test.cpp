// The rough pictures of a drag, against closed forms.

#include "geometry/sketch.hpp"
#include "scenes/fit.hpp"
#include "scenes/model.hpp"
#include "scenes/regularization.hpp"
#include "scenes/samplers.hpp"
#include "support.hpp"

namespace {

constexpr Box usualView{Span{-4, 4}, Span{-4, 4}};

std::optional<Summary> sketched(const Density& density, const Box& start = usualView) {
  Workspace workspace;
  const Model model = compile(workspace.graph, density, "target");
  const std::optional<Sketch> sketch = Sketch::near(model, start, workspace.budget);
  return sketch ? std::optional(sketch->summary(model, workspace.budget)) : std::nullopt;
}

}  // namespace

TEST_CASE("a sketch follows a Gaussian that has moved, shrunk or grown", "[sketch]") {
  const auto [centre, sd] = GENERATE(Point{0.3, 1e-3}, Point{0.3, 3}, Point{5, 0.7}, Point{5, 3});
  const Parameters parameters{{"m", centre}, {"s", sd}};
  const std::optional<Summary> summary =
      sketched({.logDensity = "-((u1-m)^2+(u2-u1+m)^2)/(2s^2)", .parameters = parameters});
  REQUIRE(summary);
  checkNear(summary->mean, {centre, 0}, {0, 0.01 * sd});
  checkNear(summary->map, {centre, 0}, {0, 1e-6 * sd});
  checkNear(*summary->covariance / square(sd), {1, 1, 1, 2}, {0.02});
}

TEST_CASE("a sketch holds a peak that is out of view", "[sketch]") {
  const auto [apart, share] = GENERATE(Point{9.3, 0.5}, Point{-13, 0.5}, Point{20, 0.02});
  const std::optional<Summary> summary =
      sketched({.density = "w*exp(-((u1-a)^2+u2^2)/2)+(1-w)*exp(-(u1^2+u2^2)/2)",
                .parameters = Parameters{{"a", apart}, {"w", share}}});
  REQUIRE(summary);
  checkNear(summary->mean, {share * apart, 0}, {0, 0.02});
  checkNear((*summary->covariance)(0, 0), 1 + share * (1 - share) * square(apart), {0.02});
}

TEST_CASE("a sketch gives up what one grid cannot show", "[sketch]") {
  CHECK_FALSE(sketched({.logDensity = "-u1^2/2"}));
  CHECK_FALSE(sketched({.logDensity = "-(sqrt(u1^2+u2^2)-2)^2/1e-4"}));
  CHECK_FALSE(sketched({.density = "step(u1-100)*exp(-u1-u2^2)"}));
  CHECK_FALSE(sketched({.logDensity = "-u^2"}));
  // A spike between its points, and a hill too far off to share a grid.
  CHECK_FALSE(sketched({.density = "exp(-u1^2-u2^2)+1e8*exp(-1e8*((u1-0.3)^2+(u2-0.7)^2))"}));
  CHECK_FALSE(sketched({.density = "exp(-u1^2-u2^2)+exp(-(u1-1000)^2-u2^2)"}));
}

TEST_CASE("a sketched model has the marginals and the predictions of the exact one", "[sketch]") {
  // The posterior of a is N(1, 1/4), and that of b is N(4/3, 1/3), independently.
  const Density target{
      .model = "a ~ Flat\nb ~ N(0, 1)\ny ~ Normal(a + b*x, 1)",
      .data = Data{{"x", Vector{{-1.0, 0.0, 0.0, 1.0}}}, {"y", Vector{{-1.0, 0.5, 1.5, 3.0}}}}};
  const ModelFigure figure = modelFigure({.problem = {target},
                                          .level = 0.9,
                                          .lastView = Box{Span{0, 1}, Span{0, 1}},
                                          .maySketch = true})
                                 .value();
  CHECK_FALSE(figure.sds);
  CHECK(figure.view[0][1] > 2);
  const Curve& marginal = figure.marginals.at(1);
  for (std::size_t i = 0; i < marginal.x.size(); ++i)
    checkNear(marginal.y[i], std::exp(-1.5 * square(marginal.x[i] - 4.0 / 3)) * std::sqrt(1.5 / pi),
              {0, 2e-3});
  const Prediction& prediction = figure.predictions.at(0);
  checkNear(prediction.mean.y.back(), 7.0 / 3, {0, 0.03});
  checkNear(prediction.high.y.back(), 7.0 / 3 + 1.6449 * std::sqrt(19.0 / 12), {0, 0.25});
}

TEST_CASE("a sketch of Tikhonov's posterior has its mean at the MAP", "[sketch]") {
  const RegularizationFigure figure = regularizationFigure(
      {.problem = {Matrix::Identity(2, 2), Eigen::Vector2d(3, -6), 2, 2}, .maySketch = true});
  checkNear(figure.posteriorMean, {1, -2}, {0, 0.01});
}

TEST_CASE("sketched fits are those of two separate hills", "[sketch]") {
  const FitsFigure figure =
      fitsFigure({.target = {.density = "3exp(-((u1+3)^2+u2^2)/0.5)+exp(-((u1-3)^2+u2^2)/0.5)"},
                  .view = usualView,
                  .maySketch = true});
  REQUIRE(figure.reverseKl.size() == 2);
  CHECK_FALSE(figure.reverseKl[0].distances);
  checkNear(figure.momentMatched.value().mean, {-1.5, 0}, {0, 0.01});
  checkNear(figure.reverseKl[1].mean, {3, 0}, {0, 0.01});
  checkNear(figure.reverseKl[1].sds, {0.5, 0.5}, {0.01});
  checkNear({figure.reverseKl[0].reverseKl, figure.reverseKl[1].reverseKl}, {log(4.0 / 3), log(4)},
            {0, 0.01});
}

TEST_CASE("a sampler's sketched target has the moments of the posterior and of the prior",
          "[sketch]") {
  const SamplerTarget target =
      samplerTarget({.target = {.model = "a ~ N(1, 4)\nb ~ N(0, 1)\n3 ~ Normal(a, 2)"},
                     .view = usualView,
                     .maySketch = true});
  checkNear(target.moments.mean, {2, 0}, {0, 0.01});
  checkNear(target.summit, {2, 0}, {0, 1e-4});
  checkNear(target.reference.covariance, {4, 0, 0, 1}, {0.02, 1e-3});
}
