#include "linear/svd.hpp"

#include <Eigen/SVD>

namespace plab {

Svd decompose(const Matrix& a, const Vector& b) {
  if (a.rows() == 0) return {Vector(0), Matrix::Identity(a.cols(), a.cols()), Vector(0)};
  const Eigen::BDCSVD<Matrix, Eigen::ComputeFullU | Eigen::ComputeFullV | Eigen::DisableQRDecomposition> svd(a);
  return {svd.singularValues(), svd.matrixV(), svd.matrixU().transpose() * b};
}

}  // namespace plab
