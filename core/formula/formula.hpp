#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formula/log_domain.hpp"
#include "formula/parser.hpp"

namespace plab {

struct Formula {
  SignedLog forms;
  /// 1 for a formula in u, 2 for one in u1 and u2, and 0 for one in no unknown.
  int dimension = 0;
};

/// Parses a formula into the graph, with its parameters as constants.
Formula compileFormula(Graph& graph, const FormulaSource& source, const Parameters& parameters);

}  // namespace plab
