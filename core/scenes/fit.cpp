#include "scenes/fit.hpp"

#include "common/checks.hpp"
#include "fitting/gaussian_fits.hpp"
#include "fitting/reverse_kl.hpp"
#include "geometry/frame.hpp"
#include "geometry/sketch.hpp"
#include "linear/problem.hpp"
#include "scenes/kept.hpp"

namespace plab {
namespace {

/// A target with what it takes to score Gaussians against it.
struct Judge {
  explicit Judge(const Density& density, const std::optional<Box>& sketchStart = {})
      : target(sketchedOrIntegrated(
            workspace, fittedModel(workspace, compile(workspace.graph, density, "target")),
            Distribution::Needs::Entropy, sketchStart)),
        wasSlow(workspace.hasBeenSlow()) {
    if (admitsReverseFit(target)) reverse.emplace(target);
  }

  [[nodiscard]] ReverseKl::Rule rule() const {
    return target.isRough() ? ReverseKl::Rule::Grid : ReverseKl::Rule::Adaptive;
  }

  ScoredFit score(const Gaussian& gaussian, const Box& view, std::optional<bool> hurried,
                  std::optional<double> reverseKl = {}) {
    if (target.model().structure) workspace.budget.grantEachIntegral();
    const bool skipsDistances =
        target.isRough() || (hurried.value_or(false) && target.dimension() == 2);
    const Distribution fit(workspace, gaussian);
    if (!reverseKl)
      reverseKl = reverse ? reverse->expand(toSearchPoint(gaussian), rule()).value : infinity;
    return {gaussian.mean,
            gaussian.covariance,
            gaussian.covariance.diagonal().cwiseSqrt(),
            forwardKl(target, gaussian),
            std::max(0.0, *reverseKl),
            skipsDistances ? std::nullopt : std::optional(distancesBetween(target, fit)),
            target.dimension() == 1 ? pictureOf(fit, view) : Picture{}};
  }

  void checkOnLine() const {
    if (target.dimension() != 1)
      throw InputError("target", "This needs a density in the one unknown u.");
  }

