#pragma once

#include "common/newton.hpp"
#include "formula/evaluator.hpp"

namespace plab {

/// A function of both unknowns followed by its derivatives: f, f₁, f₂, f₁₁, f₁₂, f₂₂.
std::array<Expr, 6> withDerivatives(Expr f);

/// A function on the line or the plane, with its gradient and Hessian.
class Differentiable {
 public:
  Differentiable(Expr f, int dimension, Budget& budget);

  double operator()(const Point& point);
  /// The expansion of −f, which is what minimisers and the Laplace approximation need.
  Expansion depthAt(const Point& point);
  /// Newton's method uphill, within a box. `radius` is the first step where f is not concave.
  Descent climb(const Point& start, const Box& bounds, double radius, int iterations = 40);

 private:
  int dimension_;
  Evaluator<double> value_;
  Evaluator<double> derivatives_;
};

}  // namespace plab
