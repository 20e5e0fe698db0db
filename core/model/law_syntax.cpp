#include "model/law_syntax.hpp"

#include "common/spelling.hpp"
#include "common/unicode.hpp"
#include "formula/build.hpp"
#include "formula/typeset.hpp"
#include "formula/vocabulary.hpp"
#include "model/law.hpp"

namespace plab {
namespace {

using Form = Syntax::Kind;
using Kind = Token::Kind;
using Tokens = std::span<const Token>;

/// The first token outside all brackets that passes a test, or the end.
std::size_t findOutside(Tokens tokens, FunctionRef<bool(std::size_t)> test) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (depth == 0 && test(i)) return i;
    depth += static_cast<int>(tokens[i].kind == Kind::Open) -
             static_cast<int>(tokens[i].kind == Kind::Close);
  }
  return tokens.size();
}

/// `tokens` begin with `on`.
LimitsSyntax parseLimits(const FormulaSource& source, Tokens tokens, const Dialect& dialect) {
  const bool isBracketed =
      tokens.size() > 2 && tokens[1].kind == Kind::Open && tokens.back().kind == Kind::Close;
  const Tokens inside = isBracketed ? tokens.subspan(2, tokens.size() - 3) : Tokens{};
  const std::size_t comma =
      findOutside(inside, [&](std::size_t i) { return inside[i].kind == Kind::Comma; });
  if (comma == inside.size())
    source.fail(tokens[0].position, "Give two ends in brackets after “on”, as in on (0, inf).");
  return {{parse(source, inside.first(comma), dialect),
           parse(source, inside.subspan(comma + 1), dialect)},
          {tokens[1].text == "(", tokens.back().text == ")"}};
}

void takeExpAsLaw(Syntax& x) {
  if (x.kind == Form::Call && x.text == "exp") x.kind = Form::Distribution;
  if (x.kind != Form::Sum && x.kind != Form::Product) return;
  for (Syntax& part : x.operands) {
    const bool isLast = &part == &x.operands.back() && !part.inverted;
    if (x.kind == Form::Sum || holdsLaw(part) || (isLast && !holdsLaw(x))) takeExpAsLaw(part);
  }
}

std::string signatureOf(const Law& law) {
  std::string list;
  for (const Slot* slot : law.arguments())
    list += (list.empty() ? "" : ", ") +
            std::string(law.isOwn() ? "formula" : slot->conventions[0].label);
  return std::string(law.name) + (list.empty() ? "" : "(" + list + ")");
}

[[noreturn]] void refuseName(const FormulaSource& source, const Syntax& call) {
  std::string names;
  for (const Law& law : allLaws()) names += (names.empty() ? "" : ", ") + std::string(law.name);
  const std::optional<std::string> similar = similarLaw(call.text);
  source.fail(call.position, "There is no distribution “" + call.text + "”. " +
                                 (similar ? "Did you mean " + signatureOf(*findLaw(*similar)) + "?"
                                          : "Those known are " + names + "."));
}

/// Finds a named argument's place, and gives it its convention's label.
std::size_t placeByName(const FormulaSource& source, const Law& law, Syntax& argument) {
  const std::string name = lowerCase(argument.role);
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < law.arguments().size(); ++i) {
    for (const Convention& convention : law.arguments()[i]->conventions) {
      if (convention.label.empty()) continue;
      labels.emplace_back(!convention.label.contains(' ')
                              ? convention.label
                              : convention.keywords.substr(0, convention.keywords.find(' ')));
      if (name != convention.label && !isAmong(name, convention.keywords)) continue;
      argument.role = convention.label;
      return i;
    }
  }
  source.fail(argument.position, std::string(law.name) + " has no argument “" + argument.role +
                                     "”." +
                                     (labels.empty() ? "" : " It knows " + listed(labels) + "."));
}

void labelArguments(const FormulaSource& source, Syntax& x) {
  for (Syntax& part : x.operands) labelArguments(source, part);
  if (x.kind != Form::Distribution) return;
  const Law* law = findLaw(x.text);
  if (law == nullptr) refuseName(source, x);
  x.text = law->name;
  const std::size_t count = law->arguments().size();
  if (x.operands.size() != count) {
    source.fail(
        x.position,
        signatureOf(*law) + " takes " + counted(static_cast<Index>(count), "argument") +
            ", but has " + show(x.operands.size()) + "." +
            (x.operands.size() > count && count > 0 ? " Write decimals with a point." : ""));
  }
  std::vector<std::optional<Syntax>> placed(count);
  for (Syntax& argument : x.operands) {
    if (argument.role.empty()) continue;
    std::optional<Syntax>& place = placed[placeByName(source, *law, argument)];
    if (place) source.fail(argument.position, "This gives the " + place->role + " a second time.");
    place = argument;
  }
  for (Syntax& argument : x.operands) {
    if (!argument.role.empty()) continue;
    const auto vacant = std::ranges::find_if(placed, [](const auto& place) { return !place; });
    argument.role = law->arguments()[vacant - placed.begin()]->conventions[0].label;
    *vacant = argument;
  }
  for (std::size_t i = 0; i < count; ++i) x.operands[i] = std::move(placed[i]).value();
}

