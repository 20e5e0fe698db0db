#include "linear/reduction.hpp"

#include "linear/pivoted_qr.hpp"

namespace plab {
namespace {

Vector columnUnits(const Matrix& a) { return a.cwiseAbs().colwise().maxCoeff().unaryExpr(&unitOf); }

Index rankWhenEquilibrated(Matrix a, bool rowsFirst) {
  const auto scaleRows = [&] {
    a.array().colwise() /= Vector(a.cwiseAbs().rowwise().maxCoeff().unaryExpr(&unitOf)).array();
  };
  if (rowsFirst) scaleRows();
  a.array().rowwise() /= columnUnits(a).array().transpose();
  scaleRows();
  const double threshold =
      epsilon * (8 + 4 * std::sqrt(static_cast<double>(std::max(a.rows(), a.cols()))));
  const Matrix noSides(a.rows(), 0);
  const Vector pivots = factorize(std::move(a), noSides).r.diagonal().cwiseAbs();
  return (pivots.array() > threshold * pivots[0]).count();
}

Index rankOf(const MatrixView& a) {
  const Index rank = rankWhenEquilibrated(a, false);
  // A higher rank under any scaling is proof of it.
  return rank == std::min(a.rows(), a.cols()) ? rank
                                              : std::max(rank, rankWhenEquilibrated(a, true));
}

}  // namespace

Reduction whitened(const LinearProblem& problem) {
  Matrix forward = problem.noise.whiten(problem.A);
  checkRepresentable(forward);
  const double scale = unitOf(forward.cwiseAbs().maxCoeff());
  forward /= scale;
  return {std::move(forward), problem.noise.whiten(problem.y) / scale, 0, scale};
}

Reduction reduce(const LinearProblem& problem) {
  const Index rank = rankOf(problem.A);
  Reduction whole = whitened(problem);
  if (rank == whole.rank()) return whole;
  const PivotedQr qr =
      factorize(whole.forward, whole.data, columnUnits(whole.forward).cwiseInverse());
  const auto rotated = qr.rotated.col(0);
  return {qr.unpivoted().topRows(rank), rotated.head(rank),
          rotated.tail(rotated.size() - rank).stableNorm(), whole.scale};
}

Vector leastSquares(const Reduction& reduction) {
  return factorize(reduction.forward, reduction.data, columnUnits(reduction.forward).cwiseInverse())
      .solution();
}

Reduction solvedForPivots(const Reduction& reduction) {
  if (reduction.rank() == 0) return reduction;
  const Vector units = columnUnits(reduction.forward);
  const PivotedQr qr = factorize(reduction.forward, reduction.data, units.cwiseInverse());
  const Index rank = reduction.rank();
  // The coefficients and the data side by side, in reverse order, so that the triangle is a lower
  // one.
  Matrix rows(rank, qr.r.cols() + 1);
  rows << qr.r, qr.rotated;
  rows.colwise().reverseInPlace();
  solveLower(Matrix(qr.r.leftCols(rank).reverse()), rows);
  rows.colwise().reverseInPlace();

  Reduction solved{Matrix::Zero(rank, qr.r.cols()), rows.rightCols(1)};
  for (Index j = 0; j < qr.r.cols(); ++j) {
    const Index column = qr.order[j];
    for (Index i = 0; i < rank; ++i) {
      const bool isRounding =
          std::abs(rows(i, j)) * units[qr.order[i]] < 16 * epsilon * units[column];
      solved.forward(i, column) = j < rank ? (i == j ? 1 : 0) : (isRounding ? 0 : rows(i, j));
    }
  }
  return solved;
}

}  // namespace plab
