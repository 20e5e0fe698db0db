#pragma once

#include <map>

#include "common/budget.hpp"
#include "formula/instruction.hpp"

namespace plab {

/// What bounds on a sum over many rows are wanted for.
enum class RowBounds : std::uint8_t {
  Sure,     ///< They hold.
  Typical,  ///< Only their width counts: it is the likely rounding, judged from a sample of rows.
};

/// Computes the reductions over one table: a loop over its rows, for one value of the inputs.
///
/// Doubles take a batch of rows at a time, and keep what depends on held inputs alone. Bounds take
/// clusters of like rows, and smaller ones only where the clusters are what makes them loose.
template <class Number>
class RowProgram {
 public:
  /// `registerOf` gives the place, in the evaluator's registers, of each node that is not per row.
  RowProgram(std::span<const Expr> all, const std::vector<int>& registerOf, int runningInput,
             RowBounds bounds);

  // Its slots point into its own storage.
  RowProgram(const RowProgram&) = delete;
  RowProgram& operator=(const RowProgram&) = delete;
  RowProgram(RowProgram&&) = default;
  RowProgram& operator=(RowProgram&&) = default;
  ~RowProgram() = default;

  /// To be called when a held input has changed.
  void forget() { isKept_ = false; }
  /// Makes bounds one pass over at least so many clusters, or with 0 as tight as is worth while.
  void useClusters(Index count) { clusterCount_ = count; }
  /// Reads its operands from the registers, and writes its results there.
  void run(Number* registers, Budget& budget);

 private:
  static constexpr bool isBatched = std::is_same_v<Number, double>;
  static constexpr int width = isBatched ? 4 * batchSize : 16;

  /// Where a node's values are. One that runs along the rows has a place for each.
  struct Slot {
    Number* start = nullptr;
    Index stride = 0;

    [[nodiscard]] Number* at(Index row) const { return start + stride * row; }
  };
  struct Reduction {
    Op op;
    int result;
    /// The operation that gives its rows, if that is done as part of the sum. Otherwise Op::Sum.
    Instruction rows;
  };

  /// A reduction of the differences between a column and one register.
  struct Distances {
    Op op;
    int result;
    int point;
    const SortedColumn* column;
  };

  /// A lone sum's patches, with the registers of their arguments.
  struct Shortcut {
    PatchReader read;
    std::array<int, 2> arguments;
  };

  /// Returns the reductions that need a pass over the rows.
  std::vector<Expr> takeDistances(std::span<const Expr> all, const std::vector<int>& registerOf);
  /// Columns are padded to whole batches.
  [[nodiscard]] int widthFrom(Index row) const {
    return static_cast<int>(
        std::min<Index>(width, (rows_ - row + batchSize - 1) / batchSize * batchSize));
  }
  void execute(const std::vector<Instruction>& steps, Index row, int count);
  void load(const Number* registers);
  void useClustersOf(Index size);
  /// `pitch` is the number of rows from one that is read to the next.
  void reduce(Index clusterSize, Index pitch, Budget& budget);
  void bound(const Number* registers, Budget& budget)
    requires std::is_same_v<Number, Interval>;
  void estimateRounding(Budget& budget)
    requires std::is_same_v<Number, Interval>;

  Graph* graph_;
  Index rows_;
  RowBounds bounds_;
  Index clusterCount_ = 0;
  std::optional<Shortcut> shortcut_;
  std::vector<Distances> distances_;
  std::vector<Slot> slots_;
  std::vector<std::vector<Number>> storage_;
  /// Slots with the registers that fill them, and with their formulas of columns.
  std::vector<std::pair<int, int>> uniforms_;
  std::vector<std::pair<int, Expr>> columns_;
  std::map<Index, std::vector<std::vector<Number>>> clusters_;
  std::vector<Instruction> kept_;
  std::vector<Instruction> steps_;
  std::vector<Reduction> reductions_;
  std::vector<Number> results_;
  /// For bounds, the sum of the rows' squared widths.
  std::vector<double> squaredWidths_;
  double costOfRow_ = 0;
  bool isKept_ = false;
};

}  // namespace plab
