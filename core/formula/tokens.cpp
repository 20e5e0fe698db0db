#include "formula/tokens.hpp"

#include <cmath>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "common/checks.hpp"
#include "common/unicode.hpp"

namespace plab {
namespace {

using Kind = Token::Kind;
using Characters = std::u32string_view;

constexpr Characters spaces = U" \t\r\n\u00a0\u2009\u200b\u202f\u3000\ufeff";
constexpr Characters minuses = U"-−–—‐‑";
constexpr Characters digits = U"0123456789";
constexpr Characters subscripts = U"₀₁₂₃₄₅₆₇₈₉";
constexpr Characters superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

bool among(char32_t c, Characters set) { return set.contains(c); }
bool isLatin(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isGreek(char32_t c) {
  return (c >= U'Α' && c <= U'Ω' && c != 0x3a2) || (c >= U'α' && c <= U'ω') || c == U'µ';
}

std::optional<Kind> symbolKind(char32_t c) {
  if (c == '+') return Kind::Plus;
  if (among(c, minuses)) return Kind::Minus;
  if (among(c, U"*×·⋅∗∙")) return Kind::Times;
  if (among(c, U"/÷∕⁄")) return Kind::Over;
  if (among(c, U"^ˆ")) return Kind::Caret;
  if (among(c, U"([{")) return Kind::Open;
  if (among(c, U")]}")) return Kind::Close;
  if (among(c, U"|∣")) return Kind::Bar;
  if (c == ',') return Kind::Comma;
  if (among(c, U"~∼˜")) return Kind::Tilde;
  if (among(c, U"'′’")) return Kind::Prime;
  if (c == '=') return Kind::Equals;
  return std::nullopt;
}

std::string adviceOn(char32_t c) {
  if (c == U'∝') return " Type only the right-hand side.";
  if (c == '\\') return " Type it without LaTeX commands, such as exp(-u^2/2).";
  if (c == ';') return " Separate arguments with a comma.";
  return "";
}

class Tokenizer {
 public:
  explicit Tokenizer(const FormulaSource& source)
      : source_(source), text_(decodeUtf8(source.text)) {}

  std::vector<Token> run() {
    if (text_.size() > limits::formulaLength) {
      throw InputError(source_.field, "The formula has " + show(text_.size()) +
                                          " characters; the limit is " +
                                          show(limits::formulaLength) + ".");
    }
    for (skipSpace(); at_ < text_.size(); skipSpace()) readToken();
    emit(Kind::End, "");
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0;
  }

  bool accept(Characters set) {
    const bool found = among(peek(), set);
    at_ += found ? 1 : 0;
    return found;
  }

  void skipSpace() {
    afterSpace_ = false;
    while (accept(spaces)) afterSpace_ = true;
    start_ = at_;
  }

  void emit(Kind kind, std::string text, double value = 0) {
    tokens_.push_back({kind, std::move(text), start_, afterSpace_, value});
  }

  [[nodiscard]] std::string typed() const {
    return encodeUtf8(Characters(text_).substr(start_, at_ - start_));
  }

  /// A run of digits of one kind, as ASCII.
  std::string readDigits(Characters kind) {
    std::string run;
    for (; among(peek(), kind); ++at_) run += static_cast<char>('0' + kind.find(peek()));
    return run;
  }

  void readToken() {
    const char32_t c = peek();
    if (among(c, digits) || (c == '.' && among(peek(1), digits))) return readNumber();
    if (source_.inModel && isLetter(c) && c != U'π') return readWord();
    if (isLatin(c) || isGreek(c)) return readName();
    if (accept(U"∞")) return emit(Kind::Name, "inf");
    if (among(c, U"<>≤≥≠") || (among(c, U"=!") && peek(1) == '=')) return readComparison();
    if (among(c, superscripts) || c == U'⁻') return readSuperscript();
    if (accept(U"√")) return emit(Kind::Name, "√");
    if (accept(U"½")) return emit(Kind::Number, "0.5", 0.5);
    // MATLAB's elementwise operators mean the same here.
    if (c == '.' && among(peek(1), U"*/^")) ++at_;
    const std::optional<Kind> kind = symbolKind(peek());
    ++at_;
    if (!kind) source_.fail(start_, "“" + typed() + "” has no meaning in a formula." + adviceOn(c));
    const bool doubled = c == '*' && accept(U"*");
    emit(doubled ? Kind::Caret : *kind, typed());
  }

  void readNumber() {
    const std::string whole = readDigits(digits);
    const std::string fraction = accept(U".") ? readDigits(digits) : "";
    std::string text = fraction.empty() ? whole : (whole.empty() ? "0" : whole) + "." + fraction;
    double exponent = 0;
    const bool isSigned = peek(1) == '+' || among(peek(1), minuses);
    if (among(peek(isSigned ? 2 : 1), digits) && accept(U"eE")) {
      const std::string sign = !accept(U"+") && accept(minuses) ? "-" : "";
      const std::string power = sign + readDigits(digits);
      exponent = std::clamp(std::strtod(power.c_str(), nullptr), -1e5, 1e5);
      text += "e" + power;
    }
    if (peek() == '.' && among(peek(1), digits))
      source_.fail(at_, "This number has a second decimal point.");
    // With no decimal point, strtod does not depend on the locale.
    const std::string mantissa = whole + fraction;
    const int scale = static_cast<int>(exponent) - static_cast<int>(fraction.size());
    const double value = std::strtod((mantissa + "e" + std::to_string(scale)).c_str(), nullptr);
    const bool isZero = mantissa.find_first_not_of('0') == std::string::npos;
    if (!isZero && !std::isnormal(value)) {
      source_.fail(start_, "This number is out of range. Write it as a power, such as 10^400.");
    }
    emit(Kind::Number, text, value);
  }

  void readName() {
    if (accept(U"π")) return emit(Kind::Name, "pi");
    const bool isWord = isLatin(text_[at_++]);
    while (isWord && (isLatin(peek()) || (peek() == '_' && isLatin(peek(1))))) ++at_;
    std::string name = typed();
    const bool underscore = accept(U"_");
    const bool braced = underscore && accept(U"{");
    const std::string index = readDigits(among(peek(), subscripts) ? subscripts : digits);
    if ((underscore && index.empty()) || (braced && !accept(U"}"))) {
      source_.fail(start_, "An index is a whole number, as in u_1.");
    }
    name += index;
    if (name == "log1" && accept(U"p")) name += "p";
    emit(Kind::Name, name);
  }

  /// A model's name. As in a formula, x_1, x_{1} and x₁ are x1.
  void readWord() {
    std::string name;
    while (true) {
      const bool isBraced = peek() == '_' && peek(1) == '{';
      const std::size_t indexAt = isBraced ? 2 : 1;
      if (peek() == '_' && among(peek(indexAt), digits) && !among(text_[at_ - 1], digits))
        at_ += indexAt;
      else if (!isLetter(peek()) && peek() != '_' && !among(peek(), digits) &&
               !among(peek(), subscripts))
        break;
      const std::string index = readDigits(among(peek(), subscripts) ? subscripts : digits);
      name += index.empty() ? encodeUtf8(std::u32string(1, text_[at_++])) : index;
      if (isBraced && !accept(U"}"))
        source_.fail(start_, "Write this name without braces, as in sigma_y.");
    }
    emit(Kind::Name, name);
  }

  void readComparison() {
    const char32_t first = text_[at_++];
    const bool orEqual = first < 128 && accept(U"=");
    if (first == U'≠' || first == '!') return emit(Kind::Comparison, "≠");
    if (first == '=') return emit(Kind::Comparison, "=");
    const bool isLess = among(first, U"<≤");
    emit(Kind::Comparison, orEqual || first >= 128 ? (isLess ? "≤" : "≥") : (isLess ? "<" : ">"));
  }

  void readSuperscript() {
    emit(Kind::Caret, "^");
    emit(Kind::Open, "(");
    if (accept(U"⁻")) emit(Kind::Minus, "-");
    const std::string power = readDigits(superscripts);
    if (power.empty() || power.size() > 300) source_.fail(start_, "This exponent cannot be read.");
    emit(Kind::Number, power, std::strtod(power.c_str(), nullptr));
    emit(Kind::Close, ")");
  }

  const FormulaSource& source_;
  std::u32string text_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  bool afterSpace_ = false;
};

}  // namespace

void FormulaSource::fail(std::size_t position, const std::string& message,
                         std::optional<DataPlace> cell) const {
  const std::string where = line > 0 ? "Line " + show(line) + ", character " : "At character ";
  throw InputError(field, where + show(position + 1) + ": " + message,
                   FormulaPlace{text, position, line > 0 ? std::optional(line) : std::nullopt},
                   std::move(cell));
}

bool isLetter(char32_t c) {
  const bool isAccented = c >= U'À' && c <= U'ɏ' && c != U'×' && c != U'÷';
  const bool isOtherScript = (c >= 0x370 && c < 0x2000) || (c >= 0x3040 && c < 0xd7b0);
  return isLatin(c) || c == U'µ' || c == U'ℓ' || isAccented || isOtherScript;
}

std::vector<Token> tokenize(const FormulaSource& source) { return Tokenizer(source).run(); }

}  // namespace plab
