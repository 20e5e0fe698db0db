#include "scenes/samplers.hpp"

#include <bit>

#include "common/dense.hpp"
#include "fitting/gaussian_fits.hpp"
#include "geometry/frame.hpp"
#include "geometry/sketch.hpp"
#include "sampling/diagnostics.hpp"
#include "sampling/textbook.hpp"

namespace plab {
namespace {

using Method = TextbookSampler::Method;

constexpr double mostDraws = 20'000;
constexpr int rejectionsShown = 30;
constexpr Index leastDiagnosed = 20;
/// The error is noted each time that n has grown by this factor.
constexpr double errorGrowth = 1.03;
constexpr double furthestDrawn = 1e100;

std::optional<Gaussian> momentsOf(const Distribution& distribution) {
  if (!distribution.mean() || !distribution.covariance() || !distribution.covariance()->allFinite())
    return std::nullopt;
  return Gaussian{*distribution.mean(), *distribution.covariance()};
}

Matrix factorOf(const std::string& field, const Gaussian& gaussian) {
  Matrix factor = gaussian.covariance;
  if (gaussian.mean.size() != 2 || factor.rows() != 2 || factor.cols() != 2 ||
      !gaussian.mean.allFinite() || !factor.allFinite() || !choleskyInPlace(factor))
    throw InputError(field,
                     "This must be a Gaussian in the plane, with a positive definite covariance.");
  return factor;
}

Model planeModel(Graph& graph, const Density& target) {
  Model model = compile(graph, target, "target");
  if (model.dimension() != 2 || !model.isExact())
    throw InputError("target",
                     "This figure needs two unknowns, such as u1 and u2, and this has " +
                         show(model.dimension()) +
                         (model.dimension() == 2 ? " with a differential equation." : "."));
  return model;
}

TextbookSampler::Settings settingsOf(const SamplerInput& input) {
  constexpr std::array<std::string_view, 4> methods{"importance", "walk", "pcn", "hamiltonian"};
  const auto found = std::ranges::find(methods, input.method);
  if (found == methods.end())
    throw InputError("method", "method must be importance, walk, pcn or hamiltonian.");
  const auto method = static_cast<Method>(found - methods.begin());
  checkBetween("step", input.step, {1e-9, 1e3});
  if (method == Method::Pcn && input.step > 1)
    throw InputError("step", "The step of pCN is at most 1, where it proposes fresh draws.");
  checkCount("leaps", input.leaps, {1, 100});
  return {method, input.step, static_cast<int>(input.leaps)};
}

/// The weights are kept relative to the largest so far.
void trackMean(SamplerRun& run, const std::vector<double>& logWeights, const Gaussian& exact) {
  Eigen::Vector2d sum = Eigen::Vector2d::Zero();
  double total = 0;
  double top = -infinity;
  double due = 1;
  for (std::size_t i = 0; i < logWeights.size(); ++i) {
    if (logWeights[i] > top) {
      const double shrinkage = std::exp(std::exchange(top, logWeights[i]) - logWeights[i]);
      sum *= shrinkage;
      total *= shrinkage;
    }
    if (top == -infinity) continue;
    const double weight = logWeights[i] == top ? 1 : std::exp(logWeights[i] - top);
    sum += weight * Eigen::Vector2d(run.draws.x[i] - exact.mean[0], run.draws.y[i] - exact.mean[1]);
    total += weight;
    const auto count = static_cast<double>(i + 1);
    if (count < due && i + 1 < logWeights.size()) continue;
    due = errorGrowth * count;
    const Eigen::Vector2d error = sum / total;
    run.mean = {exact.mean[0] + error[0], exact.mean[1] + error[1]};
    run.errors.add(count, std::sqrt((square(error[0]) / exact.covariance(0, 0) +
                                     square(error[1]) / exact.covariance(1, 1)) /
                                    2));
  }
}

void weigh(SamplerRun& run, const std::vector<double>& logWeights) {
  const double top = run.mean ? std::ranges::max(logWeights) : 0;
  for (const double logWeight : logWeights) run.weights.push_back(std::exp(logWeight - top));
  if (run.mean) run.ess = square(asVector(run.weights).sum()) / asVector(run.weights).squaredNorm();
}

void diagnoseChain(SamplerRun& run) {
  if (std::ssize(run.draws.x) < leastDiagnosed || run.acceptance == 0) return;
  const Matrix first = asVector(run.draws.x);
  const Matrix second = asVector(run.draws.y);
  run.ess = std::min(effectiveSize(first), effectiveSize(second));
  run.rhat = std::max(rankRhat(first), rankRhat(second));
}

Curve thinned(const Curve& draws, double most) {
  const auto stride =
      static_cast<std::size_t>(std::ceil(static_cast<double>(draws.x.size()) / most));
  Curve kept;
  for (std::size_t i = 0; i < draws.x.size(); i += stride) kept.add(draws.x[i], draws.y[i]);
  return kept;
}

}  // namespace

SamplerTarget samplerTarget(const SamplerTargetInput& input) {
  const Look look = checkedLook(input.look);
  Workspace workspace(Workspace::Purpose::Display);
  const Model model = planeModel(workspace.graph, input.target);
  const auto integrated = [&](const Model& part, Distribution::Needs needs) {
    return sketchedOrIntegrated(workspace, part, needs, sketchStartOf(input));
  };
  const Distribution target = integrated(model, Distribution::Needs::Entropy);
  const std::optional<Gaussian> moments = momentsOf(target);
  if (!moments)
    throw InputError("target",
                     "This target has no finite variance, so its mean has no error to measure. "
                     "Give it lighter tails.");
  const bool hasPrior = !model.logLikelihoods.empty() && model.hasEvidence();
  const std::optional<Gaussian> prior =
      hasPrior ? momentsOf(integrated(model.prior(), Distribution::Needs::Moments)) : std::nullopt;
  const Gaussian reference = prior.value_or(Gaussian{moments->mean, 4 * moments->covariance});
  // It may be on an edge, and is moved off that.
  const Vector summit = toVector(target.summit().at, 2);
  const Box frame = input.view ? Box{} : frameOf(target, look);
  const Box view = viewOf(input.view, frame, 2, model.structure ? Look{} : look);
  return {model.names(),
          view,
          pictureOf(target, input.view ? view : frame, look),
          *moments,
          summit + 1e-6 * (moments->mean - summit),
          reference,
          prior.has_value(),
          std::exp(forwardKl(target, reference))};
}

SamplerRun samplerRun(const SamplerInput& input) {
  const TextbookSampler::Settings settings = settingsOf(input);
  checkCount("draws", input.draws, {0, mostDraws});
  checkCount("mostKept", input.mostKept.value_or(1), {1, mostDraws});
  factorOf("moments", input.moments);
  Graph graph;
  Budget budget;
  Random random(input.seed);
  TextbookSampler sampler(planeModel(graph, input.target), input.reference.mean,
                          factorOf("reference", input.reference), settings, budget);
  const bool isChain = settings.method != Method::Importance;
  if (!sampler.startAt(input.start) && isChain)
    throw InputError("start",
                     "The target has no density at this start. Move it onto the shaded part.");
  SamplerRun run;
  const auto draw = [](Curve& curve, const Point& point) {
    if (std::abs(point[0]) + std::abs(point[1]) < furthestDrawn) curve.add(point[0], point[1]);
  };
  std::vector<double> logWeights;
  double accepted = 0;
  for (auto left = static_cast<int>(input.draws); left > 0; --left) {
    run.wasAccepted = sampler.advance(random);
    accepted += run.wasAccepted ? 1 : 0;
    if (!run.wasAccepted && left <= rejectionsShown) draw(run.rejected, sampler.way().back());
    run.draws.add(sampler.place()[0], sampler.place()[1]);
    logWeights.push_back(isChain ? 0 : sampler.logWeight());
  }
  trackMean(run, logWeights, input.moments);
  for (const double count : {1.0, mostDraws}) run.idealErrors.add(count, 1 / std::sqrt(count));
  if (!isChain) {
    weigh(run, logWeights);
    return run;
  }
  for (const Point& point : sampler.way()) draw(run.lastProposal, point);
  if (input.draws > 0) run.acceptance = accepted / input.draws;
  if (!input.hurried.value_or(false)) diagnoseChain(run);
  if (input.mostKept) run.draws = thinned(run.draws, *input.mostKept);
  return run;
}

// In sines the blur and the prior are both diagonal, so the posterior is known, and one pass gives
// the log ratio for every d. The j-th coefficient is measured in its prior sd, 1/j.
AcceptanceCurves acceptanceCurves(const AcceptanceInput& input) {
  constexpr int mostSines = 1024;
  // The blur leaves e⁻⁵⁰ of this sine, so beyond it the posterior is the prior.
  constexpr int seenSines = 64;
  constexpr Index trials = 500;
  constexpr double blur = 0.05;
  checkBetween("step", input.step, {1e-9, 1e3});
  checkBetween("noise", input.noise, {1e-12, 1e12});
  Random random(input.seed);
  const double pcnStep = std::min(input.step, 1.0);
  Vector walk = Vector::Zero(trials);
  Vector pcn = walk;
  Vector draws(trials);
  Vector noise(trials);
  const auto meanChance = [](const Vector& logRatios) {
    return logRatios.unaryExpr([](double x) { return std::exp(std::min(x, 0.0)); }).mean();
  };
  AcceptanceCurves curves;
  for (int j = 1; j <= seenSines; ++j) {
    const double gain = std::exp(-square(j * pi * blur) / 2) / (j * input.noise);
    const double narrowing = std::hypot(gain, 1);
    const double y = narrowing * random.normal();
    random.fillNormal(draws);
    random.fillNormal(noise);
    for (Index i = 0; i < trials; ++i) {
      const double u = (gain * y / narrowing + draws[i]) / narrowing;
      const auto fitGain = [&](double v) {
        return (square(y - gain * u) - square(y - gain * v)) / 2;
      };
      const double walked = u + input.step * noise[i];
      walk[i] += fitGain(walked) + (u * u - walked * walked) / 2;
      pcn[i] += fitGain(std::sqrt(1 - square(pcnStep)) * u + pcnStep * noise[i]);
    }
    if (!std::has_single_bit(static_cast<unsigned>(j))) continue;
    curves.walk.add(j, meanChance(walk));
    curves.pcn.add(j, meanChance(pcn));
  }
  // There pCN is always accepted, and only the length of the walk's step counts.
  for (int added = seenSines; added < mostSines; added *= 2) {
    for (double& logRatio : walk) {
      const double leap = input.step * std::sqrt(2 * random.gamma(added / 2.0));
      logRatio -= leap * (random.normal() + leap / 2);
    }
    curves.walk.add(2 * added, meanChance(walk));
    curves.pcn.add(2 * added, curves.pcn.y.back());
  }
  return curves;
}

}  // namespace plab
