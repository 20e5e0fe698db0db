#include "formula/differentiable.hpp"

#include "formula/derivative.hpp"

namespace plab {

std::array<Expr, 6> withDerivatives(Expr f) {
  const Expr f1 = derivative(f, 0);
  const Expr f2 = derivative(f, 1);
  return {f, f1, f2, derivative(f1, 0), derivative(f1, 1), derivative(f2, 1)};
}

Differentiable::Differentiable(Expr f, int dimension, Budget& budget)
    : dimension_(dimension),
      value_({&f, 1}, 0, budget),
      derivatives_(withDerivatives(f), 0, budget) {}

double Differentiable::operator()(const Point& point) {
  value_.hold(1, point[1]);
  return value_(point[0]);
}

Expansion Differentiable::depthAt(const Point& point) {
  derivatives_.hold(1, point[1]);
  Expansion depth{-derivatives_(point[0]), SmallVector(dimension_),
                  SmallMatrix(dimension_, dimension_)};
  for (int i = 0; i < dimension_; ++i) {
    depth.gradient[i] = -derivatives_[1 + i];
    for (int j = 0; j < dimension_; ++j) depth.hessian(i, j) = -derivatives_[3 + i + j];
  }
  return depth;
}

Descent Differentiable::climb(const Point& start, const Box& bounds, double radius,
                              int iterations) {
  const auto expand = [&](const SmallVector& point) { return depthAt(toPoint(point)); };
  const auto move = [&](const SmallVector& point, const SmallVector& step) {
    SmallVector next = point + step;
    for (int i = 0; i < dimension_; ++i) next[i] = std::clamp(next[i], bounds[i][0], bounds[i][1]);
    return next;
  };
  // Where a logistic curve has saturated, the curvature is the prior's and the step absurdly long.
  return minimize(expand, move, toVector(start, dimension_),
                  {.iterations = iterations, .retreats = 40, .gain = 1e-10, .radius = radius});
}

}  // namespace plab
