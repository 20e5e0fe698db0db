#include "scenes/regularization.hpp"

#include "common/random.hpp"
#include "formula/differentiable.hpp"
#include "geometry/frame.hpp"
#include "geometry/sketch.hpp"
#include "linear/sweep.hpp"
#include "plab/estimators.hpp"

namespace plab {
namespace {

Expr penaltyOn(Expr u, double p) { return apply(Op::Power, absOf(u), p) * (1 / p); }

std::vector<Region> regionsBelow(Expr f, const Box& view, std::vector<double> levels, Index size,
                                 Budget& budget) {
  for (double& level : levels) level = -level;
  return regionsAbove(sampleField(-f, view, size, budget), levels);
}

/// The ℓp ball traced by angle, since a grid would blunt its cusps.
Region ballOf(double radius, double p) {
  Curve ring;
  constexpr int corners = 120;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 2 * pi * corner / corners;
    const auto reach = [&](double x) {
      return std::copysign(radius * std::pow(std::abs(x), 2 / p), x);
    };
    ring.add(reach(std::cos(angle)), reach(std::sin(angle)));
  }
  return {radius, {ring}};
}

CoefficientPath pathThrough(const Vector& lambdas, const Matrix& estimates, Vector estimate) {
  CoefficientPath path{.nonZero = static_cast<int>((estimate.array() != 0).count())};
  path.estimate = std::move(estimate);
  for (const auto& values : estimates.colwise()) {
    path.curves.push_back({{lambdas.begin(), lambdas.end()}, {values.begin(), values.end()}});
  }
  return path;
}

}  // namespace

RegularizationFigure regularizationFigure(const RegularizationInput& input) {
  const auto& [forward, data, lambda, p] = input.problem;
  const RegularizationLook look = input.look.value_or(RegularizationLook{});
  for (const auto& values :
       {look.deviations, look.radii, {look.centre, look.reach, look.priorReach}})
    checkTaste("look", values);
  checkPositive("look", std::min(look.reach, look.priorReach), "Each reach");
  RegularizationFigure figure{.estimate = lpMap(input.problem)};
  if (forward.rows() > 100)
    throw InputError("A",
                     "A has " + show(forward.rows()) + " rows; the limit in this figure is 100.");
  Workspace workspace(Workspace::Purpose::Display);
  const Expr u1 = workspace.graph.input(0);
  const Expr u2 = workspace.graph.input(1);
  Expr loss = workspace.graph.constant(0);
  for (Index i = 0; i < forward.rows(); ++i)
    loss = loss + 0.5 * square((forward(i, 0) * u1 - data[i]) + forward(i, 1) * u2);
  const Expr regularizer = lambda * penaltyOn(u1, p) + lambda * penaltyOn(u2, p);
  const Point map = figure.estimate.map;
  figure.loss = Differentiable(loss, 2, workspace.budget)(map);
  figure.regularizer = std::max(0.0, figure.estimate.objective - figure.loss);

  const LpMap fit = lpMap({forward, data, 1e-9, 2});
  figure.leastSquares = fit.map;
  const double reach = look.reach * std::max({std::abs(fit.map[0]), std::abs(fit.map[1]), 1.0});
  const auto around = [&](int i) {
    return Span{look.centre * fit.map[i] - reach, look.centre * fit.map[i] + reach};
  };
  figure.view = input.view ? checkedView(*input.view) : Box{around(0), around(1)};

  const Model posterior{"A", wholeSpace(2), -(loss + regularizer)};
  const std::optional<Sketch> sketch = input.maySketch.value_or(false)
                                           ? Sketch::near(posterior, figure.view, workspace.budget)
                                           : std::nullopt;
  figure.posteriorMean =
      sketch ? sketch->mean() : Distribution(workspace, posterior).mean().value();

  const auto risingFrom = [&](double least) {
    std::vector<double> levels;
    levels.reserve(look.deviations.size());
    for (const double deviations : look.deviations)
      levels.push_back(least + square(deviations) / 2);
    return levels;
  };
  const Index size = sketch ? 72 : 96;
  std::vector<double> lossLevels = risingFrom(fit.objective);
  lossLevels.insert(lossLevels.begin(), figure.loss);
  figure.lossLevels = regionsBelow(loss, figure.view, lossLevels, size, workspace.budget);
  figure.objectiveLevels =
      regionsBelow(loss + regularizer, figure.view, risingFrom(figure.estimate.objective), size,
                   workspace.budget);
  figure.regularizerLevels = {
      ballOf(std::pow(std::pow(std::abs(map[0]), p) + std::pow(std::abs(map[1]), p), 1 / p), p)};
  for (const double share : look.radii)
    figure.regularizerLevels.push_back(ballOf(share * length(figure.view[0]), p));

  const std::array powers{p, 2.0, 1.0};
  for (std::size_t i = 0; i < powers.size(); ++i) {
    const Distribution prior(workspace, Model{"p", wholeSpace(1), -penaltyOn(u1, powers[i])},
                             Distribution::Needs::Normalizer);
    figure.priors[i] =
        pictureOf(prior, {Span{-look.priorReach, look.priorReach}, Span{0, 1}}).curve;
  }
  return figure;
}

