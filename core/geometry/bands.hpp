#pragma once

#include "geometry/contours.hpp"
#include "geometry/look.hpp"

namespace plab {

/// The highest regions of exp(logFunction) that hold the look's shares of its mass in the view.
std::vector<Region> bandsOf(Expr logFunction, const Box& view, const Look& look, Budget& budget);
/// The same from its samples.
std::vector<Region> bandsOn(Field field, Expr logFunction, const Look& look, Budget& budget);

/// One such region from a coarse grid: enough to say where the mass is.
Region roughBandOf(Expr logFunction, const Box& view, double mass, Budget& budget);

}  // namespace plab
