#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "features/feature_map.hpp"
#include "formula/formula.hpp"
#include "plab/density.hpp"

namespace plab {

/// What one call's formulas and integrals share.
struct Workspace {
  /// Figures show three or four digits in the plane, and trade the rest for speed.
  enum class Purpose : std::uint8_t { Answer, Display };

  explicit Workspace(Purpose use = Purpose::Answer) : purpose(use) {
    if (purpose == Purpose::Display) budget.limitTo(2e9);
  }

  Graph graph;
  Budget budget;
  Purpose purpose;

  [[nodiscard]] double tolerance(int dimension) const;
};

/// An unnormalised density that can be evaluated, but has not been integrated.
struct Model {
  std::string field;  ///< The input that a fault in it is charged to.
  Domain domain;
  Expr logDensity;
  /// The sign of a density that was typed, to tell a negative one from an undefined one.
  std::optional<Expr> sign{};
  /// For a posterior, logDensity is the sum of these, and the prior is normalised.
  std::optional<Expr> logPrior{};
  std::optional<Expr> logLikelihood{};
  Parameters parameters{};
};

/// With `within`, the density must be on the line, and its support defaults to and must lie in that
/// span.
Model compile(Workspace& workspace, const Density& density, const std::string& field,
              const std::optional<Span>& within = {});

/// The log density on a larger domain: −∞ outside its own support.
Expr extendedTo(const Domain& larger, Expr logDensity, const Domain& own);

/// "u = 2" or "u1 = 2, u2 = 3".
std::string showPoint(const Point& point, int dimension);

}  // namespace plab
