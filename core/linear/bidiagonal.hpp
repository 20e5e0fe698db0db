#pragma once

#include "common/dense.hpp"

namespace plab {

/// A = U·[T 0]·Vᵀ with T lower bidiagonal, for a matrix with no more rows than columns.
///
/// This is the first half of an SVD, and all that regularisation needs: on T a new γ costs O(d), as
/// it would on the singular values, and the iteration that takes most of an SVD's time is skipped.
/// In WebAssembly at sizes 64 to 512, Eigen's BDCSVD takes 13 to 4.5 times as long as this with V,
/// and its internal UpperBidiagonalization 1.9 to 1.5 times.
class Bidiagonal {
 public:
  explicit Bidiagonal(const MatrixView& a);

  [[nodiscard]] const Vector& diagonal() const { return diagonal_; }
  /// Entry i is T(i + 1, i), and the last is 0.
  [[nodiscard]] const Vector& below() const { return below_; }
  /// Uᵀb
  [[nodiscard]] Vector rotate(Vector b) const;
  /// All of V, so its last columns span the null space.
  [[nodiscard]] Matrix right() const;
  /// Descending, each accurate relative to itself.
  [[nodiscard]] Vector singularValues() const;
  /// An upper bound on the condition number.
  [[nodiscard]] double conditionBound() const;

 private:
  Matrix rightReflectors_;  ///< Each is I − v·vᵀ, with v a column.
  Matrix leftReflectors_;
  Vector diagonal_;
  Vector below_;
};

}  // namespace plab
