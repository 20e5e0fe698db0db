#pragma once

#include "common/types.hpp"

namespace plab {

// Eigen's blocked kernels are large, so each is compiled once, here, and shared.

using MatrixView = Eigen::Ref<const Matrix>;

/// The sum of the entries.
double total(const MatrixView& a);
/// a·b
Matrix product(const MatrixView& a, const MatrixView& b);
/// The same where one factor is a lower triangle, at half the work.
Matrix lowerTimes(const MatrixView& lower, const MatrixView& b);
Matrix timesLower(const MatrixView& a, const MatrixView& lower);
/// aᵀ, in tiles that fit the cache.
Matrix transposed(const MatrixView& a);
/// a·aᵀ, exactly symmetric.
Matrix outerSquare(const MatrixView& a);
/// The lower triangle of aᵀ·a, and zeros above it.
Matrix innerSquare(const MatrixView& a);

/// Replaces a symmetric matrix, read from its lower triangle, by its Cholesky factor. Returns false
/// if it is not positive definite.
bool choleskyInPlace(Matrix& symmetric);
/// Replaces b by lower⁻¹·b.
void solveLower(const MatrixView& lower, Eigen::Ref<Matrix> b);
/// Inverts a lower triangle in place, at a third of the work of solving for the identity. That is
/// Eigen's only way, and in WebAssembly at sizes 64 to 512 takes 2 to 3 times as long.
void invertLower(Eigen::Ref<Matrix> lower);
/// lowerᵀ·lower, exactly symmetric.
Matrix triangularSquare(Matrix lower);

}  // namespace plab
