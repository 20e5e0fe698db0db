#pragma once

#include "formula/operation.hpp"

namespace plab {

/// Bounds on a quantity: every operation returns bounds on all results that its operands allow.
/// WebAssembly has no directed rounding, so results are padded outward instead. Operands outside a
/// function's domain are ignored, and NaN bounds mean that no operand was inside it.
struct Interval {
  double low = 0;
  double high = 0;

  Interval() = default;
  Interval(double value) : low(value), high(value) {}
  Interval(double lowest, double highest) : low(lowest), high(highest) {}

  [[nodiscard]] bool empty() const { return std::isnan(low); }
  [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }
  [[nodiscard]] double magnitude() const { return std::max(std::abs(low), std::abs(high)); }

  static Interval everything() { return {-infinity, infinity}; }
  static Interval nothing() { return {notANumber, notANumber}; }
  static Interval padded(double low, double high) {
    return {low * (1 - std::copysign(epsilon, low)), high * (1 + std::copysign(epsilon, high))};
  }
};

inline Interval operator-(Interval x) { return {-x.high, -x.low}; }

inline Interval operator+(Interval a, Interval b) {
  const Interval sum = Interval::padded(a.low + b.low, a.high + b.high);
  if (sum.low <= sum.high) return sum;
  return a.empty() || b.empty() ? Interval::nothing() : Interval::everything();
}

inline Interval operator-(Interval a, Interval b) { return a + -b; }

Interval timesUnbounded(Interval a, Interval b);

inline Interval times(Interval a, Interval b) {
  const double p = a.low * b.low;
  const double q = a.low * b.high;
  const double r = a.high * b.low;
  const double s = a.high * b.high;
  if (std::isnan(p + q + r + s)) return timesUnbounded(a, b);
  return Interval::padded(std::min(std::min(p, q), std::min(r, s)),
                          std::max(std::max(p, q), std::max(r, s)));
}

inline Interval abs(Interval x) {
  if (x.contains(0)) return {0, x.magnitude()};
  return x.high < 0 ? -x : x;
}

inline Interval square(Interval x) {
  const Interval size = abs(x);
  return Interval::padded(size.low * size.low, size.high * size.high);
}

inline Interval sign(Interval x) { return {ops::sign(x.low), ops::sign(x.high)}; }
inline Interval step(Interval x) { return {ops::step(x.low), ops::step(x.high)}; }
inline Interval impulse(Interval x) { return {0, x.low < 0 && x.high >= 0 ? infinity : 0}; }
inline Interval min(Interval a, Interval b) {
  return {ops::min(a.low, b.low), ops::min(a.high, b.high)};
}
inline Interval max(Interval a, Interval b) {
  return {ops::max(a.low, b.low), ops::max(a.high, b.high)};
}

Interval operator/(Interval a, Interval b);
Interval exp(Interval x);
Interval expm1(Interval x);
Interval log(Interval x);
Interval log1p(Interval x);
Interval sqrt(Interval x);
Interval sin(Interval x);
Interval cos(Interval x);
Interval tan(Interval x);
Interval tanh(Interval x);
Interval atan(Interval x);
Interval acot(Interval x);
Interval asin(Interval x);
Interval erf(Interval x);
Interval logErfc(Interval x);
Interval erfcRate(Interval x);
Interval sigmoid(Interval x);
Interval power(Interval base, Interval exponent);
Interval logTimes(Interval a, Interval b);
Interval logPlus(Interval a, Interval b);
Interval logMinus(Interval a, Interval b);

}  // namespace plab
