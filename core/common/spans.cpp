#include "common/spans.hpp"

#include <algorithm>

namespace plab {

std::vector<double> evenlySpaced(const Span& span, int count) {
  std::vector<double> points(count);
  for (int i = 0; i < count; ++i) points[i] = std::lerp(span[0], span[1], i / (count - 1.0));
  return points;
}

std::vector<double> logSpaced(const Span& span, int count) {
  std::vector<double> points = evenlySpaced({std::log10(span[0]), std::log10(span[1])}, count);
  for (double& point : points) point = std::pow(10, point);
  return points;
}

Span hull(const Span& a, const Span& b) { return {std::min(a[0], b[0]), std::max(a[1], b[1])}; }

Span overlap(const Span& a, const Span& b) { return {std::max(a[0], b[0]), std::min(a[1], b[1])}; }

Span padded(const Span& span, double share) {
  const double margin = std::max(share * length(span), 1e-13 * std::abs(span[0]));
  return {span[0] - margin, span[1] + margin};
}

std::optional<double> logLogSlope(const Curve& curve, const Span& span, double floor) {
  double count = 0;
  Point mean{};
  Point scatter{};
  for (std::size_t i = 0; i < curve.x.size(); ++i) {
    if (curve.x[i] < span[0] || curve.x[i] > span[1] || !(curve.y[i] > floor)) continue;
    const Point point{std::log(curve.x[i]), std::log(curve.y[i])};
    const double surprise = point[0] - mean[0];
    ++count;
    for (int axis = 0; axis < 2; ++axis) {
      mean[axis] += (point[axis] - mean[axis]) / count;
      scatter[axis] += surprise * (point[axis] - mean[axis]);
    }
  }
  return count < 3 ? std::nullopt : std::optional(scatter[1] / scatter[0]);
}

}  // namespace plab
