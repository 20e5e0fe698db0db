#pragma once

#include "density/distribution.hpp"

#include "formula/formula.hpp"

namespace plab {

Summary summaryOf(const Distribution& distribution);

/// A typed function of the unknowns of a density with this dimension.
SignedLog compileFunction(Graph& graph, const FormulaSource& function, const Parameters& parameters,
                          int dimension);
/// The mean of a function, which is charged to `field` if it is undefined somewhere.
std::optional<double> expectationOf(const Distribution& distribution, Expr function,
                                    const std::string& field);

}  // namespace plab
