#pragma once

#include "formula/operation.hpp"

namespace plab {

/// The unevaluated sum of two doubles: about 32 digits. It serves where doubles would round the
/// answer away: a peak far narrower than its distance from 0, or a log density of size 10¹².
/// The sum 1 − 10⁻⁷⁰ is exact in it, which no wider floating-point type offers, and that is what
/// resolves a singularity at u = 1.
struct DoubleDouble {
  double high = 0;
  double low = 0;

  DoubleDouble() = default;
  DoubleDouble(double value) : high(value) {}

  /// a + b without rounding (Knuth's two-sum).
  static DoubleDouble sum(double a, double b) {
    DoubleDouble result(a + b);
    const double partOfB = result.high - a;
    const double lost = (a - (result.high - partOfB)) + (b - partOfB);
    result.low = std::isfinite(lost) ? lost : 0;
    return result;
  }
};

DoubleDouble operator-(DoubleDouble x);
DoubleDouble operator+(DoubleDouble a, DoubleDouble b);
DoubleDouble operator-(DoubleDouble a, DoubleDouble b);
DoubleDouble operator/(DoubleDouble a, DoubleDouble b);
DoubleDouble times(DoubleDouble a, DoubleDouble b);
DoubleDouble square(DoubleDouble x);
DoubleDouble abs(DoubleDouble x);
DoubleDouble sign(DoubleDouble x);
DoubleDouble step(DoubleDouble x);
DoubleDouble impulse(DoubleDouble x);
DoubleDouble min(DoubleDouble a, DoubleDouble b);
DoubleDouble max(DoubleDouble a, DoubleDouble b);
DoubleDouble exp(DoubleDouble x);
DoubleDouble expm1(DoubleDouble x);
DoubleDouble log(DoubleDouble x);
DoubleDouble log1p(DoubleDouble x);
DoubleDouble sqrt(DoubleDouble x);
DoubleDouble sin(DoubleDouble x);
DoubleDouble cos(DoubleDouble x);
DoubleDouble tan(DoubleDouble x);
DoubleDouble tanh(DoubleDouble x);
DoubleDouble atan(DoubleDouble x);
DoubleDouble acot(DoubleDouble x);
DoubleDouble asin(DoubleDouble x);
DoubleDouble erf(DoubleDouble x);
DoubleDouble logErfc(DoubleDouble x);
DoubleDouble erfcRate(DoubleDouble x);
DoubleDouble sigmoid(DoubleDouble x);
DoubleDouble power(DoubleDouble base, DoubleDouble exponent);
DoubleDouble logTimes(DoubleDouble a, DoubleDouble b);
DoubleDouble logPlus(DoubleDouble a, DoubleDouble b);
DoubleDouble logMinus(DoubleDouble a, DoubleDouble b);

}  // namespace plab
