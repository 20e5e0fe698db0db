#include "linear/posterior.hpp"

namespace plab {

std::optional<LinearPosterior> posteriorByCholesky(const LinearProblem& problem, double gamma) {
  const Index unknowns = problem.unknowns();
  const Matrix scaled = problem.prior.colourColumns(problem.noise.whiten(problem.A * (1 / gamma)));
  Matrix root = innerSquare(scaled);
  root.diagonal().array() += 1;
  const Vector precisions = root.diagonal();
  if (!choleskyInPlace(root)) return std::nullopt;
  const double logShrinkage = root.diagonal().array().log().sum();
  invertLower(root);
  const Vector variances = root.colwise().squaredNorm();
  // This sum bounds the condition number of the precision with a unit diagonal, which is the
  // factor by which Cholesky magnifies rounding.
  if (!(precisions.dot(variances) < 2000 * static_cast<double>(unknowns))) return std::nullopt;
  const std::optional<double> gain = gainInCovariance(variances.sum(), logShrinkage, unknowns);
  if (!gain) return std::nullopt;

  // Newton's step on J, and a second to remove the first one's rounding.
  LinearPosterior posterior{.mean = problem.priorMean};
  Vector shift = Vector::Zero(unknowns);
  const auto residual = [&]() -> Vector {
    return problem.noise.whiten(problem.y - product(problem.A, posterior.mean)) / gamma;
  };
  for (int pass = 0; pass < 2; ++pass) {
    const Vector downhill = scaled.transpose() * residual() - shift;
    const Vector step = root.transpose() * (root * downhill);
    shift += step;
    posterior.mean += problem.prior.colour(step);
  }
  const double misfit = residual().squaredNorm() + shift.squaredNorm();
  // Data that are fitted to their last digit leave a residual of pure rounding, which γ magnifies.
  const double rounding = epsilon * problem.noise.whiten(problem.y).norm() / gamma;
  if (!(square(rounding) < 1e-14 * (1 + misfit))) return std::nullopt;

  if (problem.prior.isDiagonal()) {
    posterior.covariance = triangularSquare(problem.prior.colourColumns(std::move(root)));
  } else {
    posterior.covariance = outerSquare(problem.prior.colour(root.transpose()));
  }
  posterior.logEvidence = problem.logEvidence(gamma, logShrinkage, misfit);
  posterior.informationGain = *gain + shift.squaredNorm() / 2;
  return posterior;
}

}  // namespace plab
