#pragma once

#include "regression/fit.hpp"
#include "scenes/regularization.hpp"

namespace plab {

/// The paths for the standard columns and y, each scaled to a norm of 1, so that no unit or origin
/// is favoured. An intercept is not penalised, and its path is 0.
CoefficientPaths regressionPaths(const Design& design);

}  // namespace plab
