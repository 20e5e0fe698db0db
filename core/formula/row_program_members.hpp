// The members of RowProgram, for the two files that instantiate it.
#pragma once

#include <bit>
#include <set>

#include "formula/batch_reduction.hpp"
#include "formula/row_program.hpp"

namespace plab {

/// Bounds start from at least this many clusters, and each finer level has this many times more.
inline constexpr Index fewestClusters = 12;
inline constexpr Index clusterGrowth = 8;
/// A table's rows beyond this many are free against the budget, so that time may grow with them.
inline constexpr double budgetedRows = 3000;
inline constexpr double patchCost = 100;

template <class Number>
RowProgram<Number>::RowProgram(std::span<const Expr> all, const std::vector<int>& registerOf,
                               int runningInput, RowBounds bounds)
    : graph_(all.front().graph),
      rows_(graph_->rowsOf(all.front().right().node().table)),
      bounds_(bounds) {
  if (const PatchedSum* patched = isBatched ? graph_->patchesOf(all.front()) : nullptr) {
    const auto [first, second] = patched->arguments;
    shortcut_ = {{patched->patches, first.dependsOn(runningInput) ? 0 : 1},
                 {registerOf[first.id], registerOf[second.id]}};
  }
  const std::vector<Expr> reductions = takeDistances(all, registerOf);
  results_.resize(reductions.size());
  squaredWidths_.resize(reductions.size());
  std::vector<Expr> roots;
  roots.reserve(reductions.size());
  for (const Expr& reduction : reductions) roots.push_back(reduction.left());
  const std::vector<Expr> parts = graph_->reachable(roots);
  const auto isComputed = [](Expr x) {
    return x.isPerRow() && !x.isData() && x.node().op != Op::Pair;
  };
  std::unordered_map<int, int> users;
  for (const Expr& x : parts) {
    if (!isComputed(x)) continue;
    const Instruction step = instructionFor(x);
    for (const int operand : std::set{step.left, step.right, step.third}) ++users[operand];
  }
  const auto isFused = [&](Expr x) {
    const Op op = x.node().op;
    const auto isOtherUser = [&](Expr each) {
      return each.left() == x && each.node().op != Op::Sum;
    };
    return isBatched &&
           (op == Op::Log || op == Op::Log1p || op == Op::LogPlus || op == Op::Multiply ||
            op == Op::Square) &&
           isComputed(x) && !users.contains(x.id) && std::ranges::none_of(reductions, isOtherUser);
  };
  const bool anyRuns =
      std::ranges::any_of(roots, [&](Expr x) { return x.dependsOn(runningInput); });
  const auto isKept = [&](Expr x) {
    return isBatched && anyRuns && isComputed(x) && !x.dependsOn(runningInput);
  };

  std::unordered_map<int, int> slotOf;
  const auto place = [&](int id) {
    const auto [entry, isNew] = slotOf.try_emplace(id, static_cast<int>(slots_.size()));
    if (!isNew) return entry->second;
    const Expr x{graph_, id};
    storage_.emplace_back(isKept(x) ? (rows_ + width - 1) / width * width : width);
    slots_.push_back({storage_.back().data(), isKept(x) ? 1 : 0});
    if (!x.isPerRow())
      uniforms_.emplace_back(entry->second, registerOf[id]);
    else if (x.isData())
      columns_.emplace_back(entry->second, x);
    return entry->second;
  };
  // A product that only a sum uses is done with that sum, in one pass.
  const auto productIn = [&](Expr x) -> std::optional<Expr> {
    for (const Expr part : {x.right(), x.left()}) {
      if (!isBatched || x.node().op != Op::Add || x.left() == x.right()) break;
      const bool isOwn = part.node().op == Op::Multiply && isComputed(part) &&
                         users.at(part.id) == 1 && !std::ranges::contains(roots, part);
      if (isOwn && isKept(part) == isKept(x)) return part;
    }
    return std::nullopt;
  };
  std::set<int> absorbed;
  for (const Expr& x : parts) {
    if (const auto product = isComputed(x) ? productIn(x) : std::nullopt)
      absorbed.insert(product->id);
  }
  for (const Expr& x : parts) {
    if (!isComputed(x) || isFused(x) || absorbed.contains(x.id)) continue;
    Instruction step = instructionFor(x);
    if (const auto product = productIn(x))
      step = {Op::Multiply,
              x.id,
              product->left().id,
              product->right().id,
              (*product == x.left() ? x.right() : x.left()).id,
              0,
              true};
    (isKept(x) ? kept_ : steps_).push_back(step.placed(place));
    if (!isKept(x))
      costOfRow_ +=
          costOf<Number, isBatched ? batchSize : 1>(steps_.back()) / (isBatched ? batchSize : 1);
  }
  for (const Expr& x : reductions) {
    const Instruction rows = isFused(x.left()) ? instructionFor(x.left())
                                               : Instruction{Op::Sum, x.left().id, x.left().id,
                                                             x.left().id, x.left().id};
    reductions_.push_back(
        {x.node().op, registerOf[x.id], {rows.op, 0, place(rows.left), place(rows.right)}});
    costOfRow_ += rows.op == Op::LogPlus ? 10 : 2;
  }
  costOfRow_ *= std::min(1.0, budgetedRows / static_cast<double>(rows_));
}

template <class Number>
std::vector<Expr> RowProgram<Number>::takeDistances(std::span<const Expr> all,
                                                    const std::vector<int>& registerOf) {
  std::vector<Expr> rest;
  for (const Expr& x : all) {
    const bool isSum = x.node().op == Op::Sum;
    const Expr gap = isSum && x.left().node().op == Op::Abs ? x.left().left() : x.left();
    const bool isDistance =
        gap.node().op == Op::Subtract && gap.left().isData() && !gap.right().isPerRow();
    const bool isKnown = isSum ? gap != x.left() && !std::is_base_of_v<Interval, Number>
                               : !std::is_same_v<Number, DoubleDouble>;
    if (isDistance && isKnown)
      distances_.push_back(
          {x.node().op, registerOf[x.id], registerOf[gap.right().id], &graph_->sorted(gap.left())});
    else
      rest.push_back(x);
  }
  return rest;
}

template <class Number>
void RowProgram<Number>::execute(const std::vector<Instruction>& steps, Index row, int count) {
  for (const Instruction& step : steps) {
    const std::array operands{slots_[step.left].at(row), slots_[step.right].at(row),
                              slots_[step.third].at(row)};
    Number* out = slots_[step.result].at(row);
    if constexpr (isBatched)
      executeRows(step, operands[0], operands[1], operands[2], out, count);
    else
      executeFew(step, operands[0], operands[1], operands[2], out, count);
  }
}

template <class Number>
void RowProgram<Number>::load(const Number* registers) {
  for (const auto& [slot, source] : uniforms_)
    std::fill_n(slots_[slot].start, widthFrom(0), registers[source]);
}

template <class Number>
void RowProgram<Number>::useClustersOf(Index size) {
  const auto [entry, isNew] = clusters_.try_emplace(size);
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const auto [slot, data] = columns_[c];
    if constexpr (isBatched) {
      // No step writes to a column.
      if (isNew)
        slots_[slot] = {const_cast<double*>(graph_->valuesOf(data).data()),
                        1};  // NOLINT(*-const-cast)
    } else {
      if (isNew) entry->second.emplace_back();
      std::vector<Number>& clusters = entry->second[c];
      const Vector& values = graph_->valuesOf(data);
      for (Index first = 0; isNew && first < rows_; first += size) {
        const auto members = values.segment(first, std::min(size, rows_ - first));
        if constexpr (std::is_base_of_v<Interval, Number>)
          clusters.emplace_back(members.minCoeff(), members.maxCoeff());
        else
          clusters.emplace_back(members[0]);
      }
      slots_[slot] = {clusters.data(), 1};
    }
  }
}

