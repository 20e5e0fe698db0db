#pragma once

#include <string>

#include "common/types.hpp"

namespace plab {

/// A named signal (steps, smooth, spikes) at the centres of `side` cells, or of side × side pixels.
Vector namedTruth(const std::string& name, Index side, bool isImage);

/// A drawing resampled to that grid: by straight lines on the line, and by whole pixels in the
/// plane.
Vector resampled(const Vector& drawing, Index side, bool isImage);

/// The means over blocks of `factor` cells a side.
Vector coarsened(const Vector& fine, Index side, Index factor, bool isImage);

}  // namespace plab
