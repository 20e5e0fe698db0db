#pragma once

#include "features/feature_map.hpp"

namespace plab {

/// Gives each long sum over rows in a log density of the plane a Patch around its weighty peaks,
/// where it is smooth. An integral reads it tens of thousands of times, and a patch takes about one
/// thousand.
void patchSums(Expr logDensity, const Box& support, const std::vector<Landmark>& landmarks,
               Budget& budget);

}  // namespace plab
