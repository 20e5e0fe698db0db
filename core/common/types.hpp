#pragma once

#include <Eigen/Core>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "common/packed_product.hpp"
#include "plab/types.hpp"

namespace plab {

/// A polyline: a function's graph, a contour or a path.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;

  void add(double atX, double atY) {
    x.push_back(atX);
    y.push_back(atY);
  }
};

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double epsilon = std::numeric_limits<double>::epsilon();
inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double pi = std::numbers::pi;
inline constexpr double logTwoPi = 1.8378770664093454836;

inline Vector asVector(const std::vector<double>& numbers) {
  return Vector::Map(numbers.data(), std::ssize(numbers));
}

inline Point toPoint(const Eigen::Ref<const Vector>& x) { return {x[0], x.size() > 1 ? x[1] : 0}; }
inline Vector toVector(const Point& point, int dimension) {
  return Eigen::Map<const Vector>(point.data(), dimension);
}

constexpr double square(double x) { return x * x; }
constexpr double length(const Span& span) { return span[1] - span[0]; }
constexpr double middle(const Span& span) { return span[0] / 2 + span[1] / 2; }

/// A power of two near a size: dividing by it is exact.
inline double unitOf(double size) { return size == 0 ? 1 : std::ldexp(1.0, std::ilogb(size)); }

}  // namespace plab
