#include "scenes/posterior.hpp"

#include "common/checks.hpp"
#include "geometry/frame.hpp"
#include "geometry/sketch.hpp"
#include "scenes/kept.hpp"

namespace plab {
namespace {

using Needs = Distribution::Needs;
constexpr auto display = Workspace::Purpose::Display;

Model inverseModel(Workspace& workspace, const Density& target) {
  if (!target.prior)
    throw InputError("target",
                     "This needs an inverse problem: give prior, forward, y and noiseSd.");
  return compile(workspace.graph, target, "target");
}

Distribution perturbedPosterior(Workspace& workspace, const Perturbation& problem, double delta,
                                Needs needs) {
  checkFinite("dataShift", problem.dataShift);
  Density target = problem.target;
  target.forward = problem.perturbed;
  target.parameters = target.parameters.value_or(Parameters{});
  (*target.parameters)["delta"] = (*target.parameters)["δ"] = delta;
  if (target.y) target.y->array() += delta * problem.dataShift;
  return {workspace, compile(workspace.graph, target, "perturbed"), needs};
}

double probabilityOf(const Distribution& posterior, const Ends& event) {
  const Span span{event[0].value_or(-infinity), event[1].value_or(infinity)};
  if (!(span[0] <= span[1])) throw InputError("event", "Give the event's lower end first.");
  return posterior.probability({span, Span{-infinity, infinity}});
}

std::optional<PosteriorFigure> sketchedPosterior(Workspace& workspace, const PosteriorInput& input,
                                                 const Look& look) {
  const std::optional<Box> start = sketchStartOf(input);
  if (!start) return std::nullopt;
  const Model model = inverseModel(workspace, input.target);
  const Box view = checkedView(*start);
  const std::optional<Sketch> sketch = Sketch::near(model, view, workspace.budget);
  if (!sketch) return std::nullopt;
  const auto picture = [&](Expr logFunction) {
    return pictureOf(logFunction, 2, view, look, workspace.budget);
  };
  return PosteriorFigure{.dimension = 2,
                         .view = view,
                         .summary = sketch->summary(model, workspace.budget),
                         .prior = model.hasEvidence()
                                      ? std::optional(picture(model.prior().logDensity()))
                                      : std::nullopt,
                         .likelihood = picture(model.logLikelihoods.back()),
                         .posterior = picture(model.logDensity()),
                         .marginals = sketch->marginals()};
}

}  // namespace

DensityFigure densityFigure(const PictureInput& input) {
  const Look look = checkedLook(input.look);
  Workspace workspace(display);
  const Distribution target(workspace, compile(workspace.graph, input.target, "target"),
                            input.view ? Needs::Normalizer : Needs::Moments);
  const Box view =
      viewOf(input.view, input.view ? Box{} : frameOf(target, look), target.dimension(), look);
  return {target.dimension(), view, pictureOf(target, view, look)};
}

Inversion::Inversion(Workspace& workspace, const Density& target)
    : posterior(workspace, inverseModel(workspace, target)),
      logLikelihood(posterior.model().logLikelihoods.back()) {
  if (posterior.model().hasEvidence()) prior.emplace(workspace, posterior.model().prior());
}

Box Inversion::frame(const Look& look) const {
  const Box own = frameOf(posterior, look);
  const Box both = prior ? hull(own, frameOf(*prior, look)) : own;
  const double gain =
      std::min(length(both[0]) / length(own[0]),
               posterior.dimension() == 2 ? length(both[1]) / length(own[1]) : infinity);
  return prior && gain < look.priorUpTo
             ? both
             : Box{padded(own[0], look.zoomPadding), padded(own[1], look.zoomPadding)};
}

PosteriorFigure posteriorFigure(const PosteriorInput& input) {
  const Look look = checkedLook(input.look);
  Workspace workspace(display);
  if (auto sketched = sketchedPosterior(workspace, input, look)) return std::move(*sketched);
  const Inversion problem(workspace, input.target);
  const int dimension = problem.posterior.dimension();
  const Box view = viewOf(input.view, input.view ? Box{} : problem.frame(look), dimension, look);
  PosteriorFigure figure{
      .dimension = dimension,
      .view = view,
      .summary = summaryOf(problem.posterior),
      .prior = problem.prior ? std::optional(pictureOf(*problem.prior, view, look)) : std::nullopt,
      .likelihood = pictureOf(problem.logLikelihood, dimension, view, look, workspace.budget),
      .posterior = pictureOf(problem.posterior, view, look)};
  if (figure.summary.covariance) figure.sds = figure.summary.covariance->diagonal().cwiseSqrt();
  if (input.level) figure.credible = problem.posterior.credibleInterval(*input.level);
  if (input.event) figure.probability = probabilityOf(problem.posterior, *input.event);
  if (dimension == 2) {
    figure.marginals = {marginalOf(problem.posterior, 0, view, look),
                        marginalOf(problem.posterior, 1, view, look)};
    return figure;
  }
  for (const std::string& text : input.target.forward.value()) {
    const Expr forward =
        compileFormula(workspace.graph, {"target", text}, problem.posterior.model().parameters)
            .forms.value;
    if (figure.forward.size() < 8)
      figure.forward.push_back(graphOf(forward, view[0], {}, workspace.budget));
  }
  return figure;
}

EventProbability eventProbability(const EventInput& input) {
  struct Integrated {
    explicit Integrated(const Density& target)
        : posterior(workspace, inverseModel(workspace, target), Needs::Normalizer) {}

    Workspace workspace{display};
    Distribution posterior;
  };
  thread_local Kept<Integrated> kept;
  return {
      probabilityOf(kept.orAnew(fingerprintOf(input.target), input.target).posterior, input.event)};
}

StabilityFigure stabilityFigure(const StabilityInput& input) {
  const Look look = checkedLook(input.look);
  checkPositive("delta", input.delta);
  Workspace workspace(display);
  const Distribution exact(workspace, inverseModel(workspace, input.problem.target));
  const Distribution perturbed =
      perturbedPosterior(workspace, input.problem, input.delta, Needs::Moments);
  const Box frame = input.view ? Box{} : hull(frameOf(exact, look), frameOf(perturbed, look));
  const Box view = viewOf(input.view, frame, exact.dimension(), look);
  return {exact.dimension(), view, pictureOf(exact, view, look), pictureOf(perturbed, view, look),
          distancesBetween(exact, perturbed)};
}

StabilityCurves stabilityCurves(const Perturbation& input) {
  Workspace workspace(display);
  const Distribution exact(workspace, inverseModel(workspace, input.target), Needs::Normalizer);
  StabilityCurves curves;
  const int count = input.fewPoints.value_or(false) ? 5 : exact.dimension() == 1 ? 21 : 9;
  try {
    for (const double delta : logSpaced({1, 1e-4}, count)) {
      const Distances distances =
          distancesBetween(exact, perturbedPosterior(workspace, input, delta, Needs::Normalizer));
      curves.hellinger.add(delta, distances.hellinger);
      curves.totalVariation.add(delta, distances.totalVariation);
    }
  } catch (const ConvergenceError&) {
    // An error such as δ sin(u/δ) grows harder as it shrinks, and the curves end where it must.
    if (curves.hellinger.x.empty()) throw;
  }
  for (Curve* curve : {&curves.hellinger, &curves.totalVariation}) {
    std::ranges::reverse(curve->x);
    std::ranges::reverse(curve->y);
  }
  curves.hellingerSlope = logLogSlope(curves.hellinger, {0, 1.1e-2}, 1e-12);
  curves.totalVariationSlope = logLogSlope(curves.totalVariation, {0, 1.1e-2}, 1e-12);
  return curves;
}

}  // namespace plab
