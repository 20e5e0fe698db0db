#include "formula/double_double.hpp"

namespace plab {
namespace {

using Wide = DoubleDouble;

/// What the double π/2 lacks.
constexpr double halfPiLow = 6.123233995736766e-17;

/// The leading 26 bits, whose products are exact (Veltkamp's split; WebAssembly has no fused
/// multiply-add).
double upperHalf(double x) {
  const double spread = x * (0x1p27 + 1);
  return spread - (spread - x);
}

/// `value` with a small correction, unless the correction has overflowed.
Wide corrected(double value, double correction) {
  return Wide::sum(value, std::isfinite(correction) ? correction : 0);
}

Wide exactProduct(double a, double b) {
  const double product = a * b;
  const double a1 = upperHalf(a);
  const double b1 = upperHalf(b);
  const double a2 = a - a1;
  const double b2 = b - b1;
  return corrected(product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2);
}

Wide scaled(Wide x, int exponent) {
  return corrected(std::ldexp(x.high, exponent), std::ldexp(x.low, exponent));
}

/// x reduced by whole multiples of a constant that is given to 32 digits.
Wide reduced(Wide x, double multiples, double high, double low) {
  return x - exactProduct(multiples, high) - exactProduct(multiples, low);
}

/// 1/n, for the terms of the series.
Wide reciprocalOf(int n) {
  static const auto table = [] {
    std::array<Wide, 28> reciprocals;
    for (std::size_t i = 1; i < reciprocals.size(); ++i)
      reciprocals[i] = Wide(1) / static_cast<double>(i);
    return reciprocals;
  }();
  return table[n];
}

/// eˣ − 1 for |x| ≤ 1: the series at x/2⁸, then e²ˣ − 1 = (eˣ − 1)(eˣ + 1) eight times.
Wide smallExpm1(Wide x) {
  const Wide small = scaled(x, -8);
  Wide series = 1;
  for (int order = 10; order > 1; --order)
    series = 1 + times(series, times(small, reciprocalOf(order)));
  Wide result = times(series, small);
  for (int doubling = 0; doubling < 8; ++doubling) result = times(result, result + 2);
  return result;
}

/// sin(x + quarters·π/2), by the series of the sine or the cosine within an eighth of a turn.
Wide shiftedSine(Wide x, int quarters) {
  if (!(std::abs(x.high) < 1e15)) return quarters == 0 ? std::sin(x.high) : std::cos(x.high);
  const double turns = std::round(x.high / (pi / 2));
  const Wide angle = reduced(x, turns, pi / 2, halfPiLow);
  const int quadrant = (static_cast<int>(std::fmod(turns, 4)) + 4 + quarters) % 4;
  const bool isSine = quadrant % 2 == 0;
  const Wide angleSquared = square(angle);
  Wide series = 1;
  for (int order = isSine ? 27 : 26; order > 1; order -= 2) {
    series =
        1 - times(series, times(angleSquared, times(reciprocalOf(order), reciprocalOf(order - 1))));
  }
  const Wide value = isSine ? times(series, angle) : series;
  return quadrant < 2 ? value : -value;
}

bool less(Wide a, Wide b) { return a.high < b.high || (a.high == b.high && a.low < b.low); }

}  // namespace

Wide operator-(Wide x) { return Wide::sum(-x.high, -x.low); }

Wide operator+(Wide a, Wide b) {
  const Wide highs = Wide::sum(a.high, b.high);
  const Wide lows = Wide::sum(a.low, b.low);
  const Wide partial = Wide::sum(highs.high, highs.low + lows.high);
  return Wide::sum(partial.high, partial.low + lows.low);
}

Wide operator-(Wide a, Wide b) { return a + -b; }

Wide times(Wide a, Wide b) {
  if (a.high == 0 || b.high == 0) return 0;
  const Wide product = exactProduct(a.high, b.high);
  return corrected(product.high, product.low + a.high * b.low + a.low * b.high);
}

Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return corrected(quotient, (a - times(quotient, b)).high / b.high);
}

