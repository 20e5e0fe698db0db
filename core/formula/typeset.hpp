#pragma once

#include <string>

#include "formula/parser.hpp"

namespace plab {

/// The formula as a MathML element. Names and numbers hold only letters, digits and `_.-`, so no
/// typed text can become markup.
std::string typeset(const Syntax& formula);

}  // namespace plab
