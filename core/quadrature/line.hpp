#pragma once

#include <span>
#include <vector>

#include "features/anchor.hpp"
#include "features/trouble.hpp"
#include "quadrature/cap.hpp"

namespace plab {

struct LineSettings {
  Span support{-infinity, infinity};
  double reach = farthest;
  double approach = nearest;
  double tolerance = 1e-10;
  /// Each component is accurate relative to its own size plus this share of the weight's integral.
  std::array<double, maxComponents> floors{};
  /// An integral whose log is below this is not worth refining.
  double logNegligible = -infinity;
  std::size_t mostPanels = 20'000;
  CapIntegral capIntegral{};
};

/// Adaptive integration along a line: panels spread from each anchor, and those with the largest
/// errors are split until every component meets the tolerance.
class LineQuadrature {
 public:
  LineQuadrature(Sampler& sampler, LineSettings settings)
      : sampler_(&sampler), settings_(std::move(settings)) {}

  enum class Stop : std::uint8_t { Accurate, Divergent, Negligible, OutOfPanels, Indivisible };

  const Sums& integrate(std::span<const Anchor> anchors);
  /// Why the last integral was not refined further.
  [[nodiscard]] Stop stop() const { return stop_; }
  /// The largest error of the last integral, relative as the tolerance is.
  [[nodiscard]] double relativeError() const;
  /// What limits the last integral's accuracy most.
  [[nodiscard]] Trouble trouble() const;
  /// The point with this share of the last integral's weight below it, or above it.
  double quantile(double share, bool fromAbove);

  LineSettings& settings() { return settings_; }

 private:
  void arrange(std::span<const Anchor> anchors);
  void spread(const Anchor& anchor, double extent);
  void add(const Stretch& stretch);
  bool split(const Panel& panel);
  bool splitAtSwitch(const Stretch& stretch, double point);
  void addUp();
  std::optional<Stop> refine();
  [[nodiscard]] double size(int component) const;
  [[nodiscard]] double massOf(const Sums& sums) const;

  Sampler* sampler_;
  LineSettings settings_;
  std::vector<Anchor> anchors_;
  std::vector<Panel> panels_;
  Sums total_;
  Stop stop_ = Stop::Accurate;
};

}  // namespace plab
