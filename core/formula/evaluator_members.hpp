// The members of Evaluator, for the two files that instantiate it.
#pragma once

#include "formula/evaluator.hpp"

namespace plab {

/// What an operation costs against the budget, next to an addition of doubles in a batch.
template <class Number, int Lanes>
double costOf(Op op) {
  const bool transcendental =
      (op >= Op::Exp && op <= Op::Sigmoid) || op == Op::Power || op >= Op::LogPlus;
  if constexpr (std::is_same_v<Number, DoubleDouble>) return transcendental ? 500 : 10;
  if constexpr (std::is_base_of_v<Interval, Number>) return transcendental ? 25 : 5;
  return transcendental ? 10 * Lanes : 2 + Lanes / 2;
}

template <class Number, int Lanes>
Evaluator<Number, Lanes>::Evaluator(std::span<const Expr> outputs, int runningInput, Budget& budget)
    : inputs_(runningInput + 1, 0), runningInput_(runningInput), budget_(&budget) {
  if (outputs.empty()) return;
  Graph& graph = *outputs.front().graph;
  inputs_.resize(std::max(runningInput + 1, graph.inputCount()));
  const std::vector<Expr> used = graph.reachable(outputs);
  budget.spend(static_cast<double>(graph.size() + 20 * used.size()));
  // Register 0 receives the inputs that no output uses.
  registers_.resize((used.size() + 1) * Lanes);
  std::vector<int> offsets(graph.size());
  int offset = 0;
  for (const Expr& x : used) {
    const Node node = x.node();
    offsets[x.id] = offset += Lanes;
    if (node.op == Op::Constant) {
      fill(offset, node.value);
    } else if (node.op == Op::Input) {
      inputs_.at(static_cast<std::size_t>(node.value)) = offset;
    } else {
      auto& instructions = x.dependsOn(runningInput) ? running_ : held_;
      instructions.push_back({node.op, offset, offsets[node.left], offsets[node.right]});
      runCost_ += x.dependsOn(runningInput) ? costOf<Number, Lanes>(node.op) : 1;
    }
  }
  for (const Expr& output : outputs) outputs_.push_back(offsets[output.id]);
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::fill(int offset, Number value) {
  std::fill_n(&registers_[offset], Lanes, value);
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::hold(int input, Number value) {
  if (registers_.empty() || input >= std::ssize(inputs_)) return;
  fill(inputs_[input], value);
  heldChanged_ = true;
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::runHeld() {
  for (const auto& [op, result, left, right] : held_) {
    Number value;
    ops::apply<Number, 1>(op, &registers_[left], &registers_[right], &value);
    fill(result, value);
  }
  heldChanged_ = false;
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::run(const Number* points) {
  if (registers_.empty()) return;
  budget_->spend(runCost_ + 10 * Lanes);
  if (heldChanged_) runHeld();
  Number* registers = registers_.data();
  std::copy_n(points, Lanes, registers + inputs_[runningInput_]);
  for (const auto& [op, result, left, right] : running_) {
    ops::apply<Number, Lanes>(op, registers + left, registers + right, registers + result);
  }
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::runOver(std::span<const Number> points, Number* results) {
  std::array<Number, Lanes> batch{};
  for (std::size_t start = 0; start < points.size(); start += Lanes) {
    const std::size_t count = std::min<std::size_t>(Lanes, points.size() - start);
    std::copy_n(&points[start], count, batch.begin());
    run(batch.data());
    std::copy_n(values(0), count, results + start);
  }
}

}  // namespace plab
