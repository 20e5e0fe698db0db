#pragma once

#include "common/function_ref.hpp"
#include "common/types.hpp"

namespace plab {

using ScalarFunction = FunctionRef<double(double)>;

/// Where to cut a span in a search over all scales: at 0 if it lies inside, in the middle if the
/// ends are of one magnitude, and otherwise by leaps that reach 1e60 or 1e-60 in eight steps.
double splitPoint(const Span& span);

/// A point where `function` changes sign, to the last bit. `values` are its values at the ends.
double findRoot(ScalarFunction function, Span span, Span values);

/// A local maximum of `function` within the span, to about eight digits of the span's length.
double findMaximum(ScalarFunction function, const Span& span);

}  // namespace plab
