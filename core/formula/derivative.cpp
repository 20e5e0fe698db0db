#include "formula/derivative.hpp"

#include <map>

#include "common/function_ref.hpp"
#include "formula/instruction.hpp"

namespace plab {
namespace {

/// 1/x where x ≥ 0 is required anyway: saying so keeps loose bounds on x from changing the sign.
Expr positiveReciprocal(Expr x) { return 1 / (x.node().nonNegative ? x : apply(Op::Max, x, 0.0)); }

/// The derivative of f = op(a) with respect to a.
Expr outerDerivative(Expr f, Expr a) {
  switch (f.node().op) {
    case Op::Square: return 2 * a;
    case Op::Abs: return apply(Op::Sign, a);
    case Op::Sign:
    case Op::Step: return apply(Op::Impulse, a);
    case Op::Impulse: return f * apply(Op::Sign, a);
    case Op::Exp: return f;
    case Op::Expm1: return expOf(a);
    case Op::Log: return positiveReciprocal(a);
    case Op::Log1p: return positiveReciprocal(1 + a);
    case Op::Sqrt: return 0.5 / f;
    case Op::Sin: return apply(Op::Cos, a);
    case Op::Cos: return -apply(Op::Sin, a);
    case Op::Tan: return 1 + square(f);
    case Op::Tanh: return 4 * apply(Op::Sigmoid, 2 * a) * apply(Op::Sigmoid, -2 * a);
    case Op::Atan: return 1 / (1 + square(a));
    case Op::Acot: return -1 / (1 + square(a));
    case Op::Asin: return 1 / apply(Op::Sqrt, 1 - square(a));
    case Op::Erf: return 2 * std::numbers::inv_sqrtpi * expOf(-square(a));
    case Op::LogErfc: return -apply(Op::ErfcRate, a);
    // It lies between 0 and 2, which neither its bounds nor its rounded value would show far out.
    case Op::ErfcRate: return apply(Op::Min, apply(Op::Max, f * (f - 2 * a), 0.0), 2.0);
    case Op::Sigmoid: return f * apply(Op::Sigmoid, -a);
    default: return f.graph->constant(-1);
  }
}

Expr chainRule(Expr f, Expr da, Expr db) {
  const Expr a = f.left();
  const Expr b = f.right();
  switch (f.node().op) {
    case Op::Negate: return -da;
    case Op::Add:
    case Op::LogTimes: return da + db;
    case Op::Subtract: return da - db;
    case Op::Multiply: return da * b + a * db;
    case Op::Divide: return da * (1 / b) - db * (a / square(b));
    case Op::Power: return da * (b * apply(Op::Power, a, b - 1)) + db * (f * logOf(a));
    case Op::Min: return stepOf(b - a) * da + (1 - stepOf(b - a)) * db;
    case Op::Max: return stepOf(a - b) * da + (1 - stepOf(a - b)) * db;
    case Op::LogPlus: return apply(Op::Sigmoid, a - b) * da + apply(Op::Sigmoid, b - a) * db;
    case Op::LogMinus:
      return da * (-1 / apply(Op::Expm1, b - a)) + db * (-1 / apply(Op::Expm1, a - b));
    case Op::AtMost: return da;
    case Op::Sum: return apply(Op::Sum, da, b);
    case Op::Pair:
    case Op::Nearest: return f.graph->constant(0);
    default: return da * outerDerivative(f, a);
  }
}

/// Calls `visit` with each operand of a special function that is no data, and the derivative by it.
void forEachSpecialPartial(Expr f, FunctionRef<void(Expr operand, Expr partial)> visit) {
  const Instruction step = instructionFor(f);
  const std::array operands{Expr{f.graph, step.left}, Expr{f.graph, step.right},
                            Expr{f.graph, step.third}};
  for (int i = 0; i < 3; ++i) {
    if (operands.at(i).isData()) continue;
    Special partial = Special::fromCode(step.special);
    ++partial.orders.at(i);
    visit(operands.at(i), partial(operands[0], operands[1], operands[2]));
  }
}

Expr specialRule(Expr f, const std::vector<Expr>& slopes) {
  Expr sum = f.graph->constant(0);
  forEachSpecialPartial(
      f, [&](Expr operand, Expr partial) { sum = sum + slopes[operand.id] * partial; });
  return sum;
}

/// The derivatives of a result by the nodes that it is made from, by their ids.
using Adjoints = std::map<int, Expr>;

void accumulate(Adjoints& adjoints, Expr node, Expr share) {
  if (node.isData() || share.is(0)) return;
  const auto [entry, isNew] = adjoints.try_emplace(node.id, share);
  if (!isNew) entry->second = entry->second + share;
}

/// Sweeps down to the inputs or, from the term of a sum, to the nodes that have no rows.
Adjoints sweep(Expr result) {
  const Expr zero = result.graph->constant(0);
  Adjoints open;
  Adjoints ends;
  accumulate(open, result, result.graph->constant(1));
  while (!open.empty()) {
    const Expr f{result.graph, open.rbegin()->first};
    const Expr adjoint = open.extract(f.id).mapped();
    const Op op = f.node().op;
    if (op == Op::Input || f.isPerRow() != result.isPerRow()) {
      ends.emplace(f.id, adjoint);
    } else if (op == Op::Sum) {
      // Swept apart from its own adjoint, a sum's derivatives share its one pass over the rows.
      for (const auto& [id, share] : sweep(f.left()))
        accumulate(open, {f.graph, id}, adjoint * apply(Op::Sum, share, f.right()));
    } else if (op == Op::Special) {
      forEachSpecialPartial(
          f, [&](Expr operand, Expr partial) { accumulate(open, operand, adjoint * partial); });
    } else {
      const bool isUnary = op < Op::Add;
      if (!f.left().isData()) accumulate(open, f.left(), chainRule(f, adjoint, zero));
      if (!isUnary && !f.right().isData()) accumulate(open, f.right(), chainRule(f, zero, adjoint));
    }
  }
  return ends;
}

bool isKink(Op op) { return op == Op::Abs || op == Op::Min || op == Op::Max; }

std::optional<Expr> switchOf(Expr f) {
  switch (f.node().op) {
    case Op::Abs:
    case Op::Sign:
    case Op::Step:
    case Op::Log:
    case Op::Sqrt:
    case Op::Power: return f.left();
    case Op::Log1p: return 1 + f.left();
    case Op::Divide: return f.right();
    case Op::Tan: return apply(Op::Cos, f.left());
    case Op::Min:
    case Op::Max: return f.left() - f.right();
    default: return std::nullopt;
  }
}

}  // namespace

Expr derivative(Expr expression, int input) {
  Graph& graph = *expression.graph;
  const Expr zero = graph.constant(0);
  std::vector<Expr> slopes(graph.size(), zero);
  for (const Expr& f : graph.reachable({&expression, 1})) {
    if (!f.dependsOn(input)) continue;
    const Node node = f.node();
    slopes[f.id] = node.op == Op::Input     ? graph.constant(node.value == input ? 1 : 0)
                   : node.op == Op::Special ? specialRule(f, slopes)
                                            : chainRule(f, slopes[node.left], slopes[node.right]);
  }
  return slopes[expression.id];
}

std::vector<Expr> gradientOf(Expr expression, std::span<const int> inputs) {
  const Adjoints adjoints = sweep(expression);
  std::vector<Expr> gradient;
  for (const int input : inputs) {
    const auto found = adjoints.find(expression.graph->input(input).id);
    gradient.push_back(found == adjoints.end() ? expression.graph->constant(0) : found->second);
  }
  return gradient;
}

std::vector<Expr> switchesOf(std::span<const Expr> roots, int input, RowKinks kinks) {
  std::vector<Expr> switches;
  const std::vector<Expr> parts = roots.front().graph->reachable(roots);
  std::unordered_map<int, Expr> tables;
  for (const Expr& f : parts) {
    if (isReduction(f.node().op)) tables[f.right().node().table] = f.right();
  }
  for (const Expr& f : parts) {
    if (f.isPerRow() && kinks == RowKinks::Skipped && isKink(f.node().op)) continue;
    std::optional<Expr> found = switchOf(f);
    // The base of a square has the same zeros, and changes sign at them.
    while (found && found->node().op == Op::Square) found = found->left();
    if (!found || !found->dependsOn(input) || found->node().nonNegative) continue;
    if (found->isPerRow()) found = apply(Op::Nearest, *found, tables.at(found->node().table));
    if (!std::ranges::contains(switches, *found)) switches.push_back(*found);
  }
  return switches;
}

}  // namespace plab
