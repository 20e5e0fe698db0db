#pragma once

#include <optional>
#include <string>
#include <variant>

#include "plab/errors.hpp"
#include "plab/types.hpp"

namespace plab {

/// A multiple of the identity, a diagonal, or a full matrix.
using Covariance = std::variant<double, Vector, Matrix>;

/// Y = AU + η with η ~ N(0, γ²·noiseCov) and U ~ N(priorMean, priorCov), for any γ.
struct LinearModel {
  Matrix A;
  Vector y;
  std::optional<Covariance> noiseCov{};
  std::optional<Vector> priorMean{};
  std::optional<Covariance> priorCov{};
};

struct LinearGaussianInput {
  Matrix A;
  Vector y;
  std::optional<double> gamma{};
  std::optional<Covariance> noiseCov{};
  std::optional<Vector> priorMean{};
  std::optional<Covariance> priorCov{};
};

struct LinearPosterior {
  Vector mean;
  Matrix covariance;
  double logEvidence = 0;
  double informationGain = 0;
};

LinearPosterior linearGaussian(const LinearGaussianInput& input);

struct SmallNoiseLimit {
  Vector mean;
  Matrix covariance;
  int rank = 0;
  std::string regime;
};

SmallNoiseLimit smallNoiseLimit(const LinearModel& input);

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
