#pragma once

#include <vector>

#include "formula/evaluator.hpp"

namespace plab {

/// The values of u₁ at which a curved edge, kink or zero of a log density turns back, so that
/// slices begin or cease to cross it. A small hole lies between two of them, and slices placed with
/// no regard to them could all miss it. Places where the log density is below `floor` are left out.
std::vector<double> findFolds(Expr logDensity, const Box& region, double floor, Budget& budget);

}  // namespace plab
