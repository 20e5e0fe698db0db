#include "exact_posterior.hpp"

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <numbers>
#include <vector>

namespace plab::testing {
namespace {

using Wide = boost::multiprecision::number<boost::multiprecision::cpp_bin_float<240>,
                                           boost::multiprecision::et_off>;
using WideMatrix = std::vector<std::vector<Wide>>;

WideMatrix widened(const Matrix& matrix) {
  WideMatrix wide(matrix.rows(), std::vector<Wide>(matrix.cols()));
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) wide[i][j] = matrix(i, j);
  }
  return wide;
}

Matrix rounded(const WideMatrix& wide) {
  return Matrix::NullaryExpr(std::ssize(wide), std::ssize(wide[0]),
                             [&](Index i, Index j) { return static_cast<double>(wide[i][j]); });
}

/// aᵀb
WideMatrix inner(const WideMatrix& a, const WideMatrix& b) {
  WideMatrix result(a[0].size(), std::vector<Wide>(b[0].size()));
  for (std::size_t k = 0; k < a.size(); ++k) {
    for (std::size_t i = 0; i < a[0].size(); ++i) {
      for (std::size_t j = 0; j < b[0].size(); ++j) result[i][j] += a[k][i] * b[k][j];
    }
  }
  return result;
}

/// a + weight·b
WideMatrix combined(WideMatrix a, const Wide& weight, const WideMatrix& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < a[0].size(); ++j) a[i][j] += weight * b[i][j];
  }
  return a;
}

struct Inverted {
  WideMatrix inverse;
  Wide determinant = 1;
};

/// Gauss–Jordan elimination in place. A positive definite matrix needs no pivoting.
Inverted inverted(WideMatrix matrix) {
  Wide determinant = 1;
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    determinant *= matrix[k][k];
    const Wide reciprocal = 1 / std::exchange(matrix[k][k], 1);
    for (Wide& entry : matrix[k]) entry *= reciprocal;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      if (i == k) continue;
      const Wide factor = std::exchange(matrix[i][k], 0);
      for (std::size_t j = 0; j < matrix.size(); ++j) matrix[i][j] -= factor * matrix[k][j];
    }
  }
  return {matrix, determinant};
}

WideMatrix fullCovariance(const std::optional<Covariance>& given, Index size) {
  return widened(given ? std::get<Matrix>(*given) : Matrix(Matrix::Identity(size, size)));
}

}  // namespace

LinearPosterior exactPosterior(const LinearModel& model, double gamma) {
  const Index rows = model.A.rows();
  const Index columns = model.A.cols();
  const Inverted prior = inverted(fullCovariance(model.priorCov, columns));
  const Inverted noise = inverted(combined(widened(Matrix::Zero(rows, rows)), Wide(gamma) * gamma,
                                           fullCovariance(model.noiseCov, rows)));
  const WideMatrix centre = widened(model.priorMean.value_or(Vector::Zero(columns)));
  const auto residualAt = [&](const WideMatrix& u) {
    return combined(widened(model.y), -1, inner(widened(model.A.transpose()), u));
  };

  const WideMatrix weighted = inner(noise.inverse, widened(model.A));
  const Inverted posterior =
      inverted(combined(prior.inverse, 1, inner(weighted, widened(model.A))));
  const WideMatrix shift = inner(posterior.inverse, inner(weighted, residualAt(centre)));
  const WideMatrix mean = combined(centre, 1, shift);

  const auto squaredNorm = [](const WideMatrix& x, const Inverted& covariance) {
    return inner(x, inner(covariance.inverse, x))[0][0];
  };
  const Wide logShrinkage = log(posterior.determinant * prior.determinant);
  const Wide shared = logShrinkage + squaredNorm(shift, prior);
  const Wide logNoise = log(noise.determinant) + rows * std::log(2 * std::numbers::pi);
  const WideMatrix varianceRatio = inner(prior.inverse, posterior.inverse);
  Wide trace = 0;
  for (Index i = 0; i < columns; ++i) trace += varianceRatio[i][i] - 1;
  return {rounded(mean), rounded(posterior.inverse),
          -static_cast<double>(logNoise + shared + squaredNorm(residualAt(mean), noise)) / 2,
          static_cast<double>(trace + shared) / 2};
}

}  // namespace plab::testing
