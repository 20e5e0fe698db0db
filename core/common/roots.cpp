#include "common/roots.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>

#include "common/boost_policy.hpp"

namespace plab {
namespace {

/// Keeps interpolation finite. An undefined value counts as positive.
double tame(double value) { return std::isnan(value) ? 1e100 : std::clamp(value, -1e100, 1e100); }

bool spansManyScales(const Span& span) {
  const double small = std::min(std::abs(span[0]), std::abs(span[1]));
  return (span[0] < 0 && span[1] > 0) || length(span) > 64 * std::max(small, 1.0);
}

}  // namespace

double splitPoint(const Span& span) {
  const auto [low, high] = span;
  if (low < 0 && high > 0) return 0;
  if (low < 0) return -splitPoint({-high, -low});
  if (high <= 4 * low) return middle(span);
  if (low < 1 && high > 4) return 2;
  const double geometricMean = std::sqrt(low) * std::sqrt(high);
  if (low >= 1) return std::min(geometricMean, 2 * low * low);
  return std::max(geometricMean, high * std::min(0.5, 8 * high));
}

double findRoot(ScalarFunction function, Span span, Span values) {
  const auto tamed = [&](double x) { return tame(function(x)); };
  values = {tame(values[0]), tame(values[1])};
  while (values[0] != 0 && values[1] != 0 && spansManyScales(span)) {
    const double cut = splitPoint(span);
    const double value = tamed(cut);
    const int end = (value < 0) == (values[0] < 0) ? 0 : 1;
    span[end] = cut;
    values[end] = value;
  }
  if (values[0] == 0) return span[0];
  if (values[1] == 0) return span[1];

  const auto closeEnough = [](double low, double high) {
    return high - low <= 4 * epsilon * std::abs(low) + 1e-300;
  };
  std::uintmax_t iterations = 400;
  const auto [low, high] = boost::math::tools::toms748_solve(
      tamed, span[0], span[1], values[0], values[1], closeEnough, iterations, BoostPolicy());

  // A singularity such as |u − 0.3|^(−1/2) needs the very double at which the function vanishes.
  double root = low;
  double x = low;
  double least = infinity;
  for (int step = 0; step < 10 && x <= high && low < high; ++step) {
    const double size = std::abs(tamed(x));
    if (size < least) root = x;
    least = std::min(least, size);
    x = std::nextafter(x, infinity);
  }
  return root;
}

double findMaximum(ScalarFunction function, const Span& span) {
  const auto at = [&](double share) { return span[0] + share * length(span); };
  const auto negated = [&](double share) { return tame(-function(at(share))); };
  std::uintmax_t iterations = 80;
  return at(boost::math::tools::brent_find_minima(negated, 0.0, 1.0, 26, iterations).first);
}

}  // namespace plab
