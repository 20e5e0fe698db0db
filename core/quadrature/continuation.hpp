#pragma once

#include "quadrature/panel.hpp"

namespace plab {

/// The integral of exp(logWeight)·factor over a cap of the line, as component 1.
///
/// Most of Gamma(0.001) lies below 10⁻³⁰⁰, where no double reaches. But out there each logarithm in
/// the formula is a straight line in t = log |offset|. With those lines in their place the formula
/// continues to any t, and the cap is an ordinary integral over t. Nothing is returned if the
/// continued formula does not match the true one beside the cap.
std::optional<Sums> integrateContinued(Expr logWeight, Expr factor, const Stretch& cap,
                                       double tolerance, Budget& budget);

}  // namespace plab
