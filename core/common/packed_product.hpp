#pragma once

#include <Eigen/Core>

namespace plab {

/// The rows of a left factor or the columns of a right one, as Eigen packs them: in strips of four
/// lines, then of two if they are rows, then of one. The lines of a strip are interleaved.
struct PackedLines {
  const double* entries;
  Eigen::Index count;
  /// The room that each line has, and where in it the line begins.
  Eigen::Index room;
  Eigen::Index start;
};

/// Adds scale·rows·columns to a matrix whose columns lie `stride` apart. Each line has `depth`
/// entries.
void addPackedProduct(const PackedLines& rows, const PackedLines& columns, Eigen::Index depth,
                      double scale, double* sum, Eigen::Index stride);

}  // namespace plab

#ifdef __wasm_simd128__
/// Eigen's innermost product loop is unrolled eight times. For WebAssembly, LLVM reorders that into
/// one chain for each sum, which spills registers and takes a third longer. This loop stays rolled.
template <>
struct Eigen::internal::gebp_kernel<
    double, double, Eigen::Index,
    Eigen::internal::blas_data_mapper<double, Eigen::Index, Eigen::ColMajor>, 4, 4, false, false> {
  void operator()(const blas_data_mapper<double, Index, ColMajor>& sum, const double* left,
                  const double* right, Index rows, Index depth, Index columns, double scale,
                  Index leftRoom = -1, Index rightRoom = -1, Index leftStart = 0,
                  Index rightStart = 0) const {
    plab::addPackedProduct({left, rows, leftRoom < 0 ? depth : leftRoom, leftStart},
                           {right, columns, rightRoom < 0 ? depth : rightRoom, rightStart}, depth,
                           scale, &sum(0, 0), sum.stride());
  }
};
#endif
