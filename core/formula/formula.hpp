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

struct FormulaText {
  std::string formula;
};

struct FormulaReading {
  std::string mathml;
  /// The free names, in the order in which they first appear.
  std::vector<std::string> parameters;
  int dimension = 0;
  /// The value of a formula with no unknown and no free name, if it has one.
  std::optional<double> value;
};

/// How a formula is understood, before its parameters have values.
FormulaReading readFormula(const FormulaText& input);

}  // namespace plab
