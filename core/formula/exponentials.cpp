#include "formula/exponentials.hpp"

#include <bit>
#include <cstdint>
#include <numbers>
#include <utility>

namespace plab {
namespace {

/// Adding this rounds to a whole number, which is then in the sum's lowest bits.
constexpr double rounder = 0x1.8p52;
/// log 2 in two parts, the first short enough for its multiples to be exact.
constexpr double logTwoHigh = 0x1.62e42fep-1;
constexpr double logTwoLow = 0x1.f473de6af278fp-30;
/// Beyond this the result is 0 or ∞ already.
constexpr double farthestExponent = 800;

double twoToThe(double rounded) {
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(rounded) + 1023) << 52);
}

}  // namespace

// Eigen's version converts to integers in a way that WebAssembly has no vector instruction for, and
// so calls the library for each lane. This loop has no branch, so the compiler vectorises it.
void exponentiate(double* values, int count) {
  if (count <= 0 || count % 8 != 0) std::unreachable();
  for (int i = 0; i < count; ++i) {
    const double above = values[i] < -farthestExponent ? -farthestExponent : values[i];
    const double x = farthestExponent < above ? farthestExponent : above;
    const double k = (x * std::numbers::log2e + rounder) - rounder;
    const double r = (x - k * logTwoHigh) - k * logTwoLow;
    // Taylor's series to r¹³, in pairs that do not wait for one another.
    const double r2 = r * r;
    const double r4 = r2 * r2;
    const double low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    const double middle =
        (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40'320 + r * (1.0 / 362'880));
    const double high = (1.0 / 3'628'800 + r * (1.0 / 39'916'800)) +
                        r2 * (1.0 / 479'001'600 + r * (1.0 / 6'227'020'800));
    const double series = 1 + (r + r2 * (low + r4 * (middle + r4 * high)));
    // In two halves, so that each is a normal number however large or small the result.
    const double half = k / 2 + rounder;
    values[i] = series * twoToThe(half) * twoToThe((k - (half - rounder)) + rounder);
  }
}

}  // namespace plab
