#pragma once

#include "common/function_ref.hpp"
#include "common/types.hpp"

namespace plab {

/// Up to five parameters, with no allocation.
using SmallVector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, 5, 1>;
using SmallMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, 5, 5>;

struct Eigensystem {
  SmallVector values;  ///< Ascending.
  SmallMatrix vectors;
};

Eigensystem eigensystemOf(const SmallMatrix& symmetric);

/// A function to second order at a point, in the coordinates of a step from that point.
struct Expansion {
  double value = infinity;
  SmallVector gradient;
  SmallMatrix hessian;
};

struct NewtonOptions {
  int iterations = 60;
  /// How often a step that does not lower the objective is shortened.
  int retreats = 12;
  /// Converged once a full step would gain less than this.
  double gain = 1e-14;
  /// A rise this small is taken for error in the objective's value.
  double noise = 0;
  /// Curvature below this counts as none.
  double flatness = 1e-14;
  /// The first step's length where the objective is not convex.
  double radius = 1;
  /// Whether the parameters have unrelated units, which the Hessian's diagonal then stands for.
  bool rescale = true;
};

struct Descent {
  enum class Stop : std::uint8_t {
    Minimum,     ///< The objective curves upward in every direction.
    Valley,      ///< It is level, and flat along some direction.
    NotFinite,   ///< It, or one of its derivatives, has no finite value at the last point.
    NoProgress,  ///< No shorter step lowers it, as at a kink or a bound.
    OutOfSteps,
  };

  /// Every point visited, from the start to the last.
  std::vector<SmallVector> path;
  double value = infinity;
  SmallMatrix hessian;
  Stop stop = Stop::OutOfSteps;
  double leastCurvature = 0;

  [[nodiscard]] bool converged() const { return stop == Stop::Minimum || stop == Stop::Valley; }
  [[nodiscard]] bool isolated() const { return stop == Stop::Minimum; }
};

/// Damped Newton descent to a local minimum. Negative curvature is followed downhill, so a saddle
/// is never reported as converged. `move` applies a step to a point.
Descent minimize(FunctionRef<Expansion(const SmallVector&)> expand,
                 FunctionRef<SmallVector(const SmallVector&, const SmallVector&)> move,
                 const SmallVector& start, NewtonOptions options);

}  // namespace plab
