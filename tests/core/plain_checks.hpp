// Checks of answers in the plane against a log density that a test computes in plain loops.
#pragma once

#include "density/distribution.hpp"
#include "support.hpp"

using Surface = FunctionRef<double(double, double)>;

/// By the trapezoidal rule over nine sds each way, which for these densities is exact to rounding.
inline void checkAgainstGrid(const Distribution& found, Surface logDensity) {
  const Eigen::Vector2d mean = found.mean().value();
  const Eigen::Matrix2d factor = smallCholesky(found.covariance().value());
  const double step = 0.6;
  Eigen::Matrix3d sums = Eigen::Matrix3d::Zero();
  for (int i = -15; i <= 15; ++i) {
    for (int j = -15; j <= 15; ++j) {
      const Eigen::Vector3d z(1, step * i, step * j);
      const Eigen::Vector2d u = mean + factor * z.tail<2>();
      sums += std::exp(logDensity(u[0], u[1]) - found.logNormalizer()) * z * z.transpose();
    }
  }
  // In the found moments' own coordinates, mass, mean and covariance make the identity.
  checkNear(sums * square(step) * factor(0, 0) * factor(1, 1), Eigen::Matrix3d::Identity(),
            {0, 1e-6});
}

inline double logGaussian(double x, double sd) {
  return -square(x / sd) / 2 - std::log(sd) - logTwoPi / 2;
}
