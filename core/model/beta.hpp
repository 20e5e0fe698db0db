#pragma once

#include "common/types.hpp"

namespace plab {

/// The Beta distribution, in forms that keep their digits from α = 0.001 to α = 10¹².
struct Beta {
  double alpha = 1;
  double beta = 1;

  [[nodiscard]] double mean() const { return alpha / (alpha + beta); }
  [[nodiscard]] double sd() const;
  [[nodiscard]] double probability(const Span& interval) const;
  [[nodiscard]] double quantile(double probability, bool fromAbove) const;
  [[nodiscard]] double logNormalizer() const;
  /// The log density at each point.
  [[nodiscard]] std::vector<double> logDensities(std::vector<double> points) const;
};

struct BetaUpdate {
  Beta posterior;
  double logEvidence = 0;
  double informationGain = 0;
};

BetaUpdate update(const Beta& prior, double heads, double tails);

}  // namespace plab
