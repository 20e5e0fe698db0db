#include "signal/operators.hpp"

#include <algorithm>

#include "common/checks.hpp"
#include "common/roots.hpp"

namespace plab {
namespace {

/// Row i holds the differences across the cells of an antiderivative in s: mass(s − xᵢ), less
/// mass(s + xᵢ) if it `isMirrored`. The xᵢ lie `halves` half rows in, so all those distances are
/// multiples of half a cell, and each is worked out once.
Matrix integrated(Index rows, Index cells, Index halves, bool isMirrored, ScalarFunction mass) {
  const Index unit = 2 * cells;
  Vector masses(3 * unit + 1);
  for (Index k = 0; k < masses.size(); ++k)
    masses[k] = mass(static_cast<double>(k - unit) / static_cast<double>(unit));
  Matrix forward(rows, cells);
  for (Index i = 0; i < rows; ++i) {
    const Index x = (2 * i + halves) * (cells / rows);
    const auto upTo = [&](Index cell) {
      return masses[unit + 2 * cell - x] - (isMirrored ? masses[unit + 2 * cell + x] : 0);
    };
    for (Index j = 0; j < cells; ++j) forward(i, j) = upTo(j + 1) - upTo(j);
  }
  return forward;
}

double gaussianMass(double distance, double sd) {
  return std::abs(distance) > 9 * sd ? std::copysign(0.5, distance)
                                     : std::erf(distance / (std::numbers::sqrt2 * sd)) / 2;
}

/// The heat kernel on (0, 1) is a Gaussian of variance 2t with period 2, less its mirror image.
double heatMass(double distance, double time) {
  double mass = 0;
  for (const double period : {-4, -2, 0, 2, 4})
    mass += gaussianMass(distance + period, std::sqrt(2 * time));
  return mass;
}

/// The length of each ray within each pixel, found by cutting the ray at every grid line.
Matrix rayLengths(Index rays, Index angles, double degrees, Index side) {
  Matrix forward = Matrix::Zero(rays * angles, side * side);
  const auto pixels = static_cast<double>(side);
  std::vector<double> cuts;
  for (Index row = 0; row < forward.rows(); ++row) {
    const Index view = row / rays;
    const double angle = degrees * pi / 180 *
                         ((static_cast<double>(view) + 0.5) / static_cast<double>(angles) - 0.5);
    const double offset = (static_cast<double>(row % rays) + 0.5) / static_cast<double>(rays) - 0.5;
    const Point along{-std::sin(angle), std::cos(angle)};
    const Point through{0.5 + offset * along[1], 0.5 - offset * along[0]};
    cuts.clear();
    for (int axis = 0; axis < 2; ++axis) {
      for (Index line = 0; line <= side && std::abs(along[axis]) > 1e-12; ++line) {
        cuts.push_back((static_cast<double>(line) / pixels - through[axis]) / along[axis]);
      }
    }
    std::ranges::sort(cuts);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      const auto pixel = [&](int axis) {
        return std::floor((through[axis] + middle({cuts[i - 1], cuts[i]}) * along[axis]) * pixels);
      };
      if (std::min(pixel(0), pixel(1)) < 0 || std::max(pixel(0), pixel(1)) >= pixels) continue;
      forward(row, static_cast<Index>(pixel(0) + pixels * pixel(1))) += cuts[i] - cuts[i - 1];
    }
  }
  return forward;
}

}  // namespace

void checkSignalProblem(const SignalProblem& problem) {
  if (problem.isImage()) {
    checkCount("size", problem.size, {4, 32});
    checkCount("angles", problem.angles, {1, problem.size});
    checkBetween("strength", problem.strength, {1, 180});
    return;
  }
  checkCount("size", problem.size, {4, 512});
  if (problem.kind == "blur" || problem.kind == "heat") {
    checkBetween("strength", problem.strength, {1e-6, problem.kind == "blur" ? 0.5 : 0.1});
  } else if (problem.kind != "abel") {
    throw InputError("kind", "kind must be blur, heat, abel or tomography.");
  }
}

Matrix forwardOperator(const SignalProblem& problem, int refinement) {
  checkSignalProblem(problem);
  const auto size = static_cast<Index>(problem.size);
  const Index cells = size * refinement;
  if (problem.isImage())
    return rayLengths(size, static_cast<Index>(problem.angles), problem.strength, cells);
  if (problem.kind == "blur")
    return integrated(size, cells, 1, false,
                      [&](double distance) { return gaussianMass(distance, problem.strength); });
  if (problem.kind == "heat")
    return integrated(size, cells, 1, true,
                      [&](double distance) { return heatMass(distance, problem.strength); });
  return integrated(size, cells, 2, false,
                    [](double distance) { return -2 * std::sqrt(std::max(-distance, 0.0) / pi); });
}

ForwardMatrix signalOperator(const SignalProblem& problem) { return {forwardOperator(problem)}; }

}  // namespace plab
