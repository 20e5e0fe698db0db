#include "common/newton.hpp"

#include <Eigen/Jacobi>
#include <algorithm>
#include <cmath>

namespace plab {
namespace {

struct Proposal {
  SmallVector step;
  double gain = 0;
  double leastCurvature = 0;
};

Proposal propose(const Expansion& here, const NewtonOptions& options) {
  SmallVector diagonal = here.hessian.diagonal().cwiseAbs();
  if (!options.rescale) diagonal.setOnes();
  const SmallVector unit = (diagonal.array() > 0).select(diagonal.array().rsqrt(), options.radius);
  const auto [curvatures, axes] =
      eigensystemOf(unit.asDiagonal() * here.hessian * unit.asDiagonal());
  const SmallVector slopes = axes.transpose().lazyProduct(unit.cwiseProduct(here.gradient));
  SmallVector along = -slopes.cwiseQuotient(curvatures.cwiseAbs().cwiseMax(options.flatness));
  if (curvatures[0] < -options.flatness)
    along[0] = std::copysign(std::max(std::abs(along[0]), 0.3), along[0]);
  Proposal proposal{unit.cwiseProduct(axes.lazyProduct(along)), -slopes.dot(along) / 2,
                    curvatures[0]};
  const double size = proposal.step.cwiseAbs().maxCoeff();
  if (curvatures[0] <= options.flatness && size > options.radius)
    proposal.step *= options.radius / size;
  return proposal;
}

}  // namespace

// Cyclic Jacobi rotations, which are exact in one step at 2×2. In WebAssembly, Eigen's
// SelfAdjointEigenSolver takes 4 times as long there and 1.7 times at 5×5, with over twice the
// code.
Eigensystem eigensystemOf(const SmallMatrix& symmetric) {
  const Index size = symmetric.rows();
  SmallMatrix work = symmetric;
  SmallMatrix axes = SmallMatrix::Identity(size, size);
  bool rotated = true;
  for (int sweep = 0; rotated && sweep < 30; ++sweep) {
    rotated = false;
    for (Index q = 1; q < size; ++q) {
      for (Index p = 0; p < q; ++p) {
        if (!(square(work(p, q)) > square(epsilon) * std::abs(work(p, p) * work(q, q)))) continue;
        Eigen::JacobiRotation<double> rotation;
        rotation.makeJacobi(work, p, q);
        work.applyOnTheLeft(p, q, rotation.adjoint());
        work.applyOnTheRight(p, q, rotation);
        axes.applyOnTheRight(p, q, rotation);
        work(p, q) = work(q, p) = 0;
        rotated = true;
      }
    }
  }
  Eigensystem system{work.diagonal(), axes};
  for (Index first = 0; first + 1 < size; ++first) {
    Index least = 0;
    system.values.tail(size - first).minCoeff(&least);
    std::swap(system.values[first], system.values[first + least]);
    system.vectors.col(first).swap(system.vectors.col(first + least));
  }
  return system;
}

Descent minimize(FunctionRef<Expansion(const SmallVector&)> expand,
                 FunctionRef<SmallVector(const SmallVector&, const SmallVector&)> move,
                 const SmallVector& start, NewtonOptions options) {
  Descent descent;
  descent.path.push_back(start);
  Expansion here = expand(start);
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    if (!std::isfinite(here.value) || !here.gradient.allFinite() || !here.hessian.allFinite()) {
      descent.stop = Descent::Stop::NotFinite;
      break;
    }
    const SmallVector point = descent.path.back();
    const Proposal proposal = propose(here, options);
    descent.leastCurvature = proposal.leastCurvature;
    if (proposal.gain <= options.gain && proposal.leastCurvature >= -options.flatness) {
      descent.stop = proposal.leastCurvature > options.flatness ? Descent::Stop::Minimum
                                                                : Descent::Stop::Valley;
      if (descent.isolated()) {
        descent.path.push_back(move(point, proposal.step));
        here.value -= proposal.gain;
      }
      break;
    }
    const double allowance = options.noise + 4 * epsilon * std::abs(here.value);
    bool moved = false;
    for (int retreat = 0; retreat < options.retreats && !moved; ++retreat) {
      const SmallVector next = move(point, proposal.step * std::pow(0.3, retreat));
      if (next == point) break;
      Expansion there = expand(next);
      // Only a full step may be excused by noise: a short one would always be.
      moved = there.value < here.value + (retreat == 0 ? allowance : 0);
      if (!moved) continue;
      descent.path.push_back(next);
      here = std::move(there);
      options.radius *= retreat == 0 ? 2 : 0.5;
    }
    if (!moved) {
      descent.stop = Descent::Stop::NoProgress;
      break;
    }
  }
  descent.value = here.value;
  descent.hessian = here.hessian;
  return descent;
}

}  // namespace plab
