#pragma once

#include <span>
#include <vector>

#include "common/budget.hpp"
#include "formula/double_double.hpp"
#include "formula/enclosure.hpp"
#include "formula/graph.hpp"

namespace plab {

/// How many points a batch evaluator takes at once.
inline constexpr int batchSize = 24;
using Batch = Eigen::Array<double, batchSize, 1>;

/// Evaluates expressions along a line: one input runs, `Lanes` points at a time, and the others are
/// held. Whatever depends on held inputs alone is computed once per line, not once per point.
template <class Number, int Lanes = 1>
class Evaluator {
 public:
  Evaluator(std::span<const Expr> outputs, int runningInput, Budget& budget);

  /// Fixes an input other than the running one, until it is held again.
  void hold(int input, Number value);
  /// Evaluates at `Lanes` values of the running input.
  void run(const Number* points);
  /// Writes the first output at any number of points. `results` may be the points themselves.
  void runOver(std::span<const Number> points, Number* results);
  /// The `Lanes` values of an output after `run`.
  [[nodiscard]] const Number* values(int output) const { return &registers_[outputs_[output]]; }
  [[nodiscard]] Number operator[](int output) const { return *values(output); }
  /// Evaluates at one point and returns the first output.
  Number operator()(Number point)
    requires(Lanes == 1)
  {
    run(&point);
    return (*this)[0];
  }

 private:
  /// Operands and result are offsets into the registers.
  struct Instruction {
    Op op;
    int result;
    int left;
    int right;
  };

  void fill(int offset, Number value);
  void runHeld();

  std::vector<Number> registers_;
  std::vector<Instruction> held_;
  std::vector<Instruction> running_;
  std::vector<int> inputs_;
  std::vector<int> outputs_;
  int runningInput_;
  bool heldChanged_ = true;
  Budget* budget_;
  double runCost_ = 0;
};

extern template class Evaluator<double>;
extern template class Evaluator<double, batchSize>;
extern template class Evaluator<Interval>;
extern template class Evaluator<Enclosure>;
extern template class Evaluator<DoubleDouble>;

}  // namespace plab
