#pragma once

#include "common/types.hpp"

#include "features/scales.hpp"

namespace plab {

/// A place where panels must end, because the integrand has a peak or a corner there.
struct Anchor {
  double at = 0;
  double width = 1;
  /// A kink, jump, pole or end of the support, which may not be traded for an anchor nearby.
  bool exact = false;
  /// The log density there or, if that has no value, just beside it.
  double height = -infinity;
};

}  // namespace plab
