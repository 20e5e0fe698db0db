#include "scenes/model.hpp"

#include <numeric>

#include "density/own_densities.hpp"
#include "density/typical_points.hpp"
#include "fitting/gaussian_fits.hpp"
#include "formula/point_function.hpp"
#include "geometry/frame.hpp"
#include "geometry/sketch.hpp"
#include "model/scope.hpp"
#include "model/typed_model.hpp"
#include "model/unbounded.hpp"
#include "scenes/kept.hpp"

namespace plab {
namespace {

constexpr int pointCount = 256;
constexpr int sketchedPoints = 64;
constexpr Index sketchedObservations = 256;
/// A sketch widens the view once a marginal is above this share of its top outside it.
constexpr double framedShare = 0.05;
constexpr std::size_t mostQuestions = 12;
constexpr int historySteps = 12;
/// The intervals and answers take some four times the first integral's work, so past this much of
/// it the posterior is shown without them first.
constexpr double quickIntegral = 2e7;
/// Beyond this many rows, the sample mean is drawn at only some of them.
constexpr Index finestHistory = 400;

Picture eventOnLine(const Distribution& posterior, Expr event, const Box& view) {
  Budget& budget = posterior.workspace().budget;
  const Expr part = logTimes(posterior.logDensityEverywhere(), logOf(event));
  const std::vector<Anchor> anchors = mapFeatures(part, {1, view}, budget).anchors;
  return {.curve = graphOf(expOf(part), view[0], anchors, budget)};
}

/// Of a coarse grid, the point furthest toward the top right that has the event all around it.
std::optional<Point> placeWithin(Expr event, const Box& view, Budget& budget) {
  constexpr Index size = 21;
  const Field field = sampleField(event, view, size, budget);
  for (Index sum = 2 * size - 5; sum >= 3; --sum) {
    for (Index j = std::min(size - 2, sum - 2); j >= 1 && sum - j < size - 2; --j) {
      if (field.values.block(sum - j - 2, j - 1, 5, 3).minCoeff() > 0)
        return field.pointAt(static_cast<double>(sum - j), static_cast<double>(j));
    }
  }
  return std::nullopt;
}

void drawEventInPlane(ModelFigure& figure, Expr event, Budget& budget) {
  PointFunction at({&event, 1}, budget);
  figure.event = {.bands = regionsAbove(sampleField(logOf(event), figure.view, 64, budget), {-1},
                                        [&](const Point& point) { return at(point) > 0; })};
  figure.eventPlace = placeWithin(event, figure.view, budget);
}

/// With no posterior, which may be so only in the plane, the questions are read and not answered.
void ask(ModelFigure& figure, const Model& model, const std::vector<std::string>& questions,
         const Distribution* posterior, Budget& budget) {
  for (const std::string& question : questions) {
    const FormulaSource source{"questions", question, true};
    const Expr function = model.function(source);
    Answer result{isEvent(model, source), {question, {}, {}}};
    if (result.isEvent && !figure.event && model.dimension() == 2)
      drawEventInPlane(figure, function, budget);
    if (posterior != nullptr && result.isEvent) {
      if (!figure.event) figure.event = eventOnLine(*posterior, function, figure.view);
      result.moments.mean =
          std::min(1.0, expectationOf(*posterior, function, "questions").value_or(0));
    } else if (posterior != nullptr) {
      result.moments = momentsOf(*posterior, question, function, "questions");
    }
    figure.answers.push_back(std::move(result));
  }
}

std::optional<ModelFigure> sketchedFigure(const ModelInput& input, const Look& look) {
  if (!input.maySketch.value_or(false) || !input.lastView) return std::nullopt;
  Workspace workspace(Workspace::Purpose::Display);
  Budget& budget = workspace.budget;
  const Model typed = compile(workspace.graph, input.problem);
  if (typed.dimension() != 2 || !typed.isExact()) return std::nullopt;
  const Model model = withOwnDensitiesNormalised(workspace, typed);
  Box view = checkedView(input.view.value_or(*input.lastView));
  const std::optional<Sketch> sketch = Sketch::near(model, view, budget);
  if (!sketch) return std::nullopt;
  const Box body = sketch->body(framedShare);
  if (!input.view && viewInDrag(view, body) != view)
    view =
        viewInDrag(view, {padded(body[0], look.planePadding), padded(body[1], look.planePadding)});
  ModelFigure figure{
      .view = view,
      .summary = sketch->summary(model, budget),
      .posterior = {.bands = sketch->bands(model, look, budget)},
      .marginals = sketch->marginals(),
      .predictions = predictionsOf(model, sketch->points(sketchedPoints), rowsOf(input.problem),
                                   input.level, budget, sketchedObservations)};
  ask(figure, model, input.questions, nullptr, budget);
  return figure;
}

/// A model's posterior, unless it must be sampled.
struct Integrated {
  explicit Integrated(const ModelProblem& problem) {
    const Model typed = compile(workspace.graph, problem);
    if (!typed.isExact()) return;
    try {
      posterior.emplace(workspace, typed);
    } catch (const ConvergenceError&) {
      if (typed.dimension() == 1) throw;
    }
    wasSlow = workspace.budget.left() < Workspace::displayBudget - quickIntegral;
    workspace.budget.grantEachIntegral();
  }

