#pragma once

#include "geometry/picture.hpp"
#include "plab/density.hpp"

namespace plab {

struct SamplerTargetInput {
  Density target;
  std::optional<Box> view;
  std::optional<Look> look{};
  /// Allows a Sketch, which starts from the view. Its numbers are rough.
  std::optional<bool> maySketch{};
};

/// The exact answer, for a target in the plane.
struct SamplerTarget {
  std::vector<std::string> names;
  Box view{};
  Picture picture;
  Gaussian moments;
  /// A high place, for a chain to start from.
  Vector summit;
  /// The Gaussian that the proposals are made from. It has the prior's moments or, where there are
  /// none, the target's mean and twice its spread.
  Gaussian reference;
  bool isOfPrior = false;
  /// exp KL(target ‖ reference), which is about the number of draws that importance sampling needs.
  double neededDraws = 0;
};

SamplerTarget samplerTarget(const SamplerTargetInput& input);

struct SamplerInput {
  Density target;
  Gaussian moments;
  Gaussian reference;
  /// importance, walk, pcn or hamiltonian.
  std::string method;
  double draws = 0;
  /// In sds of the reference.
  double step = 0;
  double leaps = 0;
  Point start{};
  double seed = 0;
  /// A chain's draws are thinned to at most this many, once its numbers are known.
  std::optional<double> mostKept{};
  /// Leaves out a chain's diagnostics.
  std::optional<bool> hurried{};
};

struct SamplerRun {
  /// In order. More draws of one seed begin with the same ones.
  Curve draws;
  /// For importance sampling: each draw's weight, over the largest.
  std::vector<double> weights;
  /// For a chain: its last few proposals that were rejected, and the way to its very last one.
  Curve rejected;
  Curve lastProposal;
  bool wasAccepted = false;
  std::optional<double> acceptance;
  std::optional<Point> mean;
  /// Against n: the running mean's distance from the true mean, in the target's sds, and the size
  /// that it has for independent draws from the target.
  Curve errors;
  Curve idealErrors;
  /// As the draws themselves suggest, for the worse unknown.
  std::optional<double> ess;
  std::optional<double> rhat;
};

SamplerRun samplerRun(const SamplerInput& input);

struct AcceptanceInput {
  double step = 0;
  double noise = 0;
  double seed = 0;
};

/// Against d, the chance that a proposal is accepted in equilibrium, when a blurred signal is
/// written in its first d sines.
struct AcceptanceCurves {
  Curve walk;
  Curve pcn;
};

AcceptanceCurves acceptanceCurves(const AcceptanceInput& input);

}  // namespace plab
