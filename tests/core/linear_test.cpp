#include "exact_posterior.hpp"
#include "linear/bidiagonal.hpp"
#include "linear/posterior.hpp"
#include "support.hpp"

namespace {

Matrix covarianceIn(const Vector& units, Dice& random) {
  const Matrix root = random.normal(units.size(), units.size());
  return Matrix::NullaryExpr(units.size(), units.size(), [&](Index i, Index j) {
    return (root.row(i).dot(root.row(j)) + (i == j ? 0.5 : 0)) * (units[i] * units[j]);
  });
}

/// Of any shape and rank. If `graded`, its rows and columns are in units up to 10¹⁵ apart.
LinearModel randomModel(Dice& random, bool graded) {
  const auto unit = [&](double) { return graded ? pow(2, random.integer(-25, 25)) : 1; };
  const Vector rowUnits = tabulate(random.integer(1, 6), unit);
  const Vector columnUnits = tabulate(random.integer(1, 6), unit);
  // Small whole numbers, so that the rank is exactly what it is meant to be.
  const Matrix left = random.integers(rowUnits.size(), random.integer(1, 6), -4, 4);
  const Matrix whole = left * random.integers(left.cols(), columnUnits.size(), -4, 4);
  return {rowUnits.asDiagonal() * whole * columnUnits.cwiseInverse().asDiagonal(),
          rowUnits.cwiseProduct(random.vector(rowUnits.size())), covarianceIn(rowUnits, random),
          columnUnits.cwiseProduct(random.vector(columnUnits.size())),
          covarianceIn(columnUnits, random)};
}

LinearPosterior posteriorAt(const LinearModel& model, double gamma) {
  return linearGaussian({model.A, model.y, gamma, model.noiseCov, model.priorMean, model.priorCov});
}

Vector sdsOf(const Matrix& covariance) { return covariance.diagonal().cwiseSqrt(); }

Vector priorSdsOf(const LinearModel& model) {
  return model.priorCov ? sdsOf(std::get<Matrix>(*model.priorCov)) : Vector::Ones(model.A.cols());
}

/// Each entry is judged beside the spread `sds` of its own unknowns, however small that is.
void checkEntries(const Gaussian& got, const LinearPosterior& exact, const Vector& sds,
                  const Vector& priorSds, double tolerance) {
  for (Index i = 0; i < sds.size(); ++i) {
    double meanSize = 0;
    for (Index j = 0; j < sds.size(); ++j) {
      meanSize = std::max(meanSize, std::abs(exact.mean[j]) * sds[i] / std::max(sds[i], sds[j]));
      // Rounding A itself moves a cross-covariance by a share of the less observed one's variance.
      const double ratio = priorSds[j] / priorSds[i];
      const double rounding = 1e-14 * std::max(square(sds[i]) * ratio, square(sds[j]) / ratio);
      checkNear(got.covariance(i, j), exact.covariance(i, j),
                {.absolute = tolerance * sds[i] * sds[j] + rounding});
    }
    checkNear(got.mean[i], exact.mean[i], {tolerance, tolerance * sds[i] + 1e-13 * meanSize});
  }
}

}  // namespace

TEST_CASE("posteriors match exact arithmetic for γ from 1e-10 to 1e6", "[linear]") {
  const bool graded = GENERATE(false, true);
  const int trial = GENERATE(range(0, 150));
  Dice random(graded ? 11 : 12, trial);
  const LinearModel model = randomModel(random, graded);
  const double gamma = random.scale(-10, 6);
  CAPTURE(graded, trial, gamma, printed(model.A));
  const LinearPosterior got = posteriorAt(model, gamma);
  const LinearPosterior exact = exactPosterior(model, gamma);
  checkEntries({got.mean, got.covariance}, exact, sdsOf(exact.covariance), priorSdsOf(model),
               1e-10);
  checkNear(got.logEvidence, exact.logEvidence, {1e-10, 1e-100});
  checkNear(got.informationGain, exact.informationGain, {1e-10, 1e-100});
}

