#include "signal/operators.hpp"

#include <algorithm>

#include "common/checks.hpp"

namespace plab {
namespace {

/// Row i holds the differences of kernel(xᵢ, s), an antiderivative in s, across the cells.
template <class Antiderivative>
Matrix integrated(Index rows, Index cells, double offset, Antiderivative kernel) {
  Matrix forward(rows, cells);
  for (Index i = 0; i < rows; ++i) {
    const double x = (static_cast<double>(i) + offset) / static_cast<double>(rows);
    double before = kernel(x, 0.0);
    for (Index j = 0; j < cells; ++j) {
      const double after = kernel(x, static_cast<double>(j + 1) / static_cast<double>(cells));
      forward(i, j) = after - std::exchange(before, after);
    }
  }
  return forward;
}

double gaussianMass(double distance, double sd) {
  return std::abs(distance) > 9 * sd ? std::copysign(0.5, distance)
                                     : std::erf(distance / (std::numbers::sqrt2 * sd)) / 2;
}

/// The heat kernel on (0, 1) is a Gaussian of variance 2t, less its mirror images in both ends.
double heatMass(double x, double s, double time) {
  double mass = 0;
  for (const double period : {-4, -2, 0, 2, 4}) {
    mass += gaussianMass(s - x + period, std::sqrt(2 * time)) -
            gaussianMass(s + x + period, std::sqrt(2 * time));
  }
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
    return integrated(size, cells, 0.5,
                      [&](double x, double s) { return gaussianMass(s - x, problem.strength); });
  if (problem.kind == "heat")
    return integrated(size, cells, 0.5,
                      [&](double x, double s) { return heatMass(x, s, problem.strength); });
  return integrated(size, cells, 1,
                    [](double x, double s) { return -2 * std::sqrt(std::max(x - s, 0.0) / pi); });
}

ForwardMatrix signalOperator(const SignalProblem& problem) { return {forwardOperator(problem)}; }

}  // namespace plab
