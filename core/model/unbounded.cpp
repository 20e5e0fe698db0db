#include "model/unbounded.hpp"

#include "model/families.hpp"

namespace plab {
namespace {

std::string distanceName(const std::string& name, Expr end, bool isLower) {
  const std::optional<double> value = end.constant();
  if (value == 0) return isLower ? name : "-" + name;
  if (!isLower) return (value ? show(*value) : "upper end") + " - " + name;
  return name + (value < 0 ? " + " : " - ") + (value ? show(std::abs(*value)) : "lower end");
}

/// The centre and scale of a prior on the unknown, or on its logarithm, if the scale is unknown.
std::optional<std::array<Expr, 2>> funnelOf(const Mixture& prior) {
  const Component& first = prior.components.front();
  const std::array shifted{&families::normal, &families::logNormal, &families::cauchy,
                           &families::laplace, &families::studentT};
  if (prior.components.size() > 1 || prior.isTruncated() ||
      !std::ranges::contains(shifted, first.law->family))
    return std::nullopt;
  const Expr scale = first.arguments.back().value;
  if (scale.isData()) return std::nullopt;
  return std::array{first.arguments[first.arguments.size() - 2].value, scale};
}

}  // namespace

Unbounded::Unbounded(const Model& original, Form form)
    : model(original), logJacobian(original.logPrior.graph->constant(0)) {
  Graph& graph = *logJacobian.graph;
  model.ownNames = original.names();
  std::vector<int> order;
  for (int i = 0; i < model.dimension(); ++i) {
    unknowns.push_back(graph.input(i));
    order.push_back(i);
  }
  plain = coordinates = unknowns;
  const Structure* structure = original.structure.get();
  for (const int i : structure != nullptr ? structure->order : order) {
    const auto funnel = structure != nullptr && form == Form::Standardised
                            ? funnelOf(structure->priors[i])
                            : std::nullopt;
    if (funnel) standardise(i, (*funnel)[0], (*funnel)[1]);
    const auto [low, high] = original.support[i];
    free(i, structure != nullptr ? structure->priors[i].ends(original.support)
                                 : Limits{graph.constant(low), graph.constant(high)});
  }
  model.support = wholeSpace(model.dimension());
  model.logPrior = logTimes(moved(model.logPrior), logJacobian);
  for (Expr& logLikelihood : model.logLikelihoods) logLikelihood = moved(logLikelihood);
}

void Unbounded::standardise(int unknown, Expr centre, Expr scale) {
  Graph& graph = *centre.graph;
  const int first = graph.inputCount();
  const Expr precision = absOf(graph.input(first));
  const Expr value = graph.input(first + 1);
  // The mean, and the factor by which the observation narrows the prior's variance.
  const auto updated = [&](Expr mean, Expr sd) {
    const Expr narrowing = 1 + precision * square(sd);
    return std::pair(value + (mean - value) / narrowing, narrowing);
  };
  const auto [mean, narrowing] = updated(moved(centre), moved(scale));
  const Expr unit = moved(scale) / apply(Op::Sqrt, narrowing);
  plain[unknown] = mean + unit * graph.input(unknown);
  logJacobian = logJacobian + (logOf(moved(scale)) - 0.5 * logOf(narrowing));
  const auto [ownMean, ownNarrowing] = updated(centre, scale);
  coordinates[unknown] = (graph.input(unknown) - ownMean) * apply(Op::Sqrt, ownNarrowing) / scale;
  standardised.push_back({unknown, first, first + 1, moved(centre), moved(scale), unit});
}

void Unbounded::free(int unknown, const Limits& ends) {
  const Expr low = moved(ends[0]);
  const Expr high = moved(ends[1]);
  const Expr z = plain[unknown];
  const Expr own = z.graph->input(unknown);
  std::string& name = model.ownNames[unknown];
  Expr back = own;
  if (low.is(-infinity) && high.is(infinity)) {
    unknowns[unknown] = z;
  } else if (low.is(-infinity) || high.is(infinity)) {
    const bool isLower = high.is(infinity);
    unknowns[unknown] = isLower ? low + expOf(z) : high - expOf(z);
    back = logOf(isLower ? own - ends[0] : ends[1] - own);
    logJacobian = logJacobian + z;
    name = "log(" + distanceName(name, isLower ? low : high, isLower) + ")";
  } else {
    const Expr share = apply(Op::Sigmoid, z);
    unknowns[unknown] = low + (high - low) * share;
    if (!low.constant() || !high.constant()) unknowns[unknown] = atMost(unknowns[unknown], high);
    back = logOf(own - ends[0]) - logOf(ends[1] - own);
    logJacobian = logJacobian + logOf(high - low) + logOf(share) + logOf(1 - share);
    name = "logit(" + name + ")";
  }
  if (back == own) return;
  std::vector<Expr> replacements;
  for (int i = 0; i <= unknown; ++i)
    replacements.push_back(i == unknown ? back : z.graph->input(i));
  coordinates[unknown] = substitute(coordinates[unknown], replacements);
}

}  // namespace plab
