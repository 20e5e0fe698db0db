#pragma once

#include <span>

#include "formula/graph.hpp"
#include "plab/density.hpp"

namespace plab {

/// Where each unknown may lie. An open end is infinite.
using Support = std::vector<Span>;

inline Support wholeSpace(int dimension) { return Support(dimension, Span{-infinity, infinity}); }

/// The support that a caller gave for a formula of this dimension, checked.
Support supportOf(const Density& density, int formulaDimension, const std::string& field);

/// A support on the line with its open ends closed by `within`, which must hold the rest of it.
Support confined(Support support, const Span& within, const std::string& field);

/// The log density where its own support ends short of a larger one: −∞ outside its own.
Expr extendedTo(std::span<const Span> larger, Expr logDensity, std::span<const Span> own);

/// "on the line (in u)" or "in the plane (in u1 and u2)".
std::string spaceOf(int dimension);

}  // namespace plab
