#pragma once

#include "formula/graph.hpp"

namespace plab {

/// Bounds on an expression over all rows, with its first inputs in these spans and the rest
/// anywhere.
Span rangeOf(Expr expression, std::span<const Span> inputs);

/// The same function while the inputs keep to their spans, without the signs and steps that those
/// decide. The logarithm of a sum is then far cheaper, and is seen to be smooth.
Expr withSignsKnown(Expr expression, std::span<const Span> inputs);

}  // namespace plab
