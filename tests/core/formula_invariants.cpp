#include "formula_invariants.hpp"

#include "common/checks.hpp"
#include "common/unicode.hpp"
#include "formula/derivative.hpp"
#include "formula/evaluator.hpp"
#include "formula/formula.hpp"

namespace {

using namespace plab;

bool isOnlyMathml(std::string markup) {
  for (const std::string name : {"math", "mrow", "mi", "mn", "mo", "msup", "msub", "mfrac", "msqrt",
                                 "mspace", R"(mspace width="0.17em")"}) {
    for (const std::string& tag : {"<" + name + ">", "</" + name + ">"}) {
      for (std::size_t at = markup.find(tag); at != std::string::npos; at = markup.find(tag, at))
        markup.erase(at, tag.size());
    }
  }
  return markup.find_first_of("<>&\"") == std::string::npos;
}

/// Bounds over a box hold the value at each point of it where every step of the formula is defined
/// and within the range of doubles.
std::optional<std::string> escapesBounds(Expr f, Budget& budget) {
  const std::vector<Expr> steps = f.graph->reachable({&f, 1});
  Evaluator<double> one(steps, 0, budget);
  Evaluator<double, batchSize> many({&f, 1}, 0, budget);
  Evaluator<Interval> bounds({&f, 1}, 0, budget);
  Evaluator<DoubleDouble> precise({&f, 1}, 0, budget);
  for (const Span& span : {Span{-2, 3}, Span{0.25, 0.5}, Span{-40, -1}}) {
    bounds.hold(1, {span[0], span[1]});
    const Interval range = bounds({span[0], span[1]});
    for (const double share : {0.0, 0.137, 0.61, 1.0}) {
      const double u = span[0] + share * length(span);
      one.hold(1, middle(span));
      many.hold(1, middle(span));
      precise.hold(1, middle(span));
      one(u);
      precise(u);
      double batched = 0;
      many.runOver({&u, 1}, &batched);
      const double value = one[static_cast<int>(steps.size()) - 1];
      bool ordinary = true;
      for (int step = 0; step < std::ssize(steps); ++step)
        ordinary &= one[step] == 0 || std::isnormal(one[step]);
      if (ordinary && batched != value) return "a batch gives another value at " + show(u);
      if (ordinary && !range.contains(value))
        return show(value) + " at " + show(u) + " is outside " + show(range.low) + " to " +
               show(range.high);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> brokenInvariant(const std::string& text) {
  try {
    const FormulaReading reading = readFormula({text});
    if (!isOnlyMathml(reading.mathml)) return "typed text became markup";
    Parameters parameters;
    for (const std::string& name : reading.parameters) parameters[name] = 0.75;
    Graph graph;
    Budget budget;
    const SignedLog forms = compileFormula(graph, {"formula", text}, parameters).forms;
    for (const Expr& f : {forms.value, forms.log(), derivative(forms.log(), 0)}) {
      if (auto broken = escapesBounds(f, budget)) return broken;
    }
  } catch (const InputError& error) {
    if (const auto& place = error.place();
        place && place->position > decodeUtf8(place->formula).size())
      return "the message points past the end";
  }
  return std::nullopt;
}
