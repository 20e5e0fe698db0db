#pragma once

#include "linear/reduction.hpp"

namespace plab {

/// The information gain's part that comes from the covariance, as a difference of terms of size d.
/// Nothing if too few of its digits are left.
std::optional<double> gainInCovariance(double whitenedTrace, double logShrinkage, Index unknowns);

/// By Cholesky on the precision. It is the fast way, and gives nothing where it would lose digits.
std::optional<LinearPosterior> posteriorByCholesky(const LinearProblem& problem, double gamma);
/// By QR on the data stacked over the prior, which is accurate for every γ.
LinearPosterior posteriorByQr(const LinearProblem& problem, const Reduction& reduction,
                              double gamma);

/// An F with F·Fᵀ equal to that posterior's covariance.
Matrix covarianceFactorByQr(const LinearProblem& problem, const Reduction& reduction, double gamma);

std::string regimeOf(Index rows, Index columns, Index rank);
SmallNoiseLimit limitOf(const LinearProblem& problem, const Reduction& reduction);

}  // namespace plab
