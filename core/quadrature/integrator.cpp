#include "quadrature/integrator.hpp"

#include "formula/derivative.hpp"
#include "quadrature/continuation.hpp"

namespace plab {
namespace {

/// A hundredth and a twentieth of the promised 1e-8 and 1e-6: estimates of error can be too low.
constexpr double lineTolerance = 1e-10;
constexpr double planeTolerance = 5e-8;
/// Refinement stops at the tolerance, and errors inherited from slices come on top of that.
constexpr double acceptedExcess = 4;
/// As a floor, this asks for no accuracy at all.
constexpr double unwatched = 1e12;
/// The plane's cost is the product of the panels each way, so each gets a tenth of the line's.
constexpr std::size_t planePanels = 2000;
/// Slices must stay narrow beside their own reach, and peaks on them resolvable in doubles. So the
/// outer integral reaches only this many times the mass's extent, and stops this far from a pole.
constexpr double outerReach = 1e12;
constexpr double outerApproach = 1e-45;
/// A slice is searched to e⁻¹² of the tolerance, which allows for the number of slices.
constexpr double sliceMargin = 12;
/// Beyond this many widths a Gaussian peak has fallen by e⁻⁴⁰.
constexpr double peakReach = 9;
/// Keeps the sum of the slices' errors finite.
constexpr double worstSliceError = 1e3;

std::vector<Expr> switchesAlong(const Integrand& integrand, int axis) {
  std::vector<Expr> rough = integrand.peaked;
  rough.insert(rough.end(), integrand.kinked.begin(), integrand.kinked.end());
  return rough.empty() ? rough : switchesOf(rough, axis);
}

double floorOfWeight(const Integrand& integrand) {
  return integrand.weightIsAuxiliary ? unwatched : 0;
}

std::optional<double> unlessDivergent(const Estimate& estimate, double value) {
  const auto [upward, downward] = estimate.divergence;
  if (upward && downward) return std::nullopt;
  if (upward || downward) return upward ? infinity : -infinity;
  return value;
}

}  // namespace

std::optional<double> Integrals::total(int factor) const {
  const Estimate& part = sums.parts.at(factor + 1);
  return unlessDivergent(
      part, std::copysign(std::exp(sums.logScale + std::log(std::abs(part.value))), part.value));
}

std::optional<double> Integrals::average(int factor) const {
  const Estimate& part = sums.parts.at(factor + 1);
  return unlessDivergent(part, part.value / sums.parts[0].value);
}

double defaultTolerance(int dimension) { return dimension == 1 ? lineTolerance : planeTolerance; }

/// The outer integrand of the plane: each sample is the integral along one slice.
class Integrator::Slices final : public Sampler {
 public:
  Slices(Integrator& owner, const Integrand& integrand, Budget& budget)
      : owner_(&owner),
        across_(owner.factors_.across, 1 - owner.axis_, budget),
        switches_(acrossOnly(integrand, owner.axis_), 1 - owner.axis_, budget),
        line_(*this, {.support = owner.domain_.support.at(1 - owner.axis_),
                      .tolerance = owner.tolerance_,
                      .floors = {floorOfWeight(integrand)},
                      .mostPanels = planePanels}) {
    for (std::size_t i = 0; i < integrand.factors.size(); ++i)
      line_.settings().floors.at(i + 1) = integrand.factors[i].floor;
  }

  void hold(int input, double value) {
    across_.hold(input, value);
    switches_.hold(input, value);
  }

  LineQuadrature& lineOver(const FeatureMap& features) {
    features_ = features;
    worstSlice_ = {};
    double extent = 1;
    for (const Landmark& landmark : features.landmarks)
      extent = std::max({extent, std::abs(landmark.at[0]), landmark.width[0]});
    line_.settings().reach = outerReach * extent;
    line_.settings().approach = outerApproach;
    return line_;
  }

  LineQuadrature& line() { return line_; }

  /// What the outer integral takes for error in its samples is trouble on a slice.
  [[nodiscard]] Trouble trouble() const {
    Trouble outer = line_.trouble();
    outer.unknown = 2 - owner_->axis_;
    return outer.cause == Trouble::Cause::Rounding ? worstSlice_.trouble.value_or(outer) : outer;
  }

  [[nodiscard]] int components() const override {
    return static_cast<int>(owner_->factors_.across.size());
  }
  [[nodiscard]] bool isCostly() const override { return true; }
  std::optional<double> switchAmong(const Batch& points) override {
    return switches_.among(points);
  }

