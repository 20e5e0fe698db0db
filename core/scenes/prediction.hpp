#pragma once

#include "common/budget.hpp"
#include "model/model.hpp"

namespace plab {

/// One line of observations, beside what the posterior predicts for them.
struct Prediction {
  /// "density" where all rows have one distribution, "curve" where it changes with one column, and
  /// otherwise "rows".
  std::string form;
  /// The titles of the axes.
  std::string response;
  std::string covariate;
  bool isDiscrete = false;
  /// The observations that count, and those that wait. In a density their y is 0.
  Curve seen;
  Curve unseen;
  /// For `seen`: the sd of each where a column gives it, and the name of each where it has one.
  std::vector<double> errors;
  std::vector<std::string> labels;
  /// In a density, of `seen`, at the middle of each bar.
  Curve histogram;
  /// The centre, or the density, under a few draws of the unknowns, and its mean under all.
  std::vector<Curve> draws;
  Curve mean;
  /// Where a new observation falls with the given probability.
  Curve low;
  Curve high;
};

/// `draws` has the unknowns of a typed model in each column. Only the first `rows` count as seen.
/// A band's ends are quantiles of about `simulated` observations.
std::vector<Prediction> predictionsOf(const Model& model, const Matrix& draws, Index rows,
                                      double level, Budget& budget, Index simulated = 1024);

}  // namespace plab
