#pragma once

#include "density/summary.hpp"

#include "plab/fits.hpp"

namespace plab {

/// KL(target ‖ gaussian), from the target's moments and entropy.
double forwardKl(const Distribution& target, const Gaussian& gaussian);
/// False if KL(p ‖ target) is infinite for every Gaussian p.
bool admitsReverseFit(const Distribution& target);

/// The target must have been integrated with its entropy.
GaussianFits fitsOf(const Distribution& target);

}  // namespace plab
