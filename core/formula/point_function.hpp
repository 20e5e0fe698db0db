#pragma once

#include "formula/evaluator.hpp"

namespace plab {

/// Expressions of any number of inputs, evaluated a point at a time.
class PointFunction {
 public:
  PointFunction(std::span<const Expr> outputs, Budget& budget)
      : evaluator_(outputs, outputs.empty() ? 0 : outputs.front().graph->inputCount(), budget) {}

  /// Sets one input, until it is set again.
  void set(int input, double value) { evaluator_.hold(input, value); }
  void set(int first, std::span<const double> values) { evaluator_.hold(first, values); }
  /// Evaluates, and returns the first output.
  double operator()() { return evaluator_(0); }
  /// The same, with the first inputs set to a point.
  double operator()(const Eigen::Ref<const Vector>& point) {
    set(0, {point.data(), static_cast<std::size_t>(point.size())});
    return (*this)();
  }
  double operator()(const Point& point) {
    set(0, point);
    return (*this)();
  }
  double operator[](int output) const { return evaluator_[output]; }

 private:
  Evaluator<double> evaluator_;
};

}  // namespace plab
