// Series that stand in for long sums over rows, against the sums themselves in plain loops.

#include "formula/point_function.hpp"
#include "plain_checks.hpp"

namespace {

std::optional<Patch> patchOf(Surface function, const Box& box) {
  return Patch::fitted(
      box, [&](const std::vector<double>& across, const std::vector<double>& up) -> Matrix {
        return Matrix::NullaryExpr(std::ssize(across), std::ssize(up),
                                   [&](Index i, Index j) { return function(across[i], up[j]); });
      });
}

bool isPatched(Expr f) {
  return std::ranges::any_of(f.graph->reachable({&f, 1}),
                             [](Expr x) { return x.graph->patchesOf(x) != nullptr; });
}

}  // namespace

TEST_CASE("a patch is its function along either axis, and nothing outside its box", "[patch]") {
  const auto function = [](double a, double b) { return 1e4 * std::log1p(std::exp(a - 2 * b)); };
  const auto patches = std::make_shared<std::vector<Patch>>(
      1, patchOf(function, {Span{1, 4}, Span{-1, 0.5}}).value());
  PatchReader read(patches, GENERATE(0, 1));
  Dice dice(62);
  for (int trial = 0; trial < 20; ++trial) {
    const Point point{dice.pick({1, 2.3, 4}), dice.uniform(-1, 0.5)};
    checkNear(read(point), function(point[0], point[1]), {0, 2e-9});
  }
  CHECK_FALSE(read({4.001, 0}));
}

TEST_CASE("no patch fits a kink, a ripple or a pole", "[patch]") {
  const Box box{Span{-1, 1}, Span{0, 1}};
  CHECK_FALSE(patchOf([](double a, double b) { return b + 1e-6 * std::abs(a - 0.3); }, box));
  CHECK_FALSE(patchOf([](double a, double b) { return std::sin(300 * b) + a; }, box));
  CHECK_FALSE(patchOf([](double a, double b) { return std::log(b) + a; }, box));
}

TEST_CASE("a logistic regression is integrated from its patch", "[patch]") {
  Dice dice(63);
  const Vector x = tabulate(400, [&](double) { return dice.uniform(20, 80); });
  const Vector y = x.unaryExpr(
      [&](double age) { return dice.uniform() < ops::sigmoid(0.08 * age - 4) ? 1.0 : 0.0; });
  Workspace workspace;
  const Distribution posterior(
      workspace,
      {.model = "a ~ Normal(0, 10)\nb ~ Normal(0, 1)\ny ~ Bernoulli(sigmoid(a + b*x))",
       .data = Data{{"x", x}, {"y", y}}},
      "target");
  const auto logDensity = [&](double a, double b) {
    double sum = logGaussian(a, 10) + logGaussian(b, 1);
    for (Index i = 0; i < x.size(); ++i)
      sum -= std::log1p(std::exp((1 - 2 * y[i]) * (a + b * x[i])));
    return sum;
  };
  CHECK(isPatched(posterior.logDensity()));
  checkAgainstGrid(posterior, logDensity);

  // The patch follows a change of coordinates, and the rows take over beyond it.
  const Expr first = workspace.graph.input(0);
  const Expr second = workspace.graph.input(1);
  const Expr turned =
      substitute(posterior.logDensity(), std::array{first + second, 0.08 - 0.02 * second});
  CHECK(isPatched(turned));
  for (const Point& at : {Point{-4, 0.3}, Point{-3.5, -0.8}, Point{60, 2}}) {
    checkNear(PointFunction({&turned, 1}, workspace.budget)(at) + posterior.logNormalizer(),
              logDensity(at[0] + at[1], 0.08 - 0.02 * at[1]), {1e-12, 1e-8});
  }
}

TEST_CASE("a power law is right whatever the units and the noise", "[patch]") {
  const Point scales = GENERATE(Point{1, 0.1}, Point{1e-7, 0.1}, Point{1e6, 1e-5});
  const double unit = scales[0];
  const double noise = unit * scales[1];
  Dice dice(64);
  const Vector x = tabulate(250, [&](double) { return dice.uniform(0.1, 5); });
  const Vector y = 2 * unit * x.array().pow(0.7) + noise * dice.vector(250).array();
  Workspace workspace;
  const Distribution posterior(
      workspace,
      {.model =
           typed("c ~ HalfNormal(#)\np ~ Normal(1, 1)\ny ~ Normal(c*x^p, #)", {5 * unit, noise}),
       .data = Data{{"x", x}, {"y", y}}},
      "target");
  checkAgainstGrid(posterior, [&](double c, double p) {
    double sum = std::numbers::ln2 + logGaussian(c, 5 * unit) + logGaussian(p - 1, 1);
    for (Index i = 0; i < x.size(); ++i) sum += logGaussian(y[i] - c * std::pow(x[i], p), noise);
    return sum;
  });
}

TEST_CASE("a sum with a kink in each row gets no patch", "[patch]") {
  Dice dice(65);
  const Vector x = Vector::LinSpaced(48, 0, 5);
  Workspace workspace(Workspace::Purpose::Display);
  const Distribution posterior(
      workspace,
      {.model = "c ~ Uniform(0, 5)\nd ~ Normal(0, 3)\ny ~ Normal(d*max(x - c, 0), 1)",
       .data = Data{{"x", x}, {"y", Vector(2 * (x.array() - 2).max(0) + dice.vector(48).array())}}},
      "target");
  CHECK_FALSE(isPatched(posterior.logDensity()));
}
