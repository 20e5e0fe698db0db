#include "model/solver.hpp"

#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <numeric>

#include "common/sort.hpp"
#include "formula/derivative.hpp"

namespace plab {
namespace {

constexpr int mostSteps = 20'000;
/// A state's error is relative to its own size, down to this share of the most that it has been.
constexpr double smallestShare = 1e-6;
/// A step is this share of the longest that its error allows, and within these ratios of the last.
constexpr double stepSafety = 0.9;
constexpr Span stepChange{0.2, 5};
/// Where the rates change with time, no step is longer than this share of the whole, or it could
/// pass over a pulse unseen. A step shorter than the second share is at a jump, and is accepted.
constexpr Span timedStep{1.0 / 64, 1e-12};
constexpr double pictureTolerance = 1e-6;

/// The power 3/16, for a tenth of the cost.
double nearFifthRoot(double x) {
  const double eighth = std::sqrt(std::sqrt(std::sqrt(x)));
  return eighth * std::sqrt(eighth);
}

std::vector<int> driversOf(const Model& model) {
  const Dynamics& system = model.structure->dynamics.value();
  std::vector<Expr> all = system.rates;
  all.insert(all.end(), system.starts.begin(), system.starts.end());
  std::vector<int> drivers = inputsOf(all);
  std::erase_if(drivers, [&](int input) { return input >= model.dimension(); });
  return drivers;
}

std::vector<Expr> withGradients(const std::vector<Expr>& functions, int firstState, int states,
                                const std::vector<int>& drivers) {
  std::vector<int> inputs(states);
  std::iota(inputs.begin(), inputs.end(), firstState);
  inputs.insert(inputs.end(), drivers.begin(), drivers.end());
  std::vector<Expr> outputs;
  for (const Expr& f : functions) {
    outputs.push_back(f);
    for (const Expr& partial : gradientOf(f, inputs)) outputs.push_back(partial);
  }
  return outputs;
}

/// The functions of time at whose zeros the rates jump.
std::vector<Expr> gatesOf(const Dynamics& system) {
  std::vector<Expr> gates;
  for (const Expr& x : system.rates.front().graph->reachable(system.rates)) {
    if (x.node().op != Op::Step) continue;
    const std::vector<int> inputs = inputsOf(std::array{x.left()});
    if (!inputs.empty() && inputs.back() == system.timeInput) gates.push_back(x.left());
  }
  return gates;
}

}  // namespace

Solver::Solver(const Model& model, std::span<const Expr> readers, double tolerance, Budget& budget)
    : system_(&model.structure->dynamics.value()),
      count_(static_cast<int>(system_->states.size())),
      tolerance_(tolerance),
      drivers_(driversOf(model)),
      starts_(withGradients(system_->starts, 0, 0, drivers_), budget),
      slopes_(withGradients(system_->rates, system_->firstState, count_, drivers_), budget),
      plainRates_(system_->rates, budget),
      gates_(gatesOf(*system_), budget),
      gateCount_(static_cast<int>(gatesOf(*system_).size())),
      isTimed_(std::ranges::contains(inputsOf(system_->rates), system_->timeInput)) {
  const std::vector<int> needed = inputsOf(readers);
  for (const Reading& reading : model.structure->scope->readings()) {
    if (!std::ranges::binary_search(needed, reading.input)) continue;
    if (reading.time < system_->startTime)
      throw InputError(model.field, "The solution is read at " + show(reading.time) +
                                        ", before its start at " + show(system_->startTime) + ".");
    readings_.push_back(reading);
  }
  sortBy(readings_, &Reading::time);
  for (const Reading& reading : readings_)
    stateOf_.push_back(static_cast<int>(std::ranges::find(system_->states, reading.state) -
                                        system_->states.begin()));
  values_.resize(std::ssize(readings_));
  derivatives_.resize(std::ssize(drivers_), std::ssize(readings_));
}

// A state holds the values, and then for each value its derivatives by the drivers.
void Solver::rates(const State& state, State& slope, double time) {
  ++evaluations_;
  const bool isPlain = std::ssize(state) == count_;
  PointFunction& function = isPlain ? plainRates_ : slopes_;
  if (isTimed_) function.set(system_->timeInput, time);
  function.set(system_->firstState, std::span(state).first(count_));
  function();
  const auto drivers = static_cast<int>(drivers_.size());
  const int stride = isPlain ? 1 : 1 + count_ + drivers;
  for (int i = 0; i < count_; ++i) {
    slope[i] = function[i * stride];
    if (isPlain) continue;
    double* row = &slope[count_ + i * drivers];
    for (int k = 0; k < drivers; ++k) row[k] = function[i * stride + 1 + count_ + k];
    for (int j = 0; j < count_; ++j) {
      const double coupling = function[i * stride + 1 + j];
      for (int k = 0; k < drivers && coupling != 0; ++k)
        row[k] += coupling * state[count_ + j * drivers + k];
    }
  }
}

void Solver::read(const State& state, std::size_t reading) {
  const auto at = static_cast<Index>(reading);
  values_[at] = state[stateOf_[reading]];
  if (std::ssize(state) > count_)
    derivatives_.col(at) =
        Vector::Map(&state[count_ + stateOf_[reading] * drivers_.size()], derivatives_.rows());
}

// Exact for a gate that is a line in time, as t > 5 is. For any other it is only one more stop.
std::vector<double> Solver::jumpsWithin(const Span& span) {
  std::vector<double> jumps;
  for (int gate = 0; gate < gateCount_; ++gate) {
    const auto at = [&](double time) {
      gates_.set(system_->timeInput, time);
      gates_();
      return gates_[gate];
    };
    const double jump = span[0] + length(span) * at(span[0]) / (at(span[0]) - at(span[1]));
    if (jump >= span[0] && jump < span[1]) jumps.push_back(jump);
  }
  sortDescendingBy(jumps, std::identity{});
  return jumps;
}

// Odeint's controller would judge the derivatives' errors too, and so take other steps for them.
bool Solver::solve(const Vector& unknowns, bool withDerivatives) {
  const auto drivers = static_cast<int>(drivers_.size());
  for (const int driver : drivers_) {
    for (PointFunction* function : {&starts_, &slopes_, &plainRates_, &gates_})
      function->set(driver, unknowns[driver]);
  }
  starts_();
  State state(static_cast<std::size_t>(count_) * (withDerivatives ? 1 + drivers : 1));
  for (int i = 0; i < count_; ++i) {
    state[i] = starts_[i * (1 + drivers)];
    for (int k = 0; withDerivatives && k < drivers; ++k)
      state[count_ + i * drivers + k] = starts_[i * (1 + drivers) + 1 + k];
  }
  State slope = state;
  State next = state;
  State nextSlope = state;
  State scratch = state;
  State largest(count_);
  double time = system_->startTime;
  std::size_t reading = 0;
  for (; reading < readings_.size() && readings_[reading].time == time; ++reading)
    read(state, reading);
  if (reading == readings_.size()) return true;

  boost::numeric::odeint::runge_kutta_dopri5<State> stepper;
  const auto system = [this](const State& x, State& dxdt, double t) { rates(x, dxdt, t); };
  const double end = readings_.back().time;
  double step = std::min(readings_[reading].time - time, (end - time) / 16);
  const double longest = isTimed_ ? timedStep[0] * (end - time) : infinity;
  const double hair =
      timedStep[1] * (end - time) + 4 * epsilon * std::max(std::abs(time), std::abs(end));
  // From rest, a state has no size of its own yet. What the rates would give it stands in.
  for (double later = end; isTimed_ && later > time; later -= longest) {
    rates(state, slope, later);
    for (int i = 0; i < count_; ++i)
      largest[i] = std::max(
          largest[i], state[i] == 0 && std::isfinite(slope[i]) ? longest * std::abs(slope[i]) : 0);
  }
  std::vector<double> jumps = jumpsWithin({time, end - 4 * hair});
  rates(state, slope, time);
  for (int attempt = 0; attempt < mostSteps; ++attempt) {
    for (; !jumps.empty() && jumps.back() - hair <= time; jumps.pop_back())
      rates(state, slope, time = std::max(time, jumps.back() + hair));
    const double target =
        std::min(time + std::min(step, longest), jumps.empty() ? end : jumps.back() - hair);
    if (target == time) return false;
    stepper.do_step(system, state, slope, time, next, nextSlope, target - time, scratch);
    double excess = 0;
    const double overall = Vector::Map(next.data(), count_).cwiseAbs().maxCoeff();
    for (int i = 0; i < count_; ++i) {
      const double size = std::max({std::abs(state[i]), std::abs(next[i]),
                                    smallestShare * largest[i], square(smallestShare) * overall});
      if (scratch[i] != 0) excess = ops::max(excess, std::abs(scratch[i]) / (tolerance_ * size));
    }
    if (isTimed_ && target - time < 16 * hair && std::isfinite(excess)) excess = 0;
    step = (target - time) * (std::isnan(excess) ? stepChange[0]
                                                 : std::clamp(stepSafety / nearFifthRoot(excess),
                                                              stepChange[0], stepChange[1]));
    if (!(excess <= 1)) continue;
    for (; reading < readings_.size() && readings_[reading].time <= target; ++reading) {
      if (reading == 0 || readings_[reading].time != readings_[reading - 1].time)
        stepper.calc_state(readings_[reading].time, scratch, state, slope, time, next, nextSlope,
                           target);
      read(scratch, reading);
    }
    if (target == end) return values_.allFinite();
    std::swap(state, next);
    std::swap(slope, nextSlope);
    time = target;
    for (int i = 0; i < count_; ++i) largest[i] = std::max(largest[i], std::abs(state[i]));
  }
  ++failures_;
  return false;
}

Matrix withSolutions(const Model& model, std::span<const Expr> readers, const Matrix& unknowns) {
  if (!model.structure || !model.structure->dynamics) return unknowns;
  Budget budget = Budget::unlimited();
  Solver solver(model, readers, pictureTolerance, budget);
  if (solver.readings().empty()) return unknowns;
  Matrix inputs = Matrix::Constant(model.logPrior.graph->inputCount(), unknowns.cols(), notANumber);
  inputs.topRows(unknowns.rows()) = unknowns;
  for (Index draw = 0; draw < unknowns.cols(); ++draw) {
    if (!solver.solve(unknowns.col(draw), false)) continue;
    for (Index i = 0; i < solver.values().size(); ++i)
      inputs(solver.readings()[i].input, draw) = solver.values()[i];
  }
  return inputs;
}

}  // namespace plab
