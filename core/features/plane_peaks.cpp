#include "features/plane_peaks.hpp"

#include <deque>
#include <numeric>
#include "common/sort.hpp"

#include "common/checks.hpp"
#include "common/roots.hpp"
#include "features/boxes.hpp"
#include "features/scales.hpp"
#include "formula/differentiable.hpp"
#include "formula/log_domain.hpp"

namespace plab {
namespace {

/// Each round examines four times as many boxes as the last, while new peaks keep turning up.
constexpr int firstBoxes = 250;
constexpr int mostBoxes = 256'000;
/// A side this short for its place, or this short outright, cannot be split to any purpose.
constexpr double finestShare = 1e-13;
constexpr double finestSide = 1 / horizon;
/// A cluster gets one more climb for every so many boxes, since it may span several peaks.
constexpr std::size_t boxesPerClimb = 12;
constexpr std::size_t mostClimbs = 6;
/// A climb that ends this far out was on its way to the horizon, and found no peak.
constexpr double remotestPeak = horizon / 1e6;
/// One width from its top a Gaussian has fallen by ½. A greater fall than this is a flat top's.
constexpr double steepestFall = 2;
/// Two climbs that end within this many widths found one peak.
constexpr double samePlace = 0.1;
/// Heights agree to this once climbs have converged.
constexpr double sameHeight = 1e-8;
/// Loose bounds on huge boxes could claim any mass. No patch has an area above e⁵⁰.
constexpr double largestLogArea = 50;

/// Boxes with less than e^(−margin) of the mass are dropped: ε, less than any moment could show.
constexpr double margin = 35;

struct Cell {
  Box box;
  int depth = 0;
  double bound = infinity;  ///< On the log density.
  double centreValue = -infinity;

  [[nodiscard]] double logArea() const { return std::log(length(box[0]) * length(box[1])); }
  [[nodiscard]] bool touches(const Cell& other) const {
    return box[1][0] <= other.box[1][1] && other.box[1][0] <= box[1][1];
  }
};

/// The connected groups of cells.
std::vector<std::vector<Cell>> clustersOf(std::vector<Cell> cells) {
  sortBy(cells, [](const Cell& cell) { return cell.box[0][0]; });
  std::vector<std::size_t> parent(cells.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t j = i + 1; j < cells.size() && cells[j].box[0][0] <= cells[i].box[0][1]; ++j) {
      if (cells[i].touches(cells[j])) parent[root(j)] = root(i);
    }
  }
  std::vector<std::vector<Cell>> clusters(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) clusters[root(i)].push_back(cells[i]);
  std::erase_if(clusters, [](const auto& cluster) { return cluster.empty(); });
  return clusters;
}

class PeakFinder {
 public:
  PeakFinder(Expr f, const Box& support, Budget& budget)
      : function_(f, 2, budget),
        bounds_(withDerivatives(f), budget),
        domain_(withinHorizon(support)) {
    open_.push_back({domain_});
  }

  /// A ridge never resolves into separate peaks, so the search stops once more boxes bring no new
  /// ones.
  PlanePeaks run(bool exhaustive) {
    for (int allowance = firstBoxes; allowance <= mostBoxes; allowance *= 4) {
      for (int examined = 0; examined < allowance && !open_.empty(); ++examined) {
        examine(open_.front());
        open_.pop_front();
      }
      const std::size_t known = peaks_.size();
      ridges_.clear();
      for (auto& cluster : clustersOf(liveCells())) climbFrom(cluster);
      const auto hasMass = [&](const Landmark& peak) { return holdsMass(peak); };
      const bool foundMore =
          peaks_.size() > 2 && std::any_of(peaks_.begin() + known, peaks_.end(), hasMass);
      if (!exhaustive || open_.empty() || !foundMore) {
        peaks_.insert(peaks_.end(), ridges_.begin(), ridges_.end());
        std::erase_if(peaks_, [&](const Landmark& peak) { return !matters(peak); });
        return {peaks_, logMass_};
      }
    }
    throw ConvergenceError(
        "The density has more than " + show(peaks_.size()) +
        " peaks, and more keep turning up. Try a smaller support or a narrower prior.");
  }

