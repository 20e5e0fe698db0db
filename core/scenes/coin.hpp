#pragma once

#include "coin/tosses.hpp"
#include "geometry/picture.hpp"

namespace plab {

struct CoinLook {
  /// The numbers of tosses after which to draw earlier posteriors, ascending.
  std::vector<double> earlier;
  /// How many of the latest tosses to list.
  double latest = 0;
  /// The view closes in to this many sds of the mean, once they come to less than `zoomBelow`.
  double zoomSds = 0;
  double zoomBelow = 0;
};

struct CoinFigureInput {
  TossSource data;
  double tosses = 0;
  /// In place of the count that the data give.
  std::optional<double> heads;
  CoinPrior prior;
  Span interval{};
  double level = 0.95;
  /// The span of biases to draw. By default it is all of (0, 1), unless the posterior is a needle.
  std::optional<Span> view;
  std::optional<CoinLook> look{};
};

struct EarlierPosterior {
  double tosses = 0;
  Curve curve;
};

struct CoinFigure {
  double heads = 0;
  double bias = 0;
  std::string latest;
  CoinResult summary;
  Span view{};
  Picture prior;
  Picture posterior;
  std::vector<EarlierPosterior> earlier;
};

CoinFigure coinFigure(const CoinFigureInput& input);

struct NamedPrior {
  std::string field;  ///< What a fault in it is charged to.
  CoinPrior prior;
};

struct SensitivityInput {
  TossSource data;
  double tosses = 0;
  std::optional<double> heads;
  std::vector<NamedPrior> priors;
  Span interval{};
};

struct PriorOutcome {
  Picture prior;
  Picture posterior;
  double mean = 0;
  double probability = 0;
  /// The probability as a sum over a grid of step 10⁻⁴ that includes the interval's ends.
  std::optional<double> gridSum;
  /// From the first prior's posterior.
  double hellinger = 0;
};

struct SensitivityFigure {
  double heads = 0;
  std::vector<PriorOutcome> outcomes;
};

SensitivityFigure sensitivityFigure(const SensitivityInput& input);

struct RecoveryInput {
  TossSource data;
  std::vector<NamedPrior> priors;
  Span interval{};
  double mostTosses = 0;
};

/// Against the number of tosses.
struct Recovery {
  Curve probability;
  Curve hellinger;
};

struct RecoveryCurves {
  std::vector<Recovery> priors;
};

RecoveryCurves recoveryCurves(const RecoveryInput& input);

}  // namespace plab
