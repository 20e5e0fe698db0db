#include "geometry/bands.hpp"

#include "common/roots.hpp"
#include "formula/point_function.hpp"

namespace plab {
namespace {

constexpr double depth = 30;  ///< How far below its top a log density can still be in a band.

/// The levels of a log density above which these shares of its mass on the grid lie.
std::vector<double> levelsHolding(const Field& field, const std::vector<double>& shares) {
  double top = field.values.maxCoeff();
  if (top == infinity)
    top = (field.values.array() < infinity).select(field.values, -infinity).maxCoeff();
  if (top == -infinity) return {};
  constexpr int bins = 600;
  std::array<double, bins + 1> above{};
  for (const double value : std::span(field.values.data(), field.values.size())) {
    const double place = std::max(top - value, 0.0) * (bins / depth);
    if (place < bins) ++above[1 + static_cast<int>(place)];
  }
  for (int bin = 1; bin <= bins; ++bin)
    above[bin] = above[bin - 1] + above[bin] * std::exp(-depth * (bin - 0.5) / bins);
  std::vector<double> levels;
  for (const double share : shares) {
    const double mass = share * above.back();
    const auto bin = std::ranges::lower_bound(above, mass) - above.begin();
    const double within = (mass - above[bin - 1]) / (above[bin] - above[bin - 1]);
    levels.push_back(top - depth * (static_cast<double>(bin - 1) + within) / bins);
  }
  return levels;
}

/// A sample that is a sharp maximum along a grid line.
struct Crest {
  Index i;
  Index j;
  /// The line's direction.
  Index di;
  Index dj;
  /// The second difference there.
  double bend;
  /// How many steps along the line the parabola through the three samples has its top.
  double offset;
};

/// Those that may rise to within `reach` of the highest sample.
std::vector<Crest> crestsOf(const Matrix& samples, double reach) {
  const double floor = samples.maxCoeff() - reach;
  std::vector<Crest> crests;
  const auto look = [&](Index i, Index j, Index di, Index dj) {
    const double before = samples(i - di, j - dj);
    const double after = samples(i + di, j + dj);
    if (samples(i, j) < before || samples(i, j) <= after) return;
    const double bend = 2 * samples(i, j) - before - after;
    if (bend > 0.25 && bend < infinity && samples(i, j) + bend >= floor)
      crests.push_back({i, j, di, dj, bend, (after - before) / (2 * bend)});
  };
  const Index inner = samples.rows() - 2;
  Eigen::ArrayXd rises(inner);
  for (Index j = 1; j + 1 < samples.cols(); ++j) {
    // Few samples are crests, so vector instructions sift a column first.
    const auto at = [&](Index di, Index dj) {
      return samples.col(j + dj).segment(1 + di, inner).array();
    };
    rises = at(0, 0) - at(-1, 0).max(at(1, 0)).min(at(0, -1).max(at(0, 1)));
    for (const double* rise = rises.data(); rise < rises.data() + inner; ++rise) {
      if (!(*rise >= 0)) continue;
      look(1 + (rise - rises.data()), j, 1, 0);
      look(1 + (rise - rises.data()), j, 0, 1);
    }
  }
  return crests;
}

/// A ridge thinner than the grid would be drawn as beads. The sample nearest its crest takes the
/// crest's true height, so the ridge is drawn whole, at the least thickness that shows.
void thickenRidges(Field& field, PointFunction& function) {
  for (const auto& [i, j, di, dj, bend, offset] : crestsOf(field.values, depth)) {
    const auto along = [&](double t) {
      return function(field.pointAt(static_cast<double>(i) + t * static_cast<double>(di),
                                    static_cast<double>(j) + t * static_cast<double>(dj)));
    };
    const double crest = bend < 100 ? offset : findMaximum(along, {-1, 1});
    const double height = along(crest);
    for (Index step = -2; step <= 2; ++step) {
      double& value = field.values(std::clamp<Index>(i + step * di, 0, field.values.rows() - 1),
                                   std::clamp<Index>(j + step * dj, 0, field.values.cols() - 1));
      if (value > -infinity)
        value = std::max(
            value, height - 5 * std::max(std::abs(static_cast<double>(step) - crest) - 0.5, 0.0));
    }
  }
}

}  // namespace

std::vector<Region> bandsOf(Expr logFunction, const Box& view, const Look& look, Budget& budget) {
  const bool isCoarse = look.coarse.value_or(false);
  Field field = sampleField(logFunction, view, isCoarse ? 48 : 72, budget);
  if (!crestsOf(field.values, 6).empty())
    field = sampleField(logFunction, view, isCoarse ? 96 : 192, budget);
  return bandsOn(std::move(field), logFunction, look, budget);
}

std::vector<Region> bandsOn(Field field, Expr logFunction, const Look& look, Budget& budget) {
  PointFunction function(std::array{logFunction}, budget);
  thickenRidges(field, function);
  const std::vector<double> levels = levelsHolding(field, look.bandMasses);
  return regionsAbove(field, levels,
                      [&](const Point& point) { return function(point) > -infinity; });
}

Region roughBandOf(Expr logFunction, const Box& view, double mass, Budget& budget) {
  Field field = sampleField(logFunction, view, 48, budget);
  PointFunction function(std::array{logFunction}, budget);
  thickenRidges(field, function);
  const std::vector<Region> regions = regionsAbove(field, levelsHolding(field, {mass}));
  return regions.empty() ? Region{} : regions.front();
}

}  // namespace plab
