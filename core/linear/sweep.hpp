#pragma once

#include "linear/problem.hpp"

namespace plab {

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

GammaSweep gammaSweep(const GammaSweepInput& input);

}  // namespace plab
