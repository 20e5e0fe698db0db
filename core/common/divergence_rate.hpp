#pragma once

#include <cmath>

namespace plab {

/// x − 1 + e⁻ˣ: the KL divergence per unit of p where log(p/q) = x, accurate however small.
inline double divergenceRate(double x) {
  return std::abs(x) > 1e-3 ? x + std::expm1(-x)
                            : x * x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5)));
}

}  // namespace plab
