#include "model/likelihood.hpp"

#include "common/checks.hpp"

namespace plab {

Likelihood gaussianLikelihood(Graph& graph, const std::vector<std::string>& forward,
                              const Vector& y, double noiseSd, const Parameters& parameters,
                              const std::string& field) {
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

Expr coinLogLikelihood(Graph& graph, double heads, double tails) {
  const Expr u = graph.input(0);
  return heads * logOf(u) + tails * logOf(1 - u);
}

}  // namespace plab
