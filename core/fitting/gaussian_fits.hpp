#pragma once

#include "density/summary.hpp"
#include "fitting/reverse_kl.hpp"
#include "plab/fits.hpp"

namespace plab {

/// KL(target ‖ gaussian), from the target's moments and entropy.
double forwardKl(const Distribution& target, const Gaussian& gaussian);
/// False if KL(p ‖ target) is infinite for every Gaussian p.
bool admitsReverseFit(const Distribution& target);

/// A model in the coordinates that its fits are made in.
Model fittedModel(Workspace& workspace, const Model& model);
/// That, integrated with its entropy.
Distribution fittingTarget(Workspace& workspace, const Model& model);
/// With the grid for the finest rule, the reverse fits are good enough only for a picture.
GaussianFits fitsOf(const Distribution& target, bool wantsMeanField = true,
                    ReverseKl::Rule finest = ReverseKl::Rule::Adaptive);

}  // namespace plab
