#pragma once

#include "model/support.hpp"

namespace plab {

/// A prior on some unknowns and what has been observed of them. It can be evaluated, and knows
/// nothing of integration: the prior need not be normalised.
struct Model {
  std::string field;  ///< The input that a fault in it is charged to.
  Support support;
  Expr logPrior;
  /// The sign of a prior that was typed, to tell a negative one from an undefined one.
  std::optional<Expr> sign{};
  /// One for each set of data, in the order in which they update the prior.
  std::vector<Expr> logLikelihoods{};
  Parameters parameters{};

  [[nodiscard]] int dimension() const { return static_cast<int>(support.size()); }
  /// The posterior's, up to a constant, and −∞ outside the support.
  [[nodiscard]] Expr logDensity() const;
  /// The model before its last data.
  [[nodiscard]] Model prior() const;
};

/// With `within`, the density must be on the line, and its support defaults to and must lie in that
/// span.
Model compile(Graph& graph, const Density& density, const std::string& field,
              const std::optional<Span>& within = {});

/// "u = 2" or "u1 = 2, u2 = 3".
std::string showPoint(std::span<const double> point);

}  // namespace plab
