#include "estimators/lp_map.hpp"

#include <Eigen/LU>

#include "common/checks.hpp"
#include "common/newton.hpp"
#include "common/roots.hpp"
#include "linear/problem.hpp"

namespace plab {
namespace {

using Eigen::Matrix2d;
using Eigen::Vector2d;

Eigen::Array2d powers(const Vector2d& u, double p) {
  return {std::pow(std::abs(u[0]), p), std::pow(std::abs(u[1]), p)};
}

/// J is smooth off the axes. Even for p < 1, the part of a half-axis or of a quadrant on which it
/// curves upward is convex, so each holds at most one local minimum. With the origin that leaves
/// nine candidates.
class Objective {
 public:
  explicit Objective(const LpMapInput& input)
      : input_(input),
        gram_(product(input.A.transpose(), input.A)),
        pull_(product(input.A.transpose(), input.y)) {
    checkRepresentable(gram_);
  }

  /// J(u) − J(0), which tells small minimisers apart where J itself would round them away.
  [[nodiscard]] double change(const Vector2d& u) const {
    return u.dot(gram_ * u / 2 - pull_) + input_.lambda * powers(u, input_.p).sum() / input_.p;
  }

  /// The minimiser along one axis, with the other coordinate held.
  [[nodiscard]] double along(int axis, double other) const {
    const double pull = pull_[axis] - gram_(0, 1) * other;
    const double stiffness = gram_(axis, axis);
    const auto [lambda, p] = std::pair(input_.lambda, input_.p);
    if (stiffness == 0) return 0;
    const auto slope = [&](double x) {
      return stiffness * x + lambda * std::pow(x, p - 1) - std::abs(pull);
    };
    const Span convex{p < 1 ? std::pow(lambda * (1 - p) / stiffness, 1 / (2 - p)) : 0,
                      std::abs(pull) / stiffness};
    if (!(convex[0] < convex[1] && slope(convex[0]) < 0)) return 0;
    return std::copysign(
        findRoot(slope, convex, {slope(convex[0]), std::max(slope(convex[1]), 0.0)}), pull);
  }

  [[nodiscard]] Vector2d inQuadrant(const Vector2d& signs) const {
    const auto expand = [&](const SmallVector& point) -> Expansion {
      const Eigen::Array2d size = point.array() * signs.array();
      if ((size <= 0).any()) return {};
      const Eigen::Array2d force = input_.lambda * powers(size, input_.p - 1);
      const Matrix2d hessian =
          gram_ + Matrix2d(((input_.p - 1) * force / size).matrix().asDiagonal());
      if (input_.p < 1 && (hessian(0, 0) <= 0 || hessian.determinant() <= 0)) return {};
      return {change(point), gram_ * point - pull_ + (force * signs.array()).matrix(), hessian};
    };
    // A coordinate that a step would take across an axis stops just short of it.
    const auto move = [&](const SmallVector& point, const SmallVector& step) -> SmallVector {
      return signs.array() *
             ((point + step).array() * signs.array()).max(point.array().abs() / 100);
    };
    const double radius = std::pow(input_.p * input_.y.squaredNorm() / input_.lambda, 1 / input_.p);
    Matrix2d damped = gram_;
    damped.diagonal() = gram_.diagonal().array() * (1 + 1e-12) + 1e-150;
    const Vector2d start =
        (damped.inverse() * pull_)
            .cwiseAbs()
            .cwiseMax(1e-3 * std::abs(along(0, 0)) + 1e-3 * std::abs(along(1, 0)))
            .cwiseMin(radius);
    const NewtonOptions options{
        .iterations = 100, .gain = 1e-20 * input_.y.squaredNorm(), .radius = start.norm()};
    return minimize(expand, move, signs.cwiseProduct(start), options).path.back();
  }

 private:
  const LpMapInput& input_;
  Matrix2d gram_;
  Vector2d pull_;
};

}  // namespace

LpMap lpMap(const LpMapInput& input) {
  checkLinearSystem(input.A, input.y);
  if (input.A.cols() != 2)
    throw InputError(
        "A", "A must have 2 columns, one for each unknown, but has " + show(input.A.cols()) + ".");
  checkPositive("lambda", input.lambda);
  checkBetween("p", input.p, {0.5, 4});

  const Objective objective(input);
  Vector2d best = Vector2d::Zero();
  const auto consider = [&](const Vector2d& u) {
    if (objective.change(u) < objective.change(best) * (1 + 4 * epsilon)) best = u;
  };
  consider({objective.along(0, 0), 0});
  consider({0, objective.along(1, 0)});
  // Where J is convex, a coordinate has the sign that it is pulled to from the best point without
  // it.
  const Vector2d pulled(objective.along(0, objective.along(1, 0)),
                        objective.along(1, objective.along(0, 0)));
  for (const double first : {1, -1}) {
    for (const double second : {1, -1}) {
      if (input.p < 1 || (first * pulled[0] > 0 && second * pulled[1] > 0))
        consider(objective.inQuadrant({first, second}));
    }
  }
  // For p > 1 nothing is exactly zero, though it may be too small to change J.
  for (int axis = 0; axis < 2 && input.p > 1; ++axis)
    best[axis] = objective.along(axis, best[1 - axis]);
  checkRepresentable(best);
  return {{best[0], best[1]},
          (input.y - product(input.A, best)).squaredNorm() / 2 +
              input.lambda * powers(best, input.p).sum() / input.p};
}

}  // namespace plab
