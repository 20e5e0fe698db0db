#include "plab/estimators.hpp"

#include <Eigen/LU>

#include "common/checks.hpp"
#include "common/newton.hpp"
#include "common/roots.hpp"
#include "linear/pivoted_qr.hpp"
#include "linear/reduction.hpp"

namespace plab {
namespace {

using Eigen::Matrix2d;
using Eigen::Vector2d;

Eigen::Array2d powers(const Vector2d& u, double p) {
  return {std::pow(std::abs(u[0]), p), std::pow(std::abs(u[1]), p)};
}

/// J = ½|z − Ru|² + penalty, with R triangular and the larger column first. AᵀA and Aᵀy would round
/// away the pull of a penalty that is small beside them, which alone decides where A sees nothing.
class Objective {
 public:
  Objective(const Reduction& reduction, double lambda, double p) : lambda_(lambda), p_(p) {
    const PivotedQr qr = factorize(reduction.forward, reduction.data);
    r_.topRows(qr.r.rows()) = reduction.scale * qr.r;
    z_.head(qr.r.rows()) = reduction.scale * qr.rotated.col(0);
    swapped_ = qr.order[0] == 1;
    checkRepresentable(Vector2d(r_.squaredNorm(), z_.squaredNorm()));
  }

  [[nodiscard]] Vector2d minimiser() const {
    const Vector2d u = p_ > 1 ? stationaryPoint() : bestCandidate();
    return swapped_ ? Vector2d(u[1], u[0]) : u;
  }

 private:
  [[nodiscard]] double force(double x) const {
    return std::copysign(lambda_ * std::pow(std::abs(x), p_ - 1), x);
  }
  [[nodiscard]] double penalty(const Vector2d& u) const {
    return lambda_ * powers(u, p_).sum() / p_;
  }

  /// J(a) − J(b), which tells them apart where J itself would round the difference away.
  [[nodiscard]] double excess(const Vector2d& a, const Vector2d& b) const {
    return (r_ * (a - b)).dot((r_ * a - z_) + (r_ * b - z_)) / 2 + (penalty(a) - penalty(b));
  }

  /// The local minimiser along one axis that is not 0, if there is one, with the other held.
  [[nodiscard]] double along(int axis, double other) const {
    const double pull = r_.col(axis).dot(z_ - other * r_.col(1 - axis));
    const double stiffness = r_.col(axis).squaredNorm();
    if (stiffness == 0) return 0;
    const auto slope = [&](double x) { return stiffness * x + force(x) - std::abs(pull); };
    // Neither the misfit's slope nor, for p > 1, the penalty's can exceed the pull.
    const Span convex{
        p_ < 1 ? std::pow(lambda_ * (1 - p_) / stiffness, 1 / (2 - p_)) : 0,
        std::min(std::abs(pull) / stiffness,
                 p_ > 1 ? std::pow(std::abs(pull) / lambda_, 1 / (p_ - 1)) : infinity)};
    if (!(convex[0] < convex[1] && slope(convex[0]) < 0)) return 0;
    return std::copysign(
        findRoot(slope, convex, {slope(convex[0]), std::max(slope(convex[1]), 0.0)}), pull);
  }

  /// For p > 1, J is strictly convex. Where u₁ is at its best, the first row's misfit equals the
  /// penalty's force on u₁, which gives the slope in u₂ with nothing cancelled.
  [[nodiscard]] Vector2d stationaryPoint() const {
    const auto slope = [&](double second) {
      return force(second) - r_(0, 1) / r_(0, 0) * force(along(0, second)) -
             r_(1, 1) * (z_[1] - r_(1, 1) * second);
    };
    const double atZero = slope(0);
    const double side = atZero < 0 ? 1 : -1;
    // The slope rises at least as fast as each of its terms.
    const double reach = std::min({std::pow(std::abs(atZero) / lambda_, 1 / (p_ - 1)),
                                   std::abs(atZero) / square(r_(1, 1)), radius()});
    const auto outward = [&](double size) { return side * slope(side * size); };
    const double second =
        reach > 0
            ? side * findRoot(outward, {0, reach}, {side * atZero, std::max(outward(reach), 0.0)})
            : 0;
    return {along(0, second), second};
  }