TEST_CASE("small-noise limits match the exact posterior at γ = 1e-40", "[linear]") {
  const bool graded = GENERATE(false, true);
  const int trial = GENERATE(range(0, 100));
  Dice random(graded ? 13 : 14, trial);
  const LinearModel model = randomModel(random, graded);
  CAPTURE(graded, trial, printed(model.A));
  const SmallNoiseLimit limit = smallNoiseLimit(model);
  checkEntries({limit.mean, limit.covariance}, exactPosterior(model, 1e-40), priorSdsOf(model),
               priorSdsOf(model), 1e-10);
}

TEST_CASE("a sweep is linearGaussian at each γ", "[linear]") {
  const bool graded = GENERATE(false, true);
  const int trial = GENERATE(range(0, 60));
  CAPTURE(graded, trial);
  Dice random(graded ? 15 : 16, trial);
  const LinearModel model = randomModel(random, graded);
  const Vector gammas = random.scales(5, -10, 6);
  const GammaSweep sweep =
      gammaSweep({model.A, model.y, gammas, model.noiseCov, model.priorMean, model.priorCov});
  const Tolerance tolerance{1e-8, graded ? 0 : 1e-13};
  for (Index i = 0; i < gammas.size(); ++i) {
    const LinearPosterior single = posteriorAt(model, gammas[i]);
    checkNear(sweep.means.row(i), single.mean, tolerance);
    checkNear(sweep.sds.row(i), sdsOf(single.covariance), tolerance);
    checkNear(sweep.logEvidence[i], single.logEvidence, tolerance);
  }
}

TEST_CASE("both sides of the switch from Cholesky to QR are accurate", "[linear]") {
  const int eighths = GENERATE(range(0, 41));
  const double gamma = pow(10, -eighths / 8.0);
  CAPTURE(gamma);
  Dice random(17, eighths);
  const LinearModel model{random.normal(3, 5), random.vector(3)};
  const LinearPosterior got = posteriorAt(model, gamma);
  const LinearPosterior exact = exactPosterior(model, gamma);
  checkEntries({got.mean, got.covariance}, exact, sdsOf(exact.covariance), priorSdsOf(model),
               1e-11);
}

TEST_CASE("a large posterior solves its normal equations", "[linear]") {
  const auto [rows, columns, gamma] =
      GENERATE(table<int, int, double>({{150, 130, 0.5}, {70, 140, 1e-3}}));
  Dice random(18);
  const Matrix A = random.normal(rows, columns);
  const Vector y = random.vector(rows);
  const LinearPosterior posterior = linearGaussian({A, y, gamma});
  const auto normalMatrixTimes = [&](const Vector& u) -> Vector {
    return A.transpose() * Vector(A * u) + square(gamma) * u;
  };
  checkNear(normalMatrixTimes(posterior.mean), Vector(A.transpose() * y), {.absolute = 1e-10});
  checkNear(normalMatrixTimes(posterior.covariance.row(7)),
            square(gamma) * Vector::Unit(columns, 7), {.absolute = 1e-12});
}