  Workspace workspace{Workspace::Purpose::Display};
  std::optional<Distribution> posterior;
  bool wasSlow = false;
};

ModelFigure exactFigure(const Distribution& posterior, const ModelInput& input, const Look& look,
                        bool wasSlow) {
  Workspace& workspace = posterior.workspace();
  const Model& model = posterior.model();
  const bool isInPlane = posterior.dimension() == 2;
  const bool isHurried = isInPlane && input.hurried.value_or(wasSlow);
  // Unknowns with names have units of their own, so the plane is not squared.
  const Box own = input.view ? checkedView(*input.view) : frameOf(posterior, look);
  const Box view =
      input.lastView && !input.view ? viewInDrag(checkedView(*input.lastView), own) : own;
  ModelFigure figure{.view = view,
                     .summary = summaryOf(posterior),
                     .posterior = pictureOf(posterior, isInPlane ? own : view, look)};
  if (figure.summary.covariance) figure.sds = figure.summary.covariance->diagonal().cwiseSqrt();
  if (isInPlane) figure.marginals = {marginalOf(posterior, 0, view, look)};
  if (!isInPlane && model.hasEvidence() && !model.logLikelihoods.empty()) {
    const Curve prior =
        graphOf(apply(Op::Max, model.prior().logDensity(), -1e300), view[0],
                {{model.support[0][0], 1, true}, {model.support[0][1], 1, true}}, workspace.budget);
    figure.prior = graphOf(prior.x, prior.y);
  }
  figure.predictions = predictionsOf(model, typicalPoints(posterior, pointCount),
                                     rowsOf(input.problem), input.level, workspace.budget);
  ask(figure, model, input.questions, isHurried ? nullptr : &posterior, workspace.budget);
  if (isHurried) {
    figure.marginals.push_back(marginalOf(posterior, 1, view, look));
    return figure;
  }
  figure.credible = {posterior.credibleInterval(input.level)};
  if (isInPlane) {
    // Slices reach much farther than the line across them, and a formula may lose its digits there.
    const Distribution transposed = posterior.transposed(posterior.extentOfMass());
    figure.marginals.push_back(marginalOf(transposed, 0, {view[1], view[0]}, look));
    figure.credible.push_back(transposed.credibleInterval(input.level));
  }
  figure.summary.derived = derivedOf(posterior);
  return figure;
}

Curve outlineOf(const Gaussian& fit, PointFunction& unknownsAt) {
  const Matrix factor = smallCholesky(fit.covariance);
  const bool isOnLine = fit.mean.size() == 1;
  Curve curve;
  for (const double t : evenlySpaced(isOnLine ? Span{-5, 5} : Span{0, 2 * pi}, 121)) {
    const Vector z = isOnLine ? Vector::Constant(1, t)
                              : Vector(Eigen::Vector2d(2 * std::cos(t), 2 * std::sin(t)));
    unknownsAt(Vector(fit.mean + factor.lazyProduct(z)));
    const double y =
        isOnLine ? std::exp(-(t * t + logTwoPi) / 2 - unknownsAt[1]) / factor(0, 0) : unknownsAt[1];
    if (std::isfinite(unknownsAt[0] + y)) curve.add(unknownsAt[0], y);
  }
  return curve;
}

}  // namespace

Index rowsOf(const ModelProblem& problem) {
  if (problem.rows) checkCount("rows", *problem.rows, {0, infinity});
  return static_cast<Index>(
      std::min<double>(problem.rows.value_or(infinity), limits::observations));
}

void checkAsked(const std::vector<std::string>& questions, double level) {
  checkBetween("level", level, {1e-3, 1 - 1e-6});
  if (questions.size() > mostQuestions)
    throw InputError("questions", "Ask at most " + show(mostQuestions) + " questions at once.");
}

bool isEvent(const Model& model, const FormulaSource& question) {
  return parseQuestion(question, model.structure->scope->script().vocabulary()).kind ==
         Syntax::Kind::Comparison;
}

Model compile(Graph& graph, const ModelProblem& problem) {
  const Density& target = problem.target;
  if (!target.model) throw InputError("target", "This needs a model.");
  return compileStatements(graph, "target", *target.model, target.data.value_or(Data{}),
                           target.parameters.value_or(Parameters{}), rowsOf(problem));
}

std::optional<ModelFigure> modelFigure(const ModelInput& input) {
  const Look look = checkedLook(input.look);
  checkAsked(input.questions, input.level);
  if (auto sketched = sketchedFigure(input, look)) return sketched;
  thread_local Kept<Integrated> kept;
  const Integrated& problem = kept.orAnew(
      fingerprintOf(input.problem.target, {input.problem.rows.value_or(infinity)}), input.problem);
  if (!problem.posterior) return std::nullopt;
  try {
    return exactFigure(*problem.posterior, input, look, problem.wasSlow);
  } catch (const ConvergenceError&) {
    if (problem.posterior->dimension() == 1) throw;
    return std::nullopt;
  }
}

ModelHistory modelHistory(const HistoryInput& input) {
  Graph graph;
  const Model whole = compile(graph, {input.target});
  Scope& scope = *whole.structure->scope;
  const std::vector<Statement>& statements = scope.script().statements();
  const auto first = std::ranges::find(statements, Statement::Kind::Observation, &Statement::kind);
  ModelHistory history;
  if (first == statements.end() || scope.rowsOf(*first) == 0) return history;
  const Index count = scope.rowsOf(*first);
  double last = 0;
  for (const double place : logSpaced({1, static_cast<double>(count)}, historySteps)) {
    const double rows = std::round(place);
    if (rows == std::exchange(last, rows)) continue;
    try {
      Workspace workspace(Workspace::Purpose::Display);
      const Distribution posterior(workspace, compile(workspace.graph, {input.target, rows}),
                                   Distribution::Needs::Normalizer);
      const Span credible = posterior.credibleInterval(input.level);
      history.median.add(rows, posterior.quantile(0.5));
      history.low.add(rows, credible[0]);
      history.high.add(rows, credible[1]);
    } catch (const InputError&) {
      // Under a flat prior the first few rows give no posterior.
      if (rows == static_cast<double>(count)) throw;
    }
  }
  if (scope.script().columnsOf(*first).size() != 1) return history;
  std::vector<Index> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  View view = scope.viewOf(*first, rows);
  const Vector values = view.table.valuesOf(scope.observe(*first, view).first);
  double sum = 0;
  for (Index row = 1; row <= count; ++row) {
    sum += values[row - 1];
    if (row % (1 + row / finestHistory) == 0)
      history.sampleMean.add(static_cast<double>(row), sum / static_cast<double>(row));
  }
  return history;
}

FitOutlines modelFits(const ModelProblem& input) {
  Workspace workspace(Workspace::Purpose::Display);
  const Model model = compile(workspace.graph, input);
  const GaussianFits fits = fitsOf(fittingTarget(workspace, model), model.dimension() > 1);
  const Unbounded coordinates(model);
  std::vector<Expr> outputs = coordinates.unknowns;
  outputs.push_back(coordinates.logJacobian);
  PointFunction unknownsAt(outputs, workspace.budget);
  FitOutlines outlines{fits.names};
  if (fits.laplace) outlines.laplace = outlineOf(*fits.laplace, unknownsAt);
  if (!fits.reverseKl.empty())
    outlines.reverseKl =
        outlineOf({fits.reverseKl[0].mean, fits.reverseKl[0].covariance}, unknownsAt);
  if (fits.meanField)
    outlines.meanField = outlineOf({fits.meanField->mean, fits.meanField->covariance}, unknownsAt);
  return outlines;
}

}  // namespace plab
