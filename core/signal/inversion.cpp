#include "signal/inversion.hpp"

#include <deque>
#include <memory>

#include "common/normal_quantile.hpp"
#include "common/random.hpp"
#include "estimators/total_variation.hpp"
#include "linear/evidence.hpp"
#include "linear/factorization.hpp"
#include "plab/estimators.hpp"
#include "signal/truths.hpp"

namespace plab {
namespace {

/// Data made on the inversion's own grid would flatter it.
constexpr int refinement = 2;
/// Under the total-variation prior, a jump of 1 costs this much log density.
constexpr double jumpRate = 20;

std::optional<Covariance> priorCovariance(const SignalSetup& setup) {
  if (setup.prior == "tv" && setup.problem.isImage())
    throw InputError(
        "prior",
        "The total-variation prior is for signals on the line. Choose another for an image.");
  if (setup.prior == "white" || setup.prior == "laplace" || setup.prior == "tv")
    return std::nullopt;
  if (setup.prior != "smooth")
    throw InputError("prior", "prior must be white, smooth, laplace or tv.");
  checkBetween("correlationLength", setup.correlationLength, {0.005, 0.5});
  const auto side = static_cast<Index>(setup.problem.size);
  const Index count = setup.problem.isImage() ? side * side : side;
  Matrix byOffset(side, count / side);
  for (Index i = 0; i < count; ++i) {
    const Index row = i / side;
    const double distance =
        std::hypot(static_cast<double>(i % side), static_cast<double>(row)) / setup.problem.size;
    const double scaled = std::numbers::sqrt3 * distance / setup.correlationLength;
    byOffset(i % side, row) = (1 + scaled) * std::exp(-scaled);
  }
  return Matrix(Matrix::NullaryExpr(count, count, [&](Index i, Index j) {
    return byOffset(std::abs(i % side - j % side), std::abs(i / side - j / side));
  }));
}

struct Prepared {
  explicit Prepared(const SignalSetup& of)
      : setup(of),
        forward(forwardOperator(of.problem)),
        fine(forwardOperator(of.problem, refinement)),
        noData(Vector::Zero(forward.rows())),
        problem(forward, noData, std::nullopt, std::nullopt, priorCovariance(of)),
        factorization(problem, whitened(problem)),
        singularValues(factorization.singularValues()) {}

