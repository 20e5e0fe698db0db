#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "formula/evaluator.hpp"

namespace plab {

/// A panel whose far end is more than this many times as far from its origin as its near end would
/// put too few nodes near the origin.
inline constexpr double linearRatio = 4;

/// Several integrals share one positive weight: component 0 is ∫w, component i is ∫w·gᵢ.
inline constexpr int maxComponents = 16;

/// Which ways an integral diverges. Both at once means that it does not exist.
struct Divergence {
  bool upward = false;
  bool downward = false;

  [[nodiscard]] bool any() const { return upward || downward; }
  void operator|=(Divergence other) {
    upward |= other.upward;
    downward |= other.downward;
  }
};

struct Estimate {
  double value = 0;
  double magnitude = 0;  ///< The integral of the absolute value, which tolerances are relative to.
  double error = 0;
  Divergence divergence;
};

/// Integrals in units of exp(logScale), so that none overflows or underflows.
struct Sums {
  double logScale = -infinity;
  std::array<Estimate, maxComponents> parts{};
  /// Error in the samples themselves, relative to the weight. More panels would not lessen it.
  double inherited = 0;
};

/// An integrand at a batch of points.
struct Samples {
  Batch logWeight;
  Batch logWeightLow;  ///< Digits of the log weight beyond a double's.
  Batch uncertainty;   ///< Relative.
  std::array<Batch, maxComponents> factor;
  std::array<Batch, maxComponents> magnitude;
  std::array<Divergence, maxComponents> divergence;
};

class Sampler {
 public:
  Sampler() = default;
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  Sampler(Sampler&&) = delete;
  Sampler& operator=(Sampler&&) = delete;
  virtual ~Sampler() = default;

  [[nodiscard]] virtual int components() const = 0;
  /// Whether a sample takes an integral, or a pass over a table.
  [[nodiscard]] virtual bool isCostly() const { return false; }
  /// The integrand at origin + offsets, for the first `count` offsets.
  virtual const Samples& sample(double origin, const Batch& offsets, int count) = 0;
  /// A kink, jump or pole between two of these ordered points, if there is one.
  virtual std::optional<double> switchAmong(const Batch& points) = 0;
  /// What is certain of the log weight at a point, despite rounding, underflow and overflow.
  virtual Interval boundsAt(double /*point*/) { return 0; }
};

/// The stretch from origin + near to origin + far, where 0 ≤ |near| < |far|. Offsets from an origin
/// keep their digits however close to it they come.
struct Stretch {
  double origin = 0;
  double near = 0;
  double far = 0;
  double unit = 1;  ///< The size of the feature at the origin.

  /// Such a stretch is integrated in log |offset|, in which a power law is an exponential.
  [[nodiscard]] bool logarithmic() const { return near != 0 && far / near > linearRatio; }
};

struct Panel {
  Stretch stretch;
  Sums sums;
  std::optional<double> switchPoint;
  /// At its nodes, from the near end to the far one.
  Batch logWeights = Batch::Zero();
  /// Whether the weight soars toward the origin, as at a pole.
  bool soars = false;
  /// For a cap, the power by which its mass vanishes toward its open end.
  std::optional<double> capRate;
  /// For a cap, whether nothing more can be done for its accuracy.
  bool final = false;

  [[nodiscard]] double farLogWeight() const;
};

/// Stands in for a costly weight within one panel: the polynomial through its logarithms there.
class Interpolant final : public Sampler {
 public:
  explicit Interpolant(const Panel& panel);

  [[nodiscard]] bool isFinite() const;
  [[nodiscard]] int components() const override { return 1; }
  const Samples& sample(double origin, const Batch& offsets, int count) override;
  std::optional<double> switchAmong(const Batch& /*points*/) override { return std::nullopt; }

 private:
  Stretch stretch_;
  Batch logWeights_;
  Samples samples_{};
};

/// The 21-point Gauss–Kronrod rule, with a look at both ends so that nothing hides beside them.
Panel integratePanel(Sampler& sampler, const Stretch& stretch);

}  // namespace plab
