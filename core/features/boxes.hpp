#pragma once

#include <optional>

#include "formula/evaluator.hpp"

namespace plab {

/// How far searches of the plane look. A product of eight such coordinates is still a double.
inline constexpr double horizon = 1e30;

Box withinHorizon(const Box& support);

/// The middle on the scale that the box would be split on.
Point centreOf(const Box& box);

/// The box cut across its side that is longer for its place. Nothing once both sides are below
/// `resolution` of their distance from 0, plus `least`.
std::optional<std::array<Box, 2>> halvesOf(const Box& box, double resolution, double least);

/// Bounds on expressions over boxes of the plane.
class BoxBounds {
 public:
  BoxBounds(std::span<const Expr> outputs, Budget& budget) : bounds_(outputs, 0, budget) {}

  /// Bounds all the outputs, and returns the first.
  Interval operator()(const Box& box) {
    bounds_.hold(1, {box[1][0], box[1][1]});
    return bounds_({box[0][0], box[0][1]});
  }
  [[nodiscard]] Interval operator[](int output) const { return bounds_[output]; }

 private:
  Evaluator<Interval> bounds_;
};

}  // namespace plab
