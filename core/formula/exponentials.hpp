#pragma once

namespace plab {

/// Replaces each value by its exponential, to two last places. `count` is a multiple of 8.
void exponentiate(double* values, int count);

/// Replaces each value from 0 to 1 by log(1 + value), to a few last places. `count` is as above.
void logOnePlus(double* values, int count);

}  // namespace plab
