#include "model/model.hpp"

#include "common/checks.hpp"
#include "model/likelihood.hpp"

namespace plab {
namespace {

void checkForm(const Density& density, const std::string& field) {
  const int forms =
      (density.density ? 1 : 0) + (density.logDensity ? 1 : 0) + (density.prior ? 1 : 0);
  if (forms != 1)
    throw InputError(field, "Give " + field + " exactly one of density, logDensity and prior.");
  const int given = (density.forward ? 1 : 0) + (density.y ? 1 : 0) + (density.noiseSd ? 1 : 0);
  if (given != (density.prior ? 3 : 0))
    throw InputError(field, "An inverse problem needs all of prior, forward, y and noiseSd.");
  if (density.prior && density.support)
    throw InputError(field, "The support of an inverse problem belongs in its prior.");
}

Model compileWithin(Graph& graph, const Density& density, const std::string& field,
                    const std::optional<Span>& within, const Parameters& outer) {
  checkForm(density, field);
  Parameters parameters = density.parameters.value_or(Parameters{});
  parameters.insert(outer.begin(), outer.end());
  if (!density.prior || !density.forward || !density.y || !density.noiseSd) {
    const Formula formula = compileFormula(
        graph, {field, density.density.value_or(density.logDensity.value_or(""))}, parameters);
    const Support support = supportOf(density, formula.dimension, field);
    return {.field = field,
            .support = within ? confined(support, *within, field) : support,
            .logPrior = density.density ? formula.forms.log() : formula.forms.value,
            .sign = density.density ? std::optional(formula.forms.sign) : std::nullopt,
            .parameters = parameters};
  }
  Model model = compileWithin(graph, *density.prior, field, within, parameters);
  parameters.insert(model.parameters.begin(), model.parameters.end());
  const Likelihood likelihood =
      gaussianLikelihood(graph, *density.forward, *density.y, *density.noiseSd, parameters, field);
  if (likelihood.dimension != 0 && likelihood.dimension != model.dimension()) {
    throw InputError(field, "The forward map is " + spaceOf(likelihood.dimension) +
                                ", but the prior is " + spaceOf(model.dimension()) + ".");
  }
  model.parameters = parameters;
  model.logLikelihoods.push_back(likelihood.log);
  return model;
}

}  // namespace

Expr Model::logDensity() const {
  Expr sum = logPrior;
  for (const Expr logLikelihood : logLikelihoods) sum = logTimes(sum, logLikelihood);
  return extendedTo(wholeSpace(dimension()), sum, support);
}

Model Model::prior() const {
  Model earlier = *this;
  earlier.logLikelihoods.pop_back();
  return earlier;
}

Model compile(Graph& graph, const Density& density, const std::string& field,
              const std::optional<Span>& within) {
  return compileWithin(graph, density, field, within, {});
}

std::string showPoint(std::span<const double> point) {
  if (point.size() == 1) return "u = " + show(point[0]);
  std::string text;
  for (std::size_t i = 0; i < point.size(); ++i)
    text += (i > 0 ? ", u" : "u") + show(i + 1) + " = " + show(point[i]);
  return text;
}

}  // namespace plab
