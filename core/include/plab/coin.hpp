#pragma once

#include "plab/density.hpp"

namespace plab {

struct BetaPrior {
  std::optional<double> alpha{};
  std::optional<double> beta{};
};

using CoinPrior = std::variant<BetaPrior, Density>;

struct CoinInput {
  double heads = 0;
  double tosses = 0;
  std::optional<CoinPrior> prior{};
  std::optional<Span> interval{};
  std::optional<double> level{};
  /// Points at which to report the posterior density.
  std::optional<std::vector<double>> at{};
};

struct CoinResult {
  double mean = 0;
  double sd = 0;
  std::optional<double> probability;
  Span credible{};
  double logEvidence = 0;
  double informationGain = 0;
  std::optional<double> map;
  std::vector<double> density;
};

CoinResult coin(const CoinInput& input);

}  // namespace plab
