#include "formula/patch.hpp"

#include "common/dense.hpp"

namespace plab {
namespace {

constexpr Index fewestNodes = 14;
constexpr Index mostNodes = 64;
constexpr int mostGrids = 3;
/// The last terms are at most this many roundings of the largest value.
constexpr double roundings = 32;

/// T₀(t), T₁(t) and so on.
Vector polynomialsAt(double t, Index count) {
  Vector values(count);
  for (Index k = 0; k < count; ++k)
    values[k] = k < 2 ? (k == 0 ? 1 : t) : 2 * t * values[k - 1] - values[k - 2];
  return values;
}

/// The angle of a node, times k, with whole turns taken off before anything is rounded.
double angleOf(Index node, Index k, Index count) {
  return pi * static_cast<double>(k * (2 * node + 1) % (4 * count)) /
         static_cast<double>(2 * count);
}

std::vector<double> nodesOn(const Span& span, Index count) {
  std::vector<double> nodes(count);
  for (Index i = 0; i < count; ++i)
    nodes[i] = middle(span) + length(span) / 2 * std::cos(angleOf(i, 1, count));
  return nodes;
}

/// Takes values at the nodes to coefficients.
Matrix transformOf(Index count) {
  return Matrix::NullaryExpr(count, count, [&](Index k, Index node) {
    return (k == 0 ? 1 : 2) * std::cos(angleOf(node, k, count)) / static_cast<double>(count);
  });
}

/// How many terms it takes to reach the tolerance, if they go on falling as they have. `sizes` are
/// the largest of each degree, and count in pairs since every other one may vanish.
double termsNeeded(const Vector& sizes, double tolerance) {
  const Index count = sizes.size();
  const double last = sizes.tail(2).maxCoeff();
  if (last <= tolerance) return static_cast<double>(count);
  const Index halfway = count / 2 - 1;
  const double fall = std::log(sizes.segment(halfway, 2).maxCoeff() / last) /
                      static_cast<double>(count - 2 - halfway);
  if (!(fall > 0)) return infinity;
  return std::ceil(static_cast<double>(count) + 2 + 1.2 * std::log(last / tolerance) / fall);
}

}  // namespace

std::optional<Patch> Patch::fitted(const Box& box, Sampler sample) {
  std::array<Index, 2> counts{fewestNodes, fewestNodes};
  for (int grid = 0; grid < mostGrids; ++grid) {
    Matrix values = sample(nodesOn(box[0], counts[0]), nodesOn(box[1], counts[1]));
    if (!values.allFinite()) break;
    const double tolerance = roundings * epsilon * values.cwiseAbs().maxCoeff();
    // Taken off first, lest its rounding spread to every term.
    const double level = values(counts[0] / 2, counts[1] / 2);
    values.array() -= level;
    Matrix series =
        product(product(transformOf(counts[0]), values), transposed(transformOf(counts[1])));
    const Matrix sizes = series.cwiseAbs();
    const Point needed{termsNeeded(sizes.rowwise().maxCoeff(), tolerance),
                       termsNeeded(sizes.colwise().maxCoeff(), tolerance)};
    if (!(needed[0] <= mostNodes && needed[1] <= mostNodes)) break;
    const std::array next{static_cast<Index>(needed[0]), static_cast<Index>(needed[1])};
    series(0, 0) += level;
    if (next == counts) return Patch(box, std::move(series));
    counts = next;
  }
  return std::nullopt;
}

double Patch::standardised(int axis, double place) const {
  return 2 * (place - middle(box_[axis])) / length(box_[axis]);
}

Vector Patch::along(int axis, double place) const {
  const double t = standardised(1 - axis, place);
  if (axis == 0) return coefficients_ * polynomialsAt(t, coefficients_.cols());
  return coefficients_.transpose() * polynomialsAt(t, coefficients_.rows());
}

// Clenshaw's recurrence.
double Patch::valueOf(const Vector& series, int axis, double place) const {
  const double t = standardised(axis, place);
  double next = 0;
  double later = 0;
  for (Index k = series.size() - 1; k > 0; --k)
    later = std::exchange(next, 2 * t * next + (series[k] - later));
  return series[0] + (t * next - later);
}

std::optional<double> PatchReader::operator()(const Point& point) {
  for (const Patch& patch : *patches_) {
    if (!patch.holds(point)) continue;
    if (&patch != patch_ || point[1 - axis_] != held_) {
      patch_ = &patch;
      held_ = point[1 - axis_];
      series_ = patch.along(axis_, held_);
    }
    return patch.valueOf(series_, axis_, point[axis_]);
  }
  return std::nullopt;
}

}  // namespace plab
