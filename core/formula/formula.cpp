#include "formula/formula.hpp"

#include "common/checks.hpp"
#include "formula/build.hpp"
#include "formula/cancellation.hpp"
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

}  // namespace

Expr FormulaNames::resolve(const Syntax& x) {
  if (x.kind == Form::Distribution)
    source_->fail(x.position,
                  "A distribution can only be weighted and added to others, as in 0.3*N(0, 1) + "
                  "0.7*N(3, 1).");
  if (parameters_ != nullptr && parameters_->contains(x.text))
    return graph_->constant(parameters_->at(x.text));
  if (const auto index = unknownIndex(x.text)) return unknown(x, *index);
  if (const auto value = namedConstant(x.text)) return graph_->constant(*value);
  const std::string opening = "“" + x.text + "” is not known. ";
  if (const auto meant = runTogether(x.text))
    source_->fail(x.position, opening + "Did you mean " + *meant + "?");
  if (x.text == "x" || x.text == "x1" || x.text == "x2") {
    source_->fail(x.position, opening + "The unknown is called u" + x.text.substr(1) + ".");
  }
  if (parameters_ != nullptr) {
    source_->fail(x.position, opening +
                                  "Use u (or u1 and u2) for the unknown, and give any other name "
                                  "a value in parameters.");
  }
  if (!std::ranges::contains(freeNames_, x.text)) freeNames_.push_back(x.text);
  return graph_->constant(1);
}

Expr FormulaNames::unknown(const Syntax& x, int index) {
  if (index > 2) source_->fail(x.position, "A formula has at most two unknowns, u1 and u2.");
  const int dimension = index == 0 ? 1 : 2;
  if (dimension_ != 0 && dimension_ != dimension) {
    source_->fail(
        x.position,
        "The formula mixes u with u1 or u2. Use u on the line, and u1 and u2 in the plane.");
  }
  dimension_ = dimension;
  return graph_->input(index == 2 ? 1 : 0);
}

Expr FormulaNames::build(const Syntax& formula) {
  return plab::build(*graph_, formula, [&](const Syntax& name) { return resolve(name); });
}

Parameters checkedParameters(const std::string& field, const Parameters& parameters) {
  Parameters checked;
  for (const auto& [name, value] : parameters) {
    const std::vector<Token> tokens = tokenize({field, name});
    const std::string& spelling = tokens.front().text;
    const Function* function = findFunction(spelling);
    const bool reserved = unknownIndex(spelling) ||
                          (function != nullptr && !function->yieldsName) || spelling == "pi";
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

Formula compileFormula(Graph& graph, const FormulaSource& source, const Parameters& parameters) {
  const Parameters checked = checkedParameters(source.field, parameters);
  FormulaNames names(graph, source, &checked);
  const Expr value = names.build(parse(source, PlainDialect(checked)));
  return {inLogDomain(withoutCancellation(value)), names.dimension()};
}

SignedLog compileFunction(Graph& graph, const FormulaSource& function, const Parameters& parameters,
                          int dimension) {
  const Formula formula = compileFormula(graph, function, parameters);
  if (formula.dimension == 0 || formula.dimension == dimension) return formula.forms;
  throw InputError(function.field,
                   dimension == 1
                       ? "The density is on the line, so write this function in u."
                       : "The density is in the plane, so write this function in u1 and u2.");
}

}  // namespace plab
