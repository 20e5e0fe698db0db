#include "quadrature/cap.hpp"

namespace plab {
namespace {

/// The most doubt in a slice that still counts as noise in a power law. More is no power law.
constexpr double roughestSample = 1e-3;
/// A pole that rounding moves by ε is read from here: this share of its place or, at 0, of its
/// width.
constexpr double blurOfPlace = 1e-12;
constexpr double blurOfWidth = 1e-8;
/// There the power is right to about ε/blurOfPlace.
constexpr double blurredRate = 1e-4;
/// The drift is a difference of such rates, and so is less sure.
constexpr double blurredDrift = 10 * blurredRate;
/// A weight that has levelled off has the rate 1.
constexpr double levelRate = 0.99;
/// Finding the limit of a drifting rate from four samples errs by less than this.
constexpr double borderWidth = 0.02;
/// An integrand is of one sign if its mean over its mean size is this near ±1.
constexpr double oneSigned = 0.999;

/// The samples lie this far apart in log |offset|, from the cap's edge back toward the mass.
constexpr double spacing = 3;
constexpr int sampleCount = 4;
/// Any faster decay than this is never taken for divergence.
constexpr double slowest = 1e-6;
/// A doubt, relative to the cap's mass, that makes any cap with mass fail its tolerance.
constexpr double hopeless = 1e3;

/// How the mass per unit of log |offset| falls toward the open end: like exp(−rate·steps).
class Decay {
 public:
  Decay(const Samples& samples, int component, double edge, bool outward) {
    const Batch& sizes = samples.magnitude[component];
    const auto rateAfter = [&](int i) {
      const double fall = (samples.logWeight[i + 1] - samples.logWeight[i]) +
                          (samples.logWeightLow[i + 1] - samples.logWeightLow[i]) +
                          std::log(sizes[i + 1] / sizes[i]);
      return fall / spacing + (outward ? -1 : 1);
    };
    rate_ = rateAfter(0);
    drift_ = rate_ - rateAfter(1);
    earlierDrift_ = rateAfter(1) - rateAfter(2);
    // The log weight is a sum of a few terms, each a power of up to 4 times the log of the edge.
    const double logSize = std::abs(samples.logWeight[0]) + 4 * std::abs(std::log(std::abs(edge)));
    rounding_ = std::min(4 * epsilon * logSize / spacing, slowest);
    noise_ = 4 * (rounding_ + std::min(samples.uncertainty[0], roughestSample) / spacing);
  }

  [[nodiscard]] double rate() const { return rate_; }
  [[nodiscard]] bool isPowerLaw() const { return std::abs(drift_) <= noise_; }

  [[nodiscard]] bool diverges() const {
    if (rate_ < exponentialGrowth) return true;
    return rate_ < slowest && (isPowerLaw() ? rate_ <= noise_ : !(finalRate() > std::abs(drift_)));
  }

  /// For samples that are good to a few digits only.
  [[nodiscard]] bool divergesRoughly() const {
    return rate_ < blurredRate && std::abs(drift_) < blurredDrift;
  }

  /// Whether a logarithmic factor leaves the power too near the border to judge by these samples.
  [[nodiscard]] bool isBorderline() const {
    return !isPowerLaw() && std::abs(finalRate()) < borderWidth;
  }

  /// The error in the power law's integral, relative to it.
  [[nodiscard]] double doubt() const {
    const double drift = std::max(0.0, std::abs(drift_) - rounding_);
    return rate_ > 0
               ? drift / (spacing * square(rate_)) + (drift + typicalRounding * rounding_) / rate_
               : hopeless;
  }

 private:
  /// `rounding_` is a worst case, of which a rate usually suffers this share.
  static constexpr double typicalRounding = 0.1;
  /// No power law that people type grows as fast.
  static constexpr double exponentialGrowth = -50;
  /// A drift that does not shrink, as a log-normal's, is followed for this many more samples.
  static constexpr double longestDrift = 1e5;

  /// Where the rate is heading. Wynn's ρ is exact for the drift that a logarithmic factor makes.
  [[nodiscard]] double finalRate() const {
    const double shrinkage = 1 - drift_ / earlierDrift_;
    const bool shrinks = shrinkage > 2 / longestDrift && shrinkage < 1;
    return rate_ + drift_ * (shrinks ? 2 / shrinkage - 1 : longestDrift);
  }

