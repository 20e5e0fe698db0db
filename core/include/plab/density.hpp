#pragma once

#include <memory>
#include <variant>

#include "plab/formula.hpp"
#include "plab/types.hpp"

namespace plab {

/// The ends of a support along one axis. A missing end is open.
using Ends = std::array<std::optional<double>, 2>;

/// A density as a caller describes it: by `density`, by `logDensity`, or as the posterior of
/// Y = forward(U) + noise under `prior`.
struct Density {
  std::optional<std::string> density{};
  std::optional<std::string> logDensity{};
  std::optional<std::variant<Ends, std::array<Ends, 2>>> support{};
  std::optional<Parameters> parameters{};
  std::shared_ptr<const Density> prior{};
  std::optional<std::vector<std::string>> forward{};
  std::optional<Vector> y{};
  std::optional<double> noiseSd{};
};

struct TargetInput {
  Density target;
};

/// A quantity that does not exist is missing.
struct Summary {
  double logNormalizer = 0;
  std::optional<Vector> mean;
  std::optional<Matrix> covariance;
  std::optional<Vector> map;
  std::optional<double> informationGain;
};

Summary summarize(const TargetInput& input);

struct ExpectationInput {
  Density target;
  std::string of;
};

struct Expectation {
  std::optional<double> value;
};

Expectation expectation(const ExpectationInput& input);

struct GridInput {
  Density target;
  Box view{};
  /// Points along each axis, both ends included.
  double size = 0;
};

/// A density in the plane as a plain grid sum sees it, with no promise that the grid is fine
/// enough.
struct DensityGrid {
  /// Summing to 1: one row for each u₁, and one column for each u₂.
  Matrix probabilities;
  Vector mean;
  Matrix covariance;
};

DensityGrid densityGrid(const GridInput& input);

}  // namespace plab