LpPath lpPath(const LpPathInput& input) {
  LpPath path{{Curve{}}};
  const auto supportOf = [](const Point& u) { return std::pair(u[0] != 0, u[1] != 0); };
  const auto mapAt = [&](double lambda) { return lpMap({input.A, input.y, lambda, input.p}).map; };
  const bool isRough = input.fewPoints.value_or(false);
  const std::vector<double> lambdas = logSpaced({1e-3, 1e4}, isRough ? 22 : 71);
  double reached = lambdas.front();
  Point previous = mapAt(reached);
  for (const double lambda : lambdas) {
    const Point next = mapAt(lambda);
    // Corners and jumps are where a coordinate becomes zero or stops being so.
    for (int events = 0; events < 3 && supportOf(next) != supportOf(previous); ++events) {
      Span bracket{reached, lambda};
      for (int halving = 0; halving < (isRough ? 6 : 12); ++halving) {
        bracket[supportOf(mapAt(middle(bracket))) == supportOf(previous) ? 0 : 1] = middle(bracket);
      }
      const Point before = mapAt(bracket[0]);
      path.pieces.back().add(before[0], before[1]);
      if (input.p < 1) path.pieces.emplace_back();
      reached = bracket[1];
      previous = mapAt(reached);
      path.pieces.back().add(previous[0], previous[1]);
    }
    path.pieces.back().add(next[0], next[1]);
    previous = next;
    reached = lambda;
  }
  return path;
}

SparseProblem sparseProblem(const SparseProblemInput& input) {
  Random random(input.seed);
  SparseProblem problem{.A = random.normal(20, 40) / std::sqrt(20.0), .truth = Vector::Zero(40)};
  Index start = 0;
  for (const double value : {3.0, -2.5, 2.0, -1.5}) {
    problem.truth[start + random.below(10)] = value;
    start += 10;
  }
  problem.y = product(problem.A, problem.truth) + 0.05 * random.normal(20, 1);
  return problem;
}

CoefficientPaths coefficientPaths(const PathsInput& input) {
  checkLinearSystem(input.A, input.y);
  checkPositive("lambda", input.lambda);
  const Vector pulls = product(input.A.transpose(), input.y).cwiseAbs();
  const double largest = pulls.maxCoeff() > 0 ? pulls.maxCoeff() : 1;
  const double stiffest = std::max(input.A.colwise().squaredNorm().maxCoeff(), 1e-300);
  constexpr int count = 80;

  const Vector ridges = asVector(logSpaced({1e-3 * stiffest, 1e2 * stiffest}, count));
  Vector gammas(count + 1);
  gammas << ridges.cwiseSqrt(), std::sqrt(input.lambda);
  const Matrix means = gammaSweep({input.A, input.y, gammas}).means;

  const Vector lambdas = asVector(logSpaced({1e-3 * largest, 2 * largest}, count));
  const LassoPath knots = lassoPath({input.A, input.y, std::min(lambdas[0], input.lambda)});
  const auto lassoAt = [&](double lambda) -> Vector {
    const Index below =
        std::min((knots.lambdas.array() > lambda).count(), knots.lambdas.size() - 1);
    if (below == 0) return knots.maps.row(0);
    const double share =
        (lambda - knots.lambdas[below]) / (knots.lambdas[below - 1] - knots.lambdas[below]);
    return (1 - share) * knots.maps.row(below) + share * knots.maps.row(below - 1);
  };
  Matrix maps(count, input.A.cols());
  for (Index i = 0; i < count; ++i) maps.row(i) = lassoAt(lambdas[i]);
  return {pathThrough(ridges, means.topRows(count), means.row(count)),
          pathThrough(lambdas, maps, lassoAt(input.lambda))};
}

}  // namespace plab
