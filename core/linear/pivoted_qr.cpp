#include "linear/pivoted_qr.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <numeric>

namespace plab {

PivotedQr factorize(Matrix a, const MatrixView& sides, const Vector& units) {
  const Vector scales =
      units.size() == 0 ? Vector::Ones(a.cols()) : Vector(units.unaryExpr(&unitOf));
  a.array().rowwise() *= scales.array().transpose();
  const Vector sizes = a.cwiseAbs().rowwise().maxCoeff();
  std::vector<Index> rows(a.rows());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, std::greater{}, [&](Index row) { return sizes[row]; });

  const Eigen::ColPivHouseholderQR<Matrix> qr(Matrix(a(rows, Eigen::placeholders::all)));
  const auto& pivots = qr.colsPermutation().indices();
  PivotedQr result{
      {pivots.begin(), pivots.end()},
      qr.matrixQR().topRows(std::min(a.rows(), a.cols())).triangularView<Eigen::Upper>(),
      sides(rows, Eigen::placeholders::all)};
  for (Index j = 0; j < a.cols(); ++j) result.r.col(j) /= scales[result.order[j]];
  Vector scratch(sides.cols());
  for (Index j = 0; j < result.r.rows() && sides.cols() > 0; ++j) {
    const Index height = a.rows() - j;
    result.rotated.bottomRows(height).applyHouseholderOnTheLeft(
        qr.matrixQR().col(j).tail(height - 1), qr.hCoeffs()[j], scratch.data());
  }
  return result;
}

Matrix PivotedQr::unpivoted() const {
  Matrix columns(r.rows(), r.cols());
  columns(Eigen::placeholders::all, order) = r;
  return columns;
}

Matrix PivotedQr::inverseFactor() const {
  Matrix inverse = r.transpose();
  invertLower(inverse);
  Matrix factor(r.cols(), r.cols());
  factor(order, Eigen::placeholders::all) = inverse.transpose();
  return factor;
}

Vector PivotedQr::solution(Index side) const {
  const Vector pivoted = r.triangularView<Eigen::Upper>().solve(rotated.col(side).head(r.cols()));
  Vector u(r.cols());
  u(order) = pivoted;
  return u;
}

double PivotedQr::residualNorm(Index side) const {
  return rotated.col(side).tail(rotated.rows() - r.rows()).stableNorm();
}

}  // namespace plab
