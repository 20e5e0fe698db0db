#pragma once

#include "figures/regularization_figures.hpp"
#include "linear/posterior.hpp"

namespace plab {

struct DesignInput {
  /// One column for each predictor.
  Matrix A;
  Vector y;
  bool intercept = false;
  /// Each predictor enters with its powers up to this one.
  double degree = 1;
};

/// A regression of any length, in at most d + 1 rows: |y − Au|² = |data − forward·u|² + residual².
struct Design {
  Matrix forward;
  Vector data;
  double residual = 0;
  double rows = 0;
  /// The root mean squares of the columns and of y.
  Vector columnSizes;
  double dataSize = 0;
  /// Up to 600 rows, evenly spread, to draw.
  Matrix shownRows;
  Vector shownData;
  /// With one predictor: its value in those rows, and rows for a grid across its range.
  Vector shownPredictor;
  Vector grid;
  Matrix gridRows;
};

Design regressionDesign(const DesignInput& input);

struct RegressionInput {
  Design design;
  /// The noise level. By default, the one that the evidence prefers.
  std::optional<double> gamma;
  /// Of every coefficient. By default each has its own: ten times what would explain all of y.
  std::optional<double> priorSd;
  double level = 0.95;
};

struct RegressionFigure {
  double gamma = 0;
  double bestGamma = 0;
  Vector priorSds;
  LinearPosterior posterior;
  Vector sds;
  Vector lower;
  Vector upper;
  Matrix correlations;
  SmallNoiseLimit limit;
  Vector limitSds;
  double rmsResidual = 0;
  /// At the shown rows.
  Vector fitted;
  Vector residuals;
  /// On the grid: the mean of the fit, and its credible band.
  std::array<Vector, 3> band;
};

RegressionFigure regressionFigure(const RegressionInput& input);

/// The paths with every column, and y, scaled to a norm of 1, so that no unit is favoured.
CoefficientPaths regressionPaths(const Design& design);

}  // namespace plab
