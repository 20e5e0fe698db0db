#pragma once

#include <memory>
#include <optional>

#include "common/function_ref.hpp"
#include "common/types.hpp"

namespace plab {

/// A Chebyshev series that stands in, on a box, for a smooth function that is costly.
class Patch {
 public:
  /// The function on a grid, with a row for each of the first list's places.
  using Sampler = FunctionRef<Matrix(const std::vector<double>&, const std::vector<double>&)>;

  /// Nothing unless the series converges to near the function's rounding.
  static std::optional<Patch> fitted(const Box& box, Sampler sample);

  [[nodiscard]] bool holds(const Point& point) const {
    return point[0] >= box_[0][0] && point[0] <= box_[0][1] && point[1] >= box_[1][0] &&
           point[1] <= box_[1][1];
  }
  /// The series along one axis, with the other held at a place.
  [[nodiscard]] Vector along(int axis, double place) const;
  [[nodiscard]] double valueOf(const Vector& series, int axis, double place) const;

 private:
  Patch(const Box& box, Matrix coefficients) : box_(box), coefficients_(std::move(coefficients)) {}

  [[nodiscard]] double standardised(int axis, double place) const;

  Box box_;
  Matrix coefficients_;
};

using Patches = std::shared_ptr<const std::vector<Patch>>;

/// Reads patches at points that mostly follow one another along an axis.
class PatchReader {
 public:
  PatchReader(Patches patches, int axis) : patches_(std::move(patches)), axis_(axis) {}

  /// Nothing if no patch holds the point.
  std::optional<double> operator()(const Point& point);

 private:
  Patches patches_;
  int axis_;
  /// The line that `series_` is along.
  const Patch* patch_ = nullptr;
  double held_ = 0;
  Vector series_;
};

}  // namespace plab
