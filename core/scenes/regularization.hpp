#pragma once

#include "geometry/picture.hpp"
#include "plab/estimators.hpp"

namespace plab {

struct RegularizationLook {
  /// The frame's centre as a share of the way to the least-squares point, and its half-width as a
  /// multiple of that point's size.
  double centre = 0;
  double reach = 1;
  /// The contours of L and J lie so many deviations above their minima.
  std::vector<double> deviations;
  /// The radii of R's contours, as shares of the view's width.
  std::vector<double> radii;
  /// The priors are drawn out to this.
  double priorReach = 1;
};

struct RegularizationInput {
  LpMapInput problem;
  std::optional<Box> view;
  std::optional<RegularizationLook> look{};
  /// Allows the posterior mean to be a Sketch's, which is rough.
  std::optional<bool> maySketch{};
};

struct RegularizationFigure {
  Box view{};
  LpMap estimate;
  /// The least-squares point nearest the origin.
  Point leastSquares{};
  double loss = 0;
  double regularizer = 0;
  Vector posteriorMean;
  /// The regions where L, R and J are at most some levels. The first of L and of R pass through the
  /// MAP, where they touch.
  std::vector<Region> lossLevels;
  std::vector<Region> regularizerLevels;
  std::vector<Region> objectiveLevels;
  /// The priors exp(−|u|ᵖ/p) for this p, for 2 and for 1, normalised on the line.
  std::array<Curve, 3> priors;
};

RegularizationFigure regularizationFigure(const RegularizationInput& input);

struct LpPathInput {
  Matrix A;
  Vector y;
  double p = 1;
  /// For a slow drag: the path is drawn through fewer points.
  std::optional<bool> fewPoints{};
};

/// The MAP as λ grows, in pieces: for p < 1 it jumps between them.
struct LpPath {
  std::vector<Curve> pieces;
};

LpPath lpPath(const LpPathInput& input);

struct SparseProblemInput {
  double seed = 0;
};

/// 20 noisy observations of 40 unknowns, of which 4 are not zero.
struct SparseProblem {
  Matrix A;
  Vector y;
  Vector truth;
};

SparseProblem sparseProblem(const SparseProblemInput& input);

struct PathsInput {
  Matrix A;
  Vector y;
  /// At which to report both estimates.
  double lambda = 1;
};

struct CoefficientPath {
  /// One curve for each unknown, against λ.
  std::vector<Curve> curves;
  Vector estimate;
  int nonZero = 0;
};

/// The minimisers of ½|y − Au|² plus λ|u|²/2, and plus λ|u|₁.
struct CoefficientPaths {
  CoefficientPath tikhonov;
  CoefficientPath lasso;
};

CoefficientPaths coefficientPaths(const PathsInput& input);

}  // namespace plab
