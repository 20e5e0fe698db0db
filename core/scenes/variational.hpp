#pragma once

#include "geometry/picture.hpp"

#include "plab/fits.hpp"

namespace plab {

struct VariationalFigureInput {
  VariationalInput candidate;
  std::optional<Box> view;
  std::optional<Look> look{};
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
