#pragma once

#include "formula/graph.hpp"

namespace plab {

/// The partial derivative with respect to an input. Jumps and kinks leave an Op::Impulse, so that
/// interval bounds on the result hold across them.
Expr derivative(Expr expression, int input);

/// The expressions whose zeros are the kinks, jumps and poles of `roots` along an input.
std::vector<Expr> switchesOf(std::span<const Expr> roots, int input);

}  // namespace plab