TEST_CASE("100,000 observations need no 100,000 × 100,000 matrix", "[linear]") {
  const Matrix A = Dice(19).normal(100'000, 3);
  const Vector truth{{1, -2, 3}};
  const LinearModel model{A, A * truth, Vector(Vector::Constant(A.rows(), 2))};
  const SmallNoiseLimit limit = smallNoiseLimit(model);
  CHECK(limit.regime == "overdetermined");
  checkNear(limit.mean, truth, {1e-12});
  checkNear(posteriorAt(model, 1e-3).mean, truth, {1e-9});
}

TEST_CASE("a covariance may be a number, a diagonal or a matrix", "[linear]") {
  const auto under = [](const Covariance& prior) {
    return linearGaussian({.A = Matrix{{1, 2}, {3, 4}}, .y = Vector{{1, 2}}, .priorCov = prior});
  };
  const LinearPosterior full = under(Matrix{{3, 0}, {0, 3}});
  for (const LinearPosterior& brief : {under(3.0), under(Vector{{3, 3}})}) {
    checkNear(brief.mean, full.mean, {});
    checkNear(brief.covariance, full.covariance, {});
    checkNear({brief.logEvidence, brief.informationGain}, {full.logEvidence, full.informationGain},
              {});
  }
}

TEST_CASE("Cholesky is taken only while it agrees with QR", "[linear]") {
  Random random(1);
  const LinearModel model{random.normal(20, 45), random.normal(20, 1)};
  const LinearProblem problem(model);
  int taken = 0;
  int declined = 0;
  for (int power = -20; power <= 12; ++power) {
    const double gamma = std::pow(10, power / 2.0);
    const auto fast = posteriorByCholesky(problem, gamma);
    ++(fast ? taken : declined);
    if (!fast) continue;
    const LinearPosterior stable = posteriorByQr(problem, reduce(problem), gamma);
    CAPTURE(gamma);
    CHECK(fast->mean.isApprox(stable.mean, 1e-12));
    CHECK(fast->covariance.isApprox(stable.covariance, 1e-12));
    CHECK(std::abs(fast->informationGain / stable.informationGain - 1) < 1e-11);
  }
  CHECK(taken > 3);
  CHECK(declined > 3);
}

TEST_CASE("Cholesky with a few weak directions is mended to QR's accuracy", "[linear]") {
  const double weakest = GENERATE(3e-3, 1e-3);
  CAPTURE(weakest);
  Dice random(3);
  const Matrix left = random.normal(96, 64);
  Matrix A = left;
  for (const Index column : {5, 40})
    A.col(column) = left.col(column + 1) + weakest * left.col(column);
  const LinearModel model{A, random.vector(96), {}, {}, covarianceIn(Vector::Ones(64), random)};
  const LinearProblem problem(model);
  const auto fast = posteriorByCholesky(problem, 1e-6);
  REQUIRE(fast);
  const LinearPosterior stable = posteriorByQr(problem, reduce(problem), 1e-6);
  CHECK(fast->mean.isApprox(stable.mean, 1e-10));
  CHECK(fast->covariance.isApprox(stable.covariance, 1e-10));
  checkNear(fast->logEvidence, stable.logEvidence, {1e-11});
  checkNear(fast->informationGain, stable.informationGain, {1e-10});
}

TEST_CASE("the bidiagonal form's last directions are the null space", "[linear]") {
  const Index rows = GENERATE(1, 31, 65);
  const Matrix a = Random(3).normal(rows, 83);
  const Matrix right = Bidiagonal(a).right();
  CHECK(outerSquare(right).isIdentity(1e-13));
  CHECK(product(a, right.rightCols(83 - rows)).norm() < 1e-12);
}

TEST_CASE("a diagonal matrix has its entries for singular values, over 80 decades", "[linear]") {
  const Vector entries = asVector({1e-80, -2, 0, 2, 1e-30, 0.5});
  checkNear(Bidiagonal(Matrix(entries.asDiagonal())).singularValues(),
            asVector({2, 2, 0.5, 1e-30, 1e-80, 0}), {1e-12, 1e-99});
}

TEST_CASE("the bidiagonal form has the matrix's singular values", "[linear]") {
  const Index rows = GENERATE(1, 7, 32, 33, 70);
  Random random(2);
  const Matrix left = Bidiagonal(random.normal(rows, rows)).right();
  const Matrix right = Bidiagonal(random.normal(70, 70)).right();
  REQUIRE(outerSquare(right).isIdentity(1e-13));
  const Vector values = Vector::LinSpaced(rows, 0, -12).array().exp();
  const Vector found =
      Bidiagonal(product(left * values.asDiagonal(), right.topRows(rows))).singularValues();
  CHECK((found.array() / values.array() - 1).abs().maxCoeff() < 1e-9);
}
