#pragma once

#include <limits>

#include "plab/errors.hpp"

namespace plab {

class OverBudget : public ConvergenceError {
 public:
  OverBudget()
      : ConvergenceError(
            "This needs more work than one call is allowed: the formula is too long, or has too "
            "much fine detail. Try a smaller support, a narrower prior, more noise or fewer "
            "terms.") {}
};

/// Counts the work of one call, so that a hopeless problem ends in an error and not in a hang.
/// The unit is one arithmetic operation on doubles; counting keeps results the same on any machine.
class Budget {
 public:
  /// For work that is limited in some other way.
  static Budget unlimited() {
    Budget budget;
    budget.left_ = std::numeric_limits<double>::infinity();
    return budget;
  }

  void spend(double operations) {
    left_ -= operations;
    if (left_ < 0) throw OverBudget();
  }

  [[nodiscard]] double left() const { return left_; }

  /// Lowers what is left.
  void limitTo(double operations) { left_ = operations < left_ ? operations : left_; }
  /// For a density that has proved to have an integral. Further ones may run the hard way, or over
  /// a long table, so from now on each gets more than the first did.
  void grantEachIntegral() { left_ = eachIntegral_ = 1e10; }
  void startIntegral() { left_ = left_ < eachIntegral_ ? eachIntegral_ : left_; }

 private:
  double left_ = 5e9;
  double eachIntegral_ = 0;
};

}  // namespace plab
