#include "quadrature/panel.hpp"

#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/quadrature/gauss_kronrod.hpp>

#include "common/boost_policy.hpp"
#include "formula/exponentials.hpp"

namespace plab {
namespace {

/// The end samples lie just inside, to stay on this panel's side of a jump.
constexpr double endInset = 1e-9;
/// A mismatch at an end spoils at most the gap to the next nodes, about this share of the panel.
constexpr double endShare = 0.02;
/// From the first node to the end sample a pole like 1/√u already gains e⁷, and an integrand that
/// one panel resolves gains nothing.
constexpr double soaringRise = 7;
/// A sample this far below the largest is zero, which keeps slow subnormal numbers out of the sums.
constexpr double deepestSample = 600;
/// A kink can fool the null rules, so a panel that holds one is doubted by this share.
constexpr double switchDoubt = 0.01;
/// Beyond this extent in log |offset|, neighbouring nodes lie more than a factor e apart. One gap
/// is then about a tenth of the panel.
constexpr double sparseExtent = 16;
constexpr double gapShare = 0.1;

constexpr int last = 22;  ///< Samples 1 to 21 are Kronrod's nodes, 0 and 22 the ends.

/// A rule on (0, 1). Each null rule sums to 0 on polynomials of degree 19, so what it gives on the
/// integrand measures the error. Three of them are unlikely to vanish together by chance.
struct Rule {
  using AtNodes = Eigen::Vector<double, last - 1>;

  Batch nodes = Batch::Zero();
  Batch weights = Batch::Zero();
  std::array<Batch, 3> nullRules{Batch::Zero(), Batch::Zero(), Batch::Zero()};
  /// For each Kronrod node, the product of its distances from the others.
  AtNodes spreads = AtNodes::Ones();

  Rule() {
    using Kronrod = boost::math::quadrature::gauss_kronrod<double, 21, BoostPolicy>;
    using Gauss = boost::math::quadrature::gauss<double, 10, BoostPolicy>;
    for (int i = 1; i < last; ++i) {
      const auto outward = static_cast<std::size_t>(std::abs(i - last / 2));
      nodes[i] = (1 + std::copysign(Kronrod::abscissa()[outward], i - last / 2)) / 2;
      weights[i] = Kronrod::weights()[outward] / 2;
      nullRules[0][i] = weights[i] - (outward % 2 == 1 ? Gauss::weights()[outward / 2] / 2 : 0);
    }
    for (int i = 1; i < last; ++i) {
      for (int j = 1; j < last; ++j) spreads[i - 1] *= i == j ? 1 : nodes[i] - nodes[j];
    }
    nodes[0] = endInset;
    nodes[last] = nodes[last + 1] = 1 - endInset;
    nullRules[1] = endShare * mismatchAt(0);
    nullRules[2] = endShare * mismatchAt(last);
  }

  /// The weights of the samples in the polynomial through the Kronrod nodes, at a place.
  [[nodiscard]] AtNodes lagrangeAt(double place) const {
    const Eigen::Array<double, last - 1, 1> gaps = place - nodes.segment<last - 1>(1);
    if ((gaps == 0).any()) return (gaps == 0).cast<double>();
    return gaps.prod() / (gaps * spreads.array());
  }

