#include "common/newton.hpp"

#include <catch2/catch_test_macros.hpp>

#include "fitting/reverse_kl.hpp"

using namespace plab;

TEST_CASE("Newton's method leaves a saddle that it starts on") {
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

TEST_CASE("the reverse KL's derivatives are right, so its descent converges in a few steps") {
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
