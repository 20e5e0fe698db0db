#include "scenes/variational.hpp"

#include <ranges>

#include "common/checks.hpp"
#include "geometry/frame.hpp"
#include "scenes/posterior.hpp"

namespace plab {
namespace {

Gaussian checkedGaussian(const VariationalInput& input, const Inversion& problem) {
  if (problem.posterior.dimension() != 1)
    throw InputError("target", "This needs a problem in the one unknown u.");
  if (!problem.prior)
    throw InputError(
        "target", "This needs a proper prior, since a flat one has no divergence from anything.");
  checkBetween("mean", input.mean, {-1e30, 1e30});
  checkBetween("sd", input.sd, {1e-30, 1e30});
  checkBetween("blend", input.blend, {0, 1});
  return {Vector::Constant(1, input.mean), Matrix::Constant(1, 1, square(input.sd))};
}

Distribution blended(const Distribution& gaussian, const Distribution& posterior, double blend) {
  if (blend == 0 || blend == 1) return blend == 0 ? gaussian : posterior;
  const Expr mixture = apply(Op::LogPlus, gaussian.logDensity() + std::log1p(-blend),
                             posterior.logDensityEverywhere() + std::log(blend));
  return {gaussian.workspace(), Model{"blend", wholeSpace(1), mixture},
          Distribution::Needs::Normalizer};
}

double mixed(const Span& ends, double blend) {
  return ops::times(1 - blend, ends[0]) + ops::times(blend, ends[1]);
}

double expectedLoss(const Distribution& candidate, const Inversion& problem) {
  try {
    return candidate.expectation(-problem.logLikelihood).value_or(infinity);
  } catch (const UndefinedAt&) {
    // G need not be defined outside the prior's support, where no candidate of finite cost has
    // mass.
    return infinity;
  }
}

VariationalTerms termsOf(const Distribution& candidate, const Inversion& problem) {
  const double klToPrior = kullbackLeibler(candidate, problem.prior.value());
  const double loss = expectedLoss(candidate, problem);
  return {klToPrior, loss, klToPrior + loss, -problem.posterior.logNormalizer(),
          kullbackLeibler(candidate, problem.posterior)};
}

}  // namespace

VariationalTerms variationalTerms(const VariationalInput& input) {
  Workspace workspace;
  const Inversion problem(workspace, input.target);
  return termsOf(
      blended({workspace, checkedGaussian(input, problem)}, problem.posterior, input.blend),
      problem);
}

VariationalFigure variationalFigure(const VariationalFigureInput& input) {
  const Look look = checkedLook(input.look);
  Workspace workspace;
  const Inversion problem(workspace, input.candidate.target);
  const Distribution gaussian(workspace, checkedGaussian(input.candidate, problem));
  const Distribution candidate = blended(gaussian, problem.posterior, input.candidate.blend);
  const Box view = viewOf(input.view, problem.frame(look), 1, look);
  VariationalFigure figure{.view = view,
                           .prior = pictureOf(problem.prior.value(), view),
                           .posterior = pictureOf(problem.posterior, view),
                           .candidate = pictureOf(candidate, view),
                           .terms = termsOf(candidate, problem),
                           .informationGain = problem.posterior.informationGain().value(),
                           .blends = {0, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97, 1}};
  // The loss is linear in the candidate, so its two ends give all of it.
  const Span losses{expectedLoss(gaussian, problem), figure.terms.floor - figure.informationGain};
  const Span divergences{kullbackLeibler(gaussian, *problem.prior), figure.informationGain};
  const std::vector<double> gains = mixingGains(gaussian, problem.posterior, figure.blends);
  for (const auto [blend, gain] : std::views::zip(figure.blends, gains)) {
    const double klToPrior = std::max(0.0, mixed(divergences, blend) - gain);
    const double loss = mixed(losses, blend);
    figure.along.push_back({klToPrior, loss, klToPrior + loss, figure.terms.floor,
                            std::max(0.0, klToPrior + loss - figure.terms.floor)});
  }
  return figure;
}

}  // namespace plab