/// In a formula, U(1 − U) and beta(1 − u) are products.
class DensityDialect : public PlainDialect {
 public:
  DensityDialect(const Parameters& parameters, bool isOneWord)
      : PlainDialect(parameters), isOneWord_(isOneWord) {}

  [[nodiscard]] bool isDistribution(const std::string& name,
                                    std::optional<Tokens> arguments) const override {
    const Law* law = findLaw(name);
    if (law == nullptr || law->isOwn()) return false;
    if (law->kind == Law::Kind::Flat) return isOneWord_ && !declares(name);
    if (!arguments) return false;
    const bool hasOtherMeaning = declares(name) || findFunction(name) != nullptr ||
                                 greekLetter(name) || decodeUtf8(name).size() == 1;
    return !hasOtherMeaning || isArgumentList(*arguments);
  }
  [[nodiscard]] std::optional<std::string> similarDistribution(
      const std::string& name) const override {
    return similarLaw(name);
  }

 private:
  bool isOneWord_;
};

/// Books write Inv-Gamma and Student-t. The token that follows the others is kept.
std::vector<Token> withHyphensClosed(Tokens tokens, const Dialect& dialect) {
  std::vector<Token> closed;
  for (const Token& token : Tokens(tokens.data(), tokens.size() + 1)) {
    const std::size_t count = closed.size();
    const bool isSecondHalf =
        count > 1 && closed[count - 1].kind == Kind::Minus && !token.afterSpace &&
        closed[count - 2].text.size() > 2 && !dialect.declares(closed[count - 2].text) &&
        findLaw(closed[count - 2].text + token.text) != nullptr && token.kind == Kind::Name;
    if (isSecondHalf) {
      closed.pop_back();
      closed.back().text += token.text;
    } else {
      closed.push_back(token);
    }
  }
  return closed;
}

std::size_t findOn(Tokens tokens) {
  return findOutside(tokens, [&](std::size_t i) {
    const bool followsValue =
        i > 0 && (tokens[i - 1].kind == Kind::Close || tokens[i - 1].kind == Kind::Name ||
                  tokens[i - 1].kind == Kind::Number);
    return followsValue && tokens[i].text == "on";
  });
}

}  // namespace

bool holdsLaw(const Syntax& formula) {
  return formula.kind == Form::Distribution || std::ranges::any_of(formula.operands, holdsLaw);
}

bool isArgumentList(Tokens inside) {
  return findOutside(inside, [&](std::size_t i) {
           return inside[i].kind == Kind::Comma || inside[i].kind == Kind::Equals;
         }) < inside.size();
}

LawSyntax parseLaw(const FormulaSource& source, Tokens typed, const Dialect& dialect,
                   bool expIsLaw) {
  const std::vector<Token> all = withHyphensClosed(typed, dialect);
  const Tokens tokens = std::span(all).first(all.size() - 1);
  const std::size_t on = dialect.declares("on") && !source.inModel ? tokens.size() : findOn(tokens);
  LawSyntax law{parse(source, tokens.first(on), dialect)};
  if (on < tokens.size()) law.limits = parseLimits(source, tokens.subspan(on), dialect);
  if (expIsLaw) takeExpAsLaw(law.mixture);
  labelArguments(source, law.mixture);
  return law;
}

LawSyntax parseDensity(const FormulaSource& source, const Parameters& parameters) {
  const std::vector<Token> all = tokenize(source);
  const Tokens tokens = std::span(all).first(all.size() - 1);
  const DensityDialect dialect(parameters, findOn(tokens) == 1);
  // Exp(2) is a distribution, and Exp(-u^2) and exp(2) are functions.
  const auto isUnknown = [&](std::size_t i) {
    return unknownIndex(all[i].text) && all[i + 1].kind != Kind::Open;
  };
  bool expIsLaw = std::ranges::contains(tokens, "Exp", &Token::text);
  for (std::size_t i = 0; i < tokens.size(); ++i) expIsLaw &= !isUnknown(i);
  return parseLaw(source, tokens, dialect, expIsLaw);
}

std::string markupOf(const LawSyntax& law) {
  if (!law.limits) return markupOf(law.mixture);
  const auto& [ends, isOpen] = *law.limits;
  return markupOf(law.mixture) + "<mtext>&#160;on&#160;</mtext><mrow><mo>" +
         (isOpen[0] ? "(" : "[") + "</mo>" + markupOf(ends[0]) + "<mo>,</mo>" + markupOf(ends[1]) +
         "<mo>" + (isOpen[1] ? ")" : "]") + "</mo></mrow>";
}

}  // namespace plab
