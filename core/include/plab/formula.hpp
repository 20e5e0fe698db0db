#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plab/errors.hpp"

namespace plab {

/// The values of a formula's free names.
using Parameters = std::map<std::string, double>;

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
