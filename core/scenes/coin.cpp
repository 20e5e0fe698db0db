#include "scenes/coin.hpp"

#include "common/checks.hpp"

namespace plab {
namespace {

using Needs = Distribution::Needs;

Picture pictureOf(const CoinBelief& belief, const Span& view) {
  const std::vector<double> points = plotPoints(view, belief.anchors());
  return graphOf(points, belief.logDensities(points));
}

Tally tallyOf(const Tosses& sequence, double tosses, std::optional<double> heads) {
  const Tally tally = heads ? Tally{*heads, tosses} : sequence.after(tosses);
  checkTally(tally);
  return tally;
}

std::optional<double> gridSum(const CoinBelief& posterior, const Span& interval) {
  constexpr int steps = 10'000;
  // Beyond 40 deviations a term adds nothing, unless it is a second peak, which the anchors mark.
  Span mass{posterior.mean() - 40 * posterior.sd(), posterior.mean() + 40 * posterior.sd()};
  for (const Anchor& anchor : posterior.anchors()) mass = hull(mass, {anchor.at, anchor.at});
  std::vector<double> grid;
  for (int i = 0; i <= steps; ++i) {
    if (const double u = 1.0 * i / steps; u >= mass[0] && u <= mass[1]) grid.push_back(u);
  }
  const std::vector<double> logs = posterior.logDensities(grid);
  double inside = 0;
  double total = 0;
  for (std::size_t i = 0; i < grid.size(); ++i) {
    const double density = logs[i] < -700 ? 0 : std::exp(logs[i]);
    total += density;
    inside += grid[i] >= interval[0] - 1e-12 && grid[i] <= interval[1] + 1e-12 ? density : 0;
  }
  return total > 0 && total < infinity ? std::optional(inside / total) : std::nullopt;
}

/// Several priors, and each one's geometric mean with the first.
class Comparison {
 public:
  Comparison(Workspace& workspace, const std::vector<NamedPrior>& named) {
    checkCount("priors", static_cast<double>(named.size()), {1, 8});
    for (const auto& [field, prior] : named) {
      priors.emplace_back(workspace, prior, field);
      shared_.push_back(priors.back().between(priors.front()));
    }
  }

  /// 1 − d_H² is the evidence under the geometric mean over the geometric mean of the evidences.
  [[nodiscard]] double hellinger(std::size_t which, const Tally& tally, double logEvidence,
                                 double firstLogEvidence) const {
    const std::optional<CoinBelief>& shared = shared_[which];
    if (which == 0 || !shared) return which == 0 ? 0 : 1;
    const double logOverlap = shared->logEvidence() +
                              shared->after(tally, Needs::Normalizer).logEvidence() -
                              (logEvidence + firstLogEvidence) / 2;
    // With very many tosses the evidences agree to their last digit, and the rest is rounding.
    return -logOverlap < 8 * epsilon * std::abs(logEvidence) ? 0
                                                             : std::sqrt(-std::expm1(logOverlap));
  }

  std::vector<CoinBelief> priors;

 private:
  std::vector<std::optional<CoinBelief>> shared_;
};

}  // namespace

CoinFigure coinFigure(const CoinFigureInput& input) {
  const CoinLook look = input.look.value_or(CoinLook{});
  checkTaste("look", {look.latest, look.zoomSds, look.zoomBelow});
  checkTaste("look", look.earlier);
  const Tosses sequence(input.data, input.tosses);
  const Tally tally = tallyOf(sequence, input.tosses, input.heads);
  CoinFigure figure{
      .heads = tally.heads,
      .bias = sequence.bias(),
      .latest =
          input.heads ? "" : sequence.latest(tally.tosses, static_cast<std::size_t>(look.latest)),
      .summary = coin({tally.heads, tally.tosses, input.prior, input.interval, input.level})};
  const double reach = look.zoomSds * figure.summary.sd;
  const Span around{std::max(figure.summary.mean - reach, 0.0),
                    std::min(figure.summary.mean + reach, 1.0)};
  figure.view = input.view.value_or(reach < look.zoomBelow ? padded(around, 0) : Span{0, 1});
  checkSpan("view", figure.view);

  Workspace workspace;
  const CoinBelief prior(workspace, input.prior);
  figure.prior = pictureOf(prior, figure.view);
  figure.posterior = pictureOf(prior.after(tally, Needs::Normalizer), figure.view);
  for (const double earlier : look.earlier) {
    if (earlier >= tally.tosses || input.heads) break;
    figure.earlier.push_back(
        {earlier,
         pictureOf(prior.after(sequence.after(earlier), Needs::Normalizer), figure.view).curve});
  }
  return figure;
}

SensitivityFigure sensitivityFigure(const SensitivityInput& input) {
  const Tally tally = tallyOf({input.data, input.tosses}, input.tosses, input.heads);
  const Span interval = checkedInterval(input.interval);
  Workspace workspace;
  const Comparison comparison(workspace, input.priors);
  SensitivityFigure figure{.heads = tally.heads};
  double firstLogEvidence = 0;
  for (std::size_t i = 0; i < comparison.priors.size(); ++i) {
    const CoinBelief posterior = comparison.priors[i].after(tally);
    if (i == 0) firstLogEvidence = posterior.logEvidence();
    figure.outcomes.push_back(
        {pictureOf(comparison.priors[i], {0, 1}), pictureOf(posterior, {0, 1}), posterior.mean(),
         posterior.probability(interval), gridSum(posterior, interval),
         comparison.hellinger(i, tally, posterior.logEvidence(), firstLogEvidence)});
  }
  return figure;
}

RecoveryCurves recoveryCurves(const RecoveryInput& input) {
  checkCount("mostTosses", input.mostTosses, {1, limits::tosses});
  const Tosses sequence(input.data, input.mostTosses);
  const Span interval = checkedInterval(input.interval);
  const double most = std::min(input.mostTosses, sequence.available());
  std::vector<double> counts = logSpaced({1, std::max(most, 1.0)}, 48);
  for (double& count : counts) count = std::round(count);
  counts.insert(counts.end(), {100, 500, 2500});
  std::erase_if(counts, [&](double count) { return count > most; });
  std::ranges::sort(counts);
  counts.erase(std::ranges::unique(counts).begin(), counts.end());

  RecoveryCurves curves{std::vector<Recovery>(input.priors.size())};
  Workspace workspace;
  const Comparison comparison(workspace, input.priors);
  for (const double count : counts) {
    const Tally tally = sequence.after(count);
    double firstLogEvidence = 0;
    for (std::size_t i = 0; i < comparison.priors.size(); ++i) {
      const CoinBelief posterior = comparison.priors[i].after(tally, Needs::Normalizer);
      if (i == 0) firstLogEvidence = posterior.logEvidence();
      curves.priors[i].probability.add(count, posterior.probability(interval));
      curves.priors[i].hellinger.add(
          count, comparison.hellinger(i, tally, posterior.logEvidence(), firstLogEvidence));
    }
  }
  return curves;
}

}  // namespace plab