  Workspace workspace{Workspace::Purpose::Display};
  Distribution target;
  bool wasSlow;
  std::optional<ReverseKl> reverse;
};

/// The figure's target, for the calls that follow it. A sketched one is never asked for again.
thread_local Kept<Judge> keptJudge;

Judge& judgeOf(const Density& target) { return keptJudge.orAnew(fingerprintOf(target), target); }

Gaussian onLine(double mean, double sd) {
  return {Vector::Constant(1, mean), Matrix::Constant(1, 1, square(sd))};
}

constexpr Index mapColumns = 64;
constexpr Index mapRows = 44;

/// E[log target] under N(μ, σ²) for every μ of the map: one convolution on a grid through them all.
Vector smoothedLogDensity(const Distribution& target, const Span& means, double sd) {
  const double spacing = length(means) / (mapColumns - 1);
  const auto stride = static_cast<Index>(std::clamp(std::ceil(2 * spacing / sd), 3.0, 200.0));
  const double step = spacing / static_cast<double>(stride);
  const auto reach = static_cast<Index>(std::min(std::ceil(5 * sd / step), 4000.0));
  const double margin = static_cast<double>(reach) * step;
  Vector kernel =
      Vector::LinSpaced(2 * reach + 1, -margin / sd, margin / sd).unaryExpr([](double z) {
        return std::exp(-z * z / 2);
      });
  kernel /= kernel.sum();
  const auto count = static_cast<int>((mapColumns - 1) * stride + kernel.size());
  const Vector values =
      asVector(target.logDensities(evenlySpaced({means[0] - margin, means[1] + margin}, count)))
          .cwiseMax(-1e200);
  Vector smoothed(mapColumns);
  for (Index i = 0; i < mapColumns; ++i)
    smoothed[i] = values.segment(i * stride, kernel.size()).dot(kernel);
  return smoothed;
}

/// Regions of a divergence at levels in geometric progression, so both its floor and its walls
/// show.
std::vector<Region> basinsOf(const Box& box, const Matrix& divergence, int count) {
  const Field field{box, -(divergence.array() - divergence.minCoeff() + 0.02).log()};
  std::vector<double> levels = logSpaced(
      {std::clamp((divergence.maxCoeff() - divergence.minCoeff()) / 3, 1.0, 1e4), 0.05}, count);
  for (double& level : levels) level = -std::log(level);
  std::vector<Region> regions = regionsAbove(field, levels);
  for (Region& region : regions) {
    for (Curve& ring : region.rings)
      std::ranges::transform(ring.y, ring.y.begin(),
                             [](double power) { return std::pow(10, power); });
  }
  return regions;
}

}  // namespace

FitsFigure fitsFigure(const FitsInput& input) {
  const Look look = checkedLook(input.look);
  checkTaste("fitReach", {input.fitReach.value_or(0)});
  const std::optional<Box> sketchStart = sketchStartOf(input);
  Judge& judge =
      sketchStart ? keptJudge.anew("", input.target, sketchStart) : judgeOf(input.target);
  const GaussianFits fits = fitsOf(
      judge.target, judge.target.dimension() == 2 && input.meanField.value_or(false), judge.rule());
  Box frame = input.view ? Box{} : frameOf(judge.target, look);
  for (int i = 0; fits.momentMatched && i < judge.target.dimension(); ++i) {
    const double reach =
        input.fitReach.value_or(0) * std::sqrt(fits.momentMatched->covariance(i, i));
    frame[i] =
        hull(frame[i], {fits.momentMatched->mean[i] - reach, fits.momentMatched->mean[i] + reach});
  }
  const Box view = viewOf(input.view, frame, judge.target.dimension(), look);
  FitsFigure figure{judge.target.dimension(), fits.names, view,
                    pictureOf(judge.target, view, look)};
  const auto score = [&](const auto& fit, std::optional<double> reverseKl) {
    return judge.score({fit.mean, fit.covariance}, view, input.hurried.value_or(judge.wasSlow),
                       reverseKl);
  };
  if (fits.momentMatched) figure.momentMatched = score(*fits.momentMatched, std::nullopt);
  for (const Fit& fit : fits.reverseKl) {
    if (figure.reverseKl.size() < 6) figure.reverseKl.push_back(score(fit, fit.kl));
  }
  if (fits.meanField) figure.meanField = score(*fits.meanField, fits.meanField->kl);
  if (fits.laplace) figure.laplace = score(*fits.laplace, std::nullopt);
  return figure;
}

ScoredFit scoreFit(const OwnFitInput& input) {
  std::optional<Judge> rough;
  if (const auto start = sketchStartOf(input)) rough.emplace(input.target, start);
  Judge& judge = rough ? *rough : judgeOf(input.target);
  const int dimension = judge.target.dimension();
  if (input.mean.size() != dimension)
    throw InputError("mean", "mean must have " + counted(dimension, "value") + ".");
  checkAllFinite("mean", input.mean);
  static_cast<void>(CovarianceFactor("covariance", input.covariance, dimension));
  return judge.score({input.mean, input.covariance}, checkedView(input.view), input.hurried);
}

Landscape fitLandscape(const LandscapeInput& input) {
  checkSpan("means", input.means);
  checkCount("levels", input.levels, {2, 50});
  const auto levels = static_cast<int>(input.levels);
  const Judge& judge = judgeOf(input.target);
  judge.checkOnLine();
  const double narrowest =
      std::ranges::min(judge.target.features().landmarks, {}, &Landmark::width).width[0];
  const double width = length(input.means);
  Landscape landscape{.sds = input.sds.value_or(Span{
                          std::clamp(narrowest / 2.5, width / 1000, width / 60), width / 1.8})};
  checkSpan("sds", landscape.sds);
  checkPositive("sds", landscape.sds[0]);

  const std::vector<double> means = evenlySpaced(input.means, mapColumns);
  const std::vector<double> sds = logSpaced(landscape.sds, mapRows);
  Matrix forward(mapColumns, mapRows);
  Matrix reverse(mapColumns, mapRows);
  Gaussian candidate = onLine(0, 1);
  for (Index j = 0; j < mapRows; ++j) {
    candidate.covariance(0, 0) = square(sds[j]);
    for (Index i = 0; i < mapColumns; ++i) {
      candidate.mean[0] = means[i];
      forward(i, j) = forwardKl(judge.target, candidate);
    }
    if (judge.reverse)
      reverse.col(j) =
          -smoothedLogDensity(judge.target, input.means, sds[j]).array() - std::log(sds[j]);
  }
  const Box box{input.means, Span{std::log10(landscape.sds[0]), std::log10(landscape.sds[1])}};
  if (forward.allFinite()) landscape.forward = basinsOf(box, forward, levels);
  if (judge.reverse) landscape.reverse = basinsOf(box, reverse, levels);
  return landscape;
}

Descents fitDescents(const DescentInput& input) {
  checkBetween("mean", input.mean, {-1e30, 1e30});
  checkBetween("sd", input.sd, {1e-30, 1e30});
  Judge& judge = judgeOf(input.target);
  judge.checkOnLine();
  Descents descents;
  if (judge.reverse) {
    const Descent descent = judge.reverse->descend(toSearchPoint(onLine(input.mean, input.sd)),
                                                   ReverseKl::Rule::Adaptive);
    for (const SmallVector& point : descent.path) descents.reverse.add(point[0], point[2]);
  }
  if (std::isinf(forwardKl(judge.target, onLine(input.mean, input.sd)))) return descents;

  // log σ + (variance + (μ − mean)²)/(2σ²), in μ and log σ.
  const double mean = judge.target.mean().value()[0];
  const double variance = judge.target.covariance().value()(0, 0);
  const auto expand = [&](const SmallVector& point) {
    const double offset = point[0] - mean;
    const double precision = std::exp(-2 * point[1]);
    const double misfit = (variance + square(offset)) * precision;
    return Expansion{point[1] + misfit / 2, Eigen::Vector2d(offset * precision, 1 - misfit),
                     Eigen::Matrix2d{{precision, -2 * offset * precision},
                                     {-2 * offset * precision, 2 * misfit}}};
  };
  const auto move = [](const SmallVector& point, const SmallVector& step) -> SmallVector {
    return point + step / std::max(1.0, std::abs(step[1]));
  };
  const NewtonOptions options{.iterations = 200, .gain = 1e-10, .radius = std::sqrt(variance)};
  for (const SmallVector& point :
       minimize(expand, move, Eigen::Vector2d(input.mean, std::log(input.sd)), options).path) {
    descents.forward.add(point[0], std::exp(point[1]));
  }
  return descents;
}

}  // namespace plab
