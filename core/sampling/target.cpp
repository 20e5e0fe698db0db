#include "sampling/target.hpp"

#include <numeric>
#include <ranges>
#include <set>

#include "formula/derivative.hpp"

namespace plab {
namespace {

/// In nanoseconds: a call, a node with no rows, a node for one row, and a rate with its share of a
/// step.
constexpr double callWork = 60;
constexpr double scalarWork = 4;
constexpr double rowWork = 1.5;
constexpr double rateWork = 90;
/// The step, in a standardised coordinate, over which its curvature is taken.
constexpr double curvatureStep = 1e-3;
/// Data with less than this share of the prior's precision are left out of a standardisation.
constexpr double leastPrecision = 1e-3;

double workOf(std::span<const Expr> outputs) {
  double work = callWork;
  Graph& graph = *outputs.front().graph;
  for (const Expr& x : graph.reachable(outputs)) {
    if (!x.isData())
      work +=
          x.isPerRow() ? rowWork * static_cast<double>(graph.rowsOf(x.node().table)) : scalarWork;
  }
  return work;
}

Model modelIn(const Unbounded& coordinates, const Model& original, bool hasJacobian) {
  Model model = coordinates.model;
  if (!hasJacobian) model.logPrior = substitute(original.logPrior, coordinates.unknowns);
  return model;
}

/// The terms that a log density is the sum of, over rows or not.
std::set<int> summandsOf(Expr logDensity) {
  std::set<int> summands{logDensity.id};
  for (const Expr& x : logDensity.graph->reachable({&logDensity, 1}) | std::views::reverse) {
    if (!summands.contains(x.id)) continue;
    const Op op = x.node().op;
    const bool isSum = op == Op::Add || op == Op::LogTimes;
    if (isSum || op == Op::Subtract || op == Op::Sum || op == Op::AtMost)
      summands.insert(x.left().id);
    if (isSum || (op == Op::Multiply && x.left().isData())) summands.insert(x.right().id);
  }
  return summands;
}

/// A wall is a term that is the logarithm of a step. Deeper in, such a logarithm only chooses
/// between alternatives. The walls of a table's rows share one weight between them.
Expr withBarriers(Expr logDensity, int weightInput) {
  Graph& graph = *logDensity.graph;
  if (!uses(logDensity, Op::Step)) return logDensity;
  const std::set<int> summands = summandsOf(logDensity);
  Expr barriers = graph.constant(0);
  const std::vector<Expr> parts = graph.reachable({&logDensity, 1});
  for (const Expr& x : parts) {
    if (x.node().op != Op::Log || x.left().node().op != Op::Step || x.isData() ||
        !summands.contains(x.id))
      continue;
    const Expr barrier = logOf(x.left().left());
    const auto sum = std::ranges::find_if(parts, [&](Expr each) {
      return each.node().op == Op::Sum && each.right().node().table == x.node().table;
    });
    if (!x.isPerRow())
      barriers = barriers + barrier;
    else if (sum != parts.end())
      barriers = barriers + apply(Op::Sum, barrier, sum->right()) /
                                static_cast<double>(graph.rowsOf(x.node().table));
  }
  return logTimes(logDensity, graph.input(weightInput) * barriers);
}

bool mayJump(const Model& model, Expr logDensity) {
  const auto hasStep = [](Expr x) { return uses(x, Op::Step); };
  if (hasStep(logDensity) || !model.structure || !model.structure->dynamics)
    return hasStep(logDensity);
  // The time of a jump in a rate has no sensitivity, so the gradient knows as little of it as of a
  // wall.
  return std::ranges::any_of(
      logDensity.graph->reachable(model.structure->dynamics->rates), [&](Expr x) {
        return x.node().op == Op::Step &&
               inputsOf(std::array{x}).front() != model.structure->dynamics->timeInput;
      });
}

std::vector<int> firstInputs(int count) {
  std::vector<int> inputs(count);
  std::iota(inputs.begin(), inputs.end(), 0);
  return inputs;
}

std::vector<Expr> withGradient(Expr f, int dimension, const std::optional<Solver>& solver) {
  std::vector<int> inputs = firstInputs(dimension);
  for (const Reading& reading : solver ? solver->readings() : std::span<const Reading>{})
    inputs.push_back(reading.input);
  std::vector<Expr> outputs = gradientOf(f, inputs);
  outputs.insert(outputs.begin(), f);
  return outputs;
}

Vector valuesAt(PointFunction& function, const Vector& point) {
  function(point);
  Vector values(point.size());
  for (int i = 0; i < values.size(); ++i) values[i] = function[i];
  return values;
}

std::optional<Solver> solverFor(const Model& model, Expr logDensity, double tolerance,
                                Budget& budget) {
  if (!model.structure || !model.structure->dynamics) return std::nullopt;
  return Solver(model, {&logDensity, 1}, tolerance, budget);
}

}  // namespace

Target::Target(const Model& model, const Options& options)
    : model_(model),
      coordinates_(model, options.form),
      barrierInput_(model.logPrior.graph->inputCount()),
      logDensity_(withBarriers(modelIn(coordinates_, model, options.hasJacobian).logDensity(),
                               barrierInput_)),
      hasWalls_(mayJump(model, logDensity_)),
      solver_(solverFor(model, logDensity_, options.tolerance, budget_)),
      value_({&logDensity_, 1}, budget_),
      slopes_(withGradient(logDensity_, dimension(), solver_), budget_),
      prior_(std::array{modelIn(coordinates_, model, options.hasJacobian).logPrior}, budget_),
      unknowns_(coordinates_.unknowns, budget_),
      plain_(coordinates_.plain, budget_),
      points_(coordinates_.coordinates, budget_),
      firstPull_(logDensity_.graph->inputCount()),
      valueWork_(workOf({&logDensity_, 1})),
      gradientWork_(workOf(withGradient(logDensity_, dimension(), solver_))) {
  if (!solver_) return;
  Graph& graph = *logDensity_.graph;
  Expr pulled = graph.constant(0);
  for (int k = 0; k < std::ssize(solver_->drivers()); ++k)
    pulled = pulled + graph.input(firstPull_ + k) * coordinates_.unknowns[solver_->drivers()[k]];
  pullBack_.emplace(gradientOf(pulled, firstInputs(dimension())), budget_);
}

std::vector<int> Target::steppedCoordinates() const {
  std::vector<Expr> steps;
  for (const Expr& x : logDensity_.graph->reachable({&logDensity_, 1})) {
    if (!hasOperands(x.node().op) || x.node().op == Op::Log) continue;
    for (const Expr& operand : {x.left(), x.right()}) {
      if (operand.node().op == Op::Step) steps.push_back(operand);
    }
  }
  return steps.empty() ? std::vector<int>{} : inputsOf(steps);
}

void Target::setBarrier(double weight) {
  if (barrierInput_ >= firstPull_) return;
  for (PointFunction* function : {&value_, &slopes_}) function->set(barrierInput_, weight);
}

bool Target::prepare(PointFunction& function, const Vector& point, bool withDerivatives) {
  if (!solver_) return true;
  ++solves_;
  if (!solver_->solve(unknownsAt(point), withDerivatives)) return false;
  for (Index i = 0; i < solver_->values().size(); ++i)
    function.set(solver_->readings()[i].input, solver_->values()[i]);
  return true;
}

double Target::operator()(const Vector& point) {
  work_ += valueWork_;
  const double value = prepare(value_, point, false) ? value_(point) : notANumber;
  return value < infinity ? value : -infinity;
}

double Target::operator()(const Vector& point, Vector& gradient) {
  work_ += gradientWork_;
  gradient.resize(dimension());
  const double value = prepare(slopes_, point, true) ? slopes_(point) : notANumber;
  for (int i = 0; i < dimension(); ++i) gradient[i] = slopes_[1 + i];
  if (solver_ && pullBack_ && std::isfinite(value)) {
    const Matrix& derivatives = solver_->derivatives();
    for (int k = 0; k < derivatives.rows(); ++k) {
      double pull = 0;
      for (int i = 0; i < derivatives.cols(); ++i)
        pull += derivatives(k, i) * slopes_[1 + dimension() + i];
      pullBack_->set(firstPull_ + k, pull);
    }
    gradient += valuesAt(*pullBack_, point);
  }
  // At the tip of a cusp the slope has no value, and the density has.
  for (double& slope : gradient) slope = std::isfinite(slope) ? slope : 0;
  return value < infinity ? value : -infinity;
}

Vector Target::unknownsAt(const Vector& point) { return valuesAt(unknowns_, point); }
Vector Target::plainAt(const Vector& point) { return valuesAt(plain_, point); }
Vector Target::pointOf(const Vector& unknowns) { return valuesAt(points_, unknowns); }

void Target::setObservation(std::size_t which, double precision, double value) {
  const Standardised& each = coordinates_.standardised[which];
  observed_[each.precisionInput] = precision;
  observed_[each.valueInput] = value;
  for (PointFunction* function : {&value_, &slopes_, &prior_, &unknowns_, &plain_, &points_,
                                  pullBack_ ? &*pullBack_ : &value_}) {
    function->set(each.precisionInput, precision);
    function->set(each.valueInput, value);
  }
}

Vector Target::restandardise(const Vector& peak) {
  const Vector unknowns = unknownsAt(peak);
  const Vector plain = plainAt(peak);
  std::vector<Expr> parts;
  for (const Standardised& each : coordinates_.standardised)
    parts.insert(parts.end(), {each.centre, each.scale, each.unit});
  // These are functions of the coordinates as they stand, so they need the observations as they
  // stand.
  PointFunction priors(parts, budget_);
  for (const auto& [input, value] : observed_) priors.set(input, value);
  priors(peak);
  Vector ahead;
  Vector behind;
  std::vector<std::pair<double, double>> observations;
  for (int which = 0; which < std::ssize(coordinates_.standardised); ++which) {
    const int i = coordinates_.standardised[which].unknown;
    (*this)(peak + curvatureStep * Vector::Unit(dimension(), i), ahead);
    (*this)(peak - curvatureStep * Vector::Unit(dimension(), i), behind);
    const double priorPrecision = 1 / square(priors[3 * which + 1]);
    const double precision =
        (behind[i] - ahead[i]) / (2 * curvatureStep) / square(priors[3 * which + 2]) -
        priorPrecision;
    // The data's pull is the whole slope less the prior's.
    const double slope = (ahead[i] + behind[i]) / (2 * priors[3 * which + 2]);
    const double value =
        plain[i] + (slope + (plain[i] - priors[3 * which]) * priorPrecision) / precision;
    const bool counts =
        precision > leastPrecision * priorPrecision && std::isfinite(precision + value);
    observations.emplace_back(counts ? precision : 0, counts ? value : 0);
  }
  for (std::size_t which = 0; which < observations.size(); ++which)
    setObservation(which, observations[which].first, observations[which].second);
  return pointOf(unknowns);
}

double Target::work() const { return work_ + (solver_ ? rateWork * solver_->evaluations() : 0); }

double Target::takeFailureRate() {
  if (!solver_ || solves_ == 0) return 0;
  return (solver_->failures() - std::exchange(failures_, solver_->failures())) /
         std::exchange(solves_, 0);
}

}  // namespace plab
