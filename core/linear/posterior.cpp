#include "linear/posterior.hpp"

#include "common/checks.hpp"
#include "linear/factorization.hpp"
#include "linear/pivoted_qr.hpp"

namespace plab {
namespace {

/// min |forward·u − data|² + weight²·|u − m̂|²_Ĉ, for u and also for u − m̂: each is the accurate
/// one where it is the smaller.
PivotedQr stackOverPrior(const LinearProblem& problem, const Matrix& forward, const Vector& data,
                         double weight) {
  const Index unknowns = problem.unknowns();
  Matrix stack(forward.rows() + unknowns, unknowns);
  stack.topRows(forward.rows()) = forward;
  stack.bottomRows(unknowns) = weight * problem.prior.whiten(Matrix::Identity(unknowns, unknowns));
  Matrix sides = Matrix::Zero(stack.rows(), 2);
  sides.col(0).head(data.size()) = data;
  sides.col(0).tail(unknowns) = weight * problem.prior.whiten(problem.priorMean);
  sides.col(1).head(data.size()) = data - product(forward, problem.priorMean);
  checkRepresentable(stack.colwise().squaredNorm());
  return factorize(std::move(stack), sides, problem.prior.diagonal());
}

/// γ is shared evenly between the two blocks of the stack, so that neither overflows.
double evenShare(const Reduction& reduction, double gamma) {
  return std::sqrt(gamma) / std::sqrt(reduction.scale);
}

/// The same least-squares problem, with a prior so light that it decides only what the data leave
/// open. Pivoting puts those directions last, and the others get variance 0.
Gaussian priorOnSolutions(const LinearProblem& problem, const Reduction& reduction) {
  constexpr double weight = 0x1p-100;
  const Eigen::ArrayXd sizes =
      weight * problem.prior.colourColumns(reduction.forward).cwiseAbs().rowwise().maxCoeff();
  const Matrix constraints = reduction.forward.array().colwise() / sizes;
  const PivotedQr qr = stackOverPrior(problem, constraints, reduction.data.array() / sizes, weight);
  const Index open = problem.unknowns() - reduction.rank();
  Gaussian limit{qr.solution(0), outerSquare(weight * qr.inverseFactor().rightCols(open))};

  // That is right beside the prior's spread. An unknown that the data fix far more tightly, as the
  // coefficient of a huge column, gets its own digits from solving again for what is left.
  LinearProblem correction = problem;
  for (int pass = 0; pass < 4; ++pass) {
    const Eigen::ArrayXd inPriorSds = limit.mean.cwiseQuotient(problem.prior.diagonal()).cwiseAbs();
    if (inPriorSds.minCoeff() >= 1e-5 * inPriorSds.maxCoeff()) break;
    const Eigen::ArrayXd misfit = reduction.data - product(reduction.forward, limit.mean);
    // An unknown that is fixed and independent pulls on no other, except through its rounding.
    const Vector fixedBelow = (problem.prior.isDiagonal() ? epsilon : 0) * problem.prior.diagonal();
    correction.priorMean = (limit.covariance.diagonal().cwiseSqrt().array() < fixedBelow.array())
                               .select(0.0, problem.priorMean - limit.mean);
    const Vector step = stackOverPrior(correction, constraints, misfit / sizes, weight).solution(0);
    limit.mean += step;
    if ((step.array().abs() <= 1e-6 * limit.mean.array().abs()).all()) break;
  }
  return limit;
}

}  // namespace

std::optional<double> gainInCovariance(double whitenedTrace, double logShrinkage, Index unknowns) {
  const double gain = (whitenedTrace - static_cast<double>(unknowns)) / 2 + logShrinkage;
  return gain > 1e-4 * static_cast<double>(unknowns) ? std::optional(gain) : std::nullopt;
}

std::string regimeOf(Index rows, Index columns, Index rank) {
  if (rank < std::min(rows, columns)) return "rank-deficient";
  if (rows == columns) return "determined";
  return rows > columns ? "overdetermined" : "underdetermined";
}

LinearPosterior posteriorByQr(const LinearProblem& problem, const Reduction& reduction,
                              double gamma) {
  const double root = evenShare(reduction, gamma);
  const PivotedQr qr =
      stackOverPrior(problem, reduction.forward / root, reduction.data / root, root);
  const Matrix factor = root * qr.inverseFactor();
  const double logShrinkage =
      (qr.r.diagonal().array().abs() / root * problem.prior.diagonal().array()).log().sum();
  const double misfit =
      square(qr.residualNorm(1) / root) + square(reduction.residual / root / root);

  const std::optional<double> gain = gainInCovariance(problem.prior.whiten(factor).squaredNorm(),
                                                      logShrinkage, problem.unknowns());
  return {qr.solution(0), outerSquare(factor), problem.logEvidence(gamma, logShrinkage, misfit),
          gain ? *gain + problem.prior.whiten(qr.solution(1)).squaredNorm() / 2
               : Regularized({problem, reduction}, gamma).informationGain()};
}

Matrix covarianceFactorByQr(const LinearProblem& problem, const Reduction& reduction,
                            double gamma) {
  const double root = evenShare(reduction, gamma);
  return root * stackOverPrior(problem, reduction.forward / root, reduction.data / root, root)
                    .inverseFactor();
}

LinearPosterior linearGaussian(const LinearGaussianInput& input) {
  const LinearProblem problem(input);
  const double gamma = input.gamma.value_or(1);
  checkPositive("gamma", gamma);
  std::optional<LinearPosterior> posterior = posteriorByCholesky(problem, gamma);
  if (!posterior) posterior = posteriorByQr(problem, reduce(problem), gamma);
  checkRepresentable(posterior->mean);
  checkRepresentable(posterior->covariance);
  return std::move(*posterior);
}

SmallNoiseLimit limitOf(const LinearProblem& problem, const Reduction& reduction) {
  const Index unknowns = problem.unknowns();
  const Gaussian gaussian =
      reduction.rank() == unknowns
          ? Gaussian{leastSquares(reduction), Matrix::Zero(unknowns, unknowns)}
          : priorOnSolutions(problem, solvedForPivots(reduction));
  checkRepresentable(gaussian.mean);
  checkRepresentable(gaussian.covariance);
  return {gaussian.mean, gaussian.covariance, static_cast<int>(reduction.rank()),
          regimeOf(problem.A.rows(), unknowns, reduction.rank())};
}

SmallNoiseLimit smallNoiseLimit(const LinearModel& input) {
  const LinearProblem problem(input);
  return limitOf(problem, reduce(problem));
}

}  // namespace plab