Wide square(Wide x) { return times(x, x); }
Wide abs(Wide x) { return x.high < 0 ? -x : x; }
Wide sign(Wide x) { return ops::sign(x.high); }
Wide step(Wide x) { return ops::step(x.high); }
Wide impulse(Wide /*x*/) { return 0; }
Wide min(Wide a, Wide b) { return less(a, b) || std::isnan(a.high) ? a : b; }
Wide max(Wide a, Wide b) { return less(b, a) || std::isnan(a.high) ? a : b; }

Wide exp(Wide x) {
  if (!(std::abs(x.high) < 700)) return std::exp(x.high);
  const double doublings = std::round(x.high / std::numbers::ln2);
  const Wide rest = reduced(x, doublings, std::numbers::ln2, 2.3190468138462996e-17);
  return scaled(1 + smallExpm1(rest), static_cast<int>(doublings));
}

Wide expm1(Wide x) { return std::abs(x.high) < 1 ? smallExpm1(x) : exp(x) - 1; }

// The inverse functions take one Newton step from the value in doubles.
Wide log(Wide x) {
  const double guess = std::log(x.high);
  if (!(std::abs(guess) < 690)) return guess;
  const Wide excess = times(x, exp(Wide(-guess))) - 1;
  return guess + excess - square(excess.high) / 2;
}

Wide log1p(Wide x) {
  if (!(std::abs(x.high) < 0.5)) return log(1 + x);
  const double guess = std::log1p(x.high);
  return corrected(guess, (x - expm1(Wide(guess))).high / (1 + x.high));
}

Wide sqrt(Wide x) {
  const double guess = std::sqrt(x.high);
  return corrected(guess, (x - exactProduct(guess, guess)).high / (2 * guess));
}

Wide atan(Wide x) {
  const double guess = std::atan(x.high);
  if (!(std::abs(x.high) < 1e15)) return guess;
  const Wide tangent = tan(Wide(guess));
  return corrected(guess, (x - tangent).high / (1 + x.high * tangent.high));
}

Wide acot(Wide x) { return x.high > 1 ? atan(1 / x) : Wide::sum(pi / 2, halfPiLow) - atan(x); }
Wide sin(Wide x) { return shiftedSine(x, 0); }
Wide cos(Wide x) { return shiftedSine(x, 1); }
Wide tan(Wide x) { return sin(x) / cos(x); }
Wide asin(Wide x) { return times(2, atan(x / (1 + sqrt(times(1 - x, 1 + x))))); }
Wide sigmoid(Wide x) { return 1 / (1 + exp(-x)); }

Wide tanh(Wide x) {
  const Wide fall = expm1(times(-2, abs(x)));
  return times(sign(x), -fall / (fall + 2));
}

// These are good to 16 digits only, apart from the −x² that makes the logarithm large.
Wide erf(Wide x) { return std::erf(x.high); }
Wide erfcRate(Wide x) { return ops::erfcRate(x.high); }
Wide logErfc(Wide x) {
  if (!(x.high > 1)) return ops::logErfc(x.high);
  return std::log(2 * std::numbers::inv_sqrtpi / ops::erfcRate(x.high)) - square(x);
}

Wide power(Wide base, Wide exponent) {
  const double plain = std::pow(base.high, exponent.high);
  if (plain == 0 || !std::isfinite(plain)) return plain;
  return times(ops::sign(plain), exp(times(exponent, log(abs(base)))));
}

Wide logTimes(Wide a, Wide b) {
  return a.high == -infinity || b.high == -infinity ? Wide(-infinity) : a + b;
}

Wide logPlus(Wide a, Wide b) {
  const Wide gap = abs(a - b);
  return gap.high < 700 ? max(a, b) + log1p(exp(-gap)) : max(a, b);
}

Wide logMinus(Wide a, Wide b) {
  const Wide gap = abs(a - b);
  if (gap.high < 1) return max(a, b) + log(-expm1(-gap));
  return gap.high < 700 ? max(a, b) + log1p(-exp(-gap)) : max(a, b);
}

}  // namespace plab
