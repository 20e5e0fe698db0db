#pragma once

#include "linear/reduction.hpp"

namespace plab {

/// The singular value decomposition of the whitened problem. Each direction is observed with its own
/// strength s, and the posterior at any γ is a filter s²/(s² + γ²) on those directions.
class Spectrum {
 public:
  Spectrum(const LinearProblem& problem, const Reduction& reduction);

  /// Descending, one for each observed direction.
  [[nodiscard]] const Vector& singularValues() const { return values_; }
  /// One column for each direction, the observed ones first, scaled to the prior's spread.
  [[nodiscard]] const Matrix& directions() const { return directions_; }
  /// Whether the filter is as accurate as QR at this γ. Rounding blurs the singular values far below
  /// the largest, which QR keeps where they are small only because of units.
  [[nodiscard]] bool isReliable(double gamma) const;

  /// The share of each direction's prior variance that is left: γ²/(s² + γ²).
  [[nodiscard]] Vector varianceLeft(double gamma) const;
  /// The mean is priorMean + directions()·coefficients(γ).
  [[nodiscard]] Vector coefficients(double gamma) const;
  /// m(γ) − m(0) and C(γ) − C(0), exact where subtracting would leave only rounding.
  [[nodiscard]] Gaussian excessOverLimit(double gamma) const;
  [[nodiscard]] double logEvidence(double gamma) const;
  [[nodiscard]] double informationGain(double gamma) const;

 private:
  const LinearProblem* problem_;
  Vector values_;
  Matrix directions_;
  Vector signal_;  ///< The whitened data less the prior's prediction, along each direction.
  double residual_;
  bool graded_ = false;
};

struct GammaSweepInput {
  Matrix A;
  Vector y;
  Vector gammas;
  std::optional<Covariance> noiseCov{};
  std::optional<Vector> priorMean{};
  std::optional<Covariance> priorCov{};
};

/// One row or entry for each γ.
struct GammaSweep {
  Matrix means;
  Matrix sds;
  Vector logEvidence;
};

GammaSweep sweepOf(const LinearProblem& problem, const Reduction& reduction, const Vector& gammas);
GammaSweep gammaSweep(const GammaSweepInput& input);

}  // namespace plab
