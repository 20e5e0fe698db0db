#include "geometry/bands.hpp"

#include "common/roots.hpp"
#include "formula/differentiable.hpp"

namespace plab {
namespace {

constexpr double depth = 30;  ///< How far below its top a log density can still be in a band.

/// The levels of a log density above which these shares of its mass on the grid lie.
std::vector<double> levelsHolding(const Field& field, const std::vector<double>& shares) {
  const double top = (field.values.array() < infinity).select(field.values, -infinity).maxCoeff();
  if (top == -infinity) return {};
  constexpr int bins = 600;
  std::array<double, bins + 1> above{};
  for (const double value : std::span(field.values.data(), field.values.size())) {
    const double fall = std::max(top - value, 0.0);
    if (fall < depth) ++above.at(1 + static_cast<int>(fall / depth * bins));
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

/// Calls `visit` for each sample that is a sharp maximum along a grid line, with that line's
/// direction and the second difference there.
template <class Visit>
void forEachCrest(const Matrix& samples, Visit visit) {
  const auto look = [&](Index i, Index j, Index di, Index dj) {
    const double before = samples(i - di, j - dj);
    const double after = samples(i + di, j + dj);
    if (samples(i, j) < before || samples(i, j) <= after) return;
    const double bend = 2 * samples(i, j) - before - after;
    if (bend > 0.25 && bend < infinity) visit(i, j, di, dj, bend);
  };
  for (Index j = 1; j + 1 < samples.cols(); ++j) {
    for (Index i = 1; i + 1 < samples.rows(); ++i) {
      look(i, j, 1, 0);
      look(i, j, 0, 1);
    }
  }
}

/// A ridge thinner than the grid would be drawn as beads. The sample nearest its crest takes the
/// crest's true height, so the ridge is drawn whole, at the least thickness that shows.
void thickenRidges(Field& field, Differentiable& function) {
  const Matrix samples = field.values;
  const double floor = samples.maxCoeff() - depth;
  forEachCrest(samples, [&](Index i, Index j, Index di, Index dj, double bend) {
    if (samples(i, j) + bend < floor) return;
    const auto along = [&](double t) {
      return function(field.pointAt(static_cast<double>(i) + t * static_cast<double>(di),
                                    static_cast<double>(j) + t * static_cast<double>(dj)));
    };
    const double crest = bend < 100
                             ? (samples(i + di, j + dj) - samples(i - di, j - dj)) / (2 * bend)
                             : findMaximum(along, {-1, 1});
    const double height = along(crest);
    for (Index step = -2; step <= 2; ++step) {
      double& value = field.values(std::clamp<Index>(i + step * di, 0, samples.rows() - 1),
                                   std::clamp<Index>(j + step * dj, 0, samples.cols() - 1));
      if (value > -infinity)
        value = std::max(
            value, height - 5 * std::max(std::abs(static_cast<double>(step) - crest) - 0.5, 0.0));
    }
  });
}

}  // namespace

std::vector<Region> bandsOf(Expr logFunction, const Box& view, const Look& look, Budget& budget) {
  const bool isCoarse = look.coarse.value_or(false);
  Field field = sampleField(logFunction, view, isCoarse ? 48 : 72, budget);
  bool sharp = false;
  const double floor = field.values.maxCoeff() - 6;
  forEachCrest(field.values, [&](Index i, Index j, Index /*di*/, Index /*dj*/, double bend) {
    sharp |= field.values(i, j) + bend > floor;
  });
  if (sharp) field = sampleField(logFunction, view, isCoarse ? 96 : 192, budget);
  return bandsOn(std::move(field), logFunction, look, budget);
}

std::vector<Region> bandsOn(Field field, Expr logFunction, const Look& look, Budget& budget) {
  Differentiable function(logFunction, 2, budget);
  thickenRidges(field, function);
  const std::vector<double> levels = levelsHolding(field, look.bandMasses);
  return regionsAbove(field, levels,
                      [&](const Point& point) { return function(point) > -infinity; });
}

Region roughBandOf(Expr logFunction, const Box& view, double mass, Budget& budget) {
  Field field = sampleField(logFunction, view, 48, budget);
  Differentiable function(logFunction, 2, budget);
  thickenRidges(field, function);
  const std::vector<Region> regions = regionsAbove(field, levelsHolding(field, {mass}));
  return regions.empty() ? Region{} : regions.front();
}

}  // namespace plab
