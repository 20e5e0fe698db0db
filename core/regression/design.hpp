#pragma once

#include <optional>

#include "common/dense.hpp"

namespace plab {

struct DesignInput {
  /// One column for each predictor.
  Matrix A;
  Vector y;
  bool intercept = false;
  /// Each predictor enters with its powers up to this one.
  double degree = 1;
  /// How far the grid runs past the predictor's range, as a share of it.
  std::optional<double> padding{};
  /// The most rows to give fitted values and residuals for. By default, all.
  std::optional<double> mostShown{};
};

/// How the user's columns become the standard ones that a fit is made in. Each predictor is mapped
/// onto (−1, 1) before its powers are taken, and each column then has a root mean square of 1. With
/// an intercept the columns and y are centred too. Years or timestamps then fit as well as 1, 2, 3.
struct Standardization {
  bool intercept = false;
  /// For each predictor, the middle of its range and half its length.
  Vector centres;
  Vector radii;
  /// For each column.
  Vector means;
  Vector sizes;
  double dataMean = 0;
  double dataSize = 1;

  /// The standard columns at these values of the predictors.
  [[nodiscard]] Matrix rowsAt(const Matrix& predictors) const;
  /// The upper-triangular matrix that turns coefficients of the standard columns into the user's.
  /// The intercept then lacks only `dataMean`.
  [[nodiscard]] Matrix toCoefficients() const;
};

/// A regression of any length in as many rows as its rank. For the coefficients θ of the standard
/// columns, the misfit is |data − forward·θ|² + residual².
struct Design {
  Matrix forward;
  Vector data;
  double residual = 0;
  double rows = 0;
  Standardization standardization;
  /// Up to `mostShown` rows, evenly spread, to draw.
  Matrix shownRows;
  Vector shownData;
  /// With one predictor: its value in those rows, and rows for a grid across its range.
  Vector shownPredictor;
  Vector grid;
  Matrix gridRows;
};

Design regressionDesign(const DesignInput& input);
/// Throws an InputError unless the design could have come from `regressionDesign`.
void checkDesign(const Design& design);

}  // namespace plab
