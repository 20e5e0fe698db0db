#pragma once

#include "formula/graph.hpp"

namespace plab {

/// The same function, with each difference that would cancel to nothing written as what is left
/// of it: 1 − erf x as erfc x, eˣ − 1 as expm1 x, 1 − 1/(1 + eˣ) as eˣ/(1 + eˣ), and so on through
/// sums, constant factors, quotients and powers.
Expr withoutCancellation(Expr expression);

}  // namespace plab
