#pragma once

#include <cstdint>

#include "quadrature/integrator.hpp"

namespace plab {

/// What one call's formulas and integrals share.
struct Workspace {
  /// Figures show three or four digits in the plane, and trade the rest for speed.
  enum class Purpose : std::uint8_t { Answer, Display };
  static constexpr double displayTolerance = 1e-4;
  /// About a second: someone is waiting for the figure.
  static constexpr double displayBudget = 2e9;

  explicit Workspace(Purpose use = Purpose::Answer) : purpose(use) {
    if (purpose == Purpose::Display) budget.limitTo(displayBudget);
  }

  Graph graph;
  Budget budget;
  Purpose purpose;

  /// For display only: whether a tenth of its budget is gone, so that the figure is worth showing
  /// before it is whole.
  [[nodiscard]] bool hasBeenSlow() const { return budget.left() < 0.9 * displayBudget; }

  [[nodiscard]] double tolerance(int dimension) const {
    if (purpose == Purpose::Display && dimension == 2) return displayTolerance;
    // A log density grows with the rows, and so does its rounding. The longest table gets 2e-9.
    constexpr double roundingOfRow = 2e-14;
    return std::max(defaultTolerance(dimension),
                    roundingOfRow * static_cast<double>(graph.mostRows()));
  }
};

}  // namespace plab
