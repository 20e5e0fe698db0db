#pragma once

#include "geometry/contours.hpp"

namespace plab {

/// The highest regions of exp(logFunction) that hold these shares of its mass in the view.
std::vector<Region> bandsOf(Expr logFunction, const Box& view, const std::vector<double>& masses,
                            Budget& budget);

/// One such region from a coarse grid: enough to say where the mass is.
Region roughBandOf(Expr logFunction, const Box& view, double mass, Budget& budget);

}  // namespace plab