template <>
inline void RowProgram<double>::reduce(Index /*clusterSize*/, Index /*pitch*/, Budget& budget) {
  budget.spend(costOfRow_ * static_cast<double>(rows_));
  useClustersOf(1);
  for (Index row = 0; !isKept_ && row < rows_; row += width) execute(kept_, row, widthFrom(row));
  isKept_ = true;
  // One reduction at a time would repeat the steps that they share.
  thread_local std::vector<std::pair<DoubleDouble, NearestZero>> partial;
  partial.assign(reductions_.size(), {});
  for (Index row = 0; row < rows_; row += width) {
    execute(steps_, row, widthFrom(row));
    const auto count = static_cast<int>(std::min<Index>(width, rows_ - row));
    for (std::size_t r = 0; r < reductions_.size(); ++r) {
      const Instruction& rows = reductions_[r].rows;
      const double* values = slots_[rows.left].at(row);
      auto& [sum, nearest] = partial[r];
      if (reductions_[r].op == Op::Nearest) {
        nearest.add(values, count);
        continue;
      }
      const double part = sumOfRows(rows.op, values, slots_[rows.right].at(row), count);
      const DoubleDouble added = DoubleDouble::sum(sum.high, part);
      sum.high = ops::logTimes(sum.high, part);
      sum.low += added.low;
    }
  }
  for (std::size_t r = 0; r < reductions_.size(); ++r) {
    const auto& [sum, nearest] = partial[r];
    results_[r] = reductions_[r].op == Op::Nearest ? nearest.value() : sum.high + sum.low;
  }
}

