#include "density/distribution.hpp"

#include "common/sort.hpp"
#include "common/spans.hpp"
#include "density/own_densities.hpp"
#include "density/patching.hpp"

namespace plab {
namespace {

/// A variance is a difference, which loses the digits of this ratio to it of the centre's squared
/// distance from the mean. Beyond it the moments are taken again, about the mean.
constexpr double worstCentring = 30;
/// No width within the range of doubles gives a log density this low a probability above 0.
constexpr double hopelessHeight = -1e4;
/// A slice's top that is this far above every landmark is on a peak that the search missed.
constexpr double hiddenRise = 0.5;
/// A tail with less than e⁻⁶⁰⁰ of the mass may be cut off.
constexpr double emptyDepth = 600;

double valueAt(Expr f, const Point& point, Budget& budget) {
  Evaluator<double> evaluator({&f, 1}, 0, budget);
  evaluator.hold(1, point[1]);
  return evaluator(point[0]);
}

double finiteOrZero(double value) { return std::isfinite(value) ? value : 0; }

Domain domainOf(const Model& model) {
  if (!model.isExact()) {
    const std::string cause =
        model.dimension() > 2 ? counted(model.dimension(), "unknown") : "a differential equation";
    throw InputError(model.field,
                     "This is computed exactly, for one or two unknowns and no differential "
                     "equation, but the model has " +
                         cause + ".");
  }
  Domain domain{.dimension = model.dimension()};
  std::ranges::copy(model.support, domain.support.begin());
  return domain;
}

/// With the prior normalised, the posterior's integral is the evidence.
Expr logTargetOf(Workspace& workspace, const Model& model) {
  if (model.logLikelihoods.empty()) return model.logPrior;
  if (model.logLikelihoods.size() == 1 && model.total != Model::Total::Unknown)
    return logTimes(model.logPrior, model.logLikelihoods.back());
  const Distribution prior(workspace, model.prior(), Distribution::Needs::Normalizer, "prior");
  return logTimes(prior.logDensity(), model.logLikelihoods.back());
}

}  // namespace

Matrix smallCholesky(const Matrix& covariance) {
  Matrix factor = Matrix::Zero(covariance.rows(), covariance.rows());
  factor(0, 0) = std::sqrt(covariance(0, 0));
  if (covariance.rows() == 2) {
    factor(1, 0) = covariance(1, 0) / factor(0, 0);
    factor(1, 1) = std::sqrt(covariance(1, 1) - square(factor(1, 0)));
  }
  return factor;
}

Distribution::Distribution(Workspace& workspace, const Model& model, Needs needs,
                           const std::string& noun)
    : Distribution(workspace, withOwnDensitiesNormalised(workspace, model), std::nullopt, needs,
                   noun) {}

Distribution::Distribution(Workspace& workspace, Model model, std::optional<Expr> logTarget,
                           Needs needs, const std::string& noun)
    : workspace_(&workspace),
      model_(std::move(model)),
      domain_(domainOf(model_)),
      logTarget_(logTarget ? *logTarget : logTargetOf(workspace, model_)),
      features_(mapFeatures(logTarget_, domain_, workspace.budget)) {
  if (dimension() == 2)
    patchSums(logTarget_, domain_.support, features_.landmarks, workspace.budget);
  const Point summit = features_.landmarks.front().at;
  Integrals integrals;
  try {
    integrals = integrate(summit, needs);
  } catch (const UndefinedAt& undefined) {
    refuseUndefined(undefined.point, noun);
  }
  if (integrals.diverges()) model_.refuseImproper(noun);
  if (integrals.vanishes() && model_.structure && logLikelihood())
    throw InputError(model_.field,
                     "No value that the priors allow could have given all of these data.");
  if (integrals.vanishes())
    throw InputError(model_.field, "The " + noun + " is zero everywhere on its support.");

  if (needs != Needs::Normalizer) readMoments(integrals, summit, needs);
  if (mean_ && covariance_ &&
      ((*mean_ - toVector(summit, dimension())).array().square() >
       worstCentring * covariance_->diagonal().array())
          .any()) {
    const Point centre = toPoint(*mean_);
    integrals = integrate(centre, needs);
    readMoments(integrals, centre, needs);
  }

  logDensity_ = logTarget_ - integrals.sums.logScale - std::log(integrals.sums.parts[0].value);
  crest_ = std::move(integrals.crest);
  sortBy(crest_, &Landmark::at);
  slices_ = std::move(integrals.slices);
  sortBy(slices_);
  lowerFeaturesBy(integrals.logMass());
}

Distribution::Distribution(Workspace& workspace, Model model, PlanePeaks peaks,
                           const Gaussian& moments, double logNormalizer)
    : workspace_(&workspace),
      model_(std::move(model)),
      domain_(domainOf(model_)),
      logTarget_(model_.logDensity()),
      features_(mapFeatures(logTarget_, domain_.support, std::move(peaks), workspace.budget)),
      logDensity_(logTarget_ - logNormalizer),
      isRough_(true),
      mean_(moments.mean),
      covariance_(moments.covariance) {
  lowerFeaturesBy(logNormalizer);
}

void Distribution::lowerFeaturesBy(double logNormalizer) {
  logNormalizer_ = logNormalizer;
  for (Landmark& landmark : crest_) landmark.height -= logNormalizer;
  for (Landmark& landmark : features_.landmarks) landmark.height -= logNormalizer;
  features_.floor -= logNormalizer;
  features_.logMass = 0;
}

Distribution::Distribution(Workspace& workspace, const Gaussian& gaussian)
    : workspace_(&workspace), mean_(gaussian.mean), covariance_(gaussian.covariance) {
  const auto dimension = static_cast<int>(gaussian.mean.size());
  const Matrix factor = smallCholesky(gaussian.covariance);
  const double height = -factor.diagonal().array().log().sum() - dimension * logTwoPi / 2;
  const Expr first = (workspace.graph.input(0) - gaussian.mean[0]) * (1 / factor(0, 0));
  Expr distance = square(first);
  if (dimension == 2)
    distance =
        distance + square((workspace.graph.input(1) - (gaussian.mean[1] + factor(1, 0) * first)) *
                          (1 / factor(1, 1)));
  logDensity_ = height - 0.5 * distance;
  logTarget_ = logDensity_;
  domain_.dimension = dimension;
  model_ = {.support = wholeSpace(dimension), .logPrior = logDensity_};
  entropy_ = dimension / 2.0 - height;
  const Landmark peak{toPoint(gaussian.mean), toPoint(gaussian.covariance.diagonal().cwiseSqrt()),
                      height};
  features_ = {
      {{peak.at[0], peak.width[0]}}, {peak}, dimension == 2 ? height - floorDepth : -infinity, 0};
}

/// The factors are the offsets from the centre, their products, and the logarithms that the entropy
/// and the information gain average, each relative to its value at the summit.
Integrals Distribution::integrate(const Point& centre, Needs needs) {
  Integrand integrand{.logWeight = logTarget_, .peaked = {logTarget_}};
  const auto offset = [&](int axis) { return workspace_->graph.input(axis) - centre.at(axis); };
  if (needs != Needs::Normalizer) {
    for (int i = 0; i < dimension(); ++i) integrand.factors.push_back({offset(i)});
    for (int j = 0; j < dimension(); ++j) {
      for (int i = 0; i <= j; ++i) integrand.factors.push_back({offset(i) * offset(j)});
    }
    for (const std::optional<Expr>& logarithm :
         {needs == Needs::Entropy ? std::optional(logTarget_) : std::nullopt,
          model_.hasEvidence() ? logLikelihood() : std::nullopt}) {
      if (!logarithm) continue;
      const double level =
          finiteOrZero(valueAt(*logarithm, features_.landmarks.front().at, workspace_->budget));
      integrand.factors.push_back({*logarithm - level, 1});
    }
  }
  integrator_ = std::make_shared<Integrator>(
      integrand, domain(), workspace_->tolerance(dimension()), workspace_->budget);
  return integrator_->run(features_);
}

void Distribution::readMoments(const Integrals& integrals, const Point& centre, Needs needs) {
  int factor = 0;
  const auto next = [&] { return integrals.average(factor++).value_or(notANumber); };
  Vector shift(dimension());
  for (double& entry : shift) entry = next();
  Matrix spread(dimension(), dimension());
  for (int j = 0; j < dimension(); ++j) {
    for (int i = 0; i <= j; ++i) spread(i, j) = spread(j, i) = next() - shift[i] * shift[j];
  }
  mean_ =
      shift.hasNaN() ? std::nullopt : std::optional<Vector>(toVector(centre, dimension()) + shift);
  covariance_ = !shift.allFinite() || spread.hasNaN() ? std::nullopt : std::optional(spread);

  // E[log f] − log Z, with the large terms cancelled first.
  const auto averageOverNormalizer = [&](Expr logarithm) -> std::optional<double> {
    const double level =
        finiteOrZero(valueAt(logarithm, features_.landmarks.front().at, workspace_->budget));
    const double value =
        (level - integrals.sums.logScale) - std::log(integrals.sums.parts[0].value) + next();
    return std::isnan(value) ? std::nullopt : std::optional(value);
  };
  if (needs == Needs::Entropy) entropy_ = -averageOverNormalizer(logTarget_).value_or(infinity);
  if (logLikelihood() && model_.hasEvidence())
    informationGain_ = std::max(0.0, averageOverNormalizer(*logLikelihood()).value_or(infinity));
}

void Distribution::refuseUndefined(const Point& point, const std::string& noun) const {
  const std::string place = model_.showPoint(point);
  if (model_.structure) {
    throw InputError(model_.field,
                     "The model is undefined at " + place +
                         ", as the logarithm or the root of a negative number is. "
                         "Keep the priors to where it is defined, for example with “on (0, inf)”.");
  }
  if (model_.sign && !logLikelihood() && valueAt(*model_.sign, point, workspace_->budget) < 0) {
    throw InputError(model_.field, "The " + noun + " is negative at " + place +
                                       ". A density must be at least 0 on all of its support.");
  }
  throw InputError(model_.field,
                   std::string(logLikelihood() ? "The forward map" : "The " + noun) +
                       " is undefined at " + place +
                       ", as the logarithm or the root of a negative number is. Give a support on "
                       "which it is defined.");
}

std::vector<double> Distribution::logDensities(std::vector<double> points) const {
  const Expr everywhere = logDensityEverywhere();
  Evaluator<double, batchSize> evaluator({&everywhere, 1}, 0, workspace_->budget);
  evaluator.runOver(points, points.data());
  for (double& value : points) value = std::isnan(value) ? -infinity : value;
  return points;
}

Expr Distribution::logDensityEverywhere() const {
  return extendedTo(wholeSpace(dimension()), logDensity_, model_.support);
}

Landmark Distribution::summit() const {
  const Landmark& found = features_.landmarks.front();
  const auto highest = std::ranges::max_element(crest_, {}, &Landmark::height);
  if (highest == crest_.end() || !(highest->height > found.height + hiddenRise)) return found;
  return {highest->at, found.width, highest->height};
}

std::optional<Expr> Distribution::logLikelihood() const {
  return model_.logLikelihoods.empty() ? std::nullopt : std::optional(model_.logLikelihoods.back());
}

Distribution Distribution::updatedBy(Expr logLikelihood, Needs needs) const {
  Model posterior = model_;
  posterior.logLikelihoods.push_back(logLikelihood);
  return {*workspace_, posterior, logTimes(logDensity_, logLikelihood), needs, "density"};
}

double Distribution::quantile(double probability, bool fromAbove) const {
  return integrator_->quantile(probability, fromAbove);
}

Span Distribution::credibleInterval(double level) const {
  checkBetween("level", level, {1e-3, 1 - 1e-6});
  const double tail = (1 - level) / 2;
  return {quantile(tail), quantile(tail, true)};
}

Span Distribution::extentOfMass() const {
  const Landmark peak = summit();
  const auto holdsMass = [&](const Point& slice) {
    return slice[1] + std::log(std::abs(slice[0] - peak.at[0]) + peak.width[0]) >
           logNormalizer_ - emptyDepth;
  };
  Span extent = model_.support[0];
  const auto first = std::ranges::find_if(slices_, holdsMass);
  if (first == slices_.end()) return extent;
  const auto last = std::ranges::find_last_if(slices_, holdsMass).begin();
  if (std::isinf(extent[0]) && first != slices_.begin()) extent[0] = (*(first - 1))[0];
  if (std::isinf(extent[1]) && last + 1 != slices_.end()) extent[1] = (*(last + 1))[0];
  return extent;
}

Distribution Distribution::transposed(const Span& first) const {
  Graph& graph = workspace_->graph;
  const Model model{model_.field,
                    {model_.support[1], first},
                    substitute(logDensity_, std::array{graph.input(1), graph.input(0)})};
  return {*workspace_, model, Needs::Normalizer};
}

double Distribution::probability(const Box& box) const {
  Domain part = domain();
  for (int i = 0; i < dimension(); ++i) {
    part.support[i] = overlap(box[i], part.support[i]);
    if (length(part.support[i]) <= 0) return 0;
  }
  const FeatureMap features = mapFeatures(logDensity_, part, workspace_->budget);
  if (dimension() == 1 && features.landmarks.front().height < hopelessHeight &&
      features.landmarks.front().height > -infinity)
    return 0;
  Integrator integrator({.logWeight = logDensity_, .peaked = {logDensity_}}, part,
                        workspace_->tolerance(dimension()), workspace_->budget);
  const Integrals integrals = integrator.run(features);
  return integrals.vanishes() ? 0 : std::min(1.0, std::exp(integrals.logMass()));
}

std::optional<double> Distribution::expectation(Expr g) const {
  // |g| joins the weight, because the mass of f·g may lie far from that of f. The search for that
  // mass uses a bound on |g|, which has no valley at each of its zeros.
  const SignedLog function = inLogDomain(g);
  const Expr logBound = logTimes(logDensity_, function.logBound);
  FeatureMap features = mapFeatures(logBound, domain(), workspace_->budget);
  features.anchors.insert(features.anchors.end(), features_.anchors.begin(),
                          features_.anchors.end());
  const Integrand integrand{
      .logWeight = logTimes(logDensity_, logTimes(function.logAbs, logOf(square(function.sign)))),
      .factors = {{function.sign}},
      .peaked = {logBound},
      .kinked = {function.value},
      .sensitive = logBound,
      .weightIsAuxiliary = true};
  return Integrator(integrand, domain(), workspace_->tolerance(dimension()), workspace_->budget)
      .run(features)
      .total(0);
}

}  // namespace plab
