#include <Eigen/LU>
#include <boost/math/distributions/students_t.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "scenes/regression.hpp"
#include "support.hpp"

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

RegressionFigure fit(const DesignInput& table, double level = 0.95) {
  return regressionFigure({.design = regressionDesign(table), .level = level});
}

/// The textbook's answer, by the normal equations, for columns that are well scaled.
struct Textbook {
  Textbook(const Matrix& columns, const Vector& y, double level)
      : inverse((columns.transpose() * columns).inverse()),
        coefficients(inverse * columns.transpose() * y) {
    const auto degrees = static_cast<double>(columns.rows() - columns.cols());
    noise = (y - columns * coefficients).norm() / std::sqrt(degrees);
    reach = noise * quantile(boost::math::students_t(degrees), (1 + level) / 2);
  }

  void checkInterval(const Vector& combination, double lower, double upper) const {
    const double half = reach * std::sqrt(combination.dot(inverse * combination));
    CHECK_THAT(lower, WithinAbs(combination.dot(coefficients) - half, 1e-3 * half));
    CHECK_THAT(upper, WithinAbs(combination.dot(coefficients) + half, 1e-3 * half));
  }

  Matrix inverse;
  Vector coefficients;
  double noise;
  double reach;
};

Vector powersOf(double x, Index degree) {
  return Vector::NullaryExpr(degree + 1, [&](Index power) { return std::pow(x, power); });
}

}  // namespace

TEST_CASE("years as the predictor give the least-squares slope and its standard error",
          "[regression]") {
  const RegressionFigure figure =
      fit({Vector::LinSpaced(5, 2019, 2023), Vector{{1.1, 1.9, 3, 4.1, 4.9}}, true});
  CHECK_THAT(figure.posterior.mean[1], WithinRel(0.98, 1e-12));
  CHECK_THAT(figure.sds[1], WithinRel(std::sqrt(0.0012), 1e-12));
}

TEST_CASE("a regression is least squares with Student's t under any shift and scale",
          "[regression]") {
  Random random(GENERATE(range(0, 60)));
  const Index predictors = 1 + random.below(4);
  const Index rows = predictors + 2 + random.below(random.uniform() < 0.5 ? 3 : 200);
  const double level = random.uniform(0.5, 0.999);
  Matrix columns = random.normal(rows, predictors + 1);
  columns.col(0).setOnes();
  const Vector y = columns * random.normal(predictors + 1, 1) +
                   std::pow(10, random.uniform(-2, 1)) * random.normal(rows, 1);
  const Textbook textbook(columns, y, level);

  const auto unit = [&] { return std::pow(10, random.uniform(-12, 12)); };
  const auto origin = [&] { return std::pow(10, random.uniform(0, 8)) * random.normal(); };
  const Vector units = Vector::NullaryExpr(predictors, unit);
  const Vector origins = Vector::NullaryExpr(predictors, origin);
  const double yUnit = unit();
  const double yOrigin = origin();
  const RegressionFigure figure =
      fit({(columns.rightCols(predictors).rowwise() + origins.transpose()) * units.asDiagonal(),
           (y.array() + yOrigin) * yUnit, true},
          level);

  CHECK_THAT(figure.gamma / yUnit, WithinRel(textbook.noise, 1e-3));
  for (Index j = 1; j <= predictors; ++j) {
    textbook.checkInterval(Vector::Unit(predictors + 1, j), figure.lower[j] * units[j - 1] / yUnit,
                           figure.upper[j] * units[j - 1] / yUnit);
  }
  Vector atZero(predictors + 1);
  atZero << 1, -origins;
  textbook.checkInterval(atZero, figure.lower[0] / yUnit - yOrigin,
                         figure.upper[0] / yUnit - yOrigin);
}

TEST_CASE("a polynomial in timestamps has the band, evidence and paths of one in small numbers",
          "[regression]") {
  const int degree = GENERATE(1, 3, 6);
  Random random(degree);
  const Vector x = Vector::LinSpaced(17, -1, 1);
  const Vector y = (3 * x.array()).sin().matrix() + 0.1 * random.normal(17, 1);
  Matrix columns(17, degree + 1);
  for (Index i = 0; i < 17; ++i) columns.row(i) = powersOf(x[i], degree);
  const Textbook textbook(columns, y, 0.95);

  const auto asDouble = static_cast<double>(degree);
  const Design plain = regressionDesign({x, y, true, asDouble});
  const Design stamped = regressionDesign({1.7e9 + 64 * x.array(), y, true, asDouble});
  const RegressionFigure figure = regressionFigure({.design = stamped});
  for (Index i = 0; i < stamped.grid.size(); i += 11) {
    textbook.checkInterval(powersOf((stamped.grid[i] - 1.7e9) / 64, degree), figure.band[1][i],
                           figure.band[2][i]);
  }
  CHECK_THAT(figure.posterior.logEvidence,
             WithinRel(regressionFigure({.design = plain}).posterior.logEvidence, 1e-9));
  CHECK(asVector(regressionPaths(stamped).lasso.curves[1].y)
            .isApprox(asVector(regressionPaths(plain).lasso.curves[1].y), 1e-9));
}

