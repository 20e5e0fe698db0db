#include "common/dense.hpp"

#include <Eigen/Cholesky>

namespace plab {
namespace {

/// Below this size, halving a triangle costs more than it saves.
constexpr Index leaf = 16;

Matrix mirrored(Matrix lower) {
  // Tile by tile, because a whole row of a large matrix evicts itself from the cache.
  for (Index j = 0; j < lower.cols(); j += 8) {
    const Index width = std::min<Index>(8, lower.cols() - j);
    for (Index i = j + 1; i < lower.rows(); ++i) {
      for (Index k = j; k < std::min(j + width, i); ++k) lower(k, i) = lower(i, k);
    }
  }
  return lower;
}

/// Replaces a lower triangle L by the lower triangle of LᵀL.
void squareLower(Eigen::Ref<Matrix> lower) {
  const Index size = lower.rows();
  if (size <= leaf) {
    for (Index j = 0; j < size; ++j) {
      for (Index i = j; i < size; ++i)
        lower(i, j) = lower.col(i).tail(size - i).dot(lower.col(j).tail(size - i));
    }
    return;
  }
  const Index head = size / 2;
  const Index tail = size - head;
  auto corner = lower.bottomLeftCorner(tail, head);
  squareLower(lower.topLeftCorner(head, head));
  lower.topLeftCorner(head, head).selfadjointView<Eigen::Lower>().rankUpdate(corner.transpose());
  corner = lower.bottomRightCorner(tail, tail).triangularView<Eigen::Lower>().transpose() * corner;
  squareLower(lower.bottomRightCorner(tail, tail));
}

}  // namespace

double total(const MatrixView& a) { return a.sum(); }

Matrix product(const MatrixView& a, const MatrixView& b) { return a * b; }

Matrix lowerTimes(const MatrixView& lower, const MatrixView& b) {
  return lower.triangularView<Eigen::Lower>() * b;
}

Matrix timesLower(const MatrixView& a, const MatrixView& lower) {
  return a * lower.triangularView<Eigen::Lower>();
}

Matrix transposed(const MatrixView& a) {
  Matrix turned(a.cols(), a.rows());
  for (Index j = 0; j < a.cols(); j += 8) {
    const Index end = std::min<Index>(j + 8, a.cols());
    for (Index i = 0; i < a.rows(); ++i) {
      for (Index k = j; k < end; ++k) turned(k, i) = a(i, k);
    }
  }
  return turned;
}

Matrix outerSquare(const MatrixView& a) {
  Matrix lower = Matrix::Zero(a.rows(), a.rows());
  if (a.cols() > 0) lower.selfadjointView<Eigen::Lower>().rankUpdate(a);
  return mirrored(std::move(lower));
}

Matrix innerSquare(const MatrixView& a) {
  Matrix lower = Matrix::Zero(a.cols(), a.cols());
  lower.selfadjointView<Eigen::Lower>().rankUpdate(a.transpose());
  return lower;
}

bool choleskyInPlace(Matrix& symmetric) {
  const bool positive = Eigen::LLT<Eigen::Ref<Matrix>>(symmetric).info() == Eigen::Success;
  symmetric.triangularView<Eigen::StrictlyUpper>().setZero();
  return positive && symmetric.diagonal().allFinite();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): Eigen writes through the view.
void solveLower(const MatrixView& lower, Eigen::Ref<Matrix> b) {
  lower.triangularView<Eigen::Lower>().solveInPlace(b);
}

void invertLower(Eigen::Ref<Matrix> lower) {
  const Index size = lower.rows();
  if (size <= leaf) {
    for (Index j = size - 1; j >= 0; --j) {
      const double pivot = lower(j, j) = 1 / lower(j, j);
      for (Index i = size - 1; i > j; --i) {
        lower(i, j) =
            -pivot * lower.row(i).segment(j + 1, i - j).dot(lower.col(j).segment(j + 1, i - j));
      }
    }
    return;
  }
  const Index head = size / 2;
  const Index tail = size - head;
  auto corner = lower.bottomLeftCorner(tail, head);
  invertLower(lower.topLeftCorner(head, head));
  const Matrix halfway = -timesLower(corner, lower.topLeftCorner(head, head));
  invertLower(lower.bottomRightCorner(tail, tail));
  corner = lowerTimes(lower.bottomRightCorner(tail, tail), halfway);
}

Matrix triangularSquare(Matrix lower) {
  squareLower(lower);
  return mirrored(std::move(lower));
}

}  // namespace plab
