#include "linear/bidiagonal.hpp"

namespace plab {
namespace {

/// Replaces x by the v for which I − v·vᵀ takes x onto the first axis. Returns where it lands.
double makeReflector(Eigen::Ref<Vector> x) {
  const double norm = x.norm();
  const double first = x[0];
  if (norm < 1e-150) {
    x.setZero();
    return first;
  }
  x[0] += std::copysign(norm, first);
  x /= std::sqrt(norm * (norm + std::abs(first)));
  return -std::copysign(norm, first);
}

/// Applies I − v·vᵀ to each column.
void reflect(const Eigen::Ref<const Vector>& v, Eigen::Ref<Matrix> columns) {
  const Vector overlaps = columns.transpose() * v;
  columns.noalias() -= v * overlaps.transpose();
}

}  // namespace

// Works on Aᵀ, whose columns are contiguous. Each step's two reflections are applied in one pass.
Bidiagonal::Bidiagonal(const MatrixView& a)
    : rightReflectors_(a.transpose()),
      leftReflectors_(Matrix::Zero(a.rows(), a.rows())),
      diagonal_(a.rows()),
      below_(Vector::Zero(a.rows())) {
  Matrix& work = rightReflectors_;
  for (Index step = 0; step < a.rows(); ++step) {
    const Index height = work.rows() - step - 1;
    const Index width = work.cols() - step - 1;
    auto v = work.col(step).tail(height + 1);
    diagonal_[step] = makeReflector(v);
    if (width == 0) break;
    const Vector overlaps = work.bottomRightCorner(height + 1, width).transpose() * v;
    auto u = leftReflectors_.col(step).tail(width);
    u = work.row(step).tail(width).transpose() - v[0] * overlaps;
    below_[step] = makeReflector(u);
    auto rest = work.bottomRightCorner(height, width);
    const Vector images = rest * u - v.tail(height) * overlaps.dot(u);
    for (Index j = 0; j < width; ++j) rest.col(j) -= overlaps[j] * v.tail(height) + u[j] * images;
  }
}

Vector Bidiagonal::rotate(Vector b) const {
  for (const auto& u : leftReflectors_.colwise()) b -= u * u.dot(b);
  return b;
}

Matrix Bidiagonal::right() const {
  const Index size = rightReflectors_.rows();
  Matrix v = Matrix::Identity(size, size);
  for (Index step = diagonal_.size() - 1; step >= 0; --step) {
    reflect(rightReflectors_.col(step).tail(size - step),
            v.bottomRightCorner(size - step, size - step));
  }
  return v;
}

// Bisection on all the values at once. The signs of the pivots of Golub and Kahan's tridiagonal
// matrix, shifted by x, count the singular values below x.
Vector Bidiagonal::singularValues() const {
  const Index size = diagonal_.size();
  const double largest = std::sqrt(diagonal_.squaredNorm() + below_.squaredNorm());
  if (largest == 0) return Vector::Zero(size);
  Eigen::ArrayXd low = Eigen::ArrayXd::Constant(size, 1e-100);
  Eigen::ArrayXd high = Eigen::ArrayXd::Constant(size, 2);
  const Eigen::ArrayXd wanted =
      Eigen::ArrayXd::LinSpaced(size, static_cast<double>(2 * size), static_cast<double>(size + 1));
  for (int halving = 0; halving < 52; ++halving) {
    const Eigen::ArrayXd x = (low * high).sqrt();
    Eigen::ArrayXd pivot = -x;
    Eigen::ArrayXd count = Eigen::ArrayXd::Ones(size);
    for (Index i = 0; i + 1 < 2 * size; ++i) {
      const double entry = (i % 2 == 0 ? diagonal_ : below_)[i / 2] / largest;
      pivot = -x - std::max(square(entry), 1e-280) / pivot;
      for (Index j = 0; j < size; ++j) count[j] += pivot[j] < 0 ? 1 : 0;
    }
    high = (count >= wanted).select(x, high);
    low = (count >= wanted).select(low, x);
  }
  return largest * high;
}

double Bidiagonal::conditionBound() const {
  double row = 0;
  double inverseNorm = 0;
  for (Index i = 0; i < diagonal_.size(); ++i) {
    row = (1 + (i > 0 ? square(below_[i - 1]) * row : 0)) / square(diagonal_[i]);
    inverseNorm += row;
  }
  return std::sqrt(inverseNorm * (diagonal_.squaredNorm() + below_.squaredNorm()));
}

}  // namespace plab