  SignalSetup setup;
  Matrix forward;
  Matrix fine;
  Vector noData;
  LinearProblem problem;
  Factorization factorization;
  Vector singularValues;
  /// The last truth on the fine grid, and what it gives with no noise.
  Vector truth;
  Vector clean;
  /// The last data, and what follows from them whatever γ is assumed.
  Vector observed;
  Vector naive;
  EvidenceScan evidence;
};

Prepared& prepared(const SignalSetup& setup) {
  thread_local std::deque<std::unique_ptr<Prepared>> recent;
  for (const auto& each : recent) {
    if (each->setup == setup) return *each;
  }
  recent.push_front(std::make_unique<Prepared>(setup));
  if (recent.size() > 2) recent.pop_back();
  return *recent.front();
}

void simulate(SignalFigure& figure, const SignalInput& input, Prepared& ready, Random& random) {
  const auto side = static_cast<Index>(input.setup.problem.size);
  const bool isImage = input.setup.problem.isImage();
  const auto* name = std::get_if<std::string>(&input.truth);
  figure.data = input.noise * random.normal(ready.forward.rows(), 1);
  if (name != nullptr && *name == "prior") {
    if (input.setup.prior == "tv")
      throw InputError("prior",
                       "The total-variation prior leaves the level free, so it has no draws. "
                       "Choose another truth or prior.");
    // The prior lives on the inversion's grid, and only there do its bands promise their coverage.
    figure.truth = ready.problem.prior.colour(random.normal(ready.forward.cols(), 1));
    figure.data += product(ready.forward, figure.truth);
    return;
  }
  if (name == nullptr) checkDrawable("truth", std::get<Vector>(input.truth));
  const Vector fine = name != nullptr
                          ? namedTruth(*name, side * refinement, isImage)
                          : resampled(std::get<Vector>(input.truth), side * refinement, isImage);
  figure.truth = coarsened(fine, side, refinement, isImage);
  if (ready.truth.size() == 0 || ready.truth != fine) {
    ready.clean = product(ready.fine, fine);
    ready.truth = fine;
  }
  figure.data += ready.clean;
}

constexpr Span allowedGammas{1e-10, 1e6};

/// The evidence over the usual noise levels, and beyond them where its maximum may lie there.
EvidenceScan scanAllEvidence(ScalarFunction logEvidenceAt, const Vector& data) {
  constexpr Span usual{1e-6, 1};
  // Noise much larger than the data explains nothing.
  const double ample = 2 * data.norm() / std::sqrt(static_cast<double>(data.size()));
  const double highest = std::max(usual[1], std::pow(10, std::ceil(std::log10(ample))));
  EvidenceScan scan = scanEvidence(logEvidenceAt, {usual[0], highest});
  if (scan.best > scan.curve.x[1]) return scan;
  return scanEvidence(logEvidenceAt, {allowedGammas[0], highest});
}

void observe(Prepared& ready, const Vector& data) {
  if (ready.observed.size() > 0 && ready.observed == data) return;
  ready.observed.resize(0);
  ready.factorization.observe(data);
  ready.naive = Regularized(ready.factorization, 1e-13 * ready.singularValues[0]).shift();
  const auto logEvidenceAt = [&](double gamma) {
    const Regularized posterior(ready.factorization, gamma);
    return ready.problem.logEvidence(gamma, posterior.logShrinkage(), posterior.misfit());
  };
  ready.evidence = scanAllEvidence(logEvidenceAt, data);
  ready.observed = data;
}

void describeSpread(SignalFigure& figure, const Regularized& posterior, Index samples,
                    Random& random) {
  const double reach = normalQuantile(0.975);
  figure.sds = posterior.sds();
  figure.lower = figure.estimate - reach * figure.sds;
  figure.upper = figure.estimate + reach * figure.sds;
  figure.coverage =
      (figure.truth.array() >= figure.lower.array() && figure.truth.array() <= figure.upper.array())
          .cast<double>()
          .mean();
  figure.samples = (posterior.fluctuations(random.normal(figure.sds.size(), samples)).colwise() +
                    figure.estimate)
                       .transpose();
}

Vector sparseEstimate(const SignalInput& input, const Matrix& forward, const Vector& data) {
  try {
    if (input.setup.prior == "tv")
      return totalVariationMap(forward, data, jumpRate * square(input.gamma));
    // J = |y − Au|²/(2γ²) + √2·|u|₁, for a prior of unit variance.
    return lasso({forward, data, std::numbers::sqrt2 * square(input.gamma)}).map;
  } catch (const ConvergenceError&) {
    throw ConvergenceError(
        "With so small a γ, the MAP is lost in rounding. Try a larger γ, or fewer unknowns.");
  }
}

}  // namespace

SignalSpectrum prepareSignal(const SignalSetup& setup) { return {prepared(setup).singularValues}; }

SignalFigure signalFigure(const SignalInput& input) {
  checkBetween("noise", input.noise, {0, 1e3});
  checkBetween("gamma", input.gamma, allowedGammas);
  Random random(input.seed);
  Prepared& ready = prepared(input.setup);
  SignalFigure figure;
  simulate(figure, input, ready, random);
  observe(ready, figure.data);

  figure.naive = ready.naive;
  if (input.setup.prior == "laplace" || input.setup.prior == "tv") {
    figure.estimate = sparseEstimate(input, ready.forward, figure.data);
  } else {
    const Regularized posterior(ready.factorization, input.gamma);
    figure.estimate = posterior.shift();
    describeSpread(figure, posterior, input.setup.problem.isImage() ? 1 : 3, random);
  }
  const double size = figure.truth.norm() > 0 ? figure.truth.norm() : 1;
  figure.error = (figure.estimate - figure.truth).norm() / size;
  figure.naiveError = (figure.naive - figure.truth).norm() / size;
  figure.filterFactors = (1 + (input.gamma / ready.singularValues.array()).square()).inverse();
  figure.logEvidence = ready.evidence.curve;
  figure.bestGamma = ready.evidence.best;
  return figure;
}

}  // namespace plab
