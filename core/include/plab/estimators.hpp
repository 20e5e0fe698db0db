#pragma once

#include <optional>

#include "plab/errors.hpp"
#include "plab/types.hpp"

namespace plab {

struct LassoInput {
  Matrix A;
  Vector y;
  double lambda = 0;
};

struct LassoResult {
  Vector map;
  double objective = 0;
};

/// argmin ½|y − Au|² + λ|u|₁, with exact zeros.
LassoResult lasso(const LassoInput& input);

struct LassoPathInput {
  Matrix A;
  Vector y;
  /// Where the path stops. By default it runs to 0.
  std::optional<double> smallestLambda{};
};

/// The minimiser is linear in λ between these knots, and zero above the first.
struct LassoPath {
  Vector lambdas;  ///< Descending.
  Matrix maps;     ///< One row for each knot.
};

LassoPath lassoPath(const LassoPathInput& input);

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
