#pragma once

#include "density/summary.hpp"

namespace plab {

struct Fit {
  Vector mean;
  Matrix covariance;
  double kl = 0;  ///< The divergence that the fit minimises.
};

struct GaussianFits {
  std::optional<Fit> momentMatched;
  /// Best first. A continuum of equally good minimisers, as around a ring, is one entry.
  std::vector<Fit> reverseKl;
  std::optional<Gaussian> laplace;
};

/// KL(target ‖ gaussian), from the target's moments and entropy.
double forwardKl(const Distribution& target, const Gaussian& gaussian);
/// False if KL(p ‖ target) is infinite for every Gaussian p.
bool admitsReverseFit(const Distribution& target);

/// The target must have been integrated with its entropy.
GaussianFits fitsOf(const Distribution& target);
GaussianFits gaussianFits(const TargetInput& input);

}  // namespace plab
