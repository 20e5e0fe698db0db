// The product kernel that WebAssembly runs in place of Eigen's.

#include "common/packed_product.hpp"
#include "support.hpp"

namespace {

/// The rows of a matrix in strips of the given heights. The room beside them is poisoned.
Vector packed(const Matrix& lines, std::initializer_list<Index> heights, Index room, Index start) {
  Vector entries = Vector::Constant(lines.rows() * room, notANumber);
  Index first = 0;
  for (const Index height : heights) {
    for (; first + height <= lines.rows(); first += height)
      Matrix::Map(&entries[first * room + height * start], height, lines.cols()) =
          lines.middleRows(first, height);
  }
  return entries;
}

TEST_CASE("the packed product is the plain one, whatever strips are left over", "[dense]") {
  Dice dice(7);
  for (Index rows = 1; rows <= 11; ++rows) {
    for (Index columns = 1; columns <= 11; ++columns) {
      const Index depth = 1 + (rows * columns) % 13;
      const Matrix left = dice.integers(rows, depth, -9, 9);
      const Matrix right = dice.integers(columns, depth, -9, 9);
      Matrix sum = dice.integers(rows + 3, columns, -9, 9);
      Matrix expected = sum;
      expected.topRows(rows) -= 0.5 * left.lazyProduct(right.transpose());
      addPackedProduct({packed(left, {4, 2, 1}, depth + 5, 2).data(), rows, depth + 5, 2},
                       {packed(right, {4, 1}, depth + 3, 3).data(), columns, depth + 3, 3}, depth,
                       -0.5, sum.data(), sum.rows());
      CHECK(printed(sum) == printed(expected));
    }
  }
}

}  // namespace
