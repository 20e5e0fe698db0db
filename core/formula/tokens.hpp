#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace plab {

/// A formula as typed, with the input field that an error in it is charged to.
struct FormulaSource {
  std::string field;
  std::string text;

  /// Throws an InputError that points at a character.
  [[noreturn]] void fail(std::size_t position, const std::string& message) const;
};

struct Token {
  enum class Kind : std::uint8_t {
    Number,
    Name,
    Plus,
    Minus,
    Times,
    Over,
    Caret,
    Open,
    Close,
    Bar,
    Comma,
    End,
  };

  Kind kind;
  std::string text;
  std::size_t position;
  bool afterSpace;
  double value = 0;
};

/// Splits a formula into tokens, ending with Kind::End. The spellings that people type become one:
/// `**` and `²` are a caret, `−` a minus, `×` a times, `π` the name pi, `u_1` and `u₁` the name u1.
std::vector<Token> tokenize(const FormulaSource& source);

}  // namespace plab
