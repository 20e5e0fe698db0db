#pragma once

#include "common/dense.hpp"

namespace plab {

/// Linearly independent columns with their thin QR factors, kept up to date as columns come and go.
/// QR, unlike Cholesky on AᵀA, does not square the condition number of nearly collinear columns.
class ActiveSet {
 public:
  ActiveSet(Index rows, Index capacity)
      : q_(rows, capacity), r_(Matrix::Zero(capacity, capacity)) {}

  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] const std::vector<Index>& members() const { return members_; }
  [[nodiscard]] auto q() const { return q_.leftCols(size()); }
  /// R⁻¹x and R⁻ᵀx.
  [[nodiscard]] Vector solve(Vector x) const;
  [[nodiscard]] Vector solveTransposed(Vector x) const;

  /// Returns false, and changes nothing, if the column depends on the members.
  bool add(Index member, const Eigen::Ref<const Vector>& column);
  void remove(Index position);

 private:
  Matrix q_;
  Matrix r_;
  std::vector<Index> members_;
};

}  // namespace plab
