#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/function_ref.hpp"
#include "formula/patch.hpp"
#include "formula/sorted_column.hpp"

namespace plab {

/// Up to this power of u, doubles hold a quantity for every u between 10⁻⁷⁵ and 10⁷⁵.
inline constexpr double tameGrowth = 4;

/// How many points or rows are evaluated at once.
inline constexpr int batchSize = 24;
using Batch = Eigen::Array<double, batchSize, 1>;

class Graph;

/// Inputs past the 63rd share one bit. That can only make a node seem to depend on more than it
/// does, which costs some hoisting and no accuracy.
constexpr std::uint64_t bitOfInput(int input) {
  return std::uint64_t{1} << static_cast<unsigned>(std::min(input, 63));
}

struct Node {
  Op op = Op::Constant;
  int left = 0;
  int right = 0;
  double value = 0;  ///< A constant's value, or the number of an input or a column.

  int table = 0;  ///< If it has a value for each row of a table, that table's number, from 1.
  std::uint64_t inputs = 0;  ///< The bits of the inputs that the node depends on.
  /// Roughly the power of u, or of 1/u, that the node can grow like: infinite for an exponential.
  double growth = 0;
  bool nonNegative = false;
};

/// A handle on a node, with the usual arithmetic. It is valid as long as its graph is.
struct Expr {
  Graph* graph = nullptr;
  int id = 0;

  [[nodiscard]] Node node() const;
  [[nodiscard]] Expr left() const { return {graph, node().left}; }
  [[nodiscard]] Expr right() const { return {graph, node().right}; }
  [[nodiscard]] std::optional<double> constant() const;
  [[nodiscard]] bool is(double value) const { return constant() == value; }
  [[nodiscard]] bool dependsOn(int input) const { return (node().inputs & bitOfInput(input)) != 0; }
  [[nodiscard]] bool isPerRow() const { return node().table != 0; }
  /// Whether it is known without the inputs: a constant, or a formula of columns.
  [[nodiscard]] bool isData() const { return node().inputs == 0; }
  /// Whether doubles may overflow or underflow on it.
  [[nodiscard]] bool outgrowsDoubles() const { return node().growth > tameGrowth; }

  bool operator==(const Expr&) const = default;
};

/// Where a sum over rows is known as a series in two expressions. Evaluators in doubles read that,
/// and no others do.
struct PatchedSum {
  Patches patches;
  std::array<Expr, 2> arguments;
};

/// Expressions as a graph in which equal subexpressions are one node and constants are folded.
/// Operands come before their users, so every pass over it is a loop and none recurses.
/// It takes any number of inputs, of which a model's unknowns are the first.
class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  Graph(Graph&&) = delete;
  Graph& operator=(Graph&&) = delete;
  ~Graph() = default;

  Expr constant(double value);
  Expr input(int number);
  /// A new table, as a column that stands for it. Its own values are never read.
  Expr table(Index rows);
  /// A constant, if the values are all the same.
  Expr column(Expr table, Vector values);
  Expr apply(Op op, Expr left, Expr right);
  Expr apply(Op op, Expr operand) { return apply(op, operand, operand); }

  [[nodiscard]] const Node& operator[](int id) const { return nodes_[id]; }
  /// One more than the highest input's number.
  [[nodiscard]] int inputCount() const { return inputCount_; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] Index rowsOf(int table) const { return rowCounts_[table]; }
  /// The rows of the longest table.
  [[nodiscard]] Index mostRows() const { return std::ranges::max(rowCounts_); }
  /// The values of a formula of columns, with the last repeated up to a whole batch.
  const Vector& valuesOf(Expr data);
  const SortedColumn& sorted(Expr data);
  void patch(Expr sum, const PatchedSum& patched) { patched_.try_emplace(sum.id, patched); }
  void unpatch(Expr sum) { patched_.erase(sum.id); }
  /// Null if it has none.
  [[nodiscard]] const PatchedSum* patchesOf(Expr x) const;
  /// The nodes that the roots are built from, themselves included, operands first.
  std::vector<Expr> reachable(std::span<const Expr> roots);

 private:
  struct Key {
    Op op;
    std::uint64_t operands;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  Expr intern(const Node& node, std::uint64_t operands);
  std::optional<Expr> simplified(Op op, Expr left, Expr right);
  std::optional<Expr> simplifiedPower(Expr base, double exponent);

  std::vector<Node> nodes_;
  std::unordered_map<Key, int, KeyHash> ids_;
  int inputCount_ = 0;
  std::vector<Index> rowCounts_{0};
  std::unordered_map<int, Vector> columns_;
  std::unordered_map<int, SortedColumn> sorted_;
  std::unordered_map<int, PatchedSum> patched_;
};

/// Whether an expression applies an operation to anything that depends on the inputs.
bool uses(Expr expression, Op op);

/// The numbers of the inputs that expressions are built from, in order.
std::vector<int> inputsOf(std::span<const Expr> expressions);

/// The expression built anew from its leaves up. `change` gets each part and its new form so far.
Expr rebuilt(Expr expression, FunctionRef<Expr(Expr part, Expr image)> change);

/// The expression with other expressions in place of its first inputs.
Expr substitute(Expr expression, std::span<const Expr> replacements);

inline Node Expr::node() const { return (*graph)[id]; }
inline std::optional<double> Expr::constant() const {
  return node().op == Op::Constant ? std::optional(node().value) : std::nullopt;
}

inline Expr apply(Op op, Expr x) { return x.graph->apply(op, x); }
inline Expr apply(Op op, Expr a, Expr b) { return a.graph->apply(op, a, b); }
inline Expr apply(Op op, Expr a, double b) { return apply(op, a, a.graph->constant(b)); }
inline Expr apply(Op op, double a, Expr b) { return apply(op, b.graph->constant(a), b); }

template <class A, class B>
concept ExprOperands = std::is_same_v<A, Expr> || std::is_same_v<B, Expr>;

template <class A, class B>
  requires ExprOperands<A, B>
Expr operator+(A a, B b) {
  return apply(Op::Add, a, b);
}
template <class A, class B>
  requires ExprOperands<A, B>
Expr operator-(A a, B b) {
  return apply(Op::Subtract, a, b);
}
template <class A, class B>
  requires ExprOperands<A, B>
Expr operator*(A a, B b) {
  return apply(Op::Multiply, a, b);
}
template <class A, class B>
  requires ExprOperands<A, B>
Expr operator/(A a, B b) {
  return apply(Op::Divide, a, b);
}

inline Expr operator-(Expr x) { return apply(Op::Negate, x); }
inline Expr square(Expr x) { return apply(Op::Square, x); }
inline Expr absOf(Expr x) { return apply(Op::Abs, x); }
inline Expr expOf(Expr x) { return apply(Op::Exp, x); }
inline Expr logOf(Expr x) { return apply(Op::Log, x); }
inline Expr stepOf(Expr x) { return apply(Op::Step, x); }
inline Expr atMost(Expr x, Expr bound) { return apply(Op::AtMost, x, bound); }
inline Expr atLeast(Expr x, Expr bound) { return -atMost(-x, -bound); }
/// One logarithm where `test` is positive, and another where it is negative.
inline Expr either(Expr test, Expr ifPositive, Expr ifNegative) {
  return apply(Op::Max, apply(Op::LogTimes, ifPositive, logOf(stepOf(test))),
               apply(Op::LogTimes, ifNegative, logOf(stepOf(-test))));
}
inline Expr logTimes(Expr a, Expr b) { return apply(Op::LogTimes, a, b); }

}  // namespace plab
