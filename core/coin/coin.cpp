#include "coin/coin.hpp"

#include "common/checks.hpp"
#include "density/mode.hpp"
#include "model/likelihood.hpp"

namespace plab {
namespace {

using Needs = Distribution::Needs;

/// The closed form, if a prior or a belief has one. The starter engine takes no other, which lets
/// its linker drop the formulas and the quadrature.
template <class Closed, class Either>
const Closed* closedForm(const Either& either) {
#ifdef STARTER_ENGINE
  return &std::get<Closed>(either);
#else
  return std::get_if<Closed>(&either);
#endif
}

Beta checkedBeta(const BetaPrior& prior, const std::string& field) {
  const Beta beta{prior.alpha.value_or(1), prior.beta.value_or(1)};
  for (const auto& [name, value] : {std::pair("alpha", beta.alpha), std::pair("beta", beta.beta)}) {
    checkPositive(field, value, name);
    if (value < 1e-100 || value > 1e15) {
      throw InputError(
          field, std::string(name) + " is " + show(value) + "; the limits are 1e-100 and 1e15.");
    }
  }
  return beta;
}

}  // namespace

void checkTally(const Tally& tally) {
  checkCount("tosses", tally.tosses, {0, limits::tosses});
  checkCount("heads", tally.heads, {0, infinity});
  if (tally.heads > tally.tosses) {
    throw InputError("heads", "There are " + show(tally.heads) + " heads but only " +
                                  show(tally.tosses) + " tosses.");
  }
}

Span checkedInterval(const Span& interval) {
  if (interval[0] != interval[1]) checkSpan("interval", interval);
  if (interval[0] > 1 || interval[1] < 0) {
    throw InputError("interval", "A bias lies between 0 and 1, but the interval runs from " +
                                     show(interval[0]) + " to " + show(interval[1]) + ".");
  }
  return {std::max(interval[0], 0.0), std::min(interval[1], 1.0)};
}

CoinBelief::CoinBelief(Workspace& workspace, const CoinPrior& prior, const std::string& field)
    : workspace_(&workspace) {
  if (const auto* beta = closedForm<BetaPrior>(prior)) {
    form_ = checkedBeta(*beta, field);
  } else {
    form_.emplace<Distribution>(
        workspace, compile(workspace.graph, std::get<Density>(prior), field, Span{0, 1}),
        Needs::Normalizer, "prior");
  }
}

CoinBelief CoinBelief::after(const Tally& tally, Needs needs) const {
  const double tails = tally.tosses - tally.heads;
  if (const auto* beta = closedForm<Beta>(form_)) {
    const auto [posterior, logEvidence, informationGain] = update(*beta, tally.heads, tails);
    return {*workspace_, posterior, logEvidence, informationGain};
  }
  const Distribution posterior = std::get<Distribution>(form_).updatedBy(
      coinLogLikelihood(workspace_->graph, tally.heads, tails), needs);
  if (tally.tosses == 0) return {*workspace_, posterior, 0, 0};
  return {*workspace_, posterior, posterior.logNormalizer(),
          posterior.informationGain().value_or(0)};
}

Model CoinBelief::asModel() const {
  if (const auto* typed = std::get_if<Distribution>(&form_))
    return {"prior", typed->model().support, typed->logDensity()};
  const Beta& beta = std::get<Beta>(form_);
  return {
      "prior",
      {Span{0, 1}},
      coinLogLikelihood(workspace_->graph, beta.alpha - 1, beta.beta - 1) - beta.logNormalizer()};
}

std::optional<CoinBelief> CoinBelief::between(const CoinBelief& other) const {
  const auto* a = closedForm<Beta>(form_);
  const auto* b = closedForm<Beta>(other.form_);
  if (a != nullptr && b != nullptr) {
    const Beta mixed{(a->alpha + b->alpha) / 2, (a->beta + b->beta) / 2};
    return CoinBelief(*workspace_, mixed,
                      mixed.logNormalizer() - (a->logNormalizer() + b->logNormalizer()) / 2, 0);
  }
  Model model = asModel();
  const Model second = other.asModel();
  model.logPrior =
      0.5 * logTimes(model.logPrior, extendedTo(model.support, second.logPrior, second.support));
  try {
    const Distribution mixed(*workspace_, model, Needs::Normalizer);
    return CoinBelief(*workspace_, mixed, mixed.logNormalizer(), 0);
  } catch (const InputError&) {
    // Both are densities, so the one thing that can be wrong with their product is that it is zero.
    return std::nullopt;
  }
}

double CoinBelief::mean() const {
  if (const auto* beta = closedForm<Beta>(form_)) return beta->mean();
  return std::get<Distribution>(form_).mean().value()[0];
}

double CoinBelief::sd() const {
  if (const auto* beta = closedForm<Beta>(form_)) return beta->sd();
  return std::sqrt(std::get<Distribution>(form_).covariance().value()(0, 0));
}

std::optional<double> CoinBelief::mode() const {
  if (const auto* beta = closedForm<Beta>(form_)) {
    if (beta->alpha < 1 || beta->beta < 1 || beta->alpha + beta->beta == 2) return std::nullopt;
    return (beta->alpha - 1) / (beta->alpha + beta->beta - 2);
  }
  const auto peak = findMode(std::get<Distribution>(form_));
  return peak ? std::optional(peak->at[0]) : std::nullopt;
}

double CoinBelief::probability(const Span& interval) const {
  if (const auto* beta = closedForm<Beta>(form_)) return beta->probability(interval);
  return std::get<Distribution>(form_).probability({interval, interval});
}

Span CoinBelief::credible(double level) const {
  const double tail = (1 - level) / 2;
  const auto ends = [&](const auto& form) {
    return Span{form.quantile(tail, false), form.quantile(tail, true)};
  };
  const auto* beta = closedForm<Beta>(form_);
  return beta != nullptr ? ends(*beta) : ends(std::get<Distribution>(form_));
}

std::vector<double> CoinBelief::logDensities(const std::vector<double>& points) const {
  const auto* beta = closedForm<Beta>(form_);
  std::vector<double> values = beta != nullptr ? beta->logDensities(points)
                                               : std::get<Distribution>(form_).logDensities(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i] < 0 || points[i] > 1) values[i] = -infinity;
  }
  return values;
}

