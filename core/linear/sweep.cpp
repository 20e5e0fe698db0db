#include "linear/sweep.hpp"

#include "common/checks.hpp"
#include "linear/factorization.hpp"
#include "linear/posterior.hpp"

namespace plab {
namespace {

GammaSweep sweepOf(const LinearProblem& problem, const Reduction& reduction,
                   const Factorization& factorization, const Vector& gammas) {
  GammaSweep sweep{Matrix(gammas.size(), problem.unknowns()),
                   Matrix(gammas.size(), problem.unknowns()), Vector(gammas.size())};
  for (Index i = 0; i < gammas.size(); ++i) {
    if (factorization.isReliable(gammas[i])) {
      const Regularized posterior(factorization, gammas[i]);
      sweep.means.row(i) = problem.priorMean + posterior.shift();
      sweep.sds.row(i) = posterior.sds();
      sweep.logEvidence[i] =
          problem.logEvidence(gammas[i], posterior.logShrinkage(), posterior.misfit());
    } else {
      const LinearPosterior posterior = posteriorByQr(problem, reduction, gammas[i]);
      sweep.means.row(i) = posterior.mean;
      sweep.sds.row(i) = posterior.covariance.diagonal().cwiseSqrt();
      sweep.logEvidence[i] = posterior.logEvidence;
    }
  }
  checkRepresentable(sweep.means);
  checkRepresentable(sweep.sds);
  return sweep;
}

}  // namespace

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
    const Factorization factorization(problem, whole);
    if (factorization.conditionBound() < 1e11)
      return sweepOf(problem, whole, factorization, input.gammas);
  }
  const Reduction reduction = reduce(problem);
  return sweepOf(problem, reduction, {problem, reduction}, input.gammas);
}

}  // namespace plab
