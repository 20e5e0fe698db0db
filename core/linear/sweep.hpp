#pragma once

#include "linear/factorization.hpp"

namespace plab {

/// Posteriors for many γ from one factorisation, and from QR at any γ where that is not reliable.
/// It refers to the caller's problem and reduction.
class Sweeper {
 public:
  Sweeper(const LinearProblem& problem, const Reduction& reduction)
      : problem_(&problem), reduction_(&reduction), factorization_(problem, reduction) {}

  [[nodiscard]] double conditionBound() const { return factorization_.conditionBound(); }
  [[nodiscard]] double logEvidence(double gamma) const;
  [[nodiscard]] GammaSweep over(const Vector& gammas) const;

 private:
  const LinearProblem* problem_;
  const Reduction* reduction_;
  Factorization factorization_;
};

}  // namespace plab
