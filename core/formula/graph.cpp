#include "formula/graph.hpp"

#include <bit>

#include "common/sort.hpp"
#include "formula/instruction.hpp"

namespace plab {
namespace {

double growthOf(Op op, const Node& left, const Node& right) {
  switch (op) {
    case Op::Exp:
    case Op::Expm1:
    case Op::Sigmoid: return infinity;
    case Op::Sign:
    case Op::Step:
    case Op::Impulse: return 0;
    case Op::Log: return 0.25;
    case Op::Log1p:
    case Op::Acot: return left.growth;
    case Op::LogErfc:
    case Op::Square: return 2 * left.growth;
    case Op::Sqrt: return left.growth / 2;
    case Op::Sin:
    case Op::Cos:
    case Op::Tan:
    case Op::Tanh:
    case Op::Atan:
    case Op::Asin:
    case Op::Erf:
    case Op::Gather:
    case Op::Nearest: return 1;
    case Op::Multiply:
    case Op::Divide: return left.growth + right.growth;
    case Op::Power:
      return right.op == Op::Constant ? std::abs(right.value) * left.growth : infinity;
    default: return std::max(left.growth, right.growth);
  }
}

bool isNonNegative(Op op, const Node& left, const Node& right) {
  switch (op) {
    case Op::Square:
    case Op::Abs:
    case Op::Step:
    case Op::Impulse:
    case Op::Exp:
    case Op::Sqrt:
    case Op::Acot:
    case Op::ErfcRate:
    case Op::Sigmoid: return true;
    case Op::Expm1:
    case Op::Sum:
    case Op::Log1p: return left.nonNegative;
    case Op::Add:
    case Op::Multiply:
    case Op::Divide:
    case Op::Min: return left.nonNegative && right.nonNegative;
    case Op::Max: return left.nonNegative || right.nonNegative;
    case Op::Power:
      return left.nonNegative ||
             (right.op == Op::Constant && std::abs(std::fmod(right.value, 2)) != 1);
    default: return false;
  }
}

/// The value of an operation on constants, unless it is better kept in the log domain, as e¹⁰⁰⁰ is.
std::optional<double> folded(Op op, double left, double right) {
  double result = 0;
  ops::apply<double, 1>(op, &left, &right, &result);
  const bool scales = op == Op::Exp || op == Op::Power || op == Op::Square || op == Op::Multiply ||
                      op == Op::Divide;
  const bool ordinary = left != 0 && right != 0 && std::isfinite(left) && std::isfinite(right);
  const bool extreme = std::abs(result) > 1e250 || std::abs(result) < 1e-250;
  return scales && ordinary && extreme ? std::nullopt : std::optional(result);
}

/// x/eᵃ as x·e⁻ᵃ: a divisor that underflows would pass for a pole, and make 0/0 of a zero.
std::optional<Expr> overExponential(Expr x, Expr divisor, int depth = 3) {
  const Op op = divisor.node().op;
  if (op == Op::Exp) return x * expOf(-divisor.left());
  if (op == Op::Power && divisor.left().constant() > 0)
    return x * apply(op, divisor.left(), -divisor.right());
  if (op == Op::Square && divisor.left().node().op == Op::Exp)
    return x * expOf(-2 * divisor.left().left());
  if (op != Op::Multiply || depth == 0) return std::nullopt;
  if (const auto part = overExponential(x, divisor.left(), depth - 1))
    return *part / divisor.right();
  if (const auto part = overExponential(x, divisor.right(), depth - 1))
    return *part / divisor.left();
  return std::nullopt;
}

}  // namespace

std::size_t Graph::KeyHash::operator()(const Key& key) const {
  const std::uint64_t mixed =
      (key.operands + static_cast<std::uint64_t>(key.op)) * 0x9e3779b97f4a7c15U;
  return static_cast<std::size_t>(mixed ^ mixed >> 32U);
}

Expr Graph::intern(const Node& node, std::uint64_t operands) {
  const auto [entry, isNew] =
      ids_.try_emplace({node.op, operands}, static_cast<int>(nodes_.size()));
  if (isNew) nodes_.push_back(node);
  return {this, entry->second};
}

Expr Graph::constant(double value) {
  value += 0.0;  // One zero, the positive one.
  return intern({.op = Op::Constant, .value = value, .nonNegative = value >= 0},
                std::bit_cast<std::uint64_t>(value));
}

Expr Graph::input(int number) {
  inputCount_ = std::max(inputCount_, number + 1);
  return intern({.op = Op::Input,
                 .value = static_cast<double>(number),
                 .inputs = bitOfInput(number),
                 .growth = 1},
                static_cast<std::uint64_t>(number));
}

Expr Graph::table(Index rows) {
  rowCounts_.push_back(rows);
  return intern({.op = Op::Column, .table = static_cast<int>(rowCounts_.size() - 1)}, size());
}

Expr Graph::column(Expr table, Vector values) {
  const Index rows = values.size();
  if (rows > 0 && (values.array() == values[0]).all()) return constant(values[0]);
  const Expr column = intern(
      {.op = Op::Column, .table = table.node().table, .nonNegative = (values.array() >= 0).all()},
      size());
  const Index padding = (batchSize - rows % batchSize) % batchSize;
  values.conservativeResize(rows + padding);
  if (padding > 0) values.tail(padding).setConstant(values[rows - 1]);
  columns_.emplace(column.id, std::move(values));
  return column;
}

const Vector& Graph::valuesOf(Expr data) {
  if (const auto known = columns_.find(data.id); known != columns_.end()) return known->second;
  const Index length = (rowsOf(data.node().table) + batchSize - 1) / batchSize * batchSize;
  // Constants are held a batch long, and are not kept: they may serve several tables.
  std::unordered_map<int, Vector> constants;
  for (const Expr& x : reachable({&data, 1})) {
    if (columns_.contains(x.id) || x.node().op == Op::Pair) continue;
    Vector values = Vector::Constant(x.isPerRow() ? length : batchSize, x.node().value);
    if (hasOperands(x.node().op)) {
      const Instruction step = instructionFor(x);
      const auto at = [&](int id, Index row) {
        return nodes_[id].table != 0 ? &columns_.at(id)[row] : constants.at(id).data();
      };
      for (Index row = 0; row < values.size(); row += batchSize) {
        execute<double, batchSize>(step, at(step.left, row), at(step.right, row),
                                   at(step.third, row), &values[row]);
      }
    }
    (x.isPerRow() ? columns_ : constants).emplace(x.id, std::move(values));
  }
  return columns_.at(data.id);
}

const SortedColumn& Graph::sorted(Expr data) {
  return sorted_.try_emplace(data.id, valuesOf(data).head(rowsOf(data.node().table))).first->second;
}

Expr Graph::apply(Op op, Expr left, Expr right) {
  const Node a = left.node();
  const Node b = right.node();
  if (isReduction(op) && a.table == 0)
    return op == Op::Sum ? static_cast<double>(rowsOf(b.table)) * left : left;
  if (op == Op::Gather && a.op == Op::Constant) return input(static_cast<int>(a.value));
  if (op == Op::Special) {
    if (const auto value = foldedSpecial(left, right)) return constant(*value);
  }
  const bool onConstants = a.op == Op::Constant && b.op == Op::Constant && op != Op::Pair;
  if (onConstants) {
    if (const auto value = folded(op, a.value, b.value)) return constant(*value);
  } else if (const auto simpler = simplified(op, left, right)) {
    return *simpler;
  }
  const Node node{.op = op,
                  .left = left.id,
                  .right = right.id,
                  .table = isReduction(op) ? 0 : std::max(a.table, b.table),
                  .inputs = op == Op::Gather ? ~std::uint64_t{0} : a.inputs | b.inputs,
                  .growth = onConstants ? infinity : growthOf(op, a, b),
                  .nonNegative = isNonNegative(op, a, b)};
  return intern(node,
                static_cast<std::uint64_t>(left.id) << 32U | static_cast<std::uint64_t>(right.id));
}

std::optional<Expr> Graph::simplifiedPower(Expr base, double exponent) {
  if (exponent == 0) return constant(1);
  if (exponent == 1) return base;
  if (exponent == 0.5) return apply(Op::Sqrt, base);
  if (exponent == 2) return square(base);
  if (exponent == 3) return square(base) * base;
  if (exponent == 4) return square(square(base));
  if (exponent == -1 || exponent == -2) return 1 / apply(Op::Power, base, constant(-exponent));
  return std::nullopt;
}

std::optional<Expr> Graph::simplified(Op op, Expr left, Expr right) {
  const Node operand = left.node();
  switch (op) {
    case Op::LogTimes:
      if (left.is(-infinity) || right.is(-infinity)) return constant(-infinity);
      [[fallthrough]];
    case Op::Add:
      if (left.is(0)) return right;
      if (right.is(0)) return left;
      break;
    case Op::Subtract:
      if (left == right) return constant(0);
      if (left.is(0)) return -right;
      if (left.is(1) && right.node().op == Op::Sigmoid) return apply(Op::Sigmoid, -right.left());
      if (right.is(0)) return left;
      break;
    case Op::Multiply:
      if (left.is(0) || right.is(1)) return left;
      if (right.is(0) || left.is(1)) return right;
      if (left == right) return square(left);
      // With its signs gathered in the constant, a product can be seen not to be negative.
      if (left.constant() && right.node().op == Op::Negate) return -left * right.left();
      break;
    case Op::Divide:
      if (left.is(0) || right.is(1)) return left;
      if (operand.growth < infinity) return overExponential(left, right);
      // The logistic eᵃ/(eᵃ + b) would be ∞/∞ far out.
      if (operand.op == Op::Exp && right.node().op == Op::Add) {
        if (right.left().id == left.id) return 1 / (1 + right.right() / left);
        if (right.right().id == left.id) return 1 / (1 + right.left() / left);
      }
      break;
    case Op::Power:
      if (left.is(1)) return left;
      if (const auto exponent = right.constant()) return simplifiedPower(left, *exponent);
      // The logarithm of a column is taken once, and the exponential has vector instructions.
      if (left.isPerRow() && left.isData() && !right.isData() && valuesOf(left).minCoeff() > 0)
        return expOf(right * logOf(left));
      break;
    case Op::LogPlus:
    case Op::LogMinus:
      if (left.is(-infinity)) return right;
      if (right.is(-infinity)) return left;
      break;
    case Op::Negate:
      if (operand.op == Op::Negate) return left.left();
      if (operand.op == Op::Multiply && left.left().constant()) return -left.left() * left.right();
      break;
    case Op::Abs:
      if (operand.nonNegative) return left;
      if (operand.op == Op::Sign) return constant(1);
      break;
    // These undo a change to unbounded coordinates, which would round far out.
    case Op::Log:
      if (operand.op == Op::Exp) return left.left();
      if (operand.op == Op::Sigmoid) return -apply(Op::LogPlus, constant(0), -left.left());
      break;
    case Op::Log1p:
      if (operand.op == Op::Negate && left.left().node().op == Op::Sigmoid)
        return logOf(1 - left.left());
      break;
    case Op::AtMost:
      if (right.is(infinity)) return left;
      break;
    case Op::Square:
      if (operand.op == Op::Abs || operand.op == Op::Negate) return square(left.left());
      if (operand.op == Op::Sqrt && left.left().node().nonNegative) return left.left();
      break;
    case Op::Sign:
    case Op::Step:
      if (operand.nonNegative) return constant(1);
      if (operand.op == Op::Sign) return apply(op, left.left());
      break;
    default: break;
  }
  return std::nullopt;
}

const PatchedSum* Graph::patchesOf(Expr x) const {
  if (x.node().op != Op::Sum) return nullptr;
  const auto found = patched_.find(x.id);
  return found == patched_.end() ? nullptr : &found->second;
}

std::vector<Expr> Graph::reachable(std::span<const Expr> roots) {
  // A bit for each node, since an expression may use few of a large graph's.
  constexpr int bits = 64;
  std::vector<std::uint64_t> needed(nodes_.size() / bits + 1);
  const auto need = [&](int id) { needed[id / bits] |= std::uint64_t{1} << (id % bits); };
  for (const Expr& root : roots) need(root.id);
  std::vector<Expr> found;
  found.reserve(bits);
  for (auto word = static_cast<int>(needed.size()) - 1; word >= 0; --word) {
    while (needed[word] != 0) {
      const int id = word * bits + bits - 1 - std::countl_zero(needed[word]);
      found.push_back({this, id});
      if (hasOperands(nodes_[id].op)) {
        need(nodes_[id].left);
        need(nodes_[id].right);
      }
      needed[word] ^= std::uint64_t{1} << (id % bits);
    }
  }
  std::ranges::reverse(found);
  return found;
}

bool uses(Expr expression, Op op) {
  return std::ranges::any_of(expression.graph->reachable({&expression, 1}),
                             [&](Expr part) { return part.node().op == op && !part.isData(); });
}

std::vector<int> inputsOf(std::span<const Expr> expressions) {
  std::vector<int> inputs;
  if (expressions.empty()) return inputs;
  for (const Expr& x : expressions.front().graph->reachable(expressions)) {
    if (x.node().op == Op::Input) inputs.push_back(static_cast<int>(x.node().value));
  }
  sortBy(inputs);
  return inputs;
}

Expr rebuilt(Expr expression, FunctionRef<Expr(Expr part, Expr image)> change) {
  std::vector<Expr> images(expression.graph->size());
  for (const Expr& x : expression.graph->reachable({&expression, 1})) {
    const Node node = x.node();
    images[x.id] =
        change(x, hasOperands(node.op) ? apply(node.op, images[node.left], images[node.right]) : x);
  }
  return images[expression.id];
}

Expr substitute(Expr expression, std::span<const Expr> replacements) {
  return rebuilt(expression, [&](Expr x, Expr image) {
    const Node node = x.node();
    if (node.op == Op::Input && node.value < static_cast<double>(replacements.size()))
      return replacements[static_cast<std::size_t>(node.value)];
    if (const PatchedSum* patched = x.graph->patchesOf(x)) {
      const auto [first, second] = patched->arguments;
      x.graph->patch(image, {patched->patches,
                             {substitute(first, replacements), substitute(second, replacements)}});
    }
    return image;
  });
}

}  // namespace plab
