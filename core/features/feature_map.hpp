#pragma once

#include "features/anchor.hpp"
#include "features/plane_peaks.hpp"

namespace plab {

/// A support on the line or in the plane. On the line the second side is not used.
struct Domain {
  int dimension = 1;
  Box support{Span{-infinity, infinity}, Span{-infinity, infinity}};

  [[nodiscard]] std::span<const Span> sides() const { return std::span(support).first(dimension); }
};

/// Where a log density has its features: what the quadrature needs to know before it starts.
struct FeatureMap {
  /// Along the first axis.
  std::vector<Anchor> anchors;
  /// Highest first, and never empty.
  std::vector<Landmark> landmarks;
  /// A level below which the function is nothing beside its peaks.
  double floor = -infinity;
  /// In the plane, roughly a lower bound on the log of the integral.
  double logMass = -infinity;

  void merge(const FeatureMap& other);
};

FeatureMap mapFeatures(Expr logDensity, const Domain& domain, Budget& budget);
/// The same in the plane, from peaks that are found already.
FeatureMap mapFeatures(Expr logDensity, const Box& support, PlanePeaks peaks, Budget& budget);

/// Whether a log density may reach −∞, or fall fast enough to outweigh another density's tail.
bool mayPlunge(Expr logDensity, const Domain& domain, Budget& budget);

}  // namespace plab
