// The members of Evaluator, for the two files that instantiate it.
#pragma once

#include "formula/evaluator.hpp"
#include "formula/row_program_members.hpp"

namespace plab {

/// The nodes that the outputs need, with the arguments of their patches if those are read.
inline std::vector<Expr> nodesFor(std::span<const Expr> outputs, bool readsPatches) {
  Graph& graph = *outputs.front().graph;
  std::vector<Expr> used = graph.reachable(outputs);
  if (!readsPatches || graph.mostRows() == 0) return used;
  std::vector<Expr> roots;
  for (const Expr& x : used) {
    if (const PatchedSum* patched = graph.patchesOf(x)) roots.append_range(patched->arguments);
  }
  if (roots.empty()) return used;
  roots.append_range(outputs);
  return graph.reachable(roots);
}

template <class Number, int Lanes>
Evaluator<Number, Lanes>::Evaluator(std::span<const Expr> outputs, int runningInput, Budget& budget,
                                    RowBounds bounds)
    : inputs_(runningInput + 1, 0), runningInput_(runningInput), budget_(&budget) {
  if (outputs.empty()) return;
  Graph& graph = *outputs.front().graph;
  inputs_.resize(std::max(runningInput + 1, graph.inputCount()));
  constexpr bool readsPatches = std::is_same_v<Number, double>;
  const std::vector<Expr> used = nodesFor(outputs, readsPatches);
  budget.spend(static_cast<double>(graph.size() + 20 * used.size()));
  // Register 0 receives the inputs that no output uses.
  registers_.resize((used.size() + 1) * Lanes);
  std::vector<int> offsets(graph.size());
  std::vector<char> needsRows(graph.size());
  std::map<std::pair<bool, int>, std::vector<Expr>> reductions;
  int offset = 0;
  for (const Expr& x : used) {
    const Node node = x.node();
    if (x.isPerRow()) continue;
    offsets[x.id] = offset += Lanes;
    const bool runs = x.dependsOn(runningInput);
    if (node.op == Op::Constant) {
      fill(offset, node.value);
    } else if (node.op == Op::Input) {
      inputs_.at(static_cast<std::size_t>(node.value)) = offset;
    } else if (isReduction(node.op)) {
      needsRows[x.id] = 1;
      // A sum with patches has a loop of its own, which they mostly spare.
      const bool isPatched = readsPatches && graph.patchesOf(x) != nullptr;
      reductions[{runs, isPatched ? -x.id : x.right().node().table}].push_back(x);
    } else {
      needsRows[x.id] = static_cast<char>(needsRows[node.left] | needsRows[node.right]);
      if (node.op == Op::Pair) continue;
      Stage& stage = runs ? running_ : held_;
      const Instruction step = instructionFor(x).placed([&](int id) { return offsets[id]; });
      (needsRows[x.id] != 0 ? stage.after : stage.before).push_back(step);
      runCost_ += runs ? costOf<Number, Lanes>(step) : 1;
    }
  }
  for (const auto& [key, members] : reductions)
    (key.first ? running_ : held_).loops.emplace_back(members, offsets, runningInput, bounds);
  for (const auto& [key, members] : reductions) {
    for (const Expr& x : key.first ? std::span<const Expr>{} : members)
      heldSums_.push_back(offsets[x.id]);
  }
  for (const Expr& output : outputs) outputs_.push_back(offsets[output.id]);
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::hold(int input, Number value) {
  hold(input, {&value, 1});
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::hold(int first, std::span<const Number> values) {
  if (registers_.empty()) return;
  const Index end = std::min(first + std::ssize(values), std::ssize(inputs_));
  for (Index input = first; input < end; ++input) fill(inputs_[input], values[input - first]);
  heldChanged_ = true;
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::runHeld() {
  const auto perform = [&](const std::vector<Instruction>& steps) {
    if (!steps.empty()) executeAll(steps, registers_.data());
    for (const Instruction& step : Lanes > 1 ? steps : std::span<const Instruction>{})
      fill(step.result, registers_[step.result]);
  };
  perform(held_.before);
  for (RowProgram<Number>& loop : held_.loops) loop.run(registers_.data(), *budget_);
  for (const int offset : heldSums_) fill(offset, registers_[offset]);
  perform(held_.after);
  for (RowProgram<Number>& loop : running_.loops) loop.forget();
  heldChanged_ = false;
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::run(const Number* points, int count) {
  if (registers_.empty()) return;
  budget_->spend(runCost_ + 10 * Lanes);
  if (heldChanged_) runHeld();
  Number* registers = registers_.data();
  if (inputs_[runningInput_] == 0 && running_.before.empty() && running_.loops.empty()) return;
  std::copy_n(points, Lanes, registers + inputs_[runningInput_]);
  const auto perform = [&](const std::vector<Instruction>& steps) {
    if constexpr (Lanes == 1) return executeAll(steps, registers);
    for (const Instruction& step : steps) {
      execute<Number, Lanes>(step, registers + step.left, registers + step.right,
                             registers + step.third, registers + step.result);
    }
  };
  perform(running_.before);
  for (RowProgram<Number>& loop : running_.loops) {
    for (int lane = 0; lane < count; ++lane) loop.run(registers + lane, *budget_);
  }
  perform(running_.after);
}

template <class Number, int Lanes>
void Evaluator<Number, Lanes>::runOver(std::span<const Number> points, Number* results) {
  std::array<Number, Lanes> batch{};
  for (std::size_t start = 0; start < points.size(); start += Lanes) {
    const std::size_t count = std::min<std::size_t>(Lanes, points.size() - start);
    std::copy_n(&points[start], count, batch.begin());
    run(batch.data(), static_cast<int>(count));
    std::copy_n(values(0), count, results + start);
  }
}

}  // namespace plab
