#include "common/packed_product.hpp"

namespace plab {
namespace {

using Eigen::Index;

template <int Lines>
const double* stripAt(const PackedLines& lines, Index first) {
  return lines.entries + first * lines.room + Lines * lines.start;
}

template <int Rows, int Columns>
void addTile(const double* left, const double* right, Index depth, double scale, double* sum,
             Index stride) {
  using Column = Eigen::Vector<double, Rows>;
  Eigen::Matrix<double, Rows, Columns> tile = decltype(tile)::Zero();
#ifdef __clang__
#pragma clang loop unroll(disable)
#endif
  for (Index k = 0; k < depth; ++k, left += Rows, right += Columns) {
    for (int j = 0; j < Columns; ++j) tile.col(j) += Column::Map(left) * right[j];
  }
  for (int j = 0; j < Columns; ++j) Column::Map(sum + j * stride) += scale * tile.col(j);
}

}  // namespace

void addPackedProduct(const PackedLines& rows, const PackedLines& columns, Index depth,
                      double scale, double* sum, Index stride) {
  Index i = 0;
  const auto addStrips = [&]<int Rows> {
    for (; i + Rows <= rows.count; i += Rows) {
      const double* left = stripAt<Rows>(rows, i);
      Index j = 0;
      for (; j + 4 <= columns.count; j += 4)
        addTile<Rows, 4>(left, stripAt<4>(columns, j), depth, scale, sum + i + j * stride, stride);
      for (; j < columns.count; ++j)
        addTile<Rows, 1>(left, stripAt<1>(columns, j), depth, scale, sum + i + j * stride, stride);
    }
  };
  addStrips.operator()<4>();
  addStrips.operator()<2>();
  addStrips.operator()<1>();
}

}  // namespace plab
