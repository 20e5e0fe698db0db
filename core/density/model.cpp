#include "density/model.hpp"

#include "common/checks.hpp"
#include "density/distribution.hpp"

namespace plab {
namespace {

std::string spaceOf(int dimension) {
  return dimension == 1 ? "on the line (in u)" : "in the plane (in u1 and u2)";
}

Span checkedEnds(const std::string& field, const Ends& ends) {
  const Span span{ends[0].value_or(-infinity), ends[1].value_or(infinity)};
  if (span[0] < span[1]) return span;
  throw InputError(field, "The support runs from " + show(span[0]) + " to " + show(span[1]) +
                              ", but its lower end must be below its upper end.");
}

Domain domainOf(const Density& density, int formulaDimension, const std::string& field) {
  Domain domain{.dimension = std::max(formulaDimension, 1)};
  if (!density.support) return domain;
  if (const auto* ends = std::get_if<Ends>(&*density.support)) {
    domain = {1, {checkedEnds(field, *ends), domain.support[1]}};
  } else {
    const auto& both = std::get<1>(*density.support);
    domain = {2, {checkedEnds(field, both[0]), checkedEnds(field, both[1])}};
  }
  if (formulaDimension != 0 && formulaDimension != domain.dimension) {
    throw InputError(field, "The formula is " + spaceOf(formulaDimension) +
                                ", but the support is " + spaceOf(domain.dimension) + ".");
  }
  return domain;
}

Domain confined(Domain domain, const std::optional<Span>& within, const std::string& field) {
  if (!within) return domain;
  Span& support = domain.support[0];
  for (int end = 0; end < 2; ++end)
    support[end] = std::isinf(support[end]) ? (*within)[end] : support[end];
  if (domain.dimension == 1 && support[0] >= (*within)[0] && support[1] <= (*within)[1] &&
      support[0] < support[1])
    return domain;
  throw InputError(field, "This density must be in the one unknown u, with a support between " +
                              show((*within)[0]) + " and " + show((*within)[1]) + ".");
}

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

struct Likelihood {
  Expr log;
  int dimension = 0;
};

Likelihood likelihoodOf(Graph& graph, const std::vector<std::string>& forward, const Vector& y,
                        double noiseSd, const Parameters& parameters, const std::string& field) {
  checkPositive(field, noiseSd, "noiseSd");
  if (forward.empty() || y.size() != std::ssize(forward)) {
    throw InputError(field, "y has " + counted(y.size(), "value") + ", but forward has " +
                                counted(std::ssize(forward), "formula") +
                                ". Give one value for each formula, and at least one.");
  }
  if (y.size() > limits::observations) {
    throw InputError(field, "y has " + counted(y.size(), "value") + "; the limit is " +
                                show(limits::observations) + ".");
  }
  // Repeated observations of one formula enter through their mean and scatter alone.
  struct Group {
    double count = 0;
    double mean = 0;
  };
  std::map<std::string_view, Group> groups;
  double scatter = 0;
  for (Index i = 0; i < y.size(); ++i) {
    checkFinite(field, y[i], "Entry " + show(i + 1) + " of y");
    Group& group = groups[forward[i]];
    const double surprise = y[i] - group.mean;
    group.mean += surprise / ++group.count;
    scatter += (surprise / noiseSd) * ((y[i] - group.mean) / noiseSd);
  }
  Expr misfit = graph.constant(0);
  int dimension = 0;
  for (const auto& [text, group] : groups) {
    const Formula formula = compileFormula(graph, {field, std::string(text)}, parameters);
    if (formula.dimension * dimension == 2)
      throw InputError(field, "The forward map mixes u with u1 or u2.");
    dimension = std::max(dimension, formula.dimension);
    misfit = misfit +
             square((formula.forms.value - group.mean) * (std::sqrt(group.count / 2) / noiseSd));
  }
  const double constant =
      scatter / 2 + static_cast<double>(y.size()) * (std::log(noiseSd) + logTwoPi / 2);
  return {-constant - misfit, dimension};
}

Model compileWithin(Workspace& workspace, const Density& density, const std::string& field,
                    const std::optional<Span>& within, const Parameters& outer) {
  checkForm(density, field);
  Parameters parameters = density.parameters.value_or(Parameters{});
  parameters.insert(outer.begin(), outer.end());
  if (!density.prior || !density.forward || !density.y || !density.noiseSd) {
    const Formula formula = compileFormula(
        workspace.graph, {field, density.density.value_or(density.logDensity.value_or(""))},
        parameters);
    return {.field = field,
            .domain = confined(domainOf(density, formula.dimension, field), within, field),
            .logDensity = density.density ? formula.forms.log() : formula.forms.value,
            .sign = density.density ? std::optional(formula.forms.sign) : std::nullopt,
            .parameters = parameters};
  }
  Model model = compileWithin(workspace, *density.prior, field, within, parameters);
  parameters.insert(model.parameters.begin(), model.parameters.end());
  const Likelihood likelihood = likelihoodOf(workspace.graph, *density.forward, *density.y,
                                             *density.noiseSd, parameters, field);
  if (likelihood.dimension != 0 && likelihood.dimension != model.domain.dimension) {
    throw InputError(field, "The forward map is " + spaceOf(likelihood.dimension) +
                                ", but the prior is " + spaceOf(model.domain.dimension) + ".");
  }
  model.parameters = parameters;
  return Distribution(workspace, model, Distribution::Needs::Normalizer, "prior")
      .updatedBy(likelihood.log);
}

}  // namespace

double Workspace::tolerance(int dimension) const {
  return purpose == Purpose::Display && dimension == 2 ? 1e-4 : defaultTolerance(dimension);
}

Model compile(Workspace& workspace, const Density& density, const std::string& field,
              const std::optional<Span>& within) {
  return compileWithin(workspace, density, field, within, {});
}

Expr extendedTo(const Domain& larger, Expr logDensity, const Domain& own) {
  for (int axis = 0; axis < own.dimension; ++axis) {
    const Expr u = logDensity.graph->input(axis);
    const auto [low, high] = own.support[axis];
    if (low > larger.support[axis][0]) logDensity = logTimes(logDensity, logOf(stepOf(u - low)));
    if (high < larger.support[axis][1]) logDensity = logTimes(logDensity, logOf(stepOf(high - u)));
  }
  return logDensity;
}

std::string showPoint(const Point& point, int dimension) {
  return dimension == 1 ? "u = " + show(point[0])
                        : "u1 = " + show(point[0]) + ", u2 = " + show(point[1]);
}

}  // namespace plab
