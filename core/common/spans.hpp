#pragma once

#include <optional>

#include "common/types.hpp"

namespace plab {

std::vector<double> evenlySpaced(const Span& span, int count);
std::vector<double> logSpaced(const Span& span, int count);

Span hull(const Span& a, const Span& b);
/// Its length is not positive if they do not meet.
Span overlap(const Span& a, const Span& b);
/// Lengthened at each end by a share of its length.
Span padded(const Span& span, double share);

/// The least-squares slope of log y against log x, over the points with x in the span and y above
/// the floor. Nothing if there are fewer than three.
std::optional<double> logLogSlope(const Curve& curve, const Span& span, double floor = 0);

}  // namespace plab
