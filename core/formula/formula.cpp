#include "formula/formula.hpp"

#include "common/checks.hpp"
#include "formula/cancellation.hpp"
#include "formula/evaluator.hpp"
#include "formula/typeset.hpp"
#include "formula/vocabulary.hpp"

namespace plab {
namespace {

using Form = Syntax::Kind;

/// For a name such as `sinu` or `au`, the spelling that was probably meant.
std::optional<std::string> runTogether(const std::string& name) {
  const std::size_t cut = name.rfind('u');
  if (cut == std::string::npos || cut == 0 || !unknownIndex(name.substr(cut))) return std::nullopt;
  const std::string head = name.substr(0, cut);
  if (greekLetter(head + "u")) return std::nullopt;
  if (findFunction(head) != nullptr) return head + "(" + name.substr(cut) + ")";
  if (head.size() == 1 || greekLetter(head)) return head + "*" + name.substr(cut);
  return std::nullopt;
}

/// Turns syntax into graph nodes, and decides what each name stands for.
class Builder {
 public:
  /// With no `parameters`, free names are collected and not refused.
  Builder(Graph& graph, const FormulaSource& source, const Parameters* parameters)
      : graph_(graph), source_(source), parameters_(parameters) {}

  Expr build(const Syntax& x) {
    if (x.kind == Form::Number) return graph_.constant(x.value);
    if (x.kind == Form::Name) return named(x);
    if (x.kind == Form::Power && isEuler(x.operands.front()))
      return expOf(build(x.operands.back()));
    Expr result = build(x.operands.front());
    if (x.kind == Form::Negation) return -result;
    if (x.operands.size() == 1) return findFunction(x.text)->build(result, result);
    for (const Syntax& operand : std::span(x.operands).subspan(1)) {
      result = combined(x, result, build(operand), operand.inverted);
    }
    return result;
  }

  [[nodiscard]] int dimension() const { return dimension_; }
  [[nodiscard]] const std::vector<std::string>& freeNames() const { return freeNames_; }

 private:
  static Expr combined(const Syntax& x, Expr left, Expr right, bool inverted) {
    switch (x.kind) {
      case Form::Sum: return inverted ? left - right : left + right;
      case Form::Product: return inverted ? left / right : left * right;
      case Form::Power: return apply(Op::Power, left, right);
      default: return findFunction(x.text)->build(left, right);
    }
  }

  [[nodiscard]] bool isParameter(const std::string& name) const {
    return parameters_ != nullptr && parameters_->contains(name);
  }
  [[nodiscard]] bool isEuler(const Syntax& x) const {
    return x.kind == Form::Name && x.text == "e" && !isParameter("e");
  }

  Expr named(const Syntax& x) {
    if (isParameter(x.text)) return graph_.constant(parameters_->at(x.text));
    if (const auto index = unknownIndex(x.text)) return unknown(x, *index);
    if (const auto value = namedConstant(x.text)) return graph_.constant(*value);
    const std::string opening = "“" + x.text + "” is not known. ";
    if (const auto meant = runTogether(x.text))
      source_.fail(x.position, opening + "Did you mean " + *meant + "?");
    if (x.text == "x" || x.text == "x1" || x.text == "x2") {
      source_.fail(x.position, opening + "The unknown is called u" + x.text.substr(1) + ".");
    }
    if (parameters_ != nullptr) {
      source_.fail(x.position, opening +
                                   "Use u (or u1 and u2) for the unknown, and give any other name "
                                   "a value in parameters.");
    }
    if (std::ranges::find(freeNames_, x.text) == freeNames_.end()) freeNames_.push_back(x.text);
    return graph_.constant(1);
  }

  Expr unknown(const Syntax& x, int index) {
    if (index > 2) source_.fail(x.position, "A formula has at most two unknowns, u1 and u2.");
    const int dimension = index == 0 ? 1 : 2;
    if (dimension_ != 0 && dimension_ != dimension) {
      source_.fail(
          x.position,
          "The formula mixes u with u1 or u2. Use u on the line, and u1 and u2 in the plane.");
    }
    dimension_ = dimension;
    return graph_.input(index == 2 ? 1 : 0);
  }

  Graph& graph_;
  const FormulaSource& source_;
  const Parameters* parameters_;
  int dimension_ = 0;
  std::vector<std::string> freeNames_;
};

/// The parameters under the names that the tokenizer gives them, so that a_1 and a₁ are one.
Parameters checkedParameters(const std::string& field, const Parameters& parameters) {
  Parameters checked;
  for (const auto& [name, value] : parameters) {
    const std::vector<Token> tokens = tokenize({field, name});
    const std::string& spelling = tokens.front().text;
    const bool reserved =
        unknownIndex(spelling) || findFunction(spelling) != nullptr || spelling == "pi";
    if (tokens.size() != 2 || tokens.front().kind != Token::Kind::Name || reserved) {
      throw InputError(field, "“" + name +
                                  "” cannot name a parameter. Use letters, then digits if you "
                                  "like, and not the name of an unknown, a function or pi.");
    }
    checkFinite(field, value, "The parameter " + name);
    checked[spelling] = value;
  }
  return checked;
}

}  // namespace

Formula compileFormula(Graph& graph, const FormulaSource& source, const Parameters& parameters) {
  const Parameters checked = checkedParameters(source.field, parameters);
  Builder builder(graph, source, &checked);
  const Expr value = builder.build(parse(source, checked));
  return {inLogDomain(withoutCancellation(value)), builder.dimension()};
}

FormulaReading readFormula(const FormulaText& input) {
  const FormulaSource source{"formula", input.formula};
  const Syntax syntax = parse(source, {});
  Graph graph;
  Builder builder(graph, source, nullptr);
  const Expr value = inLogDomain(builder.build(syntax)).value;
  FormulaReading reading{typeset(syntax), builder.freeNames(), builder.dimension(), std::nullopt};
  if (reading.dimension == 0 && reading.parameters.empty()) {
    Budget budget;
    const double number = Evaluator<double>({&value, 1}, 0, budget)(0);
    if (!std::isnan(number)) reading.value = number;
  }
  return reading;
}

}  // namespace plab
