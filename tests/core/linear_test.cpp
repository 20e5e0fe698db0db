#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "common/random.hpp"
#include "linear/bidiagonal.hpp"
#include "linear/posterior.hpp"

using namespace plab;

TEST_CASE("Cholesky is taken only while it agrees with QR") {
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

TEST_CASE("the bidiagonal form has the matrix's singular values") {
  const Index rows = GENERATE(1, 7, 30);
  Random random(2);
  const Matrix left = Bidiagonal(random.normal(rows, rows)).right();
  const Matrix right = Bidiagonal(random.normal(30, 30)).right();
  REQUIRE(outerSquare(right).isIdentity(1e-13));
  const Vector values = Vector::LinSpaced(rows, 0, -12).array().exp();
  const Vector found =
      Bidiagonal(product(left * values.asDiagonal(), right.topRows(rows))).singularValues();
  CHECK((found.array() / values.array() - 1).abs().maxCoeff() < 1e-9);
}
