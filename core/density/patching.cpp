#include "density/patching.hpp"

#include "common/spans.hpp"
#include "features/boxes.hpp"
#include "formula/derivative.hpp"
#include "formula/grid_values.hpp"
#include "formula/point_function.hpp"

namespace plab {
namespace {

/// Fewer rows are summed about as soon as a series is.
constexpr Index fewestRows = 48;
constexpr std::size_t mostPatches = 4;
/// A peak that lies deeper gets few of an integral's points.
constexpr double deepestPeak = 30;
/// Patches may move the log density by this much, beyond some of its own roundings. Its slope only
/// places a slice's peak, and may be off by that share of a width.
constexpr double allowedError = 1e-9;
constexpr double allowedRoundings = 64;
constexpr double allowedShift = 1e-7;

/// How far a box reaches from its peak: so many widths, and at most this share of the way to an
/// edge of the support.
struct Reach {
  double widths;
  double share;
};
/// The first takes in all that lies above the floor, and the second all that holds mass. The others
/// keep clear of what spoils a series, such as a scale of 0.
constexpr std::array reaches{Reach{40, 0.8}, Reach{12, 1}, Reach{9, 0.75}, Reach{5, 0.6}};

Box boxAround(const Landmark& peak, const Box& support, Reach reach) {
  Box box{};
  for (int i = 0; i < 2; ++i) {
    const double at = peak.at[i];
    const double width = reach.widths * peak.width[i];
    box[i] = overlap({at - width, at + width}, {at + reach.share * (support[i][0] - at),
                                                at + reach.share * (support[i][1] - at)});
  }
  return box;
}

/// Whether a sum may have a kink or a jump in a box. A short pulse could lie between the nodes.
bool mayBeRough(Expr sum, const Box& box, Budget& budget) {
  return std::ranges::any_of(sum.graph->reachable({&sum, 1}), [&](Expr x) {
    constexpr std::array rough{Op::Abs, Op::Sign, Op::Step, Op::Impulse, Op::Min, Op::Max};
    if (x.isData() || !std::ranges::contains(rough, x.node().op)) return false;
    if (x.isPerRow()) return true;
    const Expr test = x.left() == x.right() ? x.left() : x.left() - x.right();
    const Interval bounds = BoxBounds({&test, 1}, budget)(box);
    return !(bounds.low >= 0 || bounds.high <= 0);
  });
}

std::vector<Patch> patchesOf(Expr sum, const Box& support, const std::vector<Landmark>& landmarks,
                             Budget& budget) {
  Evaluator<double, batchSize> evaluator({&sum, 1}, 0, budget);
  const auto sample = [&](const std::vector<double>& across, const std::vector<double>& up) {
    return valuesOnGrid(evaluator, across, up);
  };
  std::vector<Patch> patches;
  for (const Landmark& peak : std::span(landmarks).first(std::min(landmarks.size(), mostPatches))) {
    if (!(peak.height > landmarks.front().height - deepestPeak)) break;
    if (std::ranges::any_of(patches, [&](const Patch& patch) { return patch.holds(peak.at); }))
      continue;
    for (const Reach reach : reaches) {
      const Box box = boxAround(peak, support, reach);
      if (mayBeRough(sum, box, budget)) continue;
      std::optional<Patch> patch = Patch::fitted(box, sample);
      if (!patch) continue;
      patches.push_back(std::move(*patch));
      break;
    }
  }
  return patches;
}

/// The log density, and its slope in widths, on and beside each landmark.
std::vector<Point> probe(std::span<const Expr> outputs, const std::vector<Landmark>& landmarks,
                         Budget& budget) {
  PointFunction function(outputs, budget);
  std::vector<Point> readings;
  for (const auto& [at, width, height] : landmarks) {
    for (const Point& step : {Point{0, 0}, {0.7, 0.4}, {-0.4, 0.9}, {-1.1, -0.6}, {0.5, -1.2}}) {
      function(Point{at[0] + step[0] * width[0], at[1] + step[1] * width[1]});
      readings.push_back({function[0], function[1] * width[1]});
    }
  }
  return readings;
}

bool agree(const Point& exact, const Point& patched) {
  if (!std::isfinite(exact[0])) return true;
  return std::abs(patched[0] - exact[0]) <=
             allowedError + allowedRoundings * epsilon * std::abs(exact[0]) &&
         !(std::abs(patched[1] - exact[1]) > allowedShift * (1 + std::abs(exact[1])));
}

}  // namespace

void patchSums(Expr logDensity, const Box& support, const std::vector<Landmark>& landmarks,
               Budget& budget) {
  Graph& graph = *logDensity.graph;
  if (graph.mostRows() < fewestRows) return;
  const std::array outputs{logDensity, derivative(logDensity, 1)};
  std::vector<std::pair<Expr, Patches>> fitted;
  for (const Expr& x : graph.reachable(outputs)) {
    if (x.node().op != Op::Sum || graph.rowsOf(x.right().node().table) < fewestRows ||
        graph.patchesOf(x) != nullptr)
      continue;
    if (std::vector<Patch> patches = patchesOf(x, support, landmarks, budget); !patches.empty())
      fitted.emplace_back(x, std::make_shared<const std::vector<Patch>>(std::move(patches)));
  }
  if (fitted.empty()) return;
  // A sum's error counts as much as the density makes of it, and a spike that the nodes have missed
  // is a landmark.
  const std::vector<Point> exact = probe(outputs, landmarks, budget);
  for (const auto& [sum, patches] : fitted)
    graph.patch(sum, {patches, {graph.input(0), graph.input(1)}});
  if (std::ranges::equal(exact, probe(outputs, landmarks, budget), agree)) return;
  for (const auto& [sum, patches] : fitted) graph.unpatch(sum);
}

}  // namespace plab
