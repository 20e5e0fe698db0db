#include "features/line_features.hpp"

#include "common/roots.hpp"
#include "common/sort.hpp"
#include "features/trouble.hpp"
#include "formula/derivative.hpp"

namespace plab {
namespace {

/// How many cells a search may examine. A peak takes about 20, and a term of a mixture has few.
constexpr int cellsForDensity = 100'000;
constexpr int cellsForTerm = 200;
/// Running out of cells with more anchors than this is blamed on oscillation.
constexpr int manyAnchors = cellsForDensity / 200;
/// A term whose share of its sum is below e⁻²⁰ makes no shoulder that the quadrature could miss.
constexpr double termMargin = 20;
/// A cell is flat if the log density changes by no more than this across it: one panel resolves
/// that.
constexpr double flatChange = 2;
/// The slope's fall across a cell, times its length, below which a peak is only rounding.
constexpr double leastTurn = 1e-9;
/// Bounds at a point that are wider than this, relative to the value, would upset the order of
/// peaks.
constexpr double heightAccuracy = 1e-6;

/// Bounds on a sum over rows are first taken over this many clusters, and then by steps over more.
constexpr Index firstClusters = 8;
constexpr Index clusterStep = 4;
/// From so many on, more clusters are taken only where splitting would be long or of no use.
constexpr Index dearClusters = 128;
/// Bounds settle a sign if they are this share of their width clear of 0.
constexpr double clearShare = 0.25;

/// A cell this long for the place where it is split spans many scales.
constexpr double vastRatio = 1e3;

/// A search has stalled after this many cells in a row that may hold a switch and show none.
constexpr int stalled = 1000;

/// Well inside a switch's guard, where bounds can show no more.
bool isPinpoint(const Span& span) { return length(span) <= guardAt(span[0]) / 100 + nearest; }

std::array<Expr, 3> upToSecondOrder(Expr f, int input) {
  const Expr slope = derivative(f, input);
  return {f, slope, derivative(slope, input)};
}

std::vector<Expr> joined(std::span<const Expr> first, const std::vector<Expr>& rest) {
  std::vector<Expr> all(first.begin(), first.end());
  all.insert(all.end(), rest.begin(), rest.end());
  return all;
}

}  // namespace

LineFeatureFinder::LineFeatureFinder(Expr f, int runningInput, double margin, int allowance,
                                     std::vector<Expr> share, Budget& budget)
    : derivatives_(upToSecondOrder(f, runningInput)),
      switches_(switchesOf({&f, 1}, runningInput, RowKinks::Skipped), runningInput, budget),
      bounds_(joined(derivatives_, switches_.expressions()), runningInput, budget),
      value_(std::span(derivatives_).subspan(0, 1), runningInput, budget),
      slope_(std::span(derivatives_).subspan(1, 1), runningInput, budget),
      curvature_(std::span(derivatives_).subspan(1, 2), runningInput, budget),
      share_(share, runningInput, budget),
      rounding_(std::span(derivatives_).first(1), runningInput, budget, RowBounds::Typical),
      budget_(&budget),
      runningInput_(runningInput),
      margin_(margin),
      allowance_(allowance),
      rows_(uses(f, Op::Sum) ? f.graph->mostRows() : 0) {}

LineFeatureFinder::LineFeatureFinder(const Term& term, int runningInput, Budget& budget)
    : LineFeatureFinder(term.log, runningInput, termMargin, cellsForTerm, {term.logShare}, budget) {
  seekTopAbove(infinity);
}

LineFeatureFinder::LineFeatureFinder(Expr logDensity, int runningInput, double margin,
                                     Budget& budget)
    : LineFeatureFinder(logDensity, runningInput, margin, cellsForDensity, {}, budget) {
  for (const Term& term : termsOf(logDensity, runningInput))
    terms_.push_back(LineFeatureFinder(term, runningInput, budget));
}

void LineFeatureFinder::hold(int input, double value) {
  if (input >= std::ssize(held_)) held_.resize(input + 1);
  held_[input] = value;
  switches_.hold(input, value);
  bounds_.hold(input, value);
  rounding_.hold(input, value);
  for (auto* evaluator : {&value_, &slope_, &curvature_, &share_}) evaluator->hold(input, value);
  for (LineFeatureFinder& term : terms_) term.hold(input, value);
}

const LineFeatures& LineFeatureFinder::find(const Span& support, double floor, double logMass) {
  if (const auto place = search(support, floor, logMass)) {
    // A search that runs out with few peaks to show was held up by bounds that stay loose.
    const bool manyPeaks = std::ssize(found_.anchors) > manyAnchors;
    throw explained({manyPeaks ? Trouble::Cause::Oscillation : Trouble::Cause::Rounding, *place,
                     derivatives_[0].dependsOn(1) ? runningInput_ + 1 : 0});
  }
  for (LineFeatureFinder& term : terms_) {
    if (!found_.negligible) addShoulders(term, support);
  }
  // In the plane panels are dear, and an end with no weight needs only one.
  for (Anchor& anchor : found_.anchors) {
    if (floor > -infinity && anchor.height < found_.top - preciseDepth &&
        std::ranges::contains(support, anchor.at))
      anchor.width = std::max(anchor.width, std::abs(anchor.at - found_.topAt));
  }
  return found_;
}

void LineFeatureFinder::addShoulders(LineFeatureFinder& term, const Span& support) {
  term.search(support, -infinity, -infinity);
  for (Anchor peak : term.found_.anchors) {
    if (peak.exact) continue;
    peak.height = value_(peak.at);
    const double logShare = std::min(term.share_(peak.at), 0.0);
    const double logTermMass = peak.height + logShare + std::log(peak.width);
    if (logShare > -margin_ && logTermMass > logMass_ - margin_) found_.anchors.push_back(peak);
  }
}

std::optional<double> LineFeatureFinder::search(const Span& support, double floor, double logMass) {
  found_.anchors.clear();
  found_.top = -infinity;
  logMass_ = logMass;
  found_.negligible = true;
  floor_ = floor;
  domain_ = {
      std::isinf(support[0]) ? std::min(-farthest, reachOverFeature * support[1]) : support[0],
      std::isinf(support[1]) ? std::max(farthest, reachOverFeature * support[0]) : support[1]};
  found_.topAt = std::clamp(0.0, domain_[0], domain_[1]);
  for (const double end : support) {
    if (std::isfinite(end)) mark(end, true);
  }
  // Once the cells run out, only what could show in the answer itself is a reason to give up.
  const double lastMargin = margin_ / 2 + peakMassDiscount;
  cells_.clear();
  splitsSincePeak_ = doubtfulCells_ = 0;
  if (settled_.empty()) searches_ = work_ = 0;
  const double earlierWork = work_;
  enqueueDomain();
  for (int examined = 0; !cells_.empty(); ++examined) {
    std::ranges::pop_heap(cells_, std::less{});
    const Cell cell = cells_.back();
    cells_.pop_back();
    if (!matters(cell, margin_)) continue;
    if (examined < allowance_) {
      examine(cell);
    } else if (matters(cell, lastMargin)) {
      settled_.clear();
      return splitPoint(cell.span);
    }
  }
  // Cells only ever get finer, so they are dropped once they cost more than the average.
  const bool isCostly = ++searches_ * (work_ - earlierWork) > work_;
  const auto isKink = [&](const Anchor& anchor) {
    return anchor.exact && anchor.at > domain_[0] && anchor.at < domain_[1];
  };
  if (isCostly || std::ranges::any_of(found_.anchors, isKink)) settled_.clear();
  return std::nullopt;
}

/// Any division of the domain is a valid start.
void LineFeatureFinder::enqueueDomain() {
  sortBy(settled_, [](const Cell& cell) { return cell.span[0]; });
  double reached = domain_[0];
  for (const Cell& cell : settled_) {
    if (cell.span[0] < reached || cell.span[1] > domain_[1]) continue;
    enqueue({reached, cell.span[0]}, firstClusters);
    enqueue(cell.span, cell.clusters);
    reached = cell.span[1];
  }
  enqueue({reached, domain_[1]}, firstClusters);
  settled_.clear();
}

void LineFeatureFinder::enqueue(const Span& span, Index clusters) {
  if (!(span[0] < span[1])) return;
  bounds_.useClusters(clusters);
  work_ += static_cast<double>(clusters);
  const Interval value = bounds_({span[0], span[1]});
  if (value.empty() || value.low == infinity) {
    // Undefined or infinite throughout: an anchor makes the quadrature see it and say so.
    const double point = splitPoint(span);
    found_.anchors.push_back({point, std::min(point - span[0], span[1] - point) / 3, true});
    found_.negligible = false;
    return;
  }
  bool maySwitch = false;
  for (int i = 0; i < std::ssize(switches_.expressions()); ++i)
    maySwitch |= bounds_[3 + i].contains(0);
  // No span is longer than e²⁰⁰, so a lower cell cannot raise the bound and spares the logarithm.
  constexpr double longestLogSpan = 200;
  if (value.low > logMass_ - longestLogSpan)
    logMass_ = std::max(logMass_, value.low + std::log(length(span)));
  cells_.push_back({span, value, bounds_[1], bounds_[2], maySwitch, clusters});
  std::ranges::push_heap(cells_, std::less{});
}

bool LineFeatureFinder::matters(const Cell& cell, double margin) const {
  const double height = cell.value.high;
  if (height <= floor_) return false;
  const bool mayBeHighest = height > found_.top && !found_.anchors.empty();
  return mayBeHighest || height + std::log(length(cell.span)) >= logMass_ - margin;
}

void LineFeatureFinder::examine(const Cell& cell) {
  const auto [low, high] = cell.span;
  if (const auto point = cell.maySwitch ? switches_.within(cell.span) : std::nullopt) {
    mark(*point, true);
    enqueue({low, *point - guardAt(*point)}, cell.clusters);
    enqueue({*point + guardAt(*point), high}, cell.clusters);
    return;
  }
  // Across a pole, the sign of a derivative says nothing.
  const bool mayHavePole = cell.maySwitch && cell.value.high == infinity;
  const bool monotone = cell.slope.low >= 0 || cell.slope.high <= 0;
  const bool oneTurn = cell.curvature.low >= 0 || cell.curvature.high <= 0;
  const bool flat = cell.slope.magnitude() * (high - low) <= flatChange;
  if (!mayHavePole && (monotone || oneTurn || (flat && !mayHideTop(cell)))) {
    found_.negligible = false;
    settled_.push_back(cell);
    if (cell.slope.contains(0)) findPeak(cell.span);
  } else if (!clustersSuffice(cell)) {
    enqueue(cell.span, clusterStep * cell.clusters);
  } else if (cancelsThroughout(cell)) {
    setAside(cell.span);
  } else if (isPinpoint(cell.span) || isLostInRounding(cell)) {
    mark(middle(cell.span), false);
  } else {
    const double cut = splitPoint(cell.span);
    enqueue({low, cut}, cell.clusters);
    enqueue({cut, high}, cell.clusters);
  }
}

/// Whether splitting a cell can settle it, with bounds over no more clusters of rows than it has.
/// That is so if they would settle a single point of it, with room to spare.
bool LineFeatureFinder::clustersSuffice(const Cell& cell) {
  bounds_.useClusters(cell.clusters);
  if (cell.clusters >= rows_) return true;
  if (isPinpoint(cell.span)) return false;
  const Interval value = bounds_(splitPoint(cell.span));
  const auto hasClearSign = [](Interval x) {
    return std::min(std::abs(x.low), std::abs(x.high)) > clearShare * (x.high - x.low) &&
           !x.contains(0);
  };
  const auto isTight = [](Interval point, Interval whole) {
    return point.high - point.low < (whole.high - whole.low) / 4;
  };
  // Toward a scale of 0, slopes grow by a power, so a point's seem tight however loose the
  // clusters.
  const bool isVast = length(cell.span) > vastRatio * std::abs(splitPoint(cell.span));
  const bool splittingHelps =
      isTight(bounds_[1], cell.slope) &&
      (isTight(value, cell.value) || (!isVast && cell.clusters >= dearClusters));
  return value.high < infinity &&
         (hasClearSign(bounds_[1]) || hasClearSign(bounds_[2]) || splittingHelps ||
          !matters({.span = cell.span, .value = value}, margin_));
}

/// By Taylor's bound about the middle, which is far tighter than the bound on the value.
bool LineFeatureFinder::mayHideTop(const Cell& cell) {
  // A constant in disguise, such as sin²u + cos²u, could be split for ever.
  constexpr int mostFruitlessSplits = 200;
  const double level = std::max(found_.top, lowestTop_);
  if (cell.value.high <= level || splitsSincePeak_ >= mostFruitlessSplits) return false;
  const double centre = middle(cell.span);
  const double radius = length(cell.span) / 2;
  const double rise =
      std::min(cell.slope.magnitude() * radius,
               std::abs(slopeAt(centre)) * radius + cell.curvature.high * square(radius) / 2);
  const double height = value_(centre);
  if (height + rise <= level || rise <= 4 * epsilon * (1 + std::abs(height))) return false;
  ++splitsSincePeak_;
  return true;
}

/// Where a switch is zero to rounding over a whole stretch, no amount of splitting bounds the
/// slope.
bool LineFeatureFinder::isLostInRounding(const Cell& cell) {
  // A double zero is lost over about √ε. The probes avoid round numbers, which may be true zeros.
  constexpr double longestLoss = 1e-6;
  if (!cell.maySwitch || cell.slope.magnitude() < infinity || length(cell.span) > longestLoss)
    return false;
  for (const double share : {0.0123, 0.382, 0.987}) {
    bounds_(cell.span[0] + share * length(cell.span));
    if (bounds_[1].magnitude() < infinity) return false;
  }
  return true;
}

/// Bounds on u − sin u near 0 show nothing until the cells are far too many. Once the search has
/// stalled, such a stretch is left to the quadrature's samples, which have more digits.
bool LineFeatureFinder::cancelsThroughout(const Cell& cell) {
  if (!cell.maySwitch || ++doubtfulCells_ < stalled) return false;
  constexpr double tolerated = 1e3 * epsilon;
  const auto [low, high] = cell.span;
  for (const double point : {low, splitPoint(cell.span), high}) {
    const Interval value = bounds_(Interval::padded(point, point));
    if (value.high == infinity) continue;
    bool cancels = false;
    for (int i = 0; i < std::ssize(switches_.expressions()); ++i)
      cancels |= bounds_[3 + i].high - bounds_[3 + i].low > tolerated * bounds_[3 + i].magnitude();
    // Far out, a tail that rounds to nothing would be cut off unseen.
    if (!cancels || std::abs(point) > 1 / epsilon) return false;
  }
  return true;
}

void LineFeatureFinder::setAside(const Span& span) {
  found_.negligible = false;
  const auto slopeBounds = [&](double point) {
    bounds_(Interval::padded(point, point));
    return bounds_[1];
  };
  if (slopeBounds(span[0]).low > 0 && slopeBounds(span[1]).high < 0) findPeak(span);
}

/// In double-doubles if doubles have lost their digits, as they may beside a switch.
double LineFeatureFinder::heightAt(double point) {
  const Interval value = rounding_(point);
  if (!(value.high - value.low > heightAccuracy * (1 + std::abs(value.high))) &&
      value.high < infinity)
    return value_(point);
  if (!precise_) precise_.emplace(std::span(derivatives_).first(1), runningInput_, *budget_);
  for (int input = 0; input < std::ssize(held_); ++input) precise_->hold(input, held_[input]);
  return (*precise_)(point).high;
}

double LineFeatureFinder::slopeAt(double point) { return slope_(point); }

void LineFeatureFinder::findPeak(const Span& span) {
  const double entering = slopeAt(span[0]);
  const double leaving = slopeAt(span[1]);
  // A peak on the border between two cells is the lower cell's.
  if (entering <= 0 || leaving > 0 || (leaving == 0 && span[1] == domain_[1])) return;
  // Rounding makes peaks on a constant too, and those are no progress.
  if ((entering - leaving) * length(span) > leastTurn) splitsSincePeak_ = 0;
  const Span slopes{std::isnan(entering) ? 1 : entering, std::isnan(leaving) ? -1 : leaving};
  const double peak = findRoot([&](double point) { return slopeAt(point); }, span, slopes);
  if (std::abs(peak) < farthest / reachOverFeature) mark(peak, false);
}

/// A distance over which the function falls by no more than a few units.
double LineFeatureFinder::widthAt(double point) {
  // From one width to two a Gaussian falls by 1.5. A steeper fall means that the top is flatter
  // than the flanks, as in exp(−u⁴), whose fall goes with the fourth power of the width.
  constexpr double steepestFall = 4;
  constexpr double largestCut = 1e8;
  constexpr int mostCuts = 20;
  // A width beyond this is no curvature at all, and one below that share of its place is too fine
  // even for double-doubles.
  constexpr double widest = 1e40;
  constexpr double finest = 1e-25;
  const double slope = curvature_(point);
  double width = 1 / std::sqrt(square(slope) + std::abs(curvature_[1]));
  // At a zero or a pole that falls between two doubles, the derivatives measure only that gap.
  if (!(width > 100 * guardAt(point) && width < widest)) width = std::max(1.0, std::abs(point));
  width = std::min(width, length(domain_) / 4);
  for (const double direction : {-1.0, 1.0}) {
    for (int attempt = 0; attempt < mostCuts; ++attempt) {
      const double probe = point + 2 * direction * width;
      if (probe < domain_[0] || probe > domain_[1]) break;
      const double fall = value_(point + direction * width) - value_(probe);
      if (!(fall > steepestFall)) break;
      width /= std::isinf(fall) ? 2 : std::clamp(std::sqrt(std::sqrt(fall)), 2.0, largestCut);
    }
  }
  return std::max(width, finest * std::abs(point) + widthOverApproach * nearest);
}

void LineFeatureFinder::mark(double point, bool exact) {
  const double width = widthAt(point);
  if (exact && doubtfulCells_ < stalled) doubtfulCells_ = 0;
  double height = value_(point);
  // Beside a jump or a hole, the higher side counts. Within this much, a peak has not yet fallen.
  const double summit = width * 1e-3;
  for (const double side : {-1.0, 1.0}) {
    const double beside = point + side * std::min(guardAt(point), summit);
    if (!exact || beside < domain_[0] || beside > domain_[1]) continue;
    const double value = heightAt(beside);
    if (!(height < infinity) || value > height) height = value;
  }
  found_.anchors.push_back({point, width, exact, height});
  if (!(height > floor_ && height < infinity)) return;
  found_.negligible = false;
  if (!exact) logMass_ = std::max(logMass_, height + std::log(width) - peakMassDiscount);
  if (height > found_.top) {
    found_.top = height;
    found_.topAt = point;
  }
}

}  // namespace plab
