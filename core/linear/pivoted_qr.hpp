#pragma once

#include "common/dense.hpp"

namespace plab {

/// A least-squares problem min |Au − b| after Householder QR with column pivoting.
struct PivotedQr {
  /// Column j of `r` is column order[j] of A.
  std::vector<Index> order;
  /// Upper triangular, with min(rows, columns) rows.
  Matrix r;
  /// Qᵀb, one column for each right-hand side.
  Matrix rotated;

  /// `r` with its columns in the order of A.
  [[nodiscard]] Matrix unpivoted() const;
  /// For full column rank: the F with F·Fᵀ = (AᵀA)⁻¹.
  [[nodiscard]] Matrix inverseFactor() const;
  /// For full column rank: the solution for one right-hand side.
  [[nodiscard]] Vector solution(Index side = 0) const;
  [[nodiscard]] double residualNorm(Index side = 0) const;
};

/// Rows are sorted by size first. With that, QR stays accurate when rows or columns differ by many
/// orders of magnitude, as the rows of A/γ and of the prior do at small noise.
/// `units` are natural sizes of the unknowns, which keep the order of rows and columns from
/// depending on what the unknowns are measured in.
PivotedQr factorize(Matrix a, const MatrixView& sides, const Vector& units = {});

}  // namespace plab
