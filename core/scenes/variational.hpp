#pragma once

#include "geometry/picture.hpp"

namespace plab {

struct VariationalInput {
  Density target;
  double mean = 0;
  double sd = 1;
  /// The candidate is (1 − blend)·N(mean, sd²) + blend·posterior.
  double blend = 0;
};

struct VariationalTerms {
  double klToPrior = 0;
  double expectedLoss = 0;
  double objective = 0;
  double floor = 0;  ///< −log Z
  double klToPosterior = 0;
};

/// The terms of KL(p ‖ prior) + Eᵖ[L] = KL(p ‖ posterior) − log Z, each integrated by itself.
VariationalTerms variationalTerms(const VariationalInput& input);

struct VariationalFigureInput {
  VariationalInput candidate;
  std::optional<Box> view;
};

struct VariationalFigure {
  Box view{};
  Picture prior;
  Picture posterior;
  Picture candidate;
  VariationalTerms terms;
  double informationGain = 0;
  /// The terms along the whole blend.
  std::vector<double> blends;
  std::vector<VariationalTerms> along;
};

VariationalFigure variationalFigure(const VariationalFigureInput& input);

}  // namespace plab
