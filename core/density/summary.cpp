#include "density/summary.hpp"

#include "density/mode.hpp"
#include "model/scope.hpp"

namespace plab {

Summary summaryOf(const Distribution& distribution) {
  Summary summary{.names = distribution.model().names(),
                  .mean = distribution.mean(),
                  .covariance = distribution.covariance(),
                  .informationGain = distribution.informationGain()};
  if (distribution.model().hasEvidence()) summary.logNormalizer = distribution.logNormalizer();
  if (const auto mode = findMode(distribution))
    summary.map = toVector(mode->at, distribution.dimension());
  return summary;
}

Summary summarize(const TargetInput& input) {
  Workspace workspace;
  const Distribution distribution(workspace, input.target, "target");
  Summary summary = summaryOf(distribution);
  summary.derived = derivedOf(distribution);
  return summary;
}

std::optional<double> expectationOf(const Distribution& distribution, Expr function,
                                    const std::string& field) {
  try {
    return distribution.expectation(function);
  } catch (const UndefinedAt& undefined) {
    throw InputError(field, "This function is undefined at " +
                                distribution.model().showPoint(undefined.point) +
                                ", where the density is not zero.");
  }
}

DerivedQuantity momentsOf(const Distribution& distribution, const std::string& name, Expr function,
                          const std::string& field) {
  DerivedQuantity quantity{name, expectationOf(distribution, function, field), std::nullopt};
  if (!quantity.mean || std::isinf(*quantity.mean)) return quantity;
  if (const auto variance = expectationOf(distribution, square(function - *quantity.mean), field))
    quantity.sd = std::sqrt(*variance);
  return quantity;
}

std::vector<DerivedQuantity> derivedOf(const Distribution& distribution) {
  const Model& model = distribution.model();
  std::vector<DerivedQuantity> quantities;
  if (!model.structure) return quantities;
  for (const auto& [name, function] : model.structure->scope->derived()) {
    try {
      quantities.push_back(momentsOf(distribution, name, function, model.field));
    } catch (const std::runtime_error&) {
      // The posterior stands without it, and `expectation` gives the cause.
      quantities.push_back({name, std::nullopt, std::nullopt});
    }
  }
  return quantities;
}

Expectation expectation(const ExpectationInput& input) {
  Workspace workspace;
  const Distribution distribution(workspace, input.target, "target",
                                  Distribution::Needs::Normalizer);
  const Model& model = distribution.model();
  return {expectationOf(distribution, model.function({"of", input.of}), "of"), model.names()};
}

}  // namespace plab
