// Densities whose integrals are known, for the tests of several subjects.
#pragma once

#include "support.hpp"

namespace plab::testing {

inline Density standardNormal() { return {.logDensity = "-u^2/2"}; }
inline Density planeNormal() { return {.logDensity = "-(u1^2+u2^2)/2"}; }

inline Density normalWith(double mean, double variance) {
  return {.logDensity = typed("-(u-#)^2/(2*#)", {mean, variance})};
}

inline std::string ring(double x, double y, double radius, double width) {
  return typed("exp(-(sqrt((u1-#)^2+(u2-#)^2)-#)^2/(2*#^2))", {x, y, radius, width});
}

/// Up to five Gaussians, the narrowest 10^narrowest times as wide as they are far apart.
struct LineMixture {
  LineMixture(Dice& random, double narrowest) {
    const double spread = random.scale(-2, 4);
    const int parts = random.integer(1, 5);
    weights = random.scales(parts, -3, 0);
    means = spread * random.vector(parts);
    sds = spread * random.scales(parts, narrowest, 0);
    for (int i = 0; i < parts; ++i)
      formula += typed("+#*exp(-((u-#)/#)^2/2)", {weights[i] / sds[i], means[i], sds[i]});
    formula.erase(0, 1);
  }

  [[nodiscard]] double heightAt(double u) const {
    double height = 0;
    for (Index i = 0; i < weights.size(); ++i)
      height += weights[i] / sds[i] * std::exp(-square((u - means[i]) / sds[i]) / 2);
    return height;
  }

  Vector weights;
  Vector means;
  Vector sds;
  std::string formula;
};

inline Gaussian gaussianInPlane(Dice& random, double spread, double size) {
  const double other = size * random.scale(-1, 1);
  const double cross = random.uniform(-0.98, 0.98) * size * other;
  return {spread * random.vector(2), Matrix{{square(size), cross}, {cross, square(other)}}};
}

inline double determinantOf(const Matrix& c) { return c(0, 0) * c(1, 1) - c(0, 1) * c(1, 0); }

/// The exponent of a Gaussian in the plane, multiplied out as a student would type it.
inline std::string exponentOf(const Gaussian& gaussian) {
  const Matrix c = gaussian.covariance / determinantOf(gaussian.covariance);
  const double x = gaussian.mean[0];
  const double y = gaussian.mean[1];
  return typed("-(#*(u1-#)^2-#*(u1-#)*(u2-#)+#*(u2-#)^2)/2",
               {c(1, 1), x, 2 * c(0, 1), x, y, c(0, 0), y});
}

}  // namespace plab::testing
