#include "linear/spectrum.hpp"

#include "common/checks.hpp"
#include "information/divergences.hpp"
#include "linear/posterior.hpp"
#include "linear/svd.hpp"

namespace plab {
namespace {

bool spansManyScales(const Vector& sizes) {
  return sizes.maxCoeff() > 1e4 * (sizes.array() > 0).select(sizes, infinity).minCoeff();
}

}  // namespace

Spectrum::Spectrum(const LinearProblem& problem, const Reduction& reduction)
    : problem_(&problem), residual_(reduction.scale * reduction.residual) {
  const Matrix whitened = problem.prior.colourColumns(reduction.forward);
  checkRepresentable(whitened);
  Svd svd = decompose(whitened, reduction.data - product(reduction.forward, problem.priorMean));
  values_ = reduction.scale * svd.values;
  signal_ = reduction.scale * svd.rotated;
  directions_ = problem.prior.colour(std::move(svd.right));
  graded_ = reduction.rank() > 0 && (spansManyScales(whitened.colwise().norm()) ||
                                     spansManyScales(problem.noise.whiten(problem.A).cwiseAbs().rowwise().maxCoeff()));
}

bool Spectrum::isReliable(double gamma) const {
  return !graded_ || values_[0] < 1e5 * std::max(gamma, values_[values_.size() - 1]);
}

Vector Spectrum::varianceLeft(double gamma) const {
  Vector left = Vector::Ones(directions_.cols());
  left.head(values_.size()) = (1 + (values_ / gamma).array().square()).inverse();
  return left;
}

Vector Spectrum::coefficients(double gamma) const {
  Vector weights = Vector::Zero(directions_.cols());
  weights.head(values_.size()) = signal_.array() / (values_.array() + gamma * (gamma / values_.array()));
  return weights;
}

Gaussian Spectrum::excessOverLimit(double gamma) const {
  const Vector left = varianceLeft(gamma).head(values_.size());
  const auto observed = directions_.leftCols(values_.size());
  return {-product(observed, left.cwiseProduct(signal_).cwiseQuotient(values_)), outerSquare(observed * left.cwiseSqrt().asDiagonal())};
}

double Spectrum::logEvidence(double gamma) const {
  const Vector left = varianceLeft(gamma).head(values_.size());
  const double misfit = left.dot((signal_ / gamma).cwiseAbs2()) + square(residual_ / gamma);
  return problem_->logEvidence(gamma, -left.array().log().sum() / 2, misfit);
}

double Spectrum::informationGain(double gamma) const {
  double gain = coefficients(gamma).squaredNorm() / 2;
  for (const double value : values_) gain += divergenceRate(std::log1p(square(value / gamma))) / 2;
  return gain;
}

GammaSweep sweepOf(const LinearProblem& problem, const Reduction& reduction, const Vector& gammas) {
  const Spectrum spectrum(problem, reduction);
  Matrix coefficients(problem.unknowns(), gammas.size());
  Matrix left(problem.unknowns(), gammas.size());
  GammaSweep sweep{.logEvidence = Vector(gammas.size())};
  for (Index i = 0; i < gammas.size(); ++i) {
    coefficients.col(i) = spectrum.coefficients(gammas[i]);
    left.col(i) = spectrum.varianceLeft(gammas[i]);
    sweep.logEvidence[i] = spectrum.logEvidence(gammas[i]);
  }
  sweep.means = (product(spectrum.directions(), coefficients).colwise() + problem.priorMean).transpose();
  sweep.sds = product(spectrum.directions().cwiseAbs2(), left).cwiseSqrt().transpose();
  for (Index i = 0; i < gammas.size(); ++i) {
    if (spectrum.isReliable(gammas[i])) continue;
    const LinearPosterior posterior = posteriorByQr(problem, reduction, gammas[i]);
    sweep.means.row(i) = posterior.mean;
    sweep.sds.row(i) = posterior.covariance.diagonal().cwiseSqrt();
    sweep.logEvidence[i] = posterior.logEvidence;
  }
  checkRepresentable(sweep.means);
  checkRepresentable(sweep.sds);
  return sweep;
}

GammaSweep gammaSweep(const GammaSweepInput& input) {
  const LinearProblem problem(input);
  const Index most = limits::matrixEntries / problem.unknowns();
  if (input.gammas.size() == 0 || input.gammas.size() > most) {
    throw InputError("gammas", "gammas has " + counted(input.gammas.size(), "value") + ", but needs at least 1, and the limit for this A is " + show(most) + ".");
  }
  for (const double gamma : input.gammas) checkPositive("gammas", gamma, "Each of gammas");
  return sweepOf(problem, reduce(problem), input.gammas);
}

}  // namespace plab
