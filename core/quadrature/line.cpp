#include "quadrature/line.hpp"

#include "common/roots.hpp"
#include "common/sort.hpp"

namespace plab {
namespace {

/// Panels end this many widths from an anchor. One panel resolves a Gaussian's body, another its
/// flank, and beyond 8.5 widths is less than ε of it.
constexpr std::array peakStretches{3.0, 8.5};
/// A panel that would cover more than this share of what is left takes all of it.
constexpr double longestShare = 0.7;
/// A tail that has fallen this far below its panel's peak gets no cap: no power that a moment can
/// bring makes up for it within the range of doubles.
constexpr double deadTailDepth = 2000;
/// For their place, a switch this near a panel's end is at it, a panel this short has only a few
/// doubles for each node, and one that fails this short does so for lack of digits.
constexpr double switchMargin = 1e-13;
constexpr double shortestPanel = 1e-14;
constexpr double pinpointPanel = 1e-12;
/// The most that one cut closes in on a singular origin: e¹⁸, which one logarithmic panel can span.
constexpr double deepestCut = 1e-8;
/// One round of splitting aims to cut the error by no more than this factor.
constexpr double gainPerRound = 100;
/// The mass beyond a costly quantile is right to this share of the tolerance.
constexpr double quantileMargin = 0.1;

double rescaled(const Sums& sums, double logScale) {
  return sums.logScale == -infinity ? 0 : std::exp(sums.logScale - logScale);
}

}  // namespace

const Sums& LineQuadrature::integrate(std::span<const Anchor> anchors) {
  arrange(anchors);
  panels_.clear();
  for (std::size_t i = 0; i < anchors_.size(); ++i) {
    const Anchor& anchor = anchors_[i];
    spread(anchor, i > 0 ? (anchors_[i - 1].at - anchor.at) / 2 : settings_.support[0] - anchor.at);
    spread(anchor, i + 1 < anchors_.size() ? (anchors_[i + 1].at - anchor.at) / 2
                                           : settings_.support[1] - anchor.at);
  }
  std::optional<Stop> stop;
  for (; !stop; stop = refine()) addUp();
  stop_ = *stop;
  return total_;
}

/// Sorts the anchors, adds the support's ends, and merges those that mark one feature.
void LineQuadrature::arrange(std::span<const Anchor> anchors) {
  const auto [low, high] = settings_.support;
  anchors_.clear();
  for (const Anchor& anchor : anchors) {
    if (anchor.at >= low && anchor.at <= high) anchors_.push_back(anchor);
  }
  for (const double end : settings_.support) {
    if (std::isfinite(end))
      anchors_.push_back({end, std::isfinite(high - low) ? high - low : infinity, true});
  }
  if (anchors_.empty()) anchors_.emplace_back();
  sortBy(anchors_, &Anchor::at);

  std::size_t kept = 0;
  for (const Anchor& next : std::span(anchors_).subspan(1)) {
    Anchor& previous = anchors_[kept];
    const double width = std::min(previous.width, next.width);
    const double closeness = previous.exact && next.exact ? 0 : width / 2;
    if (next.at - previous.at > closeness) {
      anchors_[++kept] = next;
    } else {
      previous = {next.exact ? next.at : previous.at, width, previous.exact || next.exact};
    }
  }
  anchors_.resize(kept + 1);
}

/// Covers the offsets from 0 to `extent`: a peak's body, its flank, and whatever lies beyond.
void LineQuadrature::spread(const Anchor& anchor, double extent) {
  if (std::abs(extent) < settings_.approach) return;
  const double width = std::isfinite(anchor.width)
                           ? std::max(anchor.width, widthOverApproach * settings_.approach)
                           : std::max(1.0, std::abs(anchor.at));
  const bool endless = std::isinf(extent);
  const double end = endless ? std::copysign(std::max({settings_.reach, reachOverFeature * width,
                                                       reachOverFeature * std::abs(anchor.at)}),
                                             extent)
                             : extent;
  double near = 0;
  for (const double widths : peakStretches) {
    const double far = std::copysign(widths * width, end);
    if (std::abs(far) > longestShare * std::abs(end)) break;
    add({anchor.at, near, far, width});
    near = far;
  }
  add({anchor.at, near, end, width});
  if (endless && panels_.back().farLogWeight() >= panels_.back().sums.logScale - deadTailDepth) {
    panels_.push_back(
        extrapolateCap(*sampler_, {anchor.at, end, extent, width}, settings_.capIntegral));
  }
}

void LineQuadrature::add(const Stretch& stretch) {
  panels_.push_back(integratePanel(*sampler_, stretch));
  if (!panels_.back().soars) return;
  // A pole makes the integral infinite however little weight surrounds it.
  const Panel cap = extrapolateCap(
      *sampler_, {stretch.origin, 0, std::copysign(settings_.approach, stretch.far), stretch.unit},
      settings_.capIntegral);
  for (int c = 0; c < sampler_->components(); ++c)
    panels_.back().sums.parts[c].divergence |= cap.sums.parts[c].divergence;
}

/// Makes a kink or a pole the origin of the panels beside it.
bool LineQuadrature::splitAtSwitch(const Stretch& stretch, double point) {
  const double offset = point - stretch.origin;
  const double margin = switchMargin * std::abs(point);
  const double along = stretch.far > 0 ? offset : -offset;
  if (along <= std::abs(stretch.near) + margin || along >= std::abs(stretch.far) - margin)
    return false;
  const double inner = std::abs(stretch.near) > along / linearRatio ? stretch.near : offset / 2;
  const double outer = std::abs(stretch.far) < linearRatio * along ? stretch.far : 2 * offset;
  if (inner != stretch.near) add({stretch.origin, stretch.near, inner, stretch.unit});
  add({point, 0, inner - offset, std::abs(inner - offset)});
  add({point, 0, outer - offset, std::abs(outer - offset)});
  if (outer != stretch.far) add({stretch.origin, outer, stretch.far, stretch.unit});
  return true;
}

bool LineQuadrature::split(const Panel& panel) {
  const auto [origin, near, far, unit] = panel.stretch;
  if (panel.capRate) {
    if (panel.final || !settings_.capIntegral) return false;
    panels_.push_back(refineCap(panel, sampler_->components(), settings_.capIntegral));
    return true;
  }
  if (std::abs(far - near) < shortestPanel * std::abs(far)) return false;
  if (panel.switchPoint && splitAtSwitch(panel.stretch, *panel.switchPoint)) return true;
  double cut = (near + far) / 2;
  if (near == 0) {
    // Toward a singular origin each cut leaps farther than the last.
    cut = far * std::clamp(2 * std::abs(far) / unit, deepestCut, 0.5);
    if (std::abs(cut) < settings_.approach) {
      panels_.push_back(extrapolateCap(*sampler_, panel.stretch, settings_.capIntegral));
      return true;
    }
  } else if (panel.stretch.logarithmic()) {
    const double leap = std::abs(near) >= unit
                            ? std::max(linearRatio, std::abs(near) / (linearRatio * unit))
                            : infinity;
    cut = near * std::min(std::sqrt(std::abs(far)) / std::sqrt(std::abs(near)), leap);
  }
  add({origin, near, cut, unit});
  add({origin, cut, far, unit});
  return true;
}

void LineQuadrature::addUp() {
  total_ = {};
  for (const Panel& panel : panels_)
    total_.logScale = std::max(total_.logScale, panel.sums.logScale);
  for (const Panel& panel : panels_) {
    const double share = rescaled(panel.sums, total_.logScale);
    total_.inherited += ops::times(share, panel.sums.inherited);
    for (int c = 0; c < sampler_->components(); ++c) {
      const Estimate& part = panel.sums.parts[c];
      Estimate& sum = total_.parts[c];
      sum.divergence |= part.divergence;
      if (share == 0) continue;
      sum.value += share * part.value;
      sum.magnitude += share * part.magnitude;
      sum.error += share * part.error;
    }
  }
}

double LineQuadrature::size(int component) const {
  return total_.parts[component].magnitude +
         settings_.floors[component] * total_.parts[0].magnitude;
}

double LineQuadrature::relativeError() const {
  if (total_.parts[0].divergence.any() || total_.logScale == -infinity) return 0;
  double worst = total_.inherited > 0 ? total_.inherited / total_.parts[0].magnitude : 0;
  for (int c = 0; c < sampler_->components(); ++c) {
    const Estimate& sum = total_.parts[c];
    if (!sum.divergence.any() && sum.error != 0) worst = ops::max(worst, sum.error / size(c));
  }
  return worst;
}

Trouble LineQuadrature::trouble() const {
  const auto blame = [&](const Panel& panel) {
    double worst = panel.sums.inherited / total_.parts[0].magnitude;
    for (int c = 0; c < sampler_->components(); ++c) {
      if (!total_.parts[c].divergence.any())
        worst = std::max(worst, panel.sums.parts[c].error / size(c));
    }
    return ops::times(rescaled(panel.sums, total_.logScale), worst);
  };
  const Panel& worst = *std::ranges::max_element(panels_, {}, blame);
  const auto [origin, near, far, unit] = worst.stretch;
  const double inside = origin + (std::isinf(far) ? near : (near + far) / 2);
  using enum Trouble::Cause;
  if (worst.capRate && near == 0) return {Pole, origin};
  if (worst.sums.inherited > worst.sums.parts[0].error ||
      sampler_->boundsAt(inside).low == -infinity)
    return {Rounding, inside};
  if (worst.capRate) return {Tail, far};
  const bool isPinpoint = std::abs(far - near) < pinpointPanel * std::abs(inside);
  return {stop_ == Stop::OutOfPanels && !isPinpoint ? Oscillation : Sharpness, inside};
}

/// Splits every panel with more than its share of an error that is too large, or says why not.
std::optional<LineQuadrature::Stop> LineQuadrature::refine() {
  const std::size_t count = panels_.size();
  if (total_.parts[0].divergence.any()) return Stop::Divergent;
  if (total_.logScale < settings_.logNegligible) return Stop::Negligible;
  if (count > settings_.mostPanels) return Stop::OutOfPanels;
  std::array<double, maxComponents> allowed{};
  bool needed = false;
  for (int c = 0; c < sampler_->components(); ++c) {
    const Estimate& sum = total_.parts[c];
    const double target = settings_.tolerance * size(c);
    const bool open = !sum.divergence.any() && sum.error > target;
    // Far from the target, the worst panels go first: they may change what the target is.
    allowed[c] =
        open ? std::max(target, sum.error / gainPerRound) / static_cast<double>(count) : infinity;
    needed |= open;
  }
  if (!needed) return Stop::Accurate;

  bool changed = false;
  for (std::size_t i = 0; i < count; ++i) {
    const double share = rescaled(panels_[i].sums, total_.logScale);
    bool inaccurate = false;
    for (int c = 0; c < sampler_->components(); ++c)
      inaccurate |= share * panels_[i].sums.parts[c].error > allowed[c];
    if (!inaccurate || !split(Panel(panels_[i]))) continue;
    panels_[i] = panels_.back();
    panels_.pop_back();
    changed = true;
  }
  return changed ? std::nullopt : std::optional(Stop::Indivisible);
}

double LineQuadrature::massOf(const Sums& sums) const {
  return ops::times(rescaled(sums, total_.logScale), sums.parts[0].value) / total_.parts[0].value;
}

double LineQuadrature::quantile(double share, bool fromAbove) {
  const bool isCostly = sampler_->isCostly();
  const double allowed = quantileMargin * settings_.tolerance * std::min(share, 1 - share);
  const double direction = fromAbove ? -1 : 1;
  sortBy(panels_, [&](const Panel& panel) {
    const Stretch& stretch = panel.stretch;
    const DoubleDouble centre = DoubleDouble::sum(stretch.origin, (stretch.near + stretch.far) / 2);
    return std::pair(direction * centre.high, direction * centre.low);
  });
  auto panel = panels_.begin();
  for (; panel + 1 != panels_.end() && massOf(panel->sums) < share; ++panel)
    share -= massOf(panel->sums);

  const Stretch stretch = panel->stretch;
  const double mass = massOf(panel->sums);
  const bool entersNear = direction * stretch.far > 0;
  share = std::min(share, mass);
  if (panel->capRate) {
    const bool outward = stretch.near != 0;
    const double openShare = entersNear != outward ? share / mass : 1 - share / mass;
    const double ratio = std::pow(openShare, 1 / *panel->capRate);
    return stretch.origin + (outward ? stretch.near / ratio : stretch.far * ratio);
  }
  const auto excessBy = [&](Sampler& sampler, double distance) {
    Stretch part = stretch;
    (entersNear ? part.far : part.near) = std::copysign(distance, stretch.far);
    return (part.near == part.far ? 0 : massOf(integratePanel(sampler, part).sums)) - share;
  };
  const auto excess = [&](double distance) {
    const double value = excessBy(*sampler_, distance);
    return isCostly && std::abs(value) < allowed ? 0 : value;
  };
  Span bracket{std::abs(stretch.near), std::abs(stretch.far)};
  Span ends = entersNear ? Span{-share, mass - share} : Span{mass - share, -share};
  if (isCostly) {
    if (Interpolant standIn(*panel); standIn.isFinite()) {
      const double guess = findRoot([&](double x) { return excessBy(standIn, x); }, bracket, ends);
      const double value = excess(guess);
      const int end = (value < 0) == (ends[0] < 0) ? 0 : 1;
      bracket[end] = guess;
      ends[end] = value;
    }
  }
  return stretch.origin + std::copysign(findRoot(excess, bracket, ends), stretch.far);
}

}  // namespace plab
