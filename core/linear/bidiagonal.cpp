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

/// Applies the product of I − v·vᵀ, over the columns v of `reflectors`, to each of `columns`. That
/// is I − V·T·Vᵀ, where T⁻¹ is the identity with VᵀV's part above the diagonal.
void reflect(const Matrix& reflectors, Eigen::Ref<Matrix> columns) {
  Matrix coupling = innerSquare(reflectors);
  coupling.diagonal().setOnes();
  invertLower(coupling);
  const Matrix weighted = transposed(product(reflectors, coupling));
  columns.noalias() -= reflectors * product(weighted, columns);
}

/// For each bound, how many singular values of a bidiagonal matrix have squares below it. They are
/// the negative pivots of the shifted qd transform, which subtracts nothing that it has rounded.
Eigen::ArrayXd countsBelow(const Eigen::ArrayXd& bounds, const Vector& diagonalSquares,
                           const Vector& belowSquares) {
  const Index size = bounds.size();
  Eigen::ArrayXd shifts = -bounds;
  Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(size);
  const double* __restrict bound = bounds.data();
  double* __restrict shift = shifts.data();
  double* __restrict count = counts.data();
  for (Index i = 0; i < size; ++i) {
    const double diagonal = diagonalSquares[i];
    const double below = belowSquares[i];
    for (Index j = 0; j < size; ++j) {
      const double pivot = diagonal + shift[j];
      const double ratio = shift[j] / pivot;
      count[j] += pivot < 0 ? 1 : 0;
      // After a pivot of 0 the ratio is ∞/∞.
      shift[j] = (std::isnan(ratio) ? 1 : ratio) * below - bound[j];
    }
  }
  return counts;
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
  constexpr Index block = 32;
  for (Index end = diagonal_.size(); end > 0; end -= block) {
    const Index first = std::max<Index>(end - block, 0);
    Matrix reflectors = rightReflectors_.block(first, first, size - first, end - first);
    for (Index j = 1; j < reflectors.cols(); ++j) reflectors.col(j).head(j).setZero();
    reflect(reflectors, v.bottomRightCorner(size - first, size - first));
  }
  return v;
}

// Bisection on all the values at once.
Vector Bidiagonal::singularValues() const {
  const Index size = diagonal_.size();
  const double largest = std::sqrt(diagonal_.squaredNorm() + below_.squaredNorm());
  if (largest == 0) return Vector::Zero(size);
  Eigen::ArrayXd low = Eigen::ArrayXd::Constant(size, 1e-100);
  Eigen::ArrayXd high = Eigen::ArrayXd::Constant(size, 2);
  const Eigen::ArrayXd wanted = Eigen::ArrayXd::LinSpaced(size, static_cast<double>(size), 1);
  const auto squares = [&](const Vector& entries) -> Vector {
    return (entries / largest).cwiseAbs2().cwiseMax(1e-280);
  };
  const Vector diagonalSquares = squares(diagonal_);
  const Vector belowSquares = squares(below_);
  for (int halving = 0; halving < 52; ++halving) {
    const Eigen::ArrayXd x = (low * high).sqrt();
    const Eigen::ArrayXd count = countsBelow(x.square(), diagonalSquares, belowSquares);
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
