// The lasso, and the ℓp MAP in the plane.

#include "support.hpp"

namespace {

/// The optimality conditions, which certify a minimiser whatever found it.
void checkOptimal(const LassoInput& problem, const Vector& map) {
  const auto& [A, y, lambda] = problem;
  const Matrix sizes = A.cwiseAbs();
  const Vector residual = y - A * map;
  const Vector residualSizes = y.cwiseAbs() + sizes * Vector(map.cwiseAbs());
  for (Index j = 0; j < map.size(); ++j) {
    const double pull = A.col(j).dot(residual);
    const double violation =
        map[j] == 0 ? std::abs(pull) - lambda : std::abs(pull - std::copysign(lambda, map[j]));
    CHECK(violation <= 1e-12 * (sizes.col(j).dot(residualSizes) + lambda));
  }
}

Matrix designOf(const std::string& kind, Dice& random) {
  const int rows = random.integer(1, 25);
  const int columns = random.integer(1, 25);
  if (kind == "ties everywhere") return random.integers(rows, columns, -1, 1);
  const Matrix noise = random.normal(rows, columns);
  const Matrix common = random.normal(rows, 3);
  const Vector units = random.scales(columns, -4, 4);
  const double spread = random.scale(-7, -1);
  return Matrix::NullaryExpr(rows, columns, [&](Index i, Index j) {
    if (kind == "nearly collinear") return common(i, 0) + spread * noise(i, j);
    if (kind == "repeated") return common(i, j % 3) * (j % 2 == 0 ? 1 : -1);
    if (kind == "different units") return units[j] * noise(i, j);
    if (kind == "blur") return exp(-30 * square(1.0 * i / rows - 1.0 * j / columns));
    return noise(i, j);
  });
}

double lpObjective(const LpMapInput& problem, const Vector& u) {
  double penalty = 0;
  for (const double entry : u) penalty += pow(std::abs(entry), problem.p) / problem.p;
  return Vector(problem.y - problem.A * u).squaredNorm() / 2 + problem.lambda * penalty;
}

}  // namespace

TEST_CASE("the lasso is optimal to rounding", "[lasso]") {
  const std::string kind = GENERATE("random", "nearly collinear", "repeated", "ties everywhere",
                                    "different units", "blur");
  const int trial = GENERATE(range(0, 80));
  CAPTURE(kind, trial);
  Dice random(21, trial);
  const Matrix A = designOf(kind, random);
  const Vector y =
      kind == "ties everywhere" ? random.integers(A.rows(), 1, -2, 2) : random.normal(A.rows(), 1);
  const double largest = Vector(A.transpose() * y).cwiseAbs().maxCoeff();
  const double lambda = trial % 10 == 0 && kind != "blur" ? 0 : largest * random.scale(-5, 0.1);
  const auto [map, objective] = lasso({A, y, lambda});
  checkOptimal({A, y, lambda}, map);
  CHECK((map.array() != 0).count() <= A.rows());
  if (lambda > 0) checkNear(objective, lpObjective({A, y, lambda, 1}, map), {1e-9});
}

TEST_CASE("ties in small whole numbers leave exact zeros", "[lasso]") {
  Dice random(23);
  for (int trial = 0; trial < 1000; ++trial) {
    const int rows = random.integer(1, 4);
    const Matrix A = random.integers(rows, random.integer(1, 5), -2, 2);
    const LassoInput problem{A, random.integers(rows, 1, -3, 3), random.integer(1, 8) / 2.0};
    const Vector map = lasso(problem).map;
    CAPTURE(printed(A), printed(problem.y), problem.lambda, printed(map));
    checkOptimal(problem, map);
    // By Cramer's rule an entry is a multiple of 1/(2·det AᵀA), and Hadamard's bound on that is
    // 16⁴.
    CHECK((map.array() == 0 || map.array().abs() > 1e-6).all());
  }
}

