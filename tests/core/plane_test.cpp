// Quadrature in the plane.

#include "densities.hpp"

TEST_CASE("densities in the plane have their closed-form summaries", "[plane]") {
  using Sides = std::array<Ends, 2>;
  struct Known {
    std::string density;
    std::optional<Sides> support;
    double mass;
    Numbers mean;
    Numbers covariance;  ///< C₁₁, C₁₂ and C₂₂.
    /// Left out where it is not unique.
    Numbers map = notANumber;
  };
  const Sides unitSquare{unitInterval, unitInterval};
  const Sides quadrant{halfLine, halfLine};
  const auto ringMass = [](double radius, double width) {
    return 2 * pi * radius * width * sqrt(2 * pi);
  };
  const std::vector<Known> cases{
      // Funnels, whose width underflows far down the neck.
      {"exp(-u1^2/18-u2^2/(2exp(u1))-u1/2)", {}, 6 * pi, {0, 0}, {9, 0, exp(4.5)}, {-4.5, 0}},
      {"exp(-u1^2/2-(u2-1)^2/(2*4^u1))/2^u1",
       {},
       2 * pi,
       {0, 1},
       {1, 0, pow(4, log(2))},
       {-log(2), 1}},
      {"exp(-((u1-370)^2+(u2+12)^2)/2e-10)",
       {},
       2e-10 * pi,
       {370, -12},
       {1e-10, 0, 1e-10},
       {370, -12}},
      {"exp(-u1^2/2e12-u2^2/2e-12)", {}, 2 * pi, {0, 0}, {1e12, 0, 1e-12}, {0, 0}},
      {"exp(-(u1^2-1.998u1*u2+u2^2)/2)",
       {},
       (2 * pi) / sqrt(0.001999),
       {0, 0},
       {1 / 0.001999, 0.999 / 0.001999, 1 / 0.001999},
       {0, 0}},
      {"exp(-(u1-1)^2/2-(u2-u1^2)^2/2e-10)", {}, 2e-5 * pi, {1, 2}, {1, 2, 6}, {1, 1}},
      {"exp(-(u2-1)^2/2-(u1-u2^2)^2/2e-8)", {}, 2e-4 * pi, {2, 1}, {6, 2, 1}, {1, 1}},
      {ring(1, 2, 3, 1e-4), {}, ringMass(3, 1e-4), {1, 2}, {4.5, 0, 4.5}},
      {ring(500, 300, 0.5, 1e-3), {}, ringMass(0.5, 1e-3), {500, 300}, {0.1250015, 0, 0.1250015}},
      {ring(0, 0, 1, 0.01) + "+" + ring(0, 0, 3, 0.01),
       {},
       ringMass(4, 0.01),
       {0, 0},
       {3.50015, 0, 3.50015}},
      {ring(0, 0, 2, 0.01) +
           typed("+#*exp(-((u1-1.2)^2+(u2-1.6)^2)/2e-10)", {ringMass(2, 0.01) / (2e-10 * pi)}),
       {},
       ringMass(4, 0.01),
       {0.6, 0.8},
       {1.360075, 0.48, 1.640075},
       {1.2, 1.6}},
      {"step(1-u1^2-u2^2)", {}, pi, {0, 0}, {0.25, 0, 0.25}},
      {"step(1e-4-(u1-17)^2-(u2+5)^2)", {}, pi * 1e-4, {17, -5}, {0.25e-4, 0, 0.25e-4}},
      {"step(1-u1-u2)", unitSquare, 0.5, {1.0 / 3, 1.0 / 3}, {1.0 / 18, -1.0 / 36, 1.0 / 18}},
      {"step(u1-u2)*exp(-(u1^2+u2^2)/2)",
       {},
       pi,
       {1 / sqrt(pi), -1 / sqrt(pi)},
       {1 - 1 / pi, 1 / pi, 1 - 1 / pi},
       {0, 0}},
      {"exp(-|u1+u2-3|-2|u1-u2-1|)", {}, 1, {2, 1}, {0.625, 0.375, 0.625}, {2, 1}},
      {"exp(-sqrt((u1-1)^2+u2^2))", {}, 2 * pi, {1, 0}, {3, 0, 3}, {1, 0}},
      {"exp(-max(|u1|, |u2|))", {}, 8, {0, 0}, {4, 0, 4}, {0, 0}},
      {"1/sqrt(u1*(1-u2))", unitSquare, 4, {1.0 / 3, 2.0 / 3}, {4.0 / 45, 0, 4.0 / 45}, none},
      {"exp(-(u1^2+u2^2)/2)/sqrt(u1^2+u2^2)", {}, pi * sqrt(2 * pi), {0, 0}, {0.5, 0, 0.5}, none},
      {"exp(-u1-2u2)", quadrant, 0.5, {1, 0.5}, {1, 0, 0.25}, {0, 0}},
      {"(1+(u1^2+u2^2)/5)^(-3.5)", {}, 2 * pi, {0, 0}, {5.0 / 3, 0, 5.0 / 3}, {0, 0}},
      {"(1+(u1^2-u1*u2+u2^2)/3)^(-2.5)", {}, (4 * pi) / sqrt(3), {0, 0}, {4, 2, 4}, {0, 0}},
      {"1/((1+u1^2)*(1+u2^2))", {}, square(pi), none, none, {0, 0}},
      {"(1+u1^2+u2^2)^(-2)", {}, pi, {0, 0}, none, {0, 0}},
      {"exp(-u1^2/2-u1/2-u2^2*exp(-u1)/2)", {}, 2 * pi, {0, 0}, {1, 0, sqrt(e)}, {-0.5, 0}},
      {"exp(-u1^4-u2^4)",
       {},
       square(1.8128049541109541),
       {0, 0},
       {0.33798912003364234, 0, 0.33798912003364234}},
  };
  for (const Known& known : cases) {
    CAPTURE(known.density);
    const Summary summary = summarize({{.density = known.density, .support = known.support}});
    const std::vector<double> c = known.covariance.entries.value_or(std::vector<double>{1, 0, 1});
    const double area = sqrt(c[0] * c[2]);
    const Tolerance ofSize{3e-7, 1e-7 * area + (area > 1e-3 ? 1e-7 : 0)};
    checkNear(summary.logNormalizer, log(known.mass), ofSize);
    checkNear(summary.covariance, known.covariance.entries ? Numbers{c[0], c[1], c[1], c[2]} : none,
              ofSize);
    const Tolerance ofPlace{1e-9, 1e-6 * sqrt(std::max(c[0], c[2]))};
    checkNear(summary.mean, known.mean, ofPlace);
    if (!known.map.isUnstated()) checkNear(summary.map, known.map, ofPlace);
  }
}

