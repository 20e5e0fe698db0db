#include "quadrature/formula_sampler.hpp"

namespace plab {
namespace {

/// Points this close together for their place are the same few doubles.
constexpr double unresolvedExtent = 1e-15;
/// And this close, the rounding of their places could take an end sample across a jump.
constexpr double grainyExtent = 1e-6;
/// Samples this far below the top, beyond its own rounding, cannot reach the answer.
constexpr double harmlessDepth = 400;
constexpr double topRounding = 1e-12;
/// A low part above this is no correction to a log weight: the high part has lost whole units.
constexpr double largestCorrection = 100;
/// What a panel's own arithmetic costs against the budget.
constexpr double panelCost = 400;
constexpr double componentCost = 40;

/// From so many rows on, bounds over this many clusters cost less than the samples that they spare.
constexpr Index manyRows = 200;
constexpr Index coarseClusters = 12;

/// A log weight above this is infinite for every purpose.
constexpr double beyondAnyResult = 1e300;

}  // namespace

FormulaSampler::FormulaSampler(const std::vector<Expr>& outputs, Expr sensitive,
                               std::vector<Expr> switches, int runningInput, double tolerance,
                               Budget& budget)
    : outputs_(outputs),
      runningInput_(runningInput),
      tolerance_(tolerance),
      budget_(&budget),
      fast_(outputs, runningInput, budget),
      rounding_({&sensitive, 1}, runningInput, budget, RowBounds::Typical),
      hasRows_(uses(sensitive, Op::Sum)),
      switches_(std::move(switches), runningInput, budget) {
  samples_.factor[0] = samples_.magnitude[0] = Batch::Ones();
  if (outputs[0].graph->mostRows() >= manyRows && uses(outputs[0], Op::Sum))
    coarse_.emplace(std::span(outputs).first(1), runningInput, budget).useClusters(coarseClusters);
}

void FormulaSampler::hold(int input, DoubleDouble value) {
  if (input >= std::ssize(held_)) held_.resize(input + 1);
  held_[input] = value;
  fast_.hold(input, value.high);
  rounding_.hold(input, Interval::padded(value.high, value.high));
  if (coarse_) coarse_->hold(input, Interval::padded(value.high, value.high));
  switches_.hold(input, value.high);
}

Interval FormulaSampler::boundsNear(double point) {
  return rounding_(Interval::padded(point, point));
}

Interval FormulaSampler::boundsAt(double point) {
  if (!strict_) strict_.emplace(std::span(outputs_).first(1), runningInput_, *budget_);
  for (int input = 0; input < std::ssize(held_); ++input)
    strict_->hold(input, Interval::padded(held_[input].high, held_[input].high));
  return (*strict_)(Interval::padded(point, point));
}

/// How many of a panel's samples come before those that bounds put below the floor. The last one is
/// taken all the same, to see whether that is worth asking and whether the formula has a value.
int FormulaSampler::countAboveFloor(const Batch& points, int count) {
  if (!coarse_ || floor_ == -infinity) return count;
  const double end = points[count - 1];
  fast_.run(Batch::Constant(end).eval().data(), 1);
  if (!(fast_[0] < floor_)) return count;
  for (int first = 0; first < count; first = 2 * first + 3) {
    const auto [low, high] = std::minmax(points[first], end);
    if ((*coarse_)(Interval::padded(low, high)).high < floor_) return first;
  }
  return count;
}

/// An infinite sample stands only if bounds prove it. Otherwise it came from overflow or rounding,
/// and their lower end takes its place, as a value that is in doubt.
void FormulaSampler::doubtInfinities(const Batch& points, int count) {
  int proven = 0;
  for (int i = 0; i < count && proven < 2; ++i) {
    if (samples_.logWeight[i] != infinity) continue;
    const double least = boundsAt(points[i]).low;
    if (least > beyondAnyResult) {
      ++proven;
      continue;
    }
    samples_.logWeight[i] = std::isnan(least) ? -infinity : least;
    samples_.uncertainty[i] = 1;
    for (int c = 1; c < components(); ++c) {
      if (!std::isfinite(samples_.factor[c][i])) samples_.factor[c][i] = 1;
    }
  }
}

bool FormulaSampler::needsMoreDigits(const Batch& points, double extent, int count) {
  int heaviest = 0;
  for (int i = 1; i < count; ++i) {
    if (samples_.logWeight[i] > samples_.logWeight[heaviest] ||
        std::isnan(samples_.logWeight[heaviest]))
      heaviest = i;
  }
  const double height = samples_.logWeight[heaviest];
  if (height == infinity && boundsAt(points[heaviest]).low > beyondAnyResult) return false;
  if (extent < unresolvedExtent * std::abs(points[0])) return true;
  if (height < top_ - harmlessDepth - topRounding * std::abs(top_)) return false;
  const double grainy = switches_.expressions().empty() ? 0 : grainyExtent;
  if (extent < std::max(grainy, 10 * epsilon / tolerance_) * std::abs(points[0])) return true;
  // The ends may touch a zero of the density, where the relative error is large and harmless.
  const Interval bounds =
      boundsNear(points[count > 3 ? std::clamp(heaviest, 1, count - 2) : heaviest]);
  return bounds.high - bounds.low > tolerance_;
}

void FormulaSampler::samplePrecisely(double origin, const Batch& offsets, int count) {
  if (!precise_) precise_.emplace(outputs_, runningInput_, *budget_);
  for (int input = 0; input < std::ssize(held_); ++input) precise_->hold(input, held_[input]);
  for (int i = 0; i < count; ++i) {
    const DoubleDouble logWeight = (*precise_)(DoubleDouble::sum(origin, offsets[i]));
    const bool representable = std::abs(logWeight.low) < largestCorrection;
    samples_.logWeight[i] = logWeight.high;
    samples_.logWeightLow[i] = representable ? logWeight.low : 0;
    samples_.uncertainty[i] = representable ? 0 : 1;
    for (int c = 1; c < components(); ++c) samples_.factor[c][i] = (*precise_)[c].high;
  }
}

const Samples& FormulaSampler::sample(double origin, const Batch& offsets, int count) {
  const Batch points = origin + offsets;
  const int above = countAboveFloor(points, count);
  fast_.run(points.data(), above < count ? above : batchSize);
  budget_->spend(panelCost + componentCost * components());
  samples_.logWeight = Batch::Map(fast_.values(0));
  if (above < count) samples_.logWeight.tail(batchSize - above).setConstant(-infinity);
  samples_.logWeightLow = samples_.uncertainty = Batch::Zero();
  for (int c = 1; c < components(); ++c) samples_.factor[c] = Batch::Map(fast_.values(c));
  if (needsMoreDigits(points, std::abs(offsets[count - 1] - offsets[0]), count))
    samplePrecisely(origin, offsets, count);
  doubtInfinities(points, count);
  for (int c = 1; c < components(); ++c) samples_.magnitude[c] = samples_.factor[c].abs();

  for (int i = 0; i < count; ++i) {
    if (samples_.logWeight[i] >= floor_) continue;
    // 1 − u² may round to just below 0. That is a zero of the density, and no fault of the formula.
    if (std::isnan(samples_.logWeight[i]) &&
        (hasRows_ ? boundsAt(points[i]) : boundsNear(points[i])).empty()) {
      Point point{held_[0].high, held_[1].high};
      point.at(runningInput_) = points[i];
      throw UndefinedAt(point);
    }
    samples_.logWeight[i] = -infinity;
  }
  return samples_;
}

}  // namespace plab