template <class Number>
void RowProgram<Number>::reduce(Index clusterSize, Index pitch, Budget& budget) {
  useClustersOf(clusterSize);
  const Index clusters = (rows_ + clusterSize - 1) / clusterSize;
  budget.spend(costOfRow_ * static_cast<double>(clusters) / static_cast<double>(pitch));
  for (std::size_t r = 0; r < reductions_.size(); ++r) {
    results_[r] = reductions_[r].op == Op::Nearest ? 1.0 : 0.0;
    squaredWidths_[r] = 0;
  }
  const Index run = pitch == 1 ? width : 1;
  for (Index first = pitch / 2; first < clusters; first += pitch * run) {
    const auto count = static_cast<int>(std::min(run, clusters - first));
    execute(steps_, first, count);
    for (std::size_t r = 0; r < reductions_.size(); ++r) {
      const Number* values = slots_[reductions_[r].rows.left].at(first);
      Number result = results_[r];
      for (int i = 0; i < count; ++i) {
        Number value = values[i];
        if constexpr (std::is_base_of_v<Interval, Number>) {
          // Of a nearest zero, bounds tell only whether there may be one.
          if (reductions_[r].op == Op::Nearest) {
            if (value.contains(0)) result = Interval(-1, 1);
            continue;
          }
          squaredWidths_[r] += square(value.high - value.low);
          const auto members =
              static_cast<double>(std::min(clusterSize, rows_ - (first + i) * clusterSize));
          value = Interval(members * value.low, members * value.high);
        }
        result = logTimes(result, value);
      }
      results_[r] = result;
    }
  }
}

/// Roundings add up like a random walk, and each row's bounds are already some times wider than its
/// error.
template <class Number>
void RowProgram<Number>::estimateRounding(Budget& budget)
  requires std::is_same_v<Number, Interval>
{
  const Index pitch = rows_ / fewestClusters;
  reduce(1, pitch, budget);
  const Index sampled = (rows_ - pitch / 2 + pitch - 1) / pitch;
  const double scale = static_cast<double>(rows_) / static_cast<double>(sampled);
  for (std::size_t r = 0; r < reductions_.size(); ++r) {
    const double centre = scale * middle({results_[r].low, results_[r].high});
    const double radius = std::sqrt(scale * squaredWidths_[r]) / 2;
    if (std::isfinite(centre + radius)) results_[r] = Interval(centre - radius, centre + radius);
  }
}

template <class Number>
void RowProgram<Number>::bound(const Number* registers, Budget& budget)
  requires std::is_same_v<Number, Interval>
{
  const auto widthOf = [](Interval x) { return x.high - x.low; };
  const auto centreOf = [](Interval x) {
    return std::isfinite(x.high - x.low) ? middle({x.low, x.high}) : std::clamp(1.0, x.low, x.high);
  };
  const auto coarsest =
      static_cast<Index>(std::bit_floor(static_cast<std::size_t>(rows_ / fewestClusters)));
  // Clusters of two or four rows would not pay for the second look that each level takes.
  for (Index size = coarsest; size >= clusterGrowth / 2; size /= clusterGrowth) {
    for (const auto& [slot, source] : uniforms_)
      std::fill_n(slots_[slot].start, width, centreOf(registers[source]));
    reduce(size, 1, budget);
    const std::vector<Number> atCentre = results_;
    load(registers);
    reduce(size, 1, budget);
    bool isLoose = false;
    for (std::size_t r = 0; r < results_.size(); ++r) {
      const double own = widthOf(atCentre[r]);
      isLoose |= own == infinity || own > widthOf(results_[r]) / 2;
    }
    if (!isLoose) return;
  }
  reduce(1, 1, budget);
}

template <class Number>
void RowProgram<Number>::run(Number* registers, Budget& budget) {
  for (const auto& [op, result, point, column] : distances_) {
    if constexpr (std::is_same_v<Number, DoubleDouble>)
      registers[result] = column->sumOfDistances(registers[point]);
    else if constexpr (isBatched)
      registers[result] = op == Op::Sum ? column->sumOfDistances(registers[point]).high
                                        : column->nearest(registers[point]);
    else
      registers[result] = column->nearest(registers[point]);
  }
  if (reductions_.empty()) return;
  if constexpr (isBatched) {
    if (const auto value = shortcut_ ? shortcut_->read({registers[shortcut_->arguments[0]],
                                                        registers[shortcut_->arguments[1]]})
                                     : std::nullopt) {
      budget.spend(patchCost);
      registers[reductions_.front().result] = *value;
      return;
    }
  }
  load(registers);
  if constexpr (std::is_same_v<Number, Interval>) {
    if (bounds_ == RowBounds::Typical && rows_ >= fewestClusters)
      estimateRounding(budget);
    else if (clusterCount_ > 0)
      reduce(static_cast<Index>(std::bit_floor(
                 static_cast<std::size_t>(std::max<Index>(rows_ / clusterCount_, 1)))),
             1, budget);
    else
      bound(registers, budget);
  } else {
    reduce(1, 1, budget);
  }
  for (std::size_t r = 0; r < reductions_.size(); ++r)
    registers[reductions_[r].result] = results_[r];
}

}  // namespace plab