  /// That polynomial at an end, less the sample there.
  [[nodiscard]] Batch mismatchAt(int end) const {
    Batch mismatch = Batch::Zero();
    mismatch.segment<last - 1>(1) = lagrangeAt(nodes[end]);
    mismatch[end] = -1;
    return mismatch;
  }
};

const Rule& rule() {
  static const Rule instance;
  return instance;
}

Divergence toward(double sign) { return {!(sign <= 0), sign < 0}; }

/// Zeroes the terms that are not finite. Two of them make the integral diverge; a single one is a
/// node that hit a pole, and asks for a finer look.
void removeInfinities(Batch& terms, Batch& sizes, Estimate& estimate) {
  Divergence seen;
  int count = 0;
  for (int i = 0; i < batchSize; ++i) {
    if (std::isfinite(sizes[i])) continue;
    seen |= toward(terms[i]);
    count += i <= last ? 1 : 0;
    terms[i] = sizes[i] = 0;
  }
  if (count > 1) estimate.divergence |= seen;
  estimate.error = sizes.maxCoeff();
}

/// Nodes that lie orders of magnitude apart prove nothing about the space between them, unless the
/// integrand would be negligible even at its larger neighbour's height.
double gapBound(const Batch& weights, const Batch& magnitudes, const Batch& jacobians) {
  double bound = 0;
  for (int i = 0; i < last; ++i) {
    const double weight = std::max(weights[i] * (jacobians[i + 1] / jacobians[i]), weights[i + 1]);
    const double term = ops::times(weight, std::max(magnitudes[i], magnitudes[i + 1]));
    if (std::isfinite(term)) bound = std::max(bound, term);
  }
  return bound;
}

double extentOf(const Stretch& stretch) {
  return stretch.logarithmic() ? std::log(std::abs(stretch.far)) - std::log(std::abs(stretch.near))
                               : std::abs(stretch.far - stretch.near);
}

Batch nodesOn(const Stretch& stretch, double extent) {
  if (!stretch.logarithmic()) return stretch.near + (stretch.far - stretch.near) * rule().nodes;
  Batch ratios = extent * rule().nodes;
  exponentiate(ratios.data(), batchSize);
  return stretch.near * ratios;
}

}  // namespace

double Panel::farLogWeight() const { return logWeights[last]; }

Interpolant::Interpolant(const Panel& panel)
    : stretch_(panel.stretch), logWeights_(panel.logWeights) {
  samples_.logWeightLow = samples_.uncertainty = Batch::Zero();
  samples_.factor[0] = samples_.magnitude[0] = Batch::Ones();
}

bool Interpolant::isFinite() const { return logWeights_.segment<last - 1>(1).allFinite(); }

const Samples& Interpolant::sample(double /*origin*/, const Batch& offsets, int /*count*/) {
  const double extent = extentOf(stretch_);
  for (int i = 0; i < batchSize; ++i) {
    const double place = stretch_.logarithmic() ? std::log(offsets[i] / stretch_.near) / extent
                                                : std::abs(offsets[i] - stretch_.near) / extent;
    samples_.logWeight[i] = rule().lagrangeAt(place).dot(logWeights_.segment<last - 1>(1).matrix());
  }
  return samples_;
}

Panel integratePanel(Sampler& sampler, const Stretch& stretch) {
  const bool logarithmic = stretch.logarithmic();
  const double extent = extentOf(stretch);
  const Batch offsets = nodesOn(stretch, extent);
  Batch logJacobians = Batch::Zero();
  if (logarithmic) logJacobians = std::log(std::abs(stretch.near)) + extent * rule().nodes;
  const Samples& samples = sampler.sample(stretch.origin, offsets, last + 1);

  Panel panel{.stretch = stretch, .logWeights = samples.logWeight};
  panel.soars = stretch.near == 0 && samples.logWeight[0] > samples.logWeight[1] + soaringRise;
  double scale = -infinity;
  for (int i = 0; i <= last; ++i) {
    if (samples.logWeight[i] < infinity)
      scale = std::max(scale, samples.logWeight[i] + logJacobians[i]);
  }
  const Batch exponents = (samples.logWeight - scale) + logJacobians + samples.logWeightLow;
  Batch weights = (exponents > -deepestSample).select(exponents, 0);
  exponentiate(weights.data(), batchSize);
  weights = (exponents > -deepestSample).select(weights, 0);
  weights[last + 1] = 0;
  // The scale is a whole double and the rest stays in the sums, lest a scale of 10¹² round it away.
  panel.sums.logScale = scale + std::log(extent);
  const double rest = scale == -infinity ? 0 : extent * std::exp(scale - panel.sums.logScale);
  weights = (weights == infinity).select(weights, weights * rest);
  panel.sums.inherited =
      (weights < infinity).select(weights * samples.uncertainty * rule().weights, 0).sum();
  if (scale > -infinity) panel.switchPoint = sampler.switchAmong(stretch.origin + offsets);

  for (int c = 0; c < sampler.components(); ++c) {
    Estimate& estimate = panel.sums.parts[c];
    estimate.divergence = samples.divergence[c];
    Batch terms = weights * samples.factor[c];
    Batch sizes = weights * samples.magnitude[c];
    if (!std::isfinite(sizes.sum())) {
      for (int i = 0; i < batchSize; ++i) {
        if (weights[i] == 0 || samples.magnitude[c][i] == 0) terms[i] = sizes[i] = 0;
      }
      if (!sizes.allFinite()) removeInfinities(terms, sizes, estimate);
    }
    estimate.value = (terms * rule().weights).sum();
    estimate.magnitude = (sizes * rule().weights).sum();
    for (const Batch& nullRule : rule().nullRules) {
      estimate.error = std::max(estimate.error, std::abs((terms * nullRule).sum()));
    }
    if (panel.switchPoint)
      estimate.error = std::max(estimate.error, switchDoubt * estimate.magnitude);
    if (logarithmic && extent > sparseExtent) {
      estimate.error =
          std::max(estimate.error, gapShare * gapBound(weights, samples.magnitude[c], offsets));
    }
  }
  return panel;
}

}  // namespace plab
