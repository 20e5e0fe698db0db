#include "linear/problem.hpp"

#include "common/checks.hpp"

namespace plab {
namespace {

std::string because(const std::string& field, Index size) {
  return ", but A has " + counted(size, field == "noiseCov" ? "row" : "column") + ".";
}

void checkSymmetric(const std::string& field, const Matrix& matrix, const Vector& sds) {
  for (Index column = 0; column < matrix.cols(); ++column) {
    for (Index row = column + 1; row < matrix.rows(); ++row) {
      if (std::abs(matrix(row, column) - matrix(column, row)) <= 1e-10 * sds[row] * sds[column])
        continue;
      throw InputError(field, field + " must be symmetric, but row " + show(row + 1) + ", column " +
                                  show(column + 1) + " is " + show(matrix(row, column)) +
                                  " and its mirror image is " + show(matrix(column, row)) + ".");
    }
  }
}

Vector variancesOf(const std::string& field, const Covariance& covariance, Index size) {
  if (const auto* multiple = std::get_if<double>(&covariance)) {
    checkPositive(field, *multiple);
    return Vector::Constant(size, *multiple);
  }
  if (const auto* diagonal = std::get_if<Vector>(&covariance)) {
    if (diagonal->size() == size) return *diagonal;
    throw InputError(
        field, field + " has " + counted(diagonal->size(), "variance") + because(field, size));
  }
  const auto& matrix = std::get<Matrix>(covariance);
  if (matrix.rows() != size || matrix.cols() != size) {
    throw InputError(field, field + " is " + show(matrix.rows()) + "×" + show(matrix.cols()) +
                                because(field, size));
  }
  checkAllFinite(field, matrix);
  return matrix.diagonal();
}

MatrixView checkedForward(const Matrix& forward, const Vector& data) {
  checkLinearSystem(forward, data);
  return forward;
}

}  // namespace

CovarianceFactor::CovarianceFactor(const std::string& field,
                                   const std::optional<Covariance>& covariance, Index size)
    : diagonal_(Vector::Ones(size)) {
  if (!covariance) return;
  const Vector variances = variancesOf(field, *covariance, size);
  for (Index i = 0; i < size; ++i) {
    if (!(variances[i] > 0 && variances[i] < infinity))
      checkPositive(field, variances[i], "Variance " + show(i + 1) + " of " + field);
  }
  diagonal_ = variances.cwiseSqrt();
  const auto* matrix = std::get_if<Matrix>(&*covariance);
  if (matrix == nullptr || matrix->isDiagonal(0)) return;

  checkSymmetric(field, *matrix, diagonal_);
  full_ = *matrix;
  if (!choleskyInPlace(full_) ||
      (full_.diagonal().array().square() < 4 * epsilon * variances.array()).any()) {
    throw InputError(field,
                     field +
                         " must be positive definite, but it gives some combination a variance of "
                         "0 or less. Make the entries off the diagonal smaller.");
  }
  diagonal_ = full_.diagonal();
}

Matrix CovarianceFactor::whiten(Matrix x) const {
  if (!isDiagonal()) {
    solveLower(full_, x);
  } else if (!diagonal_.isOnes(0)) {
    x.array().colwise() /= diagonal_.array();
  }
  return x;
}

Matrix CovarianceFactor::colour(Matrix x) const {
  if (!isDiagonal()) return x.cols() == 1 ? product(full_, x) : lowerTimes(full_, x);
  x.array().colwise() *= diagonal_.array();
  return x;
}

Matrix CovarianceFactor::colourColumns(Matrix x) const {
  if (!isDiagonal()) return timesLower(x, full_);
  if (!diagonal_.isOnes(0)) x.array().rowwise() *= diagonal_.array().transpose();
  return x;
}

LinearProblem::LinearProblem(const Matrix& forward, const Vector& data,
                             const std::optional<Covariance>& noiseCov,
                             const std::optional<Vector>& mean,
                             const std::optional<Covariance>& priorCov)
    : A(checkedForward(forward, data)),
      y(data),
      noise("noiseCov", noiseCov, A.rows()),
      priorMean(mean.value_or(Vector::Zero(A.cols()))),
      prior("priorCov", priorCov, A.cols()) {
  if (priorMean.size() != A.cols()) {
    throw InputError("priorMean", "priorMean has " + counted(priorMean.size(), "value") +
                                      because("priorMean", A.cols()));
  }
  checkAllFinite("priorMean", priorMean);
}

double LinearProblem::logEvidence(double gamma, double logShrinkage, double misfit) const {
  return -static_cast<double>(A.rows()) * (std::log(gamma) + logTwoPi / 2) -
         noise.logDeterminant() - logShrinkage - misfit / 2;
}

void checkRepresentable(const MatrixView& result) {
  if (std::isfinite(total(result)) || result.allFinite()) return;
  throw ConvergenceError(
      "The result is too large or too small for floating-point numbers. Change the units so that "
      "A, y and the covariances are closer to 1.");
}

}  // namespace plab
