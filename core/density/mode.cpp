#include "density/mode.hpp"

#include <Eigen/LU>
#include "common/sort.hpp"

#include "common/roots.hpp"
#include "density/poles.hpp"
#include "formula/differentiable.hpp"

namespace plab {
namespace {

/// Only a slice's top is wanted, so stretches with little mass need no search for its sake.
/// Both margins are in log density.
constexpr double topMargin = 5;
/// A slice that lies this far below the best point is not searched at all.
constexpr double deepestProfile = 30;
/// The crest's summits that are followed up: the highest few, if their slices come this near the
/// best.
constexpr std::size_t mostSummits = 8;
constexpr double summitMargin = 0.5;
/// An exact place wins a tie to rounding.
constexpr double tieBonus = 1e-13;
/// Newton's steps, in widths, take over from a search that was good to eight digits. They must not
/// lose more height than the rounding of a normalised log density.
constexpr double polishRadius = 1e-6;
constexpr int polishSteps = 8;
constexpr double heightRounding = 1e-9;

/// Curvature is compared at these two distances, in widths. Smooth, it agrees to this share.
constexpr double nearProbe = 1e-6;
constexpr double farProbe = 1e-4;
constexpr double smoothShare = 0.01;
/// The Hessian is read this many widths beside the mode, and trusted at it if the two agree so
/// well.
constexpr double besideMode = 1e-7;
constexpr double hessianAgreement = 1e-4;
/// A slope of more than this, for each width, means that the mode is no stationary point.
constexpr double stationarySlope = 1e-2;
/// A determinant below this share of its diagonal is rounding.
constexpr double singularShare = 1e-13;
/// A Laplace fit with this many times the true variance has no real curvature behind it.
constexpr double mostExcessVariance = 1e6;

/// Whether a divisor is zero along a whole slice, as in u₂/u₁, so that no bound holds on it.
bool dividesByZero(const Distribution& distribution, double position) {
  const Expr f = distribution.logDensity();
  return std::ranges::any_of(f.graph->reachable({&f, 1}), [&](Expr part) {
    if (part.node().op != Op::Divide || part.right().dependsOn(1) || part.isPerRow()) return false;
    const Expr divisor = part.right();
    return Evaluator<double>({&divisor, 1}, 0, distribution.workspace().budget)(position) == 0;
  });
}

/// Maximises over the first axis the maximum along the second. Unlike Newton's method, this follows
/// a thin curved ridge and stops at a kink or an edge.
Landmark highestOnCrest(const Distribution& distribution) {
  LineFeatureFinder finder(distribution.logDensity(), 1, topMargin,
                           distribution.workspace().budget);
  Landmark best = distribution.summit();
  const std::vector<Landmark>& crest = distribution.crest();
  const auto profile = [&](double position, double bonus = 0) {
    finder.hold(0, position);
    const LineFeatures& found =
        finder.find(distribution.domain().support[1], best.height - deepestProfile);
    if (found.top + bonus > best.height) best = {{position, found.topAt}, best.width, found.top};
    return std::max(found.top, best.height - deepestProfile);
  };
  std::vector<std::size_t> summits;
  for (std::size_t i = 1; i + 1 < crest.size(); ++i) {
    if (crest[i].height > crest[i - 1].height && crest[i].height >= crest[i + 1].height)
      summits.push_back(i);
  }
  sortDescendingBy(summits, [&](std::size_t i) { return crest[i].height; });
  summits.resize(std::min<std::size_t>(summits.size(), mostSummits));
  for (const std::size_t i : summits) {
    if (crest[i].height < best.height - summitMargin) break;
    // Slices come in close pairs at the ends of panels, so the bracket takes two on each side.
    findMaximum([&](double position) { return profile(position); },
                {crest[i - std::min<std::size_t>(i, 2)].at[0],
                 crest[std::min(i + 2, crest.size() - 1)].at[0]});
  }
  // A kink or an edge is the exact answer that the search above only approaches.
  for (const Anchor& anchor : distribution.features().anchors) {
    if (!anchor.exact || dividesByZero(distribution, anchor.at)) continue;
    if (profile(anchor.at, tieBonus) > best.height - deepestProfile) continue;
    // The place of a jump may have been rounded to its empty side.
    const auto [low, high] = distribution.domain().support[0];
    for (const double side : {-1, 1})
      profile(std::clamp(anchor.at + side * guardAt(anchor.at), low, high));
  }
  return best;
}

bool isOnSwitch(const Distribution& distribution, const Landmark& mode) {
  const Expr f = distribution.logDensity();
  const auto slopes = withDerivatives(f);
  Evaluator<double> gradient(std::span{slopes}.subspan(1, 2), 0, distribution.workspace().budget);
  // Smooth, the slope a short step away is in proportion to the step; at a kink it is not.
  for (int axis = 0; axis < distribution.dimension(); ++axis) {
    const auto jump = [&](double share) {
      const double step = share * mode.width[axis] + 4 * epsilon * std::abs(mode.at[axis]);
      double difference = 0;
      for (const double side : {-1, 1}) {
        Point point = mode.at;
        point[axis] += side * step;
        gradient.hold(1, point[1]);
        gradient(point[0]);
        difference += side * gradient[axis];
      }
      return difference / step;
    };
    const double ratio = jump(nearProbe) / jump(farProbe);
    if (!(std::abs(ratio - 1) <
          smoothShare + 10 * epsilon / nearProbe * std::abs(mode.at[axis]) / mode.width[axis]))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Landmark> findMode(const Distribution& distribution) {
  const Domain& domain = distribution.domain();
  Landmark best = distribution.features().landmarks.front();
  if (domain.dimension == 2) best = highestOnCrest(distribution);
  if (hasPole(distribution, best)) return std::nullopt;
  if (domain.dimension == 1) return best;

  Differentiable function(distribution.logDensity(), 2, distribution.workspace().budget);
  const Descent polished =
      function.climb(best.at, domain.support, polishRadius * best.width[0], polishSteps);
  const Point point = toPoint(polished.path.back());
  if (polished.isolated() && function(point) >= best.height - heightRounding) best.at = point;
  return best;
}

std::optional<Gaussian> laplaceApproximation(const Distribution& distribution,
                                             const Landmark& mode) {
  const int dimension = distribution.dimension();
  Differentiable function(distribution.logDensity(), dimension, distribution.workspace().budget);
  // The Hessian is taken just beside the mode: at it, u²·f(u) in the log domain would be 0·∞.
  SmallMatrix hessian = function.depthAt(mode.at).hessian;
  Landmark local = mode;
  Point beside = mode.at;
  for (int i = 0; i < dimension; ++i) {
    const auto [low, high] = distribution.domain().support[i];
    if (mode.at[i] <= low || mode.at[i] >= high) return std::nullopt;
    if (hessian(i, i) > 0) local.width[i] = std::min(local.width[i], 1 / std::sqrt(hessian(i, i)));
    beside[i] += besideMode * local.width[i];
  }
  if (isOnSwitch(distribution, local)) return std::nullopt;
  const Expansion nearby = function.depthAt(beside);
  if (!hessian.isApprox(nearby.hessian, hessianAgreement)) hessian = nearby.hessian;
  const Vector slope = nearby.gradient.cwiseProduct(toVector(local.width, dimension));
  if (!(hessian.diagonal().array() > 0).all() || !(slope.norm() < stationarySlope))
    return std::nullopt;

  Gaussian fit{toVector(mode.at, dimension), hessian.cwiseInverse()};
  if (dimension == 1) return fit;
  const Eigen::Matrix2d precision = hessian;
  if (!(precision.determinant() > singularShare * precision(0, 0) * precision(1, 1)))
    return std::nullopt;
  fit.covariance = precision.inverse();
  // Between kinks the data may be level, and what slope and curvature are left are the prior's.
  const Eigen::Vector2d step = fit.covariance * nearby.gradient;
  if (!(step.cwiseQuotient(toVector(mode.width, 2)).norm() < stationarySlope)) return std::nullopt;
  // Along a flat ridge, such as a ring, what curvature is left comes from rounding: it would put
  // the Gaussian's extent far beyond the distribution's.
  const auto& spread = distribution.covariance();
  if (spread &&
      (fit.covariance.diagonal().array() > mostExcessVariance * spread->diagonal().array()).any())
    return std::nullopt;
  return fit;
}

}  // namespace plab
