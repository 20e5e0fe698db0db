#include "common/newton.hpp"

#include "common/roots.hpp"
#include "fitting/reverse_kl.hpp"
#include "support.hpp"

TEST_CASE("Newton's method leaves a saddle that it starts on", "[newton]") {
  const auto expand = [](const SmallVector& x) {
    return Expansion{square(x[0]) + square(square(x[1]) - 1),
                     Eigen::Vector2d(2 * x[0], 4 * x[1] * (square(x[1]) - 1)),
                     Eigen::Matrix2d{{2, 0}, {0, 12 * square(x[1]) - 4}}};
  };
  const auto move = [](const SmallVector& x, const SmallVector& step) -> SmallVector {
    return x + step;
  };
  const Descent descent = minimize(expand, move, Eigen::Vector2d(0, 0), {});
  CHECK(descent.isolated());
  CHECK(std::abs(std::abs(descent.path.back()[1]) - 1) < 1e-10);
}

TEST_CASE("the reverse KL's derivatives are right, so its descent converges in a few steps",
          "[newton]") {
  Workspace workspace;
  const Distribution target(workspace, {.logDensity = "-|u1-u2|-u1^4-(u2-1)^2"}, "target");
  ReverseKl objective(target);
  const SmallVector start =
      toSearchPoint({Eigen::Vector2d(0.3, 0.5), 0.25 * Matrix::Identity(2, 2)});
  const Descent descent = objective.descend(start, ReverseKl::Rule::Adaptive);
  CHECK(descent.converged());
  CHECK(descent.path.size() <= 6);
  CHECK(objective.expand(descent.path.back(), ReverseKl::Rule::Adaptive).gradient.norm() < 1e-6);
}

TEST_CASE("a descent says why it stopped", "[newton]") {
  const auto stopOn = [](FunctionRef<Expansion(const SmallVector&)> expand) {
    const auto move = [](const SmallVector& x, const SmallVector& step) -> SmallVector {
      return x + step;
    };
    return minimize(expand, move, Eigen::Vector2d(1, 1), {}).stop;
  };
  const auto trough = [](const SmallVector& x) {
    return Expansion{square(x[0] + x[1]), Eigen::Vector2d::Constant(2 * (x[0] + x[1])),
                     Eigen::Matrix2d::Constant(2)};
  };
  const auto slope = [](const SmallVector& x) {
    return Expansion{x[0], Eigen::Vector2d(1, 0), Eigen::Matrix2d::Zero()};
  };
  const auto wall = [](const SmallVector&) {
    return Expansion{infinity, Eigen::Vector2d::Zero(), Eigen::Matrix2d::Zero()};
  };
  CHECK(stopOn(trough) == Descent::Stop::Valley);
  CHECK(stopOn(slope) == Descent::Stop::OutOfSteps);
  CHECK(stopOn(wall) == Descent::Stop::NotFinite);
}

TEST_CASE("a root is found to the last bits at any scale", "[newton]") {
  const double root = Dice(9, GENERATE(range(0, 20))).scale(-40, 40);
  const auto f = [&](double x) { return std::atan(x / root - 1); };
  checkNear(findRoot(f, {0, 1e50}, {f(0), f(1e50)}), root, {4 * epsilon});
}

TEST_CASE("a maximum is found to about eight digits of the span", "[newton]") {
  checkNear(findMaximum([](double x) { return x * exp(-x); }, {0, 5}), 1, {1e-6});
}
