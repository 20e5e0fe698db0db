#pragma once

#include "common/roots.hpp"

namespace plab {

/// The equal-tailed interval of a standard normal variable is ± this.
double normalReach(double level);
/// The same for Student's t.
double studentReach(double level, double degrees);

/// The posterior of the noise level γ under the prior 1/γ, as weights on a grid in log γ.
class NoisePosterior {
 public:
  /// `best` maximises the evidence, which leaves `degrees` residual degrees of freedom. Tails that
  /// could not move an interval at `level` are left out.
  NoisePosterior(ScalarFunction logEvidenceAt, double best, double degrees, double level);

  [[nodiscard]] const Vector& gammas() const { return gammas_; }
  /// The interval of a quantity that is Gaussian with these means and sds at those γ.
  [[nodiscard]] Span interval(const Vector& means, const Vector& sds) const;

 private:
  Vector gammas_;
  Vector weights_;
  double level_;
};

}  // namespace plab