TEST_CASE("without an intercept the curve goes through the origin", "[regression]") {
  const Vector x{{1, 2, 3, 5, 8}};
  const Vector y{{1.2, 3.9, 9.3, 24.8, 64.4}};
  Matrix columns(5, 2);
  columns << x, x.cwiseAbs2();
  const RegressionFigure figure = fit({x, y, false, 2});
  for (Index j = 0; j < 2; ++j)
    Textbook(columns, y, 0.95).checkInterval(Vector::Unit(2, j), figure.lower[j], figure.upper[j]);
}

TEST_CASE("a wide prior of one's own also allows for the unknown noise", "[regression]") {
  const Vector x{{1, 2, 3, 4}};
  const Vector y{{2.1, 3.9, 6.3, 7.8}};
  Matrix columns(4, 2);
  columns << Vector::Ones(4), x;
  const Textbook textbook(columns, y, 0.95);
  const Design design = regressionDesign({x, y, true});
  const RegressionFigure figure = regressionFigure({.design = design, .priorSd = 1e4});
  textbook.checkInterval(Vector::Unit(2, 1), figure.lower[1], figure.upper[1]);
  textbook.checkInterval(powersOf(design.grid[0], 1), figure.band[1][0], figure.band[2][0]);
}

TEST_CASE("a given prior and noise level are linearGaussian on the user's own columns",
          "[regression]") {
  Random random(52);
  const Vector x = 5 + random.normal(300, 1).array();
  const Vector y = (1 - x.array() + 0.5 * x.array().square()).matrix() + random.normal(300, 1);
  Matrix columns(300, 3);
  columns << Vector::Ones(300), x, x.cwiseAbs2();
  const LinearPosterior direct =
      linearGaussian({.A = columns, .y = y, .gamma = 0.3, .priorCov = 4.0});
  const LinearPosterior folded =
      regressionFigure({regressionDesign({x, y, true, 2}), 0.3, 2}).posterior;
  CHECK(folded.mean.isApprox(direct.mean, 1e-9));
  CHECK(folded.covariance.isApprox(direct.covariance, 1e-9));
  CHECK_THAT(folded.logEvidence, WithinRel(direct.logEvidence, 1e-9));
}

TEST_CASE("°C and kelvin are one predictor, and the others keep their intervals", "[regression]") {
  Random random(7);
  Matrix columns = random.normal(30, 3);
  columns.col(0).setOnes();
  const Vector y = columns * Vector{{1, 2, 3}} + random.normal(30, 1);
  Matrix table(30, 3);
  table << columns.col(1), columns.col(1).array() + 273.15, columns.col(2);
  const RegressionFigure figure = fit({table, y, true});
  CHECK(figure.limit.rank == 3);
  CHECK(figure.limitSds[3] == 0);
  Textbook(columns, y, 0.95).checkInterval(Vector::Unit(3, 2), figure.lower[3], figure.upper[3]);
}

TEST_CASE("an exact fit, a constant response and too few rows all have answers", "[regression]") {
  CHECK_THAT(fit({Vector{{1, 2, 3}}, Vector{{3, 5, 7}}, true}).upper[1], WithinRel(2.0, 1e-12));
  CHECK_THAT(fit({Vector{{1, 2, 3}}, Vector{{4, 4, 4}}, true}).lower[0], WithinRel(4.0, 1e-12));
  const RegressionFigure two = fit({Vector{{2020, 2021}}, Vector{{1, 4}}, true});
  // Two points cannot show how noisy they are, so the slope's interval must be wide.
  CHECK_THAT(two.posterior.mean[1], WithinAbs(3.0, two.sds[1] / 100));
  CHECK(two.upper[1] - two.lower[1] > 3);
  CHECK(fit({Vector{{5, 5, 5}}, Vector{{1, 2, 3}}, true}).limit.regime == "rank-deficient");
}
