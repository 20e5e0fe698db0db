#pragma once

#include "linear/bidiagonal.hpp"
#include "linear/reduction.hpp"

namespace plab {

/// The whitened problem, factorised once for every γ and every y.
class Factorization {
 public:
  Factorization(const LinearProblem& problem, const Reduction& reduction);

  /// Of the whitened problem, descending. The posterior keeps s²/(s² + γ²) of each direction.
  [[nodiscard]] Vector singularValues() const { return scale_ * bidiagonal_.singularValues(); }
  [[nodiscard]] double conditionBound() const { return bidiagonal_.conditionBound(); }
  /// Whether it is as accurate as QR at this γ. Rounding blurs the singular values far below the
  /// largest, which QR keeps where they are small only because of units.
  [[nodiscard]] bool isReliable(double gamma) const;
  /// Takes other whitened data for the reduction's rows, less the prior's prediction.
  void observe(const Vector& surprise) { signal_ = bidiagonal_.rotate(surprise / scale_); }

 private:
  friend class Regularized;

  Bidiagonal bidiagonal_;
  /// The observed directions and then the unobserved ones, scaled to the prior's spread.
  Matrix directions_;
  Vector unobservedVariances_;
  Vector signal_;
  double scale_;
  double residual_;
  bool graded_ = false;
};

/// The posterior at one γ ≥ 0, relative to the prior mean. Making it costs O(d).
class Regularized {
 public:
  Regularized(const Factorization& factorization, double gamma);

  /// The posterior mean less the prior mean.
  [[nodiscard]] Vector shift() const;
  [[nodiscard]] Vector sds() const;
  /// Turns standard normal draws, one column each, into draws from the posterior less its mean.
  [[nodiscard]] Matrix fluctuations(Matrix draws) const;
  /// m(γ) − m(0) and C(γ) − C(0), exact where subtracting would leave only rounding.
  [[nodiscard]] Gaussian excessOverLimit() const;

  /// What LinearProblem::logEvidence takes.
  [[nodiscard]] double logShrinkage() const;
  [[nodiscard]] double misfit() const { return misfit_; }
  /// Accurate however little the data say.
  [[nodiscard]] double informationGain() const;

 private:
  /// R⁻¹x
  [[nodiscard]] Vector solve(Vector x) const;

  const Factorization* of_;
  double gamma_;
  // The upper bidiagonal R with RᵀR = TᵀT + γ²I, and the data rotated with it.
  Vector diagonal_;
  Vector above_;
  Vector data_;
  double misfit_;
};

}  // namespace plab
