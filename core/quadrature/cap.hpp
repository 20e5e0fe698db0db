#pragma once

#include <functional>

#include "quadrature/panel.hpp"

namespace plab {

/// One component's integral over a cap, found without assuming a power law, if it can be.
using CapIntegral = std::function<std::optional<Sums>(const Stretch& stretch, int component)>;

/// A cap is the last stretch, to an infinite `far` or to a `near` of 0. Its integral is that of the
/// power law which the integrand follows at its other end, and this decides whether it is finite.
/// `exactly`, if there is one, settles what the power law leaves too close to call.
Panel extrapolateCap(Sampler& sampler, const Stretch& stretch, const CapIntegral& exactly);

/// The cap with `exactly` in place of each power law that fits badly.
Panel refineCap(Panel cap, int components, const CapIntegral& exactly);

}  // namespace plab
