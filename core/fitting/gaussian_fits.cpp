#include "fitting/gaussian_fits.hpp"

#include "common/dense.hpp"
#include "common/sort.hpp"
#include "density/mode.hpp"
#include "density/own_densities.hpp"
#include "fitting/sampled_fits.hpp"
#include "formula/differentiable.hpp"
#include "model/unbounded.hpp"

namespace plab {
namespace {

// Distances between Gaussians are separations: differences in units of the first one's spread.

/// A start is at most √2 widths wide where the curvature says little.
constexpr double leastCurvature = 0.5;
/// A kink this far down the tail holds no minimum, and the formula may be all rounding there.
constexpr double deepestLandmark = 1e4;
/// Nearer than these, two peaks, two ends on the grid and two final ends are one. Each is some ten
/// times what that stage can resolve.
constexpr double samePeak = 0.2;
constexpr double sameRoughEnd = 0.1;
constexpr double sameEnd = 0.01;
/// A peak with no end of the grid's search this near gets a second look.
constexpr double coveredPeak = 0.3;
/// Groups of peaks grow with the square of their number, and each costs more in the plane.
constexpr std::size_t mostPeaks = 200;
constexpr std::size_t groupedOnLine = 8;
constexpr std::size_t groupedInPlane = 5;
/// Other starts lie across the body: on the line at quantiles, as wide as the mass this near each.
constexpr std::array startLevels{0.05, 0.25, 0.5, 0.75, 0.95};
constexpr double startBand = 0.04;
/// In the plane, on a ring of so many sds with a fifth of the spread, turned off any symmetry.
constexpr int ringStarts = 6;
constexpr double ringRadius = 1.3;
constexpr double ringTurn = 0.4;
constexpr double ringShrinkage = 25;
/// Divergences this close are equal, to the promised accuracy in the plane. With no more curvature
/// than this, equal ones lie in one valley.
constexpr double sameDivergence = 1e-4;
constexpr double valleyCurvature = 3e-3;
/// Of the diagonal fits, only the best is wanted: the first few that the grid cannot tell from it.
constexpr double gridError = 0.02;
constexpr std::size_t mostRefined = 3;

/// Past two unknowns, the moment match is from so many effective draws.
constexpr double momentsEss = 10'000;

using Rule = ReverseKl::Rule;
using Shape = ReverseKl::Shape;

bool hasMoments(const Distribution& target) {
  return target.covariance() && target.covariance()->allFinite();
}

/// A Gaussian on a landmark: by the curvature where there is one, otherwise by its width.
Gaussian gaussianOn(const Landmark& landmark, Differentiable& function, int dimension) {
  const Vector mean = toVector(landmark.at, dimension);
  const Vector widths = toVector(landmark.width, dimension);
  SmallMatrix precision = function.depthAt(landmark.at).hessian;
  if (!precision.allFinite()) precision.setZero();
  const auto [values, axes] = eigensystemOf(widths.asDiagonal() * precision * widths.asDiagonal());
  return {mean,
          outerSquare(widths.asDiagonal() * axes *
                      values.cwiseMax(leastCurvature).cwiseInverse().cwiseSqrt().asDiagonal())};
}

std::vector<Gaussian> peaksOf(const Distribution& target) {
  const int dimension = target.dimension();
  Differentiable function(target.logDensity(), dimension, target.workspace().budget);
  std::vector<Gaussian> peaks;
  for (const Landmark& landmark : target.features().landmarks) {
    if (landmark.height < target.features().landmarks.front().height - deepestLandmark) break;
    const Gaussian peak = gaussianOn(landmark, function, dimension);
    const auto isSame = [&](const Gaussian& other) {
      return separation(toSearchPoint(other), toSearchPoint(peak)) < samePeak;
    };
    if (peaks.size() < mostPeaks && std::ranges::none_of(peaks, isSame)) peaks.push_back(peak);
  }
  return peaks;
}

/// The moments of an even mixture.
Gaussian covering(std::span<const Gaussian> parts) {
  const auto count = static_cast<double>(parts.size());
  Gaussian cover{parts[0].mean * 0, parts[0].covariance * 0};
  for (const Gaussian& part : parts) cover.mean += part.mean / count;
  for (const Gaussian& part : parts) {
    cover.covariance += (part.covariance + outerSquare(part.mean - cover.mean)) / count;
  }
  return cover;
}

/// A minimiser sits on a peak, covers a group of peaks or lies along a ridge, so the search starts
/// from each of those.
std::vector<SmallVector> startsFor(const Distribution& target, std::vector<Gaussian> peaks) {
  const int dimension = target.dimension();
  std::vector<Gaussian> starts = peaks;
  peaks.resize(
      std::min<std::size_t>(peaks.size(), dimension == 1 ? groupedOnLine : groupedInPlane));
  sortBy(peaks, [](const Gaussian& peak) { return peak.mean[0]; });
  for (std::size_t last = 1; last < peaks.size(); ++last) {
    for (std::size_t first = 0; first < last; ++first) {
      starts.push_back(dimension == 1 ? covering(std::span(peaks).subspan(first, last - first + 1))
                                      : covering(std::array{peaks[first], peaks[last]}));
    }
  }
  const Gaussian whole =
      hasMoments(target) ? Gaussian{*target.mean(), *target.covariance()} : covering(peaks);
  starts.push_back(whole);
  if (dimension == 1) {
    for (const double level : startLevels) {
      const Span band{target.quantile(level - startBand), target.quantile(level + startBand)};
      starts.push_back(
          {Vector::Constant(1, middle(band)), Matrix::Constant(1, 1, square(2 * length(band)))});
    }
  } else {
    const Matrix factor = smallCholesky(whole.covariance);
    for (int turn = 0; turn < ringStarts; ++turn) {
      const double angle = ringTurn + turn * 2 * pi / ringStarts;
      starts.push_back({whole.mean + ringRadius * product(factor, Eigen::Vector2d(std::cos(angle),
                                                                                  std::sin(angle))),
                        whole.covariance / ringShrinkage});
    }
  }
  std::vector<SmallVector> points;
  for (const Gaussian& start : starts) {
    if (const SmallVector point = toSearchPoint(start);
        point.allFinite() && point[2] > 0 && point[4] > 0)
      points.push_back(point);
  }
  return points;
}

/// The distinct ends of the descents from the starts, best first.
std::vector<Descent> descendAll(ReverseKl& objective, const std::vector<SmallVector>& starts,
                                Rule rule, Shape shape = Shape::Full) {
  std::vector<Descent> all;
  for (const SmallVector& start : starts) {
    if (Descent descent = objective.descend(start, rule, shape); std::isfinite(descent.value))
      all.push_back(std::move(descent));
  }
  sortBy(all, [](const Descent& descent) {
    return descent.value + (descent.converged() ? 0 : sameDivergence);
  });
  std::vector<Descent> distinct;
  for (Descent& descent : all) {
    const auto isSame = [&](const Descent& other) {
      const bool plane = descent.hessian.rows() > 2;
      const bool oneValley =
          plane && std::max(other.leastCurvature, descent.leastCurvature) < valleyCurvature &&
          std::abs(other.value - descent.value) < sameDivergence;
      return oneValley || separation(other.path.back(), descent.path.back()) <
                              (rule == Rule::Grid ? sameRoughEnd : sameEnd);
    };
    if (std::ranges::none_of(distinct, isSame)) distinct.push_back(std::move(descent));
  }
  return distinct;
}

ConvergenceError unsettled(Descent::Stop stop) {
  return ConvergenceError{
      stop == Descent::Stop::NotFinite
          ? "The reverse KL cannot be computed, because the density rounds to zero in its tails. "
            "Simplify any difference of nearly equal numbers in it, or give its logarithm."
          : "The search for the reverse-KL fit did not settle, as happens on a very thin curved "
            "ridge. Widen the density's narrowest feature, for example with more noise."};
}

Fit fitAt(const Descent& end, int dimension) {
  const Gaussian gaussian = toGaussian(end.path.back(), dimension);
  return {gaussian.mean, gaussian.covariance, std::max(0.0, end.value)};
}

std::vector<Fit> reverseFitsOf(const Distribution& target, ReverseKl& objective,
                               const std::vector<Gaussian>& peaks, Rule finest) {
  std::vector<SmallVector> starts;
  for (const Descent& basin : descendAll(objective, startsFor(target, peaks), Rule::Grid))
    starts.push_back(basin.path.back());
  // The grid can slide out of a basin that is only just born. On the line a second look is cheap.
  for (const Gaussian& peak : peaks) {
    const auto isNear = [&](const SmallVector& start) {
      return separation(start, toSearchPoint(peak)) < coveredPeak;
    };
    if (starts.empty() || (target.dimension() == 1 && std::ranges::none_of(starts, isNear)))
      starts.push_back(toSearchPoint(peak));
  }
  const std::vector<Descent> ends = descendAll(objective, starts, finest);
  if (ends.empty() || !ends.front().converged()) {
    throw unsettled(ends.empty() ? Descent::Stop::NotFinite : ends.front().stop);
  }
  std::vector<Fit> fits;
  for (const Descent& end : ends) {
    if (end.converged()) fits.push_back(fitAt(end, target.dimension()));
  }
  return fits;
}

/// In the plane. A diagonal Gaussian cannot lie along a slanted ridge, so its best place may be
/// anywhere that a full one starts from.
std::optional<Fit> meanFieldOf(const Distribution& target, ReverseKl& objective,
                               const std::vector<Gaussian>& peaks, const std::vector<Fit>& full,
                               Rule finest) {
  std::vector<SmallVector> starts = startsFor(target, peaks);
  for (const Fit& fit : full) starts.push_back(toSearchPoint({fit.mean, fit.covariance}));
  for (SmallVector& start : starts) {
    // The sd of each unknown with the other held, which is the answer for a Gaussian target.
    start[2] *= start[4] / std::hypot(start[3], start[4]);
    start[3] = 0;
  }
  const std::vector<Descent> basins = descendAll(objective, starts, Rule::Grid, Shape::Diagonal);
  starts.clear();
  for (const Descent& basin : basins) {
    if (basin.value < basins.front().value + gridError && starts.size() < mostRefined)
      starts.push_back(basin.path.back());
  }
  const std::vector<Descent> ends = descendAll(objective, starts, finest, Shape::Diagonal);
  return !ends.empty() && ends.front().converged() ? std::optional(fitAt(ends.front(), 2))
                                                   : std::nullopt;
}

}  // namespace

double forwardKl(const Distribution& target, const Gaussian& gaussian) {
  if (!hasMoments(target)) return infinity;
  const SmallVector fit = toSearchPoint(gaussian);
  const SmallVector own = toSearchPoint({*target.mean(), *target.covariance()});
  const auto whitenedSquare = [&](double x, double y) {
    return square(x / fit[2]) + square((y - fit[3] / fit[2] * x) / fit[4]);
  };
  const double second = target.dimension() == 2 ? own[4] : 0;
  const double spread = whitenedSquare(own[0] - fit[0], own[1] - fit[1]) +
                        whitenedSquare(own[2], own[3]) + whitenedSquare(0, second);
  const double crossEntropy =
      std::log(fit[2]) + std::log(fit[4]) + (target.dimension() * logTwoPi + spread) / 2;
  return std::max(0.0, crossEntropy - target.entropy().value_or(-infinity));
}

bool admitsReverseFit(const Distribution& target) {
  for (int axis = 0; axis < target.dimension(); ++axis) {
    const auto [low, high] = target.domain().support[axis];
    if (std::isfinite(low) || std::isfinite(high)) return false;
  }
  // A model's exponentials overflow far out, where its density is not zero. Only a step can make it
  // so.
  if (target.model().structure && !uses(target.logDensity(), Op::Step)) return true;
  if (!mayPlunge(target.logDensity(), target.domain(), target.workspace().budget)) return true;
  // A Gaussian of a tenth of the peak's width is the likeliest to outweigh the target's tails.
  const Landmark& peak = target.features().landmarks.front();
  const Vector variances = toVector(peak.width, target.dimension()).array().square() / 100;
  const Distribution narrow(
      target.workspace(), Gaussian{toVector(peak.at, target.dimension()), variances.asDiagonal()});
  return std::isfinite(narrow.expectation(target.logDensity()).value_or(infinity));
}

Model fittedModel(Workspace& workspace, const Model& model) {
  return model.structure ? Unbounded(withOwnDensitiesNormalised(workspace, model)).model : model;
}

Distribution fittingTarget(Workspace& workspace, const Model& model) {
  return {workspace, fittedModel(workspace, model), Distribution::Needs::Entropy};
}

GaussianFits fitsOf(const Distribution& target, bool wantsMeanField, Rule finest) {
  GaussianFits fits{.names = target.model().names(), .reverseKl = {}};
  if (admitsReverseFit(target)) {
    ReverseKl objective(target);
    const std::vector<Gaussian> peaks = peaksOf(target);
    fits.reverseKl = reverseFitsOf(target, objective, peaks, finest);
    if (wantsMeanField)
      fits.meanField = target.dimension() == 1
                           ? fits.reverseKl.front()
                           : meanFieldOf(target, objective, peaks, fits.reverseKl, finest);
  }
  if (hasMoments(target)) {
    const Gaussian match{*target.mean(), *target.covariance()};
    fits.momentMatched = {match.mean, match.covariance, forwardKl(target, match)};
  }
  if (const auto mode = findMode(target)) fits.laplace = laplaceApproximation(target, *mode);
  return fits;
}

GaussianFits gaussianFits(const TargetInput& input) {
  Workspace workspace;
  const Model model = compile(workspace.graph, input.target, "target");
  if (model.isExact()) return fitsOf(fittingTarget(workspace, model));
  PosteriorSampler sampler(workspace, model, {.seed = 1, .ess = momentsEss});
  sampler.finish();
  return sampledFits(sampler, FitAccuracy::Answer);
}

}  // namespace plab