  /// Beyond this the penalty alone exceeds J(0).
  [[nodiscard]] double radius() const { return std::pow(p_ * z_.squaredNorm() / lambda_, 1 / p_); }

  /// For p ≤ 1, J is smooth off the axes, and the part of a half-axis or of a quadrant on which it
  /// curves upward is convex. Each holds at most one local minimum, so with the origin there are
  /// nine candidates. Along a line of exact fits it is concave, so rank 1 leaves only the axes.
  [[nodiscard]] Vector2d bestCandidate() const {
    Vector2d best = Vector2d::Zero();
    const auto consider = [&](const Vector2d& u) {
      if (excess(u, best) < -4 * epsilon * penalty(best)) best = u;
    };
    consider({along(0, 0), 0});
    consider({0, along(1, 0)});
    if (r_(1, 1) == 0) return best;
    for (const double first : {1, -1}) {
      for (const double second : {1, -1}) consider(inQuadrant({first, second}));
    }
    return best;
  }

  /// Newton's method, with steps taken in Ru, where the misfit's Hessian is the identity.
  [[nodiscard]] Vector2d inQuadrant(const Vector2d& signs) const {
    const Matrix2d inverse = r_.inverse();
    const Vector2d fit = inverse * z_;
    // For p = 1 the force is constant, and one step from the fit lands on the answer.
    if (p_ == 1) {
      const Vector2d u = fit - lambda_ * inverse * (inverse.transpose() * signs);
      return (u.array() * signs.array() > 0).all() ? u : Vector2d::Zero();
    }
    const auto expand = [&](const SmallVector& point) -> Expansion {
      const Vector2d u = point;
      if ((u.array() * signs.array() <= 0).any()) return {};
      const Vector2d forces(force(u[0]), force(u[1]));
      const Matrix2d hessian =
          Matrix2d::Identity() +
          inverse.transpose() * ((p_ - 1) * forces.cwiseQuotient(u)).asDiagonal() * inverse;
      if (hessian(0, 0) <= 0 || hessian.determinant() <= 0) return {};
      const Vector2d misfit = r_ * (u - fit);
      return {misfit.squaredNorm() / 2 + forces.dot(u) / p_, misfit + inverse.transpose() * forces,
              hessian};
    };
    // A coordinate that a step would take across an axis stops just short of it.
    const auto move = [&](const SmallVector& point, const SmallVector& step) -> SmallVector {
      const Vector2d next = Vector2d(point) + inverse * Vector2d(step);
      return signs.array() * (next.array() * signs.array()).max(point.array().abs() / 100);
    };
    // The farther from the axes, the more J curves upward.
    const double least = 1e-3 * (std::abs(along(0, 0)) + std::abs(along(1, 0)));
    const Vector2d start = signs.cwiseProduct(fit.cwiseAbs().cwiseMax(least).cwiseMin(radius()));
    const NewtonOptions options{
        .iterations = 100, .gain = 1e-24 * penalty(start), .rescale = false};
    return minimize(expand, move, start, options).path.back();
  }

  double lambda_;
  double p_;
  Matrix2d r_ = Matrix2d::Zero();
  Vector2d z_ = Vector2d::Zero();
  bool swapped_ = false;
};

}  // namespace

LpMap lpMap(const LpMapInput& input) {
  checkLinearSystem(input.A, input.y);
  if (input.A.cols() != 2)
    throw InputError(
        "A", "A must have 2 columns, one for each unknown, but has " + show(input.A.cols()) + ".");
  checkPositive("lambda", input.lambda);
  checkBetween("p", input.p, {0.5, 4});

  const Reduction reduction = reduce({input.A, input.y, std::nullopt, std::nullopt, std::nullopt});
  const Vector2d best = reduction.rank() == 0
                            ? Vector2d::Zero()
                            : Objective(reduction, input.lambda, input.p).minimiser();
  checkRepresentable(best);
  return {{best[0], best[1]},
          (input.y - product(input.A, best)).squaredNorm() / 2 +
              input.lambda * powers(best, input.p).sum() / input.p};
}

}  // namespace plab
