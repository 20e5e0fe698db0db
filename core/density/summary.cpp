#include "density/summary.hpp"

#include "density/mode.hpp"

namespace plab {

Summary summaryOf(const Distribution& distribution) {
  Summary summary{distribution.logNormalizer(), distribution.mean(), distribution.covariance(),
                  std::nullopt, distribution.informationGain()};
  if (const auto mode = findMode(distribution))
    summary.map = toVector(mode->at, distribution.dimension());
  return summary;
}

Summary summarize(const TargetInput& input) {
  Workspace workspace;
  return summaryOf({workspace, input.target, "target"});
}

SignedLog compileFunction(Graph& graph, const FormulaSource& function, const Parameters& parameters,
                          int dimension) {
  const Formula formula = compileFormula(graph, function, parameters);
  if (formula.dimension == 0 || formula.dimension == dimension) return formula.forms;
  throw InputError(function.field,
                   dimension == 1
                       ? "The density is on the line, so write this function in u."
                       : "The density is in the plane, so write this function in u1 and u2.");
}

std::optional<double> expectationOf(const Distribution& distribution, Expr function,
                                    const std::string& field) {
  try {
    return distribution.expectation(function);
  } catch (const UndefinedAt& undefined) {
    throw InputError(field,
                     "This function is undefined at " +
                         showPoint(std::span(undefined.point).first(distribution.dimension())) +
                         ", where the density is not zero.");
  }
}

Expectation expectation(const ExpectationInput& input) {
  Workspace workspace;
  const Distribution distribution(workspace, input.target, "target",
                                  Distribution::Needs::Normalizer);
  return {expectationOf(distribution,
                        compileFunction(workspace.graph, {"of", input.of},
                                        distribution.model().parameters, distribution.dimension())
                            .value,
                        "of")};
}

}  // namespace plab
