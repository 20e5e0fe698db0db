#pragma once

#include "common/dense.hpp"

namespace plab {

struct LpMapInput {
  Matrix A;  ///< Two columns.
  Vector y;
  double lambda = 0;
  double p = 1;
};

struct LpMap {
  Point map{};
  double objective = 0;
};

/// The global minimiser of ½|y − Au|² + λ(|u₁|ᵖ + |u₂|ᵖ)/p, for λ > 0 and p from ½ to 4.
LpMap lpMap(const LpMapInput& input);

}  // namespace plab
