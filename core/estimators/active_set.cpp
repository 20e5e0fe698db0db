#include "estimators/active_set.hpp"

#include <numeric>

namespace plab {
namespace {

/// Takes a multiple of the mirror off a column and, in the same pass, finds the product of what is
/// left with the data. The product leaves out the first row.
double reflect(double* column, double multiple, const double* mirror, const double* data,
               Index size) {
  using Block = Eigen::Array<double, 8, 1>;
  column[0] -= multiple * mirror[0];
  Block sums = Block::Zero();
  Index row = 1;
  for (; row + Block::SizeAtCompileTime <= size; row += Block::SizeAtCompileTime) {
    const Block left = Block::Map(column + row) - multiple * Block::Map(mirror + row);
    Block::Map(column + row) = left;
    sums += left * Block::Map(data + row);
  }
  double sum = sums.sum();
  for (; row < size; ++row) sum += (column[row] -= multiple * mirror[row]) * data[row];
  return sum;
}

}  // namespace

ActiveSet::ActiveSet(Matrix forward, Vector data)
    : turned_(std::move(forward)),
      data_(std::move(data)),
      others_(turned_.cols()),
      dual_(turned_.rows()),
      base_(turned_.transpose() * data_),
      slope_(Vector::Zero(turned_.cols())) {
  std::iota(others_.begin(), others_.end(), 0);
}

void ActiveSet::findDual(Index position) {
  const auto column = turned_.col(members_[position]);
  dual_[position] =
      (signs_[position] - column.head(position).dot(dual_.head(position))) / column[position];
}

/// Solves for the entries from `first` on, and takes their columns off the rows above. Several at
/// once spare the trips to memory of what they are taken off.
template <int Count>
void ActiveSet::substitute(Index first) {
  double* __restrict fit = fit_.data();
  double* __restrict drift = drift_.data();
  std::array<const double*, Count> columns{};
  std::array<Point, Count> solved{};
  for (int k = Count - 1; k >= 0; --k) {
    const Index i = first + k;
    const double* column = columns[k] = &turned_(0, members_[i]);
    solved[k] = {fit[i] /= column[i], drift[i] /= column[i]};
    for (Index row = first; row < i; ++row) {
      fit[row] -= solved[k][0] * column[row];
      drift[row] -= solved[k][1] * column[row];
    }
  }
  for (Index row = 0; row < first; ++row) {
    for (int k = Count - 1; k >= 0; --k) {
      fit[row] -= solved[k][0] * columns[k][row];
      drift[row] -= solved[k][1] * columns[k][row];
    }
  }
}

// Afresh on each piece, so that errors do not build up along the path. Both take one pass over R.
void ActiveSet::solve() {
  fit_ = data_.head(size());
  drift_ = dual_.head(size());
  Index left = size();
  for (; left >= 4; left -= 4) substitute<4>(left - 4);
  for (; left > 0; --left) substitute<1>(left - 1);
}

bool ActiveSet::add(Index column, double sign) {
  const Index top = size();
  const Index open = turned_.rows() - top;
  Vector mirror = turned_.col(column).tail(open);
  const double norm = mirror.norm();
  if (!(norm > 1e-13 * turned_.col(column).norm())) return false;
  // Householder's reflection, I − mirror·mirrorᵀ.
  turned_.col(column).tail(open).setZero();
  turned_(top, column) = -std::copysign(norm, mirror[0]);
  mirror[0] -= turned_(top, column);
  mirror /= std::sqrt(norm) * std::sqrt(std::abs(mirror[0]));
  data_.tail(open) -= mirror.dot(data_.tail(open)) * mirror;
  members_.push_back(column);
  signs_.push_back(sign);
  std::erase(others_, column);
  findDual(top);
  for (const Index other : others_) {
    auto rest = turned_.col(other).tail(open);
    base_[other] = reflect(rest.data(), mirror.dot(rest), mirror.data(), &data_[top], open);
    slope_[other] += rest[0] * dual_[top];
  }
  solve();
  return true;
}

void ActiveSet::remove(Index position) {
  // Givens's rotations, of each row from `position` on with the next.
  std::vector<Point> rotations;
  rotations.reserve(size() - position);
  const auto rotate = [&](double* column) {
    double* entry = column + position;
    double carried = *entry;
    for (const auto& [cosine, sine] : rotations) {
      const double next = entry[1];
      *entry++ = cosine * carried + sine * next;
      carried = cosine * next - sine * carried;
    }
    *entry = carried;
  };
  others_.push_back(members_[position]);
  members_.erase(members_.begin() + position);
  signs_.erase(signs_.begin() + position);
  for (Index i = position; i < size(); ++i) {
    double* column = &turned_(0, members_[i]);
    rotate(column);
    const double length = std::hypot(column[i], column[i + 1]);
    rotations.push_back({column[i] / length, column[i + 1] / length});
    column[i] = length;
    column[i + 1] = 0;
    findDual(i);
  }
  rotate(data_.data());
  const Index open = turned_.rows() - size();
  for (const Index other : others_) {
    rotate(&turned_(0, other));
    base_[other] = turned_.col(other).tail(open).dot(data_.tail(open));
    slope_[other] = turned_.col(other).head(size()).dot(dual_.head(size()));
  }
  solve();
}

}  // namespace plab
