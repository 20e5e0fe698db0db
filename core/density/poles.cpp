#include "density/poles.hpp"

#include <deque>

#include "features/boxes.hpp"

namespace plab {
namespace {

/// A probe's step for its place: a few last digits.
constexpr double relativeStep = 1e-15;
/// Over a factor 1,000 closer, even a logarithmic pole rises by more than this.
constexpr double leastRise = 1e-5;
/// The highest known point is within this many widths of any pole that made it so high.
constexpr double summitReach = 0.01;

/// The nearest that a probe comes to a pole at 0.
constexpr double leastStep = 1e-70;
/// A probe looks from this many steps away: just clear of rounding, and then by factors of about
/// 1000, over each of which a power or a logarithm gains alike.
constexpr double closeSteps = 4;
constexpr double middleSteps = 1e3;
constexpr double farSteps = 1e6;
/// The share of the earlier gain that a pole keeps. A slope keeps only middleSteps/farSteps of it.
constexpr double keptGain = 0.1;
/// The boxes without a finite bound are split this often, and then the highest are followed down.
constexpr int firstSplits = 64;
constexpr std::size_t mostDives = 8;
/// Reaching the last digit of both coordinates takes about 130 splits.
constexpr int splitsPerDive = 200;

/// An exponential is never 0, but far out it rounds to that, and as a scale would seem to make
/// poles.
Expr withoutUnderflow(Expr f) {
  return rebuilt(f, [](Expr part, Expr image) {
    const bool isExponential = part.node().op == Op::Exp || part.node().op == Op::Sigmoid;
    return isExponential && !uses(part, Op::Log) ? apply(Op::Max, image, nearest) : image;
  });
}

/// Only a box on which the log density has no finite bound can hold a pole.
class PoleSearch {
 public:
  explicit PoleSearch(const Distribution& distribution)
      : domain_(distribution.domain()),
        f_(distribution.logDensity()),
        bounds_(std::array{withoutUnderflow(f_)}, distribution.workspace().budget),
        value_({&f_, 1}, 0, distribution.workspace().budget),
        precise_({&f_, 1}, 0, distribution.workspace().budget) {}

  bool isUnbounded(const Box& box) { return bounds_(box).high == infinity; }

  /// Whether the density is still rising, from some side, within the last digits of the point.
  bool isPole(const Point& point) {
    const auto step = [&](int i) { return relativeStep * std::abs(point[i]) + leastStep; };
    const auto around = [&](int i) { return Span{point[i] - step(i), point[i] + step(i)}; };
    if (!isUnbounded({around(0), around(1)})) return false;
    for (const double across : {-1, 0, 1}) {
      for (const double along : {-1, 0, 1}) {
        const auto away = [&](double steps) {
          return Point{point[0] + across * steps * step(0), point[1] + along * steps * step(1)};
        };
        // Bounds settle most sides, and cost a small share of the precise values.
        if (boundsAt(away(middleSteps)).high - boundsAt(away(farSteps)).low <= leastRise) continue;
        // A pole gains alike with each factor closer. A steep slope has gained nearly all by now.
        const double halfway = preciselyAt(away(middleSteps));
        const double earlier = halfway - preciselyAt(away(farSteps));
        if (earlier > leastRise && preciselyAt(away(closeSteps)) - halfway > keptGain * earlier)
          return true;
      }
    }
    return false;
  }

  /// Follows the unbounded boxes within this one down to a point, by way of the higher half.
  bool divesToPole(const Box& start) {
    std::vector<Box> open{start};
    for (int splits = 0; !open.empty() && splits < splitsPerDive;) {
      const Box box = open.back();
      open.pop_back();
      if (!isUnbounded(box)) continue;
      auto halves = halvesOf(box, epsilon / 4, leastStep);
      if (!halves) {
        const auto nearestZero = [&](int i) { return std::clamp(0.0, box[i][0], box[i][1]); };
        return isPole({nearestZero(0), nearestZero(1)});
      }
      ++splits;
      if (heightOf((*halves)[0]) > heightOf((*halves)[1])) std::swap((*halves)[0], (*halves)[1]);
      open.insert(open.end(), halves->begin(), halves->end());
    }
    return false;
  }

  /// Unbounded boxes all over the support, highest first.
  std::vector<Box> suspects() {
    std::deque<Box> open{withinHorizon(domain_.support)};
    for (int splits = 0; !open.empty() && splits < firstSplits; ++splits) {
      const auto halves = halvesOf(open.front(), 0, 1);
      if (!halves) open.push_back(open.front());
      for (int i = 0; halves && i < 2; ++i) {
        if (isUnbounded((*halves)[i])) open.push_back((*halves)[i]);
      }
      open.pop_front();
    }
    std::vector<Box> boxes;
    for (; !open.empty() && boxes.size() < mostDives;) {
      const auto highest =
          std::ranges::max_element(open, {}, [&](const Box& box) { return heightOf(box); });
      boxes.push_back(*highest);
      open.erase(highest);
    }
    return boxes;
  }

 private:
  double heightOf(const Box& box) {
    const Point centre = centreOf(box);
    value_.hold(1, centre[1]);
    const double height = value_(centre[0]);
    return std::isnan(height) ? -infinity : height;
  }

  Interval boundsAt(const Point& point) {
    return bounds_({Span{point[0], point[0]}, Span{point[1], point[1]}});
  }

  double preciselyAt(const Point& point) {
    for (int i = 0; i < 2; ++i) {
      if (point[i] < domain_.support[i][0] || point[i] > domain_.support[i][1]) return notANumber;
    }
    precise_.hold(1, point[1]);
    return precise_(point[0]).high;
  }

  Domain domain_;
  Expr f_;
  BoxBounds bounds_;
  Evaluator<double> value_;
  Evaluator<DoubleDouble> precise_;
};

}  // namespace

bool hasPole(const Distribution& distribution, const Landmark& highest) {
  PoleSearch search(distribution);
  for (const Anchor& anchor : distribution.features().anchors) {
    if (search.isPole({anchor.at, highest.at[1]})) return true;
  }
  if (search.isPole(highest.at)) return true;
  const Box& support = distribution.domain().support;
  if (distribution.dimension() == 1 || !search.isUnbounded(withinHorizon(support))) return false;

  std::vector<Box> starts = search.suspects();
  const auto around = [&](int i) {
    const double reach = summitReach * highest.width[i];
    return Span{std::max(highest.at[i] - reach, support[i][0]),
                std::min(highest.at[i] + reach, support[i][1])};
  };
  starts.insert(starts.begin(), {around(0), around(1)});
  return std::ranges::any_of(starts, [&](const Box& box) { return search.divesToPole(box); });
}

}  // namespace plab
