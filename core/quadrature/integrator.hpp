#pragma once

#include <memory>

#include "features/feature_map.hpp"
#include "features/line_features.hpp"
#include "quadrature/formula_sampler.hpp"

namespace plab {

struct Factor {
  Expr expression;
  /// The share of the weight's integral below which this integral need not be relatively accurate.
  double floor = 0;
};

/// The integrals of exp(logWeight), and of it times each factor.
struct Integrand {
  Expr logWeight;
  std::vector<Factor> factors{};
  /// Log densities whose peaks are sought on every slice of the plane.
  std::vector<Expr> peaked{};
  /// Other expressions with kinks that matter.
  std::vector<Expr> kinked{};
  /// The expression whose rounding error decides the precision, if not the log weight.
  std::optional<Expr> sensitive{};
  /// Whether the weight only sets the scale, so that its own integral need not be accurate.
  bool weightIsAuxiliary = false;
};

struct Integrals {
  Sums sums;
  /// In the plane, the highest point of the first feature on each slice.
  std::vector<Landmark> crest;
  /// In the plane, each slice's position and the log of the weight's integral along it.
  std::vector<Point> slices{};

  [[nodiscard]] bool diverges() const { return sums.parts[0].divergence.any(); }
  [[nodiscard]] bool vanishes() const { return !(sums.parts[0].value > 0); }
  [[nodiscard]] double logMass() const { return sums.logScale + std::log(sums.parts[0].value); }
  /// A factor's integral, and that over the weight's: ±∞ if it diverges, nothing if both ways.
  [[nodiscard]] std::optional<double> total(int factor) const;
  [[nodiscard]] std::optional<double> average(int factor) const;
};

/// The accuracy asked of the error estimates. True errors are usually far smaller.
double defaultTolerance(int dimension);

/// Integrates over the line, or over the plane as a line of slices. A thin ridge is then just a
/// narrow peak on each slice, and a curved edge a jump, so one method serves every shape.
class Integrator {
 public:
  /// `sliceAxis` is the axis that slices of the plane run along.
  Integrator(const Integrand& integrand, const Domain& domain, double tolerance, Budget& budget,
             int sliceAxis = 1);
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;
  Integrator(Integrator&&) = delete;
  Integrator& operator=(Integrator&&) = delete;
  ~Integrator();

  /// Sets an input beyond the two unknowns.
  void hold(int input, double value);
  /// Throws a ConvergenceError if the tolerance is not met, and UndefinedAt.
  Integrals run(const FeatureMap& features);
  /// After `run`: the point, or in the plane the slice, with this share of the weight below it, or
  /// above it.
  double quantile(double share, bool fromAbove);
  /// In the plane: the log of the weight's integral along one slice.
  double logSlice(double position, const FeatureMap& features);

 private:
  class Slices;

  /// Each factor as one part that varies along a slice, times one that does not.
  struct Separated {
    std::vector<Expr> along;
    std::vector<Expr> across;
    std::vector<int> alongOf;
  };

  static Separated separate(const Integrand& integrand, int dimension, int sliceAxis);
  /// Null if the slice is negligible.
  const Sums* integrateSlice(DoubleDouble position, const FeatureMap& features);

  Budget* budget_;
  Domain domain_;
  double tolerance_;
  int axis_;
  Separated factors_;
  FormulaSampler sampler_;
  LineQuadrature line_;
  std::vector<LineFeatureFinder> finders_;
  std::vector<Anchor> anchors_;
  std::vector<Landmark> crest_;
  std::vector<Point> logSlices_;
  std::unique_ptr<Slices> slices_;
};

}  // namespace plab
