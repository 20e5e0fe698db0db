#pragma once

#include <cstdint>
#include <string>

#include "common/types.hpp"
#include "plab/errors.hpp"

namespace plab {

/// Why an integral cannot be had, and where.
struct Trouble {
  enum class Cause : std::uint8_t { Oscillation, Rounding, Tail, Pole, Sharpness };

  Cause cause = Cause::Oscillation;
  double at = 0;
  /// 0 on the line, and 1 or 2 for the unknown in the plane.
  int unknown = 0;
  /// How far the integral got, if it was begun.
  double relativeError = infinity;
};

/// An error that names the cause and says what would help.
ConvergenceError explained(const Trouble& trouble);

}  // namespace plab
