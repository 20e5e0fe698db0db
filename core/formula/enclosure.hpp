#pragma once

#include "formula/interval.hpp"

namespace plab {

/// Bounds that are exactly zero or infinite only where the quantity is. Plain intervals are
/// quicker, but let e⁻⁸⁰⁰ pass for zero and e⁸⁰⁰ for infinity, so they cannot prove that an
/// integral diverges.
struct Enclosure : Interval {
  using Interval::Interval;
  Enclosure(Interval bounds) : Interval(bounds) {}
};

template <>
void ops::apply<Enclosure, 1>(Op op, const Enclosure* a, const Enclosure* b,
                              Enclosure* __restrict out);

}  // namespace plab
