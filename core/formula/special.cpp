#include "formula/special.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include "common/boost_policy.hpp"
#include "common/stirling.hpp"

namespace plab {
namespace {

using Operands = std::array<double, 3>;

/// Where log Γ is least.
constexpr double gammaValley = 1.4616321449683623;
/// A tail below this is near underflow, and its series in the log domain takes over.
constexpr double thinnestTail = 1e-280;
/// Boost's continued fractions take about √a steps, so beyond this the series must do.
constexpr double largestShape = 1e10;
constexpr int longestSeries = 2000;
/// Five points this share of a scale apart give a derivative to about twelve digits.
constexpr double differenceStep = 1e-3;
/// A derivative of a tail is bounded from its corners only on a box whose sides span less than this
/// ratio.
constexpr double widestGuess = 4;

double logGamma(double a, int order) {
  if (order == 0) return std::lgamma(a);
  if (a == 0) return order == 1 ? -infinity : infinity;
  return order == 1 ? std::log(a) - digammaRemainder(a) : 1 / a + trigammaRemainder(a);
}

/// The leading terms of Stirling's formula are cancelled by hand, so that one huge operand is
/// harmless.
double logBeta(double a, double b, int byA, int byB) {
  if (byB > byA) return logBeta(b, a, byB, byA);
  const double sum = a + b;
  if (byB == 1) return -logGamma(sum, 2);
  if (a == 0 && byA > 0) return logGamma(0, byA);
  if (byA == 1) return digammaRemainder(sum) - digammaRemainder(a) - std::log1p(b / a);
  if (byA == 2) return b / sum / a + trigammaRemainder(a) - trigammaRemainder(sum);
  const auto [small, large] = std::minmax(a, b);
  if (small == 0 || large == infinity) return small == 0 ? infinity : -infinity;
  return (logTwoPi - std::log(small)) / 2 - small * (std::log(sum) - std::log(small)) -
         (large - 0.5) * std::log1p(small / large) + stirlingRemainder(small) +
         stirlingRemainder(large) - stirlingRemainder(sum);
}

/// log(1 + r₁ + r₁r₂ + …), for ratios that end below 1.
template <class Ratio>
double logSeries(Ratio ratio) {
  double sum = 1;
  double term = 1;
  for (int k = 1; k < longestSeries && std::abs(term) > epsilon * sum; ++k) sum += term *= ratio(k);
  return std::log(sum);
}

/// The logarithm of a tail, from the tail itself, its complement or its series.
template <class Tail, class Series>
double logTail(bool isSmall, bool isTame, Tail tail, Series series) {
  const double direct = isTame ? tail() : 0;
  const double logSmall = direct > thinnestTail ? std::log(direct) : std::min(series(), 0.0);
  return isSmall ? logSmall : ops::logMinus(0, logSmall);
}

double logGammaTail(double a, double x, bool above) {
  if (x <= 0 || x == infinity || a == 0) return (x <= 0) == above ? 0 : -infinity;
  const bool isUpper = x > a;
  const auto tail = [&] {
    return isUpper ? boost::math::gamma_q(a, x, BoostPolicy())
                   : boost::math::gamma_p(a, x, BoostPolicy());
  };
  return logTail(isUpper == above, a < largestShape, tail, [&] {
    const double leading = a * std::log(x) - x - std::lgamma(a);
    return isUpper
               ? leading - std::log(x) + logSeries([&](int k) { return k < x ? (a - k) / x : 0; })
               : leading - std::log(a) + logSeries([&](int k) { return x / (a + k); });
  });
}

double logBetaBelow(double a, double b, double x) {
  if (x <= 0 || x >= 1) return x <= 0 ? -infinity : 0;
  if (a == 0 || b == 0) return a == 0 ? 0 : -infinity;
  const bool isLower = x < a / (a + b);
  const auto tail = [&] {
    return isLower ? boost::math::ibeta(a, b, x, BoostPolicy())
                   : boost::math::ibetac(a, b, x, BoostPolicy());
  };
  return logTail(isLower, std::min(a, b) < largestShape, tail, [&] {
    const double own = isLower ? a : b;
    const double at = isLower ? x : 1 - x;
    return a * std::log(x) + b * std::log1p(-x) - logBeta(a, b, 0, 0) - std::log(own) +
           logSeries([&](int k) { return (a + b + k - 1) / (own + k) * at; });
  });
}

/// No library has the derivatives of the tails by their shapes, so all are taken by differences.
double tailOf(Special function, Operands at) {
  auto order = std::ranges::find_if(function.orders, [](int each) { return each > 0; });
  if (order == function.orders.end()) {
    return function.kind == Special::Kind::LogBetaBelow
               ? logBetaBelow(at[0], at[1], at[2])
               : logGammaTail(at[0], at[2], function.kind == Special::Kind::LogGammaAbove);
  }
  --*order;
  const auto which = static_cast<std::size_t>(order - function.orders.begin());
  const double centre = at.at(which);
  const bool isShare = which == 2 && function.kind == Special::Kind::LogBetaBelow;
  const double room = isShare ? std::min(centre, 1 - centre) : centre;
  if (!(room > 0 && room < infinity)) return 0;
  const double sharpness =
      function.kind == Special::Kind::LogBetaBelow ? std::min(at[0], at[1]) : at[0];
  const double step = differenceStep * room / std::sqrt(1 + sharpness);
  const auto rise = [&](double steps) {
    at.at(which) = centre + steps * step;
    const double ahead = tailOf(function, at);
    at.at(which) = centre - steps * step;
    return ahead - tailOf(function, at);
  };
  return (8 * rise(1) - rise(2)) / (12 * step);
}

DoubleDouble preciseLogGamma(DoubleDouble a) {
  if (!(a.high > 1 && a.high < infinity)) return std::lgamma(a.high);
  return times(a - 0.5, log(a)) - a + (logTwoPi / 2 + stirlingRemainder(a.high));
}

}  // namespace

Special Special::fromCode(int code) {
  return {static_cast<Kind>(code / 1000), {code / 100 % 10, code / 10 % 10, code % 10}};
}

int Special::code() const {
  return static_cast<int>(kind) * 1000 + orders[0] * 100 + orders[1] * 10 + orders[2];
}

double Special::operator()(double a, double b, double x) const {
  if (!(a >= 0 && b >= 0) || std::isnan(x)) return notANumber;
  if (kind == Special::Kind::LogGamma) return logGamma(a, orders[0]);
  return kind == Special::Kind::LogBeta ? logBeta(a, b, orders[0], orders[1])
                                        : tailOf(*this, {a, b, x});
}

DoubleDouble Special::operator()(DoubleDouble a, DoubleDouble b, DoubleDouble x) const {
  const double rough = (*this)(a.high, b.high, x.high);
  const bool cancelsTooMuch = std::max(a.high, b.high) > 1 / epsilon;
  if (kind > Special::Kind::LogBeta || orders != std::array{0, 0, 0} || !std::isfinite(rough))
    return rough;
  if (kind == Special::Kind::LogGamma) return preciseLogGamma(a);
  return cancelsTooMuch ? rough : preciseLogGamma(a) + preciseLogGamma(b) - preciseLogGamma(a + b);
}

Interval Special::operator()(Interval a, Interval b, Interval x) const {
  if (!(a.high >= 0 && b.high >= 0) || x.empty()) return Interval::nothing();
  const std::array<Interval, 3> sides{Interval(std::max(a.low, 0.0), a.high),
                                      Interval(std::max(b.low, 0.0), b.high), x};
  const bool isGuess = kind > Special::Kind::LogBeta && orders != std::array{0, 0, 0};
  const auto isWide = [](Interval side) { return !(side.high <= widestGuess * side.low); };
  if (isGuess && std::ranges::any_of(sides, isWide)) return Interval::everything();
  Interval hull(infinity, -infinity);
  for (unsigned corner = 0; corner < 8; ++corner) {
    Operands at{};
    bool isRepeat = false;
    for (unsigned i = 0; i < 3; ++i) {
      const bool isHigh = (corner >> i & 1U) != 0;
      at.at(i) = isHigh ? sides.at(i).high : sides.at(i).low;
      isRepeat |= isHigh && sides.at(i).low == sides.at(i).high;
    }
    if (isRepeat) continue;
    const double value = (*this)(at[0], at[1], at[2]);
    if (std::isnan(value)) return Interval::everything();
    hull = {std::min(hull.low, value), std::max(hull.high, value)};
  }
  if (code() == 0 && a.contains(gammaValley)) hull.low = std::lgamma(gammaValley);
  const double slack = isGuess ? (hull.high - hull.low) / 2 : 0;
  if (!(slack < infinity)) return Interval::everything();
  // A few roundings each way.
  hull = Interval::padded(hull.low - slack, hull.high + slack);
  return Interval::padded(hull.low, hull.high);
}

Expr Special::operator()(Expr a, Expr b, Expr x) const {
  return apply(Op::Special, apply(Op::Pair, a, b), apply(Op::Pair, x, static_cast<double>(code())));
}

Expr logGammaOf(Expr a) {
  const Expr unused = a.graph->constant(1);
  return Special{Special::Kind::LogGamma}(a, unused, unused);
}

Expr logBetaOf(Expr a, Expr b) {
  return Special{Special::Kind::LogBeta}(a, b, a.graph->constant(1));
}

std::optional<double> foldedSpecial(Expr left, Expr right) {
  const auto a = left.left().constant();
  const auto b = left.right().constant();
  const auto x = right.left().constant();
  if (!a || !b || !x) return std::nullopt;
  return Special::fromCode(static_cast<int>(right.right().node().value))(*a, *b, *x);
}

}  // namespace plab
