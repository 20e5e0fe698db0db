#pragma once

#include "common/dense.hpp"

namespace plab {

/// Linearly independent columns of A, kept triangular by turning all of A and y as they come and
/// go. Unlike Cholesky on AᵀA, that does not square the condition number of nearly collinear
/// columns. With no Q to keep, a step touches only the rows and columns that are still open.
///
/// With each member's sign fixed, the minimiser is fit − λ·drift, and the correlation of any other
/// column with its residual is base + λ·slope.
class ActiveSet {
 public:
  ActiveSet(Matrix forward, Vector data);

  [[nodiscard]] Index size() const { return std::ssize(members_); }
  [[nodiscard]] const std::vector<Index>& members() const { return members_; }
  // For each member:
  [[nodiscard]] const std::vector<double>& signs() const { return signs_; }
  [[nodiscard]] const Vector& fit() const { return fit_; }
  [[nodiscard]] const Vector& drift() const { return drift_; }
  // For each column that is no member:
  [[nodiscard]] const Vector& base() const { return base_; }
  [[nodiscard]] const Vector& slope() const { return slope_; }

  /// Returns false, and changes nothing, if the column depends on the members.
  bool add(Index column, double sign);
  void remove(Index position);

 private:
  /// Solves for an entry of R⁻ᵀ·signs, given those before it.
  void findDual(Index position);
  template <int Count>
  void substitute(Index first);
  void solve();

  Matrix turned_;
  Vector data_;
  std::vector<Index> members_;
  std::vector<Index> others_;
  std::vector<double> signs_;
  Vector dual_, fit_, drift_, base_, slope_;
};

}  // namespace plab
