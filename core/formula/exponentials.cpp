#include "formula/exponentials.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace plab {
namespace {

/// Adding this rounds to a whole number, which is then in the sum's lowest bits.
constexpr double rounder = 0x1.8p52;
/// log 2 in two parts, the first short enough for its multiples to be exact.
constexpr double logTwoHigh = 0x1.62e42fep-1;
constexpr double logTwoLow = 0x1.f473de6af278fp-30;
/// Beyond this the result is 0 or ∞ already.
constexpr double farthestExponent = 800;

/// Four vectors at once. Their sums do not wait for one another, and V8, which builds a vector
/// constant anew wherever it is used, does so once for all four.
constexpr int lanes = 8;
using Lanes [[gnu::vector_size(lanes * sizeof(double))]] = double;
using Bits [[gnu::vector_size(lanes * sizeof(double))]] = std::uint64_t;

constexpr int degree = 13;
constexpr auto taylor = [] {
  std::array<double, degree + 1> terms{};
  double factorial = 1;
  for (int n = 0; n <= degree; factorial *= ++n) terms.at(n) = 1 / factorial;
  return terms;
}();

}  // namespace

// Eigen's version converts to integers in a way that WebAssembly has no vector instruction for, and
// so calls the library for each lane.
void exponentiate(double* values, int count) {
  for (int first = 0; first < count; first += lanes) {
    Lanes x;
    std::memcpy(&x, values + first, sizeof x);
    x = x < -farthestExponent ? -farthestExponent : x;
    x = farthestExponent < x ? farthestExponent : x;
    const Lanes k = (x * std::numbers::log2e + rounder) - rounder;
    const Lanes r = (x - k * logTwoHigh) - k * logTwoLow;
    const Lanes r2 = r * r;
    Lanes rest = taylor[degree - 1] + r * taylor[degree];
    for (int n = degree - 3; n >= 2; n -= 2) rest = (taylor[n] + r * taylor[n + 1]) + r2 * rest;
    x = 1 + (r + r2 * rest);
    // In two halves, so that each is a normal number however large or small the result.
    const Lanes half = k / 2 + rounder;
    x *= (Lanes)(((Bits)half + 1023) << 52);
    x *= (Lanes)(((Bits)((k - (half - rounder)) + rounder) + 1023) << 52);
    std::memcpy(values + first, &x, sizeof x);
  }
}

// By the series of 2·artanh t, with t = x/(2 + x) at most ⅓.
void logOnePlus(double* values, int count) {
  constexpr int lastPower = 33;
  for (int first = 0; first < count; first += lanes) {
    Lanes x;
    std::memcpy(&x, values + first, sizeof x);
    const Lanes t = x / (2 + x);
    const Lanes t2 = t * t;
    const Lanes t4 = t2 * t2;
    Lanes rest{};
    for (int n = lastPower; n > 3; n -= 4) rest = (2.0 / (n - 2) + t2 * (2.0 / n)) + t4 * rest;
    x = 2 * t + t * t2 * rest;
    std::memcpy(values + first, &x, sizeof x);
  }
}

}  // namespace plab