TEST_CASE("Gaussian mixtures in the plane, over many scales and offsets", "[plane]") {
  Dice random(2, GENERATE(range(0, 30)));
  const double spread = random.scale(-1, 3);
  const Vector weights = random.scales(random.integer(1, 4), -2, 0);
  std::vector<Gaussian> parts;
  std::string density;
  Vector mean = Vector::Zero(2);
  for (const double weight : weights) {
    const Gaussian& part =
        parts.emplace_back(gaussianInPlane(random, spread, spread * random.scale(-4, 0)));
    const double height = weight / (2 * pi * sqrt(determinantOf(part.covariance)));
    density += typed(density.empty() ? "#*exp(" : "+#*exp(", {height}) + exponentOf(part) + ")";
    mean += weight / weights.sum() * part.mean;
  }
  Matrix covariance = Matrix::Zero(2, 2);
  for (Index i = 0; i < weights.size(); ++i) {
    const Matrix offset = parts[i].mean - mean;
    covariance += weights[i] / weights.sum() * (parts[i].covariance + offset * offset.transpose());
  }
  CAPTURE(density);
  const Summary summary = summarize({{.density = density}});
  const Tolerance tolerance{3e-7,
                            1e-7 * std::min(3.0, sqrt(covariance(0, 0) * covariance(1, 1)) + 1)};
  checkNear(summary.logNormalizer, log(weights.sum()), tolerance);
  checkNear(summary.mean, mean, tolerance);
  checkNear(summary.covariance, covariance, tolerance);
}

TEST_CASE("a typed linear problem agrees with linearGaussian", "[plane]") {
  Dice random(4, GENERATE(range(0, 30)));
  const Matrix A = random.normal(random.integer(1, 3), 2);
  const Gaussian prior = gaussianInPlane(random, 1, 1);
  const double gamma = random.scale(-5, 1);
  const Vector truth = random.vector(2);
  const Vector y = A * truth + gamma * random.vector(A.rows());
  std::vector<std::string> forward(A.rows());
  for (Index i = 0; i < A.rows(); ++i) forward[i] = typed("#*u1+#*u2", {A(i, 0), A(i, 1)});
  CAPTURE(forward, printed(y), gamma, exponentOf(prior));

  const LinearPosterior exact = linearGaussian(
      {.A = A, .y = y, .gamma = gamma, .priorMean = prior.mean, .priorCov = prior.covariance});
  const Summary summary =
      summarize({posteriorOf({.logDensity = exponentOf(prior)}, forward, y, gamma)});
  checkNear(summary.logNormalizer, exact.logEvidence, {1e-6, 1e-7});
  checkNear(summary.informationGain, exact.informationGain, {1e-6, 1e-7});
  checkNear(summary.mean, exact.mean, {1e-6, 1e-7});
  checkNear(summary.map, exact.mean, {1e-6, 1e-7});
  checkNear(summary.covariance, exact.covariance,
            {1e-6, 1e-7 * sqrt(exact.covariance(0, 0) * exact.covariance(1, 1))});
}

