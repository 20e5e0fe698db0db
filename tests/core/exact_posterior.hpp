#pragma once

#include "plab/linear.hpp"

namespace plab::testing {

/// The textbook formulas in 240 digits, where none that a double has is ever lost. Covariances
/// are full matrices or left out.
LinearPosterior exactPosterior(const LinearModel& model, double gamma);

}  // namespace plab::testing
