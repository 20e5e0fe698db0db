#include "estimators/active_set.hpp"

#include <Eigen/Jacobi>

namespace plab {

Vector ActiveSet::solve(Vector x) const {
  r_.topLeftCorner(size(), size()).triangularView<Eigen::Upper>().solveInPlace(x);
  return x;
}

Vector ActiveSet::solveTransposed(Vector x) const {
  r_.topLeftCorner(size(), size()).triangularView<Eigen::Upper>().transpose().solveInPlace(x);
  return x;
}

bool ActiveSet::add(Index member, const Eigen::Ref<const Vector>& column) {
  if (size() == q_.cols()) return false;
  Vector rest = column;
  Vector coordinates = Vector::Zero(size());
  // Gram–Schmidt twice is orthogonal to rounding.
  for (int pass = 0; pass < 2 && size() > 0; ++pass) {
    const Vector overlap = q().transpose() * rest;
    rest.noalias() -= q() * overlap;
    coordinates += overlap;
  }
  const double norm = rest.norm();
  if (!(norm > 1e-13 * column.norm())) return false;
  q_.col(size()) = rest / norm;
  r_.col(size()).head(size()) = coordinates;
  r_(size(), size()) = norm;
  members_.push_back(member);
  return true;
}

void ActiveSet::remove(Index position) {
  members_.erase(members_.begin() + position);
  for (Index j = position; j < size(); ++j) r_.col(j) = r_.col(j + 1);
  r_.col(size()).setZero();
  for (Index j = position; j < size(); ++j) {
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(r_(j, j), r_(j + 1, j));
    r_.middleCols(j, size() - j).applyOnTheLeft(j, j + 1, rotation.adjoint());
    r_(j + 1, j) = 0;
    q_.applyOnTheRight(j, j + 1, rotation);
  }
}

}  // namespace plab
