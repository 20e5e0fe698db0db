#pragma once

#include "linear/dense.hpp"

namespace plab {

/// A = U·diag(values)·Vᵀ for a matrix with no more rows than columns.
struct Svd {
  Vector values;
  /// All of V, so its last columns span the null space.
  Matrix right;
  /// Uᵀb
  Vector rotated;
};

Svd decompose(const Matrix& a, const Vector& b);

}  // namespace plab
