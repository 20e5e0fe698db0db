#pragma once

#include <Eigen/Core>
#include <array>

namespace plab {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Eigen::Index;

/// A point of the plane. On the line its second coordinate is 0.
using Point = std::array<double, 2>;

/// A lower and an upper end.
using Span = std::array<double, 2>;

/// A span along each axis.
using Box = std::array<Span, 2>;

struct Gaussian {
  Vector mean;
  Matrix covariance;
};

}  // namespace plab