 private:
  [[nodiscard]] bool matters(const Cell& cell) const {
    return cell.bound > -infinity &&
           (cell.bound > top_ || cell.bound + cell.logArea() >= logMass_ - margin);
  }
  [[nodiscard]] bool holdsMass(const Landmark& peak) const {
    return peak.height + std::log(peak.width[0] * peak.width[1]) >= logMass_ - margin;
  }
  [[nodiscard]] bool matters(const Landmark& peak) const {
    return peak.height >= top_ || holdsMass(peak);
  }

  /// Whether the function rises all the way across the box, toward a side that is not the domain's.
  [[nodiscard]] bool leadsOut(const Box& box, int axis) const {
    const Interval slope = bounds_[1 + axis];
    return (slope.low > 0 && box[axis][1] < domain_[axis][1]) ||
           (slope.high < 0 && box[axis][0] > domain_[axis][0]);
  }

  [[nodiscard]] bool isConcave() const {
    return bounds_[3].high < 0 && bounds_[5].high < 0 &&
           bounds_[3].high * bounds_[5].high > square(bounds_[4].magnitude());
  }

  void examine(Cell cell) {
    if (!matters(cell)) return;
    const Box box = cell.box;
    const Interval value = bounds_(box);
    cell.bound = value.empty() ? infinity : value.high;
    if (value.low < infinity) logMass_ = std::max(logMass_, value.low + cell.logArea());
    if (!matters(cell)) return;
    if (cell.bound < infinity && (leadsOut(box, 0) || leadsOut(box, 1))) return;

    const auto isFlat = [&](int axis) {
      const bool tiny = length(box[axis]) < finestShare * std::abs(box[axis][0]) + finestSide;
      return tiny || bounds_[1 + axis].magnitude() * length(box[axis]) <= 1;
    };
    if (value.empty() || value.low == infinity || isConcave() || (isFlat(0) && isFlat(1))) {
      settled_.push_back(cell);
      return;
    }
    const int axis = isFlat(cell.depth % 2) ? 1 - cell.depth % 2 : cell.depth % 2;
    const double cut = splitPoint(box[axis]);
    for (const int end : {0, 1}) {
      Cell half{box, cell.depth + 1, cell.bound};
      half.box[axis][end] = cut;
      open_.push_back(half);
    }
  }

  std::vector<Cell> liveCells() {
    std::vector<Cell> live(settled_.begin(), settled_.end());
    live.insert(live.end(), open_.begin(), open_.end());
    std::erase_if(live, [&](const Cell& cell) { return !matters(cell); });
    for (Cell& cell : live) {
      const double value = function_(centreOf(cell.box));
      // A point where the density is undefined or infinite must come to light.
      cell.centreValue = std::isnan(value) ? infinity : value;
    }
    return live;
  }

