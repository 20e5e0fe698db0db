#include "linear/sweep.hpp"

#include "common/checks.hpp"
#include "linear/posterior.hpp"

namespace plab {

double Sweeper::logEvidence(double gamma) const {
  if (!factorization_.isReliable(gamma))
    return posteriorByQr(*problem_, *reduction_, gamma).logEvidence;
  const Regularized posterior(factorization_, gamma);
  return problem_->logEvidence(gamma, posterior.logShrinkage(), posterior.misfit());
}

GammaSweep Sweeper::over(const Vector& gammas) const {
  const LinearProblem& problem = *problem_;
  GammaSweep sweep{Matrix(gammas.size(), problem.unknowns()),
                   Matrix(gammas.size(), problem.unknowns()), Vector(gammas.size())};
  for (Index i = 0; i < gammas.size(); ++i) {
    if (factorization_.isReliable(gammas[i])) {
      const Regularized posterior(factorization_, gammas[i]);
      sweep.means.row(i) = problem.priorMean + posterior.shift();
      sweep.sds.row(i) = posterior.sds();
      sweep.logEvidence[i] =
          problem.logEvidence(gammas[i], posterior.logShrinkage(), posterior.misfit());
    } else {
      const LinearPosterior posterior = posteriorByQr(problem, *reduction_, gammas[i]);
      sweep.means.row(i) = posterior.mean;
      sweep.sds.row(i) = posterior.covariance.diagonal().cwiseSqrt();
      sweep.logEvidence[i] = posterior.logEvidence;
    }
  }
  checkRepresentable(sweep.means);
  checkRepresentable(sweep.sds);
  return sweep;
}

GammaSweep gammaSweep(const GammaSweepInput& input) {
  const LinearProblem problem(input);
  const Index most = limits::matrixEntries / problem.unknowns();
  if (input.gammas.size() == 0 || input.gammas.size() > most) {
    throw InputError("gammas", "gammas has " + counted(input.gammas.size(), "value") +
                                   ", but needs at least 1, and the limit for this A is " +
                                   show(most) + ".");
  }
  for (const double gamma : input.gammas) checkPositive("gammas", gamma, "Each of gammas");
  // A well-conditioned factorisation is its own proof that the rows are independent.
  if (problem.A.rows() <= problem.A.cols()) {
    const Reduction whole = whitened(problem);
    const Sweeper sweeper(problem, whole);
    if (sweeper.conditionBound() < 1e11) return sweeper.over(input.gammas);
  }
  const Reduction reduction = reduce(problem);
  return Sweeper(problem, reduction).over(input.gammas);
}

}  // namespace plab