TEST_CASE("two distances at small noise leave two mirror images, weighted by the prior",
          "[plane]") {
  const Summary summary = summarize({posteriorOf({.logDensity = "-((u1-0.5)^2+u2^2)/2"},
                                                 {"sqrt(u1^2+(u2-1)^2)", "sqrt(u1^2+(u2+1)^2)"},
                                                 Vector{{sqrt(5), sqrt(5)}}, 1e-6)});
  checkNear(summary.mean, {2 * std::tanh(1), 0}, {1e-6, 1e-7});
  checkNear(summary.map, {2, 0}, {1e-6, 1e-7});
}

TEST_CASE("a lattice of narrow peaks is found whole", "[plane]") {
  // The peaks are alike, so the sums over u1 + u2 and u1 − u2 separate.
  const auto variance = [](double spacing) {
    double moment = 0;
    double mass = 0;
    for (int n = -20; n <= 20; ++n) {
      const double weight = exp(-square(n * spacing) / 4);
      moment += weight * square(n * spacing);
      mass += weight;
    }
    return moment / mass;
  };
  const Summary summary = summarize(
      {posteriorOf(planeNormal(), {"sin(2*(u1+u2))", "sin(3*(u1-u2))"}, Vector::Zero(2), 1e-5)});
  checkNear(summary.covariance.value()(0, 0), (variance(pi / 2) + variance(pi / 3)) / 4, {1e-6});
}

TEST_CASE("ridges parallel to either axis agree with the problem on the line", "[plane]") {
  const int axis = GENERATE(0, 1);
  const Vector y = Vector::Constant(1, 0.3);
  const Summary line = summarize({posteriorOf(standardNormal(), {"sin(5u)"}, y, 1e-3)});
  const Summary plane =
      summarize({posteriorOf(planeNormal(), {axis == 0 ? "sin(5u1)" : "sin(5u2)"}, y, 1e-3)});
  checkNear(plane.logNormalizer, line.logNormalizer, {1e-6});
  checkNear(plane.covariance.value()(axis, axis), line.covariance, {1e-6});
  checkNear(plane.informationGain, line.informationGain, {1e-6});
}

TEST_CASE("swapping the unknowns swaps the answer", "[plane]") {
  const auto [forward, y] = GENERATE(table<std::string, double>(
      {{"A*B", 0}, {"A*B", 1}, {"A^2-B^3", 0.5}, {"sin(A)*sin(2B)", 0.9}, {"exp(A)+|B|", 2}}));
  CAPTURE(forward, y);
  const auto summaryWith = [&](const std::string& a, const std::string& b) {
    return summarize({posteriorOf(planeNormal(), {replaced(replaced(forward, "A", a), "B", b)},
                                  Vector::Constant(1, y), 0.003)});
  };
  const Summary straight = summaryWith("u1", "u2");
  const Summary swapped = summaryWith("u2", "u1");
  checkNear(swapped.logNormalizer, straight.logNormalizer, {1e-6});
  for (const int axis : {0, 1})
    checkNear(swapped.covariance.value()(axis, axis),
              straight.covariance.value()(1 - axis, 1 - axis), {1e-6});
}

TEST_CASE("a bearing is uniform under a round prior, although it divides by zero", "[plane]") {
  const std::string bearing = GENERATE("atan(u2/u1)", "atan(u1/u2)");
  const Density target =
      posteriorOf({.density = "exp(-(u1^2+u2^2)/2)"}, {bearing}, Vector::Constant(1, 0.3), 0.01);
  checkNear(summarize({target}).logNormalizer, -log(pi), {1e-6});
}

TEST_CASE("expectations in the plane have their closed forms", "[plane]") {
  const std::vector<std::pair<std::string, double>> cases{
      {"u1^2*u2^2", 1},          {"step(u1^2+u2^2-50)", exp(-25)}, {"exp(6u1-8u2)", exp(50)},
      {"|u1-u2|", 2 / sqrt(pi)}, {"exp(u1*u2)", infinity},         {"cos(u1+u2)", exp(-1)},
      {"(u1^3+u2-1)^2", 17},     {"cos(u1)+sin(3u2)", exp(-0.5)},  {"cos(u1*u2)", sqrt(0.5)},
  };
  for (const auto& [of, value] : cases) {
    CAPTURE(of);
    checkNear(expectation({planeNormal(), of}).value, value, {1e-6});
  }
}

TEST_CASE("what is no density in the plane is refused with the reason", "[plane]") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"exp(-u1^2)", "infinite"},
      {"exp(-u2^2)", "infinite"},
      {"exp(-(u1-0.3u2)^2)", "infinite"},
      {"exp(u1-u2^2)", "infinite"},
      {"1/(1+u1^2+u2^2)", "infinite"},
      {"exp(-u1^2-u2^2)/(u1^2+u2^2)", "infinite"},
      {"exp(-u1^2*u2^2)", "infinite"},
      {"u1*exp(-u1^2-u2^2)", "negative"},
      {"(u1^2+u2^2-0.01)*exp(-u1^2-u2^2)", "negative"},
      {"step(-1-u1^2-u2^2)", "zero everywhere"},
  };
  for (const auto& [density, reason] : faults) {
    CAPTURE(density);
    checkRefused([&] { summarize({{.density = density}}); }, "target", reason);
  }
}
