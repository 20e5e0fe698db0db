#pragma once

#include <optional>

#include "common/function_ref.hpp"
#include "formula/evaluator.hpp"

namespace plab {

/// The region where a function is at least some level: closed rings, to be filled even-odd.
struct Region {
  double level = 0;
  std::vector<Curve> rings;
};

/// A function sampled on a grid over a box. Entry (i, j) is at the i-th x and the j-th y.
struct Field {
  Box box;
  Matrix values;
  /// A sample at which the function has no value, if there is one. All such are −∞ in `values`.
  std::optional<Point> undefinedAt{};

  [[nodiscard]] Point pointAt(double i, double j) const;
};

Field sampleField(Expr function, const Box& box, Index size, Budget& budget);

/// Marching squares. Where the function drops to −∞, `isFinite` locates the edge between samples.
std::vector<Region> regionsAbove(const Field& field, const std::vector<double>& levels,
                                 FunctionRef<bool(const Point&)> isFinite);
std::vector<Region> regionsAbove(const Field& field, const std::vector<double>& levels);

}  // namespace plab
