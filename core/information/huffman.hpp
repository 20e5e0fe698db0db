#pragma once

#include <string>

#include "common/types.hpp"
#include "plab/codes.hpp"

namespace plab {

/// For probabilities that sum to 1.
HuffmanCode huffmanCodeOf(const Vector& probabilities);

}  // namespace plab