TEST_CASE("the path is optimal at its knots and linear between them", "[lasso]") {
  const auto [rows, columns] = GENERATE(table<int, int>({{12, 5}, {8, 30}}));
  Dice random(22);
  const Matrix A = random.normal(rows, columns);
  const Vector y = random.vector(rows);
  const auto [lambdas, maps] = lassoPath({A, y});
  CHECK(maps.row(0).isZero(0));
  CHECK(lambdas[lambdas.size() - 1] == 0);
  for (Index i = 1; i < lambdas.size(); ++i) {
    checkOptimal({A, y, lambdas[i]}, maps.row(i));
    checkNear(lasso({A, y, (lambdas[i - 1] + lambdas[i]) / 2}).map,
              (maps.row(i - 1) + maps.row(i)) / 2, {.absolute = 1e-10});
  }
}

TEST_CASE("rounding does not build up along a long path", "[lasso]") {
  const auto [rows, columns] = GENERATE(table<int, int>({{70, 70}, {50, 110}, {130, 60}}));
  Dice random(24);
  const Matrix A = random.normal(rows, columns);
  const Vector y = random.vector(rows);
  const auto [lambdas, maps] = lassoPath({A, y});
  CHECK(lambdas.size() > std::min(rows, columns));
  for (Index i = lambdas.size() - 3; i < lambdas.size(); ++i)
    checkOptimal({A, y, lambdas[i]}, maps.row(i));
}

TEST_CASE("the ℓp MAP is the global one that the density engine finds", "[lasso]") {
  Dice random(51, GENERATE(range(0, 40)));
  const Matrix A = random.normal(random.integer(1, 3), 2);
  const LpMapInput problem{A, 3 * random.vector(A.rows()), random.scale(-1, 0.7),
                           random.pick({0.5, 0.7, 0.9, 1, 1.2, 2, 4})};
  std::string logDensity =
      typed("-#*(|u1|^#+|u2|^#)", {problem.lambda / problem.p, problem.p, problem.p});
  for (Index i = 0; i < A.rows(); ++i)
    logDensity += typed("-(#*u1+#*u2-#)^2/2", {A(i, 0), A(i, 1), problem.y[i]});
  CAPTURE(logDensity);
  const LpMap found = lpMap(problem);
  checkNear(found.objective,
            lpObjective(problem, summarize({{.logDensity = logDensity}}).map.value()));
  if (problem.p == 1) checkNear(found.map, lasso({A, problem.y, problem.lambda}).map);
}

TEST_CASE("with a rank-one A the ℓp MAP shares the data by its closed form", "[lasso]") {
  const double p = GENERATE(1.2, 1.5, 2.0, 3.0, 4.0);
  const double size = GENERATE(1.0, 1e3, 1e6);
  const double lambda = GENERATE(1.0, 1e-6, 1e-12);
  const Vector weights = GENERATE(Vector(Vector::Ones(1)), Vector{{1, 2, -4}});
  CAPTURE(p, size, lambda, weights.size());
  // Each row observes a·u = 5, and at the minimiser λ·uⱼᵖ⁻¹ = aⱼ·|weights|²·(5 − a·u).
  const Matrix a{{3 * size, 2 * size}};
  const Point u = lpMap({Matrix(weights) * a, 5 * weights, lambda, p}).map;
  checkNear(u[0] / u[1], pow(1.5, 1 / (p - 1)), {1e-6});
  checkNear(a(0) * u[0] + a(1) * u[1],
            5 - lambda * pow(u[0], p - 1) / (a(0) * weights.squaredNorm()));
}

TEST_CASE("a lasso path is refused where its loss would rise out of rounding", "[lasso]") {
  const Index size = 259;
  const Matrix blur = Matrix::NullaryExpr(size, size, [&](Index i, Index j) {
    return std::exp(-square(static_cast<double>(i - j) / (size - 1)) / 0.005);
  });
  const Vector y = blur * tabulate(size, [](double i) { return std::fmod(i, 10) == 3 ? 1 : 0; }) +
                   tabulate(size, [](double i) { return 0.01 * std::sin(i * i); });
  checkGivesUp([&] { lassoPath({blur, y}); }, "to rounding");
}
