#pragma once

#include "formula/graph.hpp"

namespace plab {

/// Whether a + b is zero but for the rounding of constants, as 0.5 − (π/2)/π is.
inline bool cancels(double a, double b) { return std::abs(a + b) <= 4 * epsilon * std::abs(a); }

/// What erf, tanh or atan tends to.
inline double limitOf(Op shape) { return shape == Op::Atan ? pi / 2 : 1; }
/// That limit less the function at x, to full precision however small it is.
Expr upperTail(Op shape, Expr x);

/// offset + height·shape(stretch·argument) for one of those three shapes: the distribution function
/// of a normal, logistic or Cauchy variable, however it was typed.
struct SCurve {
  Op shape = Op::Erf;
  Expr argument;
  double stretch = 1;
  double height = 1;
  double offset = 0;

  [[nodiscard]] SCurve times(double factor) const {
    return {shape, argument, stretch, factor * height, factor * offset};
  }
};

/// x as an S-curve, given what its operands are.
std::optional<SCurve> asSCurve(Expr x, const std::optional<SCurve>& left,
                               const std::optional<SCurve>& right);

/// a − b at these arguments, if that vanishes at both ends as the probability of an interval does.
/// It is written so as to keep its digits in both tails.
std::optional<Expr> gapBetween(const SCurve& a, const SCurve& b, Expr atA, Expr atB);

}  // namespace plab
