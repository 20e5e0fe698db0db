#pragma once

#include "density/distribution.hpp"

namespace plab {

/// Whether the density grows without bound somewhere: at a point, along a curve or along an edge.
/// `highest` is the highest point that is known.
bool hasPole(const Distribution& distribution, const Landmark& highest);

}  // namespace plab
