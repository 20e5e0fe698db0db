#pragma once

#include <optional>
#include <string>
#include <variant>

#include "common/dense.hpp"
#include "plab/linear.hpp"

namespace plab {

/// The lower-triangular L of a covariance L·Lᵀ. A diagonal one is never stored as a matrix.
class CovarianceFactor {
 public:
  CovarianceFactor(const std::string& field, const std::optional<Covariance>& covariance,
                   Index size);

  /// L⁻¹·x
  [[nodiscard]] Matrix whiten(Matrix x) const;
  /// L·x
  [[nodiscard]] Matrix colour(Matrix x) const;
  /// x·L
  [[nodiscard]] Matrix colourColumns(Matrix x) const;
  [[nodiscard]] double logDeterminant() const { return diagonal_.array().log().sum(); }
  [[nodiscard]] bool isDiagonal() const { return full_.size() == 0; }
  [[nodiscard]] const Vector& diagonal() const { return diagonal_; }

 private:
  Vector diagonal_;
  Matrix full_;
};

/// A checked model. It refers to the caller's A and y.
struct LinearProblem {
  /// From a LinearModel, or any input with the same fields.
  template <class Input>
  explicit LinearProblem(const Input& input)
      : LinearProblem(input.A, input.y, input.noiseCov, input.priorMean, input.priorCov) {}
  LinearProblem(const Matrix& forward, const Vector& data,
                const std::optional<Covariance>& noiseCov, const std::optional<Vector>& mean,
                const std::optional<Covariance>& priorCov);

  [[nodiscard]] Index unknowns() const { return A.cols(); }
  /// The log evidence, from log det(Ĉ·C⁻¹)/2 and the minimum of 2J.
  [[nodiscard]] double logEvidence(double gamma, double logShrinkage, double misfit) const;

  MatrixView A;
  Eigen::Ref<const Vector> y;
  CovarianceFactor noise;
  Vector priorMean;
  CovarianceFactor prior;
};

/// Throws a ConvergenceError if a result has left the range of doubles.
void checkRepresentable(const MatrixView& result);

}  // namespace plab
