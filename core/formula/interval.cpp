#include "formula/interval.hpp"

namespace plab {
namespace {

Interval increasing(double (*function)(double), Interval x) {
  return Interval::padded(function(x.low), function(x.high));
}

Interval clipped(Interval x, double low, double high) {
  if (!(x.high >= low && x.low <= high)) return Interval::nothing();
  return {std::max(x.low, low), std::min(x.high, high)};
}

/// Whether x may hold phase + n·period for a whole n.
bool reaches(Interval x, double phase, double period) {
  const double slack = 4 * epsilon * x.magnitude();
  return !(phase + period * std::ceil((x.low - slack - phase) / period) > x.high + slack);
}

/// Bounds on a sinusoid that is 1 at `crest`.
Interval wave(double (*function)(double), Interval x, double crest) {
  if (x.empty()) return x;
  if (!(x.high - x.low < 2 * pi)) return {-1, 1};
  const double first = function(x.low);
  const double last = function(x.high);
  const Interval ends = Interval::padded(std::min(first, last), std::max(first, last));
  return {reaches(x, crest + pi, 2 * pi) ? -1 : std::max(ends.low, -1.0),
          reaches(x, crest, 2 * pi) ? 1 : std::min(ends.high, 1.0)};
}

Interval reciprocal(Interval x) {
  if (x.low == 0 && x.high == 0) return Interval::everything();
  if (x.low < 0 && x.high > 0) return Interval::everything();
  return Interval::padded(x.high == 0 ? -infinity : 1 / x.high, x.low == 0 ? infinity : 1 / x.low);
}

Interval fixedPower(Interval base, double exponent) {
  if (exponent < 0) return reciprocal(fixedPower(base, -exponent));
  if (exponent != std::trunc(exponent)) base = clipped(base, 0, infinity);
  if (std::fmod(exponent, 2) == 0) base = abs(base);
  return Interval::padded(std::pow(base.low, exponent), std::pow(base.high, exponent));
}

bool isLogOfZero(Interval x) { return x.high == -infinity; }

/// Pads by the rounding of a logarithm of size 1 too, which a result near 0 can have lost.
Interval paddedLog(double low, double high) {
  return Interval::padded(low - epsilon, high + epsilon);
}

}  // namespace

Interval timesUnbounded(Interval a, Interval b) {
  if (a.magnitude() == 0 || b.magnitude() == 0) return 0;
  if (a.empty() || b.empty()) return Interval::nothing();
  const auto [low, high] = std::minmax({ops::times(a.low, b.low), ops::times(a.low, b.high),
                                        ops::times(a.high, b.low), ops::times(a.high, b.high)});
  return Interval::padded(low, high);
}

Interval operator/(Interval a, Interval b) {
  // 0/0 may stand for any limit.
  if (a.magnitude() == 0 && b.magnitude() == 0) return Interval::everything();
  return times(a, reciprocal(b));
}

Interval exp(Interval x) { return increasing(std::exp, x); }
Interval expm1(Interval x) { return increasing(std::expm1, x); }
Interval log(Interval x) { return increasing(std::log, clipped(x, 0, infinity)); }
Interval sqrt(Interval x) { return increasing(std::sqrt, clipped(x, 0, infinity)); }
Interval sin(Interval x) { return wave(std::sin, x, pi / 2); }
Interval cos(Interval x) { return wave(std::cos, x, 0); }
Interval tanh(Interval x) { return clipped(increasing(std::tanh, x), -1, 1); }
Interval atan(Interval x) { return increasing(std::atan, x); }
Interval asin(Interval x) { return increasing(std::asin, clipped(x, -1, 1)); }
Interval erf(Interval x) { return clipped(increasing(std::erf, x), -1, 1); }

Interval sigmoid(Interval x) {
  const Interval bounds = increasing(ops::sigmoid, x);
  return Interval::padded(bounds.low, bounds.high);
}

Interval tan(Interval x) {
  if (x.empty()) return x;
  return reaches(x, pi / 2, pi) ? Interval::everything() : increasing(std::tan, x);
}

Interval power(Interval base, Interval exponent) {
  if (exponent.magnitude() == 0) return 1;
  if (exponent.low == exponent.high && std::isfinite(exponent.low))
    return fixedPower(base, exponent.low);
  if (base.low < 0 && std::floor(exponent.high) >= exponent.low) return Interval::everything();
  return exp(times(exponent, log(base)));
}

Interval logTimes(Interval a, Interval b) {
  return isLogOfZero(a) || isLogOfZero(b) ? -infinity : a + b;
}

Interval logPlus(Interval a, Interval b) {
  return paddedLog(ops::logPlus(a.low, b.low), ops::logPlus(a.high, b.high));
}

Interval logMinus(Interval a, Interval b) {
  if (a.empty() || b.empty()) return Interval::nothing();
  const auto excess = [](double x, double y) { return x > y ? ops::logMinus(x, y) : -infinity; };
  return paddedLog(std::max(excess(a.low, b.high), excess(b.low, a.high)),
                   std::max(excess(a.high, b.low), excess(b.high, a.low)));
}

}  // namespace plab
