#include "formula/typeset.hpp"

#include "common/unicode.hpp"
#include "formula/vocabulary.hpp"

namespace plab {
namespace {

using Form = Syntax::Kind;

std::string tag(const std::string& name, const std::string& content) {
  return "<" + name + ">" + content + "</" + name + ">";
}

std::string fenced(const std::string& content, const char* open = "(", const char* close = ")") {
  return tag("mrow", tag("mo", open) + content + tag("mo", close));
}

std::string markup(const Syntax& x);

std::string number(const std::string& digits) {
  const std::size_t mark = digits.find('e');
  if (mark == std::string::npos) return tag("mn", digits);
  const std::string exponent = digits.substr(mark + 1);
  const std::string power =
      tag("msup",
          tag("mn", "10") + tag("mn", exponent[0] == '-' ? "−" + exponent.substr(1) : exponent));
  return digits.starts_with("1e")
             ? power
             : tag("mrow", tag("mn", digits.substr(0, mark)) + tag("mo", "×") + power);
}

/// What follows an underscore is a subscript, and so are final digits.
std::string name(const std::string& text) {
  const std::size_t digits = text.find_last_not_of("0123456789") + 1;
  const std::size_t underscore = text.find('_');
  const bool isWord = underscore != std::string::npos &&
                      decodeUtf8(text.substr(0, underscore)).size() > 1 &&
                      !greekLetter(text.substr(0, underscore));
  const std::size_t cut = isWord ? text.size() : std::min(underscore, digits);
  if (cut == 0) return tag("mn", text);
  const std::string stem = text.substr(0, cut);
  const std::string head = tag("mi", namedConstant(stem) == pi ? "π"
                                     : stem == "inf"           ? "∞"
                                                               : greekLetter(stem).value_or(stem));
  const std::string index = text.substr(cut == underscore ? cut + 1 : cut);
  return index.empty() ? head : tag("msub", head + tag(cut == digits ? "mn" : "mi", index));
}

std::string comparison(const Syntax& x) {
  std::string row = markup(x.operands.front());
  for (const Syntax& side : std::span(x.operands).subspan(1))
    row += tag("mo", side.role == "<"   ? "&lt;"
                     : side.role == ">" ? "&gt;"
                                        : side.role) +
           markup(side);
  return tag("mrow", row);
}

/// Each argument stands after the name that it was taken by.
std::string distribution(const Syntax& x) {
  std::string arguments;
  for (const Syntax& operand : x.operands) {
    arguments += (arguments.empty() ? "" : tag("mo", ",")) +
                 (operand.role.empty() ? "" : tag("mtext", operand.role + "&#160;")) +
                 markup(operand);
  }
  const std::string head = R"(<mi mathvariant="normal">)" + x.text + "</mi>";
  return x.operands.empty() ? head : tag("mrow", head + fenced(arguments));
}

std::string call(const Syntax& x) {
  std::string arguments;
  for (const Syntax& operand : x.operands)
    arguments += (arguments.empty() ? "" : tag("mo", ",")) + markup(operand);
  if (x.text == "sqrt" || x.text == "√") return tag("msqrt", arguments);
  if (x.text == "abs") return fenced(arguments, "|", "|");
  return tag("mrow", tag("mi", x.text == "Phi" ? "Φ" : x.text) + fenced(arguments));
}

std::string fencedIfSigned(const Syntax& x) {
  return x.kind == Form::Sum || x.kind == Form::Negation || x.kind == Form::Comparison
             ? fenced(markup(x))
             : markup(x);
}

std::string sum(const Syntax& x) {
  const Syntax& first = x.operands.front();
  std::string row = first.kind == Form::Comparison ? fenced(markup(first)) : markup(first);
  for (const Syntax& term : std::span(x.operands).subspan(1)) {
    row += tag("mo", term.inverted ? "−" : "+") + fencedIfSigned(term);
  }
  return tag("mrow", row);
}

bool startsWithDigit(const Syntax& x) {
  return x.kind == Form::Number || ((x.kind == Form::Power || x.kind == Form::Product) &&
                                    startsWithDigit(x.operands.front()));
}

std::string multiplied(const std::vector<const Syntax*>& factors, bool alone) {
  if (factors.size() == 1 && alone) return markup(*factors.front());
  std::string row;
  for (const Syntax* factor : factors) {
    if (!row.empty())
      row += startsWithDigit(*factor) ? tag("mo", "⋅") : R"(<mspace width="0.17em"></mspace>)";
    row += fencedIfSigned(*factor);
  }
  return tag("mrow", row);
}

/// a·b/c·d is set as a fraction ab over c, followed by d.
std::string product(const Syntax& x) {
  const Syntax& first = x.operands.front();
  const bool negative = first.kind == Form::Negation;
  std::string row = negative ? tag("mo", "−") : "";
  for (auto factor = x.operands.begin(); factor != x.operands.end();) {
    if (factor != x.operands.begin()) row += tag("mo", "⋅");
    std::vector<const Syntax*> above;
    std::vector<const Syntax*> below;
    for (; factor != x.operands.end() && !factor->inverted; ++factor) {
      above.push_back(negative && &*factor == &first ? first.operands.data() : &*factor);
    }
    for (; factor != x.operands.end() && factor->inverted; ++factor) below.push_back(&*factor);
    row += below.empty() ? multiplied(above, false)
                         : tag("mfrac", multiplied(above, true) + multiplied(below, true));
  }
  return tag("mrow", row);
}

std::string power(const Syntax& x) {
  const Syntax& base = x.operands.front();
  const bool bare = base.kind == Form::Name || base.kind == Form::Index ||
                    base.kind == Form::Solution || base.kind == Form::Call ||
                    (base.kind == Form::Number && !base.text.contains('e'));
  return tag("msup", (bare ? markup(base) : fenced(markup(base))) + markup(x.operands.back()));
}

std::string markup(const Syntax& x) {
  switch (x.kind) {
    case Form::Number: return number(x.text);
    case Form::Name: return name(x.text);
    case Form::Call: return call(x);
    case Form::Sum: return sum(x);
    case Form::Product: return product(x);
    case Form::Power: return power(x);
    case Form::Comparison: return comparison(x);
    case Form::Index:
      return tag("mrow", name(x.text) + fenced(markup(x.operands.front()), "[", "]"));
    case Form::Solution: return tag("mrow", name(x.text) + fenced(markup(x.operands.front())));
    case Form::Distribution: return distribution(x);
    case Form::Negation: break;
  }
  return tag("mrow", tag("mo", "−") + fencedIfSigned(x.operands.front()));
}

}  // namespace

std::string markupOf(const Syntax& formula) { return markup(formula); }

}  // namespace plab
