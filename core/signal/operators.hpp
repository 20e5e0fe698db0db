#pragma once

#include <string>

#include "common/types.hpp"

namespace plab {

/// A linear forward problem on (0, 1), or on the unit square.
///   blur        convolution with a Gaussian of standard deviation `strength`;
///   heat        the heat equation with cold ends, run for the time `strength`;
///   abel        y(x) = ∫₀ˣ u(s)/√(π(x − s)) ds;
///   tomography  line integrals from `angles` directions spread over `strength` degrees.
struct SignalProblem {
  std::string kind;
  double size = 128;  ///< Cells, or pixels a side.
  double strength = 0;
  double angles = 0;

  bool operator==(const SignalProblem&) const = default;
  [[nodiscard]] bool isImage() const { return kind == "tomography"; }
};

void checkSignalProblem(const SignalProblem& problem);

/// The operator on functions that are constant on cells `refinement` times finer than the problem's
/// own, integrated exactly. The observations are the same for every refinement: one at each cell's
/// centre (its end for Abel), or `size` parallel rays for each angle. Pixels are in row order.
Matrix forwardOperator(const SignalProblem& problem, int refinement = 1);

struct ForwardMatrix {
  Matrix A;
};

ForwardMatrix signalOperator(const SignalProblem& problem);

}  // namespace plab