  const Samples& sample(double origin, const Batch& offsets, int count) override {
    samples_.logWeight = Batch::Constant(-infinity);
    samples_.logWeightLow = samples_.uncertainty = Batch::Zero();
    samples_.divergence = {};
    for (int c = 0; c < components(); ++c)
      samples_.factor[c] = samples_.magnitude[c] = Batch::Zero();
    for (int i = 0; i < count; ++i) {
      const DoubleDouble position = DoubleDouble::sum(origin, offsets[i]);
      if (const Sums* sums = owner_->integrateSlice(position, features_))
        record(i, position, *sums);
      owner_->logSlices_.push_back({position.high, samples_.logWeight[i]});
    }
    return samples_;
  }

 private:
  static std::vector<Expr> acrossOnly(const Integrand& integrand, int sliceAxis) {
    std::vector<Expr> switches = switchesAlong(integrand, 1 - sliceAxis);
    std::erase_if(switches, [&](Expr x) { return x.dependsOn(sliceAxis); });
    return switches;
  }

  void noteTrouble(double logMass, double relativeError) {
    if (relativeError <= owner_->tolerance_) return;
    const double logError = logMass + std::log(relativeError);
    if (logError <= worstSlice_.logError) return;
    worstSlice_ = {logError, owner_->line_.trouble()};
    worstSlice_.trouble->unknown = 1 + owner_->axis_;
  }

  void record(int i, DoubleDouble position, const Sums& sums) {
    across_(position);
    const double mass = sums.parts[0].value;
    if (mass > 0) {
      const DoubleDouble logMass = DoubleDouble::sum(sums.logScale, std::log(mass));
      samples_.logWeight[i] = logMass.high;
      samples_.logWeightLow[i] = logMass.low;
      samples_.uncertainty[i] = std::min(owner_->line_.relativeError(), worstSliceError);
      noteTrouble(logMass.high, samples_.uncertainty[i]);
    }
    for (int c = 0; c < components(); ++c) {
      const Estimate& along = sums.parts.at(owner_->factors_.alongOf[c]);
      const double across = across_[c].high;
      if (mass > 0) {
        samples_.factor[c][i] = across * along.value / mass;
        samples_.magnitude[c][i] = std::abs(across) * along.magnitude / mass;
      }
      if (across > 0) samples_.divergence[c] |= along.divergence;
      if (across < 0)
        samples_.divergence[c] |= {along.divergence.downward, along.divergence.upward};
    }
  }