  /// Climbs from the cluster's best cell, and from a few others in case it spans several peaks.
  void climbFrom(std::vector<Cell>& cluster) {
    Box extent = cluster.front().box;
    for (const Cell& cell : cluster) {
      for (int i = 0; i < 2; ++i)
        extent[i] = {std::min(extent[i][0], cell.box[i][0]),
                     std::max(extent[i][1], cell.box[i][1])};
    }
    sortDescendingBy(cluster, &Cell::centreValue);
    const std::size_t starts =
        std::min<std::size_t>(1 + cluster.size() / boxesPerClimb, mostClimbs);
    for (std::size_t start = 0; start < starts; ++start) {
      const Cell& cell = cluster[start * cluster.size() / (2 * starts)];
      const Point centre = centreOf(cell.box);
      const auto scaleAlong = [&](int i, const Box& box) {
        return std::min(length(box[i]) / 2, std::max(1.0, std::abs(centre[i])));
      };
      const Descent ascent = function_.climb(
          centre, domain_, std::max(scaleAlong(0, cell.box), scaleAlong(1, cell.box)));
      Landmark found{toPoint(ascent.path.back()),
                     {scaleAlong(0, extent) / 2, scaleAlong(1, extent) / 2},
                     -ascent.value};
      if (std::max(std::abs(found.at[0]), std::abs(found.at[1])) > remotestPeak) continue;
      if (std::isnan(found.height) || found.height == infinity) {
        found.height = std::max(top_, -1e300);
      } else if (found.height == -infinity) {
        continue;
      }
      top_ = std::max(top_, found.height);
      if (ascent.isolated()) {
        addPeak(found, ascent.hessian);
      } else if (start == 0) {
        ridges_.push_back(found);
      }
    }
  }

  void addPeak(Landmark peak, const SmallMatrix& hessian) {
    const double determinant = hessian(0, 0) * hessian(1, 1) - square(hessian(0, 1));
    bool flatTopped = false;
    for (int i = 0; i < 2; ++i) {
      // A flat top, as of exp(−u⁴), is much narrower than its curvature says.
      Point step{};
      step[i] = std::sqrt(hessian(1 - i, 1 - i) / determinant);
      step[1 - i] = -step[i] * hessian(0, 1) / hessian(1 - i, 1 - i);
      const double fall = peak.height - function_({peak.at[0] + step[0], peak.at[1] + step[1]});
      flatTopped |= !(fall < steepestFall);
      peak.width[i] = fall < steepestFall ? step[i] : std::min(step[i], peak.width[i]);
    }
    const auto isSame = [&](const Landmark& other) {
      const auto near = [&](int i) {
        return std::abs(other.at[i] - peak.at[i]) <= samePlace * peak.width[i];
      };
      return near(0) && near(1);
    };
    if (std::ranges::any_of(peaks_, isSame)) return;
    // On a level ridge, such as a ring, rounding leaves just enough curvature to pass for a peak.
    const auto isLevelWith = [&](const Landmark& other) {
      return std::abs(other.height - peak.height) < sameHeight;
    };
    (flatTopped && std::ranges::any_of(peaks_, isLevelWith) ? ridges_ : peaks_).push_back(peak);
    const double logArea =
        std::min(-std::log(determinant) / 2, std::log(peak.width[0] * peak.width[1]));
    logMass_ = std::max(logMass_, peak.height + logArea - peakMassDiscount);
  }

  Differentiable function_;
  BoxBounds bounds_;
  Box domain_;
  std::deque<Cell> open_;
  std::vector<Cell> settled_;
  std::vector<Landmark> peaks_;
  std::vector<Landmark> ridges_;
  double top_ = -infinity;
  double logMass_ = -infinity;
};

}  // namespace

PlanePeaks findPlanePeaks(Expr logDensity, const Box& support, Budget& budget) {
  auto [landmarks, logMass] = PeakFinder(logDensity, support, budget).run(true);
  Differentiable whole(logDensity, 2, budget);
  for (const Term& term : termsOf(logDensity, 0)) {
    for (Landmark landmark : PeakFinder(term.log, support, budget).run(false).landmarks) {
      landmark.height = whole(landmark.at);
      // A term may be a hole, which is at its deepest on the landmark.
      if (landmark.height == -infinity)
        landmark.height = whole({landmark.at[0] + landmark.width[0], landmark.at[1]});
      if (std::isfinite(landmark.height)) landmarks.push_back(landmark);
    }
  }
  sortDescendingBy(landmarks, &Landmark::height);
  return {landmarks, landmarks.empty()
                         ? -infinity
                         : std::min(logMass, landmarks.front().height + largestLogArea)};
}

}  // namespace plab