  double rate_;
  double drift_;
  double earlierDrift_;
  double rounding_;
  double noise_;
};

/// A factor such as log u is linear in the steps of a cap, which no power law fits well.
void preferLogarithmicFactor(Estimate& estimate, const Panel& cap, const Batch& factor) {
  const Estimate& weight = cap.sums.parts[0];
  const double reach = 1 / (cap.capRate.value_or(1) * spacing);
  const double average = factor[0] + (factor[0] - factor[1]) * reach;
  const double bend = factor[0] - 2 * factor[1] + factor[2];
  const double error =
      std::abs(bend) * weight.value * reach * (1 + reach) + 2 * std::abs(average) * weight.error;
  if (weight.divergence.any() || !(error < estimate.error)) return;
  estimate = {weight.value * average, weight.value * std::abs(average), error, estimate.divergence};
}

/// Puts an exact integral, in its own scale, in place of one component's estimate.
bool replace(Panel& cap, int component, const CapIntegral& exactly) {
  const std::optional<Sums> sums = exactly ? exactly(cap.stretch, component) : std::nullopt;
  if (!sums) return false;
  const Estimate& part = sums->parts[1];
  const double scale = std::exp(sums->logScale - cap.sums.logScale);
  Estimate& estimate = cap.sums.parts[component];
  estimate = {scale * part.value, scale * part.magnitude, scale * part.error, part.divergence};
  // Too large for a double: not infinite, but out of reach.
  if (!std::isfinite(estimate.magnitude)) estimate = {0, 1, 1e300, part.divergence};
  return true;
}

const Samples& sampleFrom(Sampler& sampler, double origin, double edge, bool outward) {
  Batch offsets = Batch::Constant(edge);
  for (int i = 1; i < sampleCount; ++i) offsets[i] *= std::exp((outward ? -spacing : spacing) * i);
  return sampler.sample(origin, offsets, sampleCount);
}

/// Rounding can swallow a pole, as that of 1/(u² − 2u + 1), or put it between two doubles, as that
/// of tan u. Its law then shows only at a distance that rounding does not reach.
void findBlurredPole(Panel& cap, Sampler& sampler) {
  const auto [origin, near, far, unit] = cap.stretch;
  if (sampler.boundsAt(origin).high < infinity) return;
  const double edge = std::copysign(origin != 0 ? blurOfPlace * origin : blurOfWidth * unit, far);
  const Samples& samples = sampleFrom(sampler, origin, edge, false);
  for (int c = 0; c < sampler.components() && samples.uncertainty[0] < 1; ++c) {
    if (Decay(samples, c, edge, false).divergesRoughly())
      cap.sums.parts[c].divergence |= {samples.factor[c][0] > 0, samples.factor[c][0] < 0};
  }
}

}  // namespace

Panel extrapolateCap(Sampler& sampler, const Stretch& stretch, const CapIntegral& exactly) {
  const bool outward = stretch.near != 0;
  const double edge = outward ? stretch.near : stretch.far;
  const Samples& samples = sampleFrom(sampler, stretch.origin, edge, outward);
  const double logEdge = std::log(std::abs(edge));
  Panel panel{.stretch = stretch, .capRate = 1};
  if (samples.logWeight[0] == -infinity) return panel;
  const bool finite = samples.logWeight[0] < infinity;
  if (finite) panel.sums.logScale = samples.logWeight[0] + logEdge;
  // One, but for the digits that `logScale` has rounded away.
  const double edgeWeight =
      finite
          ? std::exp(samples.logWeight[0] - panel.sums.logScale + logEdge + samples.logWeightLow[0])
          : 0;
  const bool isAllRounding = samples.uncertainty[0] >= 1;
  const bool levelsOff = Decay(samples, 0, edge, outward).rate() > levelRate;

  for (int c = 0; c < sampler.components(); ++c) {
    Estimate& estimate = panel.sums.parts[c];
    estimate.divergence = samples.divergence[c];
    const Batch& sizes = samples.magnitude[c];
    if (sizes[0] == 0) continue;
    const Decay decay(samples, c, edge, outward);
    const double meanSign = samples.factor[c][0] / sizes[0];
    const bool diverges = !finite || (decay.diverges() && (outward || !isAllRounding));
    if (finite && diverges && decay.isBorderline() && replace(panel, c, exactly)) continue;
    // A weight that may be exactly zero out here could have ended, so its growth proves nothing.
    const auto mayEnd = [&] {
      return finite && outward && sampler.boundsAt(stretch.origin + edge).low == -infinity;
    };
    if (diverges && !mayEnd()) {
      estimate.divergence |= {!(meanSign < -oneSigned), meanSign < oneSigned};
      continue;
    }
    const double mass =
        edgeWeight * sizes[0] / std::clamp(std::abs(decay.rate()), slowest, 1 / slowest);
    const double doubt = decay.doubt() + std::abs(meanSign - samples.factor[c][1] / sizes[1]);
    estimate.magnitude = mass;
    estimate.value = mass * meanSign;
    estimate.error = mass * (doubt < hopeless && !isAllRounding && !diverges ? doubt : hopeless);
    if (c == 0) panel.capRate = decay.rate();
    if (c > 0) preferLogarithmicFactor(estimate, panel, samples.factor[c]);
  }
  if (!outward && (isAllRounding || levelsOff)) findBlurredPole(panel, sampler);
  return panel;
}

Panel refineCap(Panel cap, int components, const CapIntegral& exactly) {
  for (int c = 0; c < components; ++c) {
    const Estimate& estimate = cap.sums.parts[c];
    if (!estimate.divergence.any() && estimate.error > 0) replace(cap, c, exactly);
  }
  cap.final = true;
  return cap;
}

}  // namespace plab