std::vector<Anchor> CoinBelief::anchors() const {
  if (const auto* beta = closedForm<Beta>(form_))
    return {{mode().value_or(beta->mean()), beta->sd()}};
  return std::get<Distribution>(form_).features().anchors;
}

CoinResult coin(const CoinInput& input) {
  const Tally tally{input.heads, input.tosses};
  checkTally(tally);
  const double level = input.level.value_or(0.95);
  if (!(level > 0 && level < 1)) {
    throw InputError("level",
                     "level must lie between 0 and 1, such as 0.95, but is " + show(level) + ".");
  }
  const std::optional<Span> interval =
      input.interval ? std::optional(checkedInterval(*input.interval)) : std::nullopt;
  const std::vector<double> points = input.at.value_or(std::vector<double>{});
  checkAllFinite("at", asVector(points));

  Workspace workspace;
  const CoinBelief posterior =
      CoinBelief(workspace, input.prior.value_or(BetaPrior{})).after(tally);
  CoinResult result{.mean = posterior.mean(),
                    .sd = posterior.sd(),
                    .credible = posterior.credible(level),
                    .logEvidence = posterior.logEvidence(),
                    .informationGain = posterior.informationGain(),
                    .map = posterior.mode(),
                    .density = posterior.logDensities(points)};
  if (interval) result.probability = posterior.probability(*interval);
  for (double& value : result.density) value = std::exp(value);
  return result;
}

}  // namespace plab
