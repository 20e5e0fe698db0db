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

  [[nodiscard]] double tolerance(int dimension) const {
    return purpose == Purpose::Display && dimension == 2 ? displayTolerance
                                                         : defaultTolerance(dimension);
  }
};

}  // namespace plab
