#include "linear/factorization.hpp"

#include "common/divergence_rate.hpp"

namespace plab {
namespace {

bool spansManyScales(const Vector& sizes) {
  return sizes.maxCoeff() > 1e4 * (sizes.array() > 0).select(sizes, infinity).minCoeff();
}

}  // namespace

Factorization::Factorization(const LinearProblem& problem, const Reduction& reduction)
    : bidiagonal_(problem.prior.colourColumns(reduction.forward)),
      directions_(problem.prior.colour(bidiagonal_.right())),
      unobservedVariances_(
          directions_.rightCols(problem.unknowns() - reduction.rank()).rowwise().squaredNorm()),
      scale_(reduction.scale),
      residual_(reduction.residual) {
  checkRepresentable(bidiagonal_.diagonal());
  observe(scale_ * (reduction.data - product(reduction.forward, problem.priorMean)));
  graded_ = reduction.rank() > 0 &&
            (spansManyScales(reduction.forward.colwise().norm().transpose().cwiseProduct(
                 problem.prior.diagonal())) ||
             spansManyScales(problem.noise.whiten(problem.A).cwiseAbs().rowwise().maxCoeff()));
}

bool Factorization::isReliable(double gamma) const {
  return !graded_ || scale_ * bidiagonal_.diagonal().norm() < 1e5 * gamma || conditionBound() < 1e5;
}

// Eldén's method: two rotations a row fold γ·I into T. They involve no subtraction, so every entry
// of R is accurate however small.
Regularized::Regularized(const Factorization& factorization, double gamma)
    : of_(&factorization),
      gamma_(gamma / factorization.scale_),
      diagonal_(factorization.bidiagonal_.diagonal()),
      above_(Vector::Zero(diagonal_.size())),
      data_(factorization.signal_),
      misfit_(square(factorization.residual_ / gamma_)) {
  const Vector& below = factorization.bidiagonal_.below();
  for (Index i = 0; i < diagonal_.size(); ++i) {
    const double damped = std::hypot(diagonal_[i], gamma_);
    misfit_ += square(data_[i] / damped);
    data_[i] *= diagonal_[i] / damped;
    diagonal_[i] = std::hypot(damped, below[i]);
    if (i + 1 == diagonal_.size()) break;
    const double cosine = damped / diagonal_[i];
    const double sine = below[i] / diagonal_[i];
    above_[i] = sine * diagonal_[i + 1];
    diagonal_[i + 1] *= cosine;
    const double next = cosine * data_[i + 1] - sine * data_[i];
    data_[i] = cosine * data_[i] + sine * data_[i + 1];
    data_[i + 1] = next;
  }
}

Vector Regularized::solve(Vector x) const {
  for (Index i = x.size() - 1; i >= 0; --i)
    x[i] = (x[i] - (i + 1 < x.size() ? above_[i] * x[i + 1] : 0)) / diagonal_[i];
  return x;
}

Vector Regularized::shift() const {
  return product(of_->directions_.leftCols(data_.size()), solve(data_));
}

Vector Regularized::sds() const {
  // The columns of γ·directions·R⁻¹, each from the one before.
  Vector variances = of_->unobservedVariances_;
  Vector column = Vector::Zero(variances.size());
  for (Index j = 0; j < diagonal_.size(); ++j) {
    const double own = gamma_ / diagonal_[j];
    const double carried = j > 0 ? above_[j - 1] / diagonal_[j] : 0;
    column = own * of_->directions_.col(j) - carried * column;
    variances += column.cwiseAbs2();
  }
  return variances.cwiseSqrt();
}

Matrix Regularized::fluctuations(Matrix draws) const {
  for (auto draw : draws.colwise())
    draw.head(data_.size()) = gamma_ * solve(draw.head(data_.size()));
  return product(of_->directions_, draws);
}

// z(γ) − z(0) = −γ²·(RᵀR)⁻¹·z(0) in the observed directions.
Gaussian Regularized::excessOverLimit() const {
  const Regularized limit(*of_, 0);
  Vector pull = limit.solve(limit.data_);
  for (Index i = 0; i < pull.size(); ++i)
    pull[i] = (gamma_ * pull[i] - (i > 0 ? above_[i - 1] * pull[i - 1] : 0)) / diagonal_[i];
  const Matrix factor = fluctuations(Matrix::Identity(of_->directions_.cols(), pull.size()));
  return {-product(factor, pull), outerSquare(factor)};
}

double Regularized::logShrinkage() const { return (diagonal_ / gamma_).array().log().sum(); }

double Regularized::informationGain() const {
  double gain = solve(data_).squaredNorm() / 2;
  for (const double value : of_->bidiagonal_.singularValues())
    gain += divergenceRate(std::log1p(square(value / gamma_))) / 2;
  return gain;
}

}  // namespace plab
