#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formula/tokens.hpp"
#include "plab/formula.hpp"

namespace plab {

/// A formula as it was understood. Sums and products are flat, so the tree is only as deep as the
/// nesting that was typed.
struct Syntax {
  enum class Kind : std::uint8_t { Number, Name, Call, Sum, Product, Power, Negation };

  Kind kind = Kind::Number;
  std::size_t position = 0;
  std::string text{};  ///< A number's digits, a name, or the function called.
  double value = 0;
  std::vector<Syntax> operands{};
  bool inverted = false;  ///< Subtracted in the sum, or dividing in the product, that holds it.
};

/// Throws an InputError that points at what is wrong or ambiguous. `parameters` tells width(u − 1),
/// a product, from a call to a function that does not exist.
Syntax parse(const FormulaSource& source, const Parameters& parameters);

}  // namespace plab