  Integrator* owner_;
  Evaluator<DoubleDouble> across_;
  Switches switches_;
  LineQuadrature line_;
  /// A copy, since a quantile needs slices after the caller has rescaled its own.
  FeatureMap features_;
  struct {
    double logError = -infinity;
    std::optional<Trouble> trouble;
  } worstSlice_;
  Samples samples_{};
};

Integrator::Separated Integrator::separate(const Integrand& integrand, int dimension,
                                           int sliceAxis) {
  const Expr one = integrand.logWeight.graph->constant(1);
  Separated parts{{integrand.logWeight}, {one}, {0}};
  for (const Factor& factor : integrand.factors) {
    Expr along = factor.expression;
    Expr across = one;
    if (dimension == 2 && !along.dependsOn(sliceAxis)) {
      std::swap(along, across);
    } else if (dimension == 2 && along.node().op == Op::Multiply &&
               !along.left().dependsOn(sliceAxis)) {
      across = along.left();
      along = along.right();
    }
    auto found = dimension == 2 ? std::find(parts.along.begin() + 1, parts.along.end(), along)
                                : parts.along.end();
    if (dimension == 2 && along == one && !integrand.weightIsAuxiliary) found = parts.along.begin();
    parts.alongOf.push_back(static_cast<int>(found - parts.along.begin()));
    parts.across.push_back(across);
    if (found == parts.along.end()) parts.along.push_back(along);
  }
  return parts;
}

Integrator::Integrator(const Integrand& integrand, const Domain& domain, double tolerance,
                       Budget& budget, int sliceAxis)
    : budget_(&budget),
      domain_(domain),
      tolerance_(tolerance),
      axis_(domain.dimension == 2 ? sliceAxis : 0),
      factors_(separate(integrand, domain.dimension, axis_)),
      sampler_(factors_.along, integrand.sensitive.value_or(integrand.logWeight),
               switchesAlong(integrand, axis_), axis_, tolerance, budget),
      line_(sampler_, {.support = domain.support.at(axis_),
                       .tolerance = tolerance,
                       .floors = {floorOfWeight(integrand)}}) {
  for (std::size_t i = 0; i < integrand.factors.size(); ++i) {
    if (const int along = factors_.alongOf[i + 1]; along > 0)
      line_.settings().floors.at(along) = integrand.factors[i].floor;
  }
  if (domain.dimension == 1) {
    line_.settings().capIntegral = [this, &budget](const Stretch& cap, int component) {
      const Expr logWeight = factors_.along[0];
      const Expr factor = component == 0 ? logWeight.graph->constant(1) : factors_.along[component];
      return integrateContinued(logWeight, factor, cap, tolerance_, budget);
    };
    return;
  }
  line_.settings().mostPanels = planePanels;
  for (const Expr& feature : integrand.peaked)
    finders_.emplace_back(feature, axis_, sliceMargin - std::log(tolerance), budget);
  slices_ = std::make_unique<Slices>(*this, integrand, budget);
}

Integrator::~Integrator() = default;

void Integrator::hold(int input, double value) {
  // A continued formula has no inputs to hold.
  line_.settings().capIntegral = {};
  sampler_.hold(input, value);
  for (LineFeatureFinder& finder : finders_) finder.hold(input, value);
  if (slices_) slices_->hold(input, value);
}

double Integrator::quantile(double share, bool fromAbove) {
  return (slices_ ? slices_->line() : line_).quantile(share, fromAbove);
}

const Sums* Integrator::integrateSlice(DoubleDouble position, const FeatureMap& features) {
  const int across = 1 - axis_;
  anchors_.clear();
  // What this slice would have to hold to matter to a second moment about the first landmark.
  const Landmark& first = features.landmarks.front();
  const double remoteness =
      1 + std::abs(position.high - first.at.at(across)) / first.width.at(across);
  const double logMass =
      features.logMass - std::log(first.width.at(across)) - 3 * std::log(remoteness);
  bool negligible = !finders_.empty();
  double top = finders_.empty() ? first.height : -infinity;
  for (LineFeatureFinder& finder : finders_) {
    finder.hold(across, position.high);
    // The search for the mode starts only from slices that come this near the summit.
    finder.seekTopAbove(first.height - 1);
    const LineFeatures& found = finder.find(domain_.support.at(axis_), features.floor, logMass);
    anchors_.insert(anchors_.end(), found.anchors.begin(), found.anchors.end());
    negligible &= found.negligible;
    top = std::max(top, found.top);
    if (&finder == finders_.data() && found.top > -infinity)
      crest_.push_back({{position.high, found.topAt}, {}, found.top});
  }
  if (negligible) return nullptr;
  for (const Landmark& landmark : features.landmarks) {
    const bool crossed =
        std::abs(position.high - landmark.at.at(across)) < peakReach * landmark.width.at(across);
    if (finders_.empty() && crossed)
      anchors_.push_back({landmark.at.at(axis_), landmark.width.at(axis_)});
  }
  sampler_.hold(across, position);
  sampler_.setLevels(std::max(top, features.floor + (floorDepth - preciseDepth)), features.floor);
  line_.settings().logNegligible = features.floor + (floorDepth - unrefinedDepth);
  return &line_.integrate(anchors_);
}

double Integrator::logSlice(double position, const FeatureMap& features) {
  const Sums* sums = integrateSlice(position, features);
  if (sums == nullptr) return -infinity;
  return sums->parts[0].divergence.any() ? infinity
                                         : sums->logScale + std::log(sums->parts[0].value);
}

Integrals Integrator::run(const FeatureMap& features) {
  budget_->startIntegral();
  crest_.clear();
  logSlices_.clear();
  sampler_.setLevels(features.landmarks.front().height, -infinity);
  LineQuadrature& line = slices_ ? slices_->lineOver(features) : line_;
  const Sums& sums = line.integrate(features.anchors);
  if (!(line.relativeError() <= acceptedExcess * tolerance_)) {
    Trouble trouble = slices_ ? slices_->trouble() : line.trouble();
    trouble.relativeError = line.relativeError();
    throw explained(trouble);
  }
  return {sums, std::move(crest_), std::move(logSlices_)};
}

}  // namespace plab
