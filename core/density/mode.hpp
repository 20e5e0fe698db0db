#pragma once

#include "density/distribution.hpp"

namespace plab {

/// A global maximum of the density, or nothing if the density is unbounded.
std::optional<Landmark> findMode(const Distribution& distribution);

/// The Gaussian with the density's curvature at its mode. There is none at a kink, on the boundary,
/// or where the Hessian is singular.
std::optional<Gaussian> laplaceApproximation(const Distribution& distribution,
                                             const Landmark& mode);

}  // namespace plab
