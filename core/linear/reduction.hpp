#pragma once

#include "linear/problem.hpp"

namespace plab {

/// The data as `rank` independent observations: the whitened misfit |y − Au|² equals
/// scale²·(|data − forward·u|² + residual²). What A cannot see is then exactly unseen, where
/// rounding would otherwise pass for information at small γ.
struct Reduction {
  Matrix forward;
  Vector data;
  double residual = 0;
  double scale = 1;

  [[nodiscard]] Index rank() const { return forward.rows(); }
};

/// Takes every row for independent.
Reduction whitened(const LinearProblem& problem);

/// The rank is judged on A with its rows and columns scaled to one size, so it depends neither on
/// units nor on the prior or the noise.
Reduction reduce(const LinearProblem& problem);

/// For full column rank, the one u that fits best.
Vector leastSquares(const Reduction& reduction);

/// The same solutions, with each row solved for one unknown in terms of those that are left free.
/// An unknown that the data fix outright then owes nothing to rounding in a far larger column.
Reduction solvedForPivots(const Reduction& reduction);

}  // namespace plab
