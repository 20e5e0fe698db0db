#include "plab/estimators.hpp"

#include "common/checks.hpp"
#include "estimators/active_set.hpp"
#include "formula/operation.hpp"
#include "linear/problem.hpp"

namespace plab {
namespace {

/// Follows the minimiser as λ falls. With the non-zero entries and their signs fixed it is linear
/// in λ, until an entry reaches zero or another column's correlation with the residual reaches λ.
class Homotopy {
 public:
  Homotopy(const Matrix& forward, const Vector& data)
      : forwardUnit_(unitOf(forward.cwiseAbs().maxCoeff())),
        dataUnit_(unitOf(data.cwiseAbs().maxCoeff())),
        a_(forward / forwardUnit_),
        y_(data / dataUnit_),
        norms_(a_.colwise().norm()),
        rounding_(8 * epsilon * data.stableNorm() / dataUnit_ * norms_),
        active_(a_, y_),
        state_(a_.cols(), State::Free) {}

  /// Moves to the next knot, or to `lowest` if none lies above it. Returns the λ reached.
  double advance(double lowest) {
    const double floor = lowest / forwardUnit_ / dataUnit_;
    while (true) {
      if (++steps_ > 100 + 50 * a_.cols()) {
        throw ConvergenceError(
            "The lasso path has too many knots. Try a larger lambda, or remove columns of A that "
            "repeat others.");
      }
      const Event event = nextEvent();
      lambda_ = std::max(event.lambda, floor);
      const Vector before = std::move(minimiser_);
      record();
      if (mayBeRounding() &&
          !(objectiveOf(minimiser_) <= (1 + 1e-6) * objectiveOf(before) + 1e-12 * y_.squaredNorm()))
        throw lostInRounding();
      if (event.lambda <= floor) return lowest;
      if (apply(event)) return lambda_ * forwardUnit_ * dataUnit_;
    }
  }

  [[nodiscard]] const Vector& minimiser() const { return minimiser_; }

  /// Throws unless the minimiser meets the optimality conditions to rounding.
  void certify() const {
    const Vector u = minimiser_ * (forwardUnit_ / dataUnit_);
    const Vector correlations = a_.transpose() * (y_ - product(a_, u));
    const double slack = 1e-9 * lambda_ + 100 * rounding_.maxCoeff() +
                         1e3 * epsilon * norms_.maxCoeff() * (a_.cwiseAbs() * u.cwiseAbs()).norm();
    for (Index j = 0; j < u.size(); ++j) {
      const double violation = u[j] == 0 ? std::abs(correlations[j]) - lambda_
                                         : std::abs(correlations[j] - std::copysign(lambda_, u[j]));
      if (!(violation <= slack)) throw lostInRounding();
    }
  }

 private:
  enum class State : std::uint8_t { Free, Active, Dependent };

  struct Event {
    double lambda = 0;
    Index column = -1;
    double sign = 0;  ///< 0 for a column that leaves.
  };

  [[nodiscard]] ConvergenceError lostInRounding() const {
    return ConvergenceError("At λ = " + show(lambda_ * forwardUnit_ * dataUnit_) +
                            " the lasso cannot be solved to rounding for this A. Try a larger "
                            "lambda, or rescale the columns of A.");
  }

  /// Whether the active columns are so nearly dependent that their terms in A·u cancel badly. A
  /// point can then meet the optimality conditions to its rounding, and be worse than the last.
  [[nodiscard]] bool mayBeRounding() const {
    double terms = 0;
    for (Index i = 0; i < active_.size(); ++i)
      terms += std::abs(active_.fit()[i]) * norms_[active_.members()[i]];
    return terms > 1e6 * y_.norm();
  }

  [[nodiscard]] double objectiveOf(const Vector& minimiser) const {
    const Vector u = minimiser * (forwardUnit_ / dataUnit_);
    return (y_ - product(a_, u)).squaredNorm() / 2 + lambda_ * u.lpNorm<1>();
  }

  /// Only a quantity on its way out of bounds makes an event, so a column that has just come or
  /// gone is not taken for one that is about to.
  [[nodiscard]] Event nextEvent() const {
    Event next;
    const auto consider = [&](double lambda, Index column, double sign) {
      if (std::min(lambda, lambda_) > next.lambda) next = {std::min(lambda, lambda_), column, sign};
    };
    for (Index i = 0; i < active_.size(); ++i) {
      if (active_.signs()[i] * active_.drift()[i] < 0)
        consider(active_.fit()[i] / active_.drift()[i], active_.members()[i], 0);
    }
    for (Index j = 0; j < a_.cols(); ++j) {
      if (state_[j] != State::Free || std::abs(active_.base()[j]) <= rounding_[j]) continue;
      const double sign = ops::sign(active_.base()[j]);
      const double approach = 1 - sign * active_.slope()[j];
      if (approach > 1e-13) consider(std::abs(active_.base()[j]) / approach, j, sign);
    }
    return next;
  }

  void record() {
    minimiser_ = Vector::Zero(a_.cols());
    for (Index i = 0; i < active_.size(); ++i) {
      const Index column = active_.members()[i];
      const double value = active_.fit()[i] - lambda_ * active_.drift()[i];
      // At a knot the difference is zero but for rounding. At a tie its terms are too, and what is
      // left explains no more of y than y's own rounding does.
      const bool vanishes =
          active_.signs()[i] * value <=
          8 * epsilon * std::abs(active_.fit()[i]) + 8 * rounding_[column] / square(norms_[column]);
      minimiser_[column] = vanishes ? 0 : value * (dataUnit_ / forwardUnit_);
    }
  }

  bool apply(const Event& event) {
    if (event.sign != 0) {
      const bool isNew = active_.add(event.column, event.sign);
      state_[event.column] = isNew ? State::Active : State::Dependent;
      return isNew;
    }
    active_.remove(std::ranges::find(active_.members(), event.column) - active_.members().begin());
    std::ranges::replace(state_, State::Dependent, State::Free);
    state_[event.column] = State::Free;
    return true;
  }

  double forwardUnit_;
  double dataUnit_;
  Matrix a_;
  Vector y_;
  Vector norms_;
  Vector rounding_;
  ActiveSet active_;
  std::vector<State> state_;
  Vector minimiser_;
  double lambda_ = infinity;
  Index steps_ = 0;
};

}  // namespace

LassoResult lasso(const LassoInput& input) {
  checkLinearSystem(input.A, input.y);
  checkBetween("lambda", input.lambda, {0, infinity});
  Homotopy path(input.A, input.y);
  while (path.advance(input.lambda) > input.lambda) {
  }
  checkRepresentable(path.minimiser());
  path.certify();
  const Vector& map = path.minimiser();
  return {map, (input.y - input.A * map).squaredNorm() / 2 + input.lambda * map.lpNorm<1>()};
}

LassoPath lassoPath(const LassoPathInput& input) {
  checkLinearSystem(input.A, input.y);
  const double lowest = input.smallestLambda.value_or(0);
  checkBetween("smallestLambda", lowest, {0, infinity});
  Homotopy path(input.A, input.y);
  std::vector<double> lambdas;
  std::vector<Vector> maps;
  while (lambdas.empty() || lambdas.back() > lowest) {
    const double lambda = path.advance(lowest);
    if (!lambdas.empty() && lambda == lambdas.back()) continue;
    lambdas.push_back(lambda);
    maps.push_back(path.minimiser());
  }
  path.certify();
  LassoPath result{asVector(lambdas), Matrix(maps.size(), input.A.cols())};
  for (Index i = 0; i < result.maps.rows(); ++i) result.maps.row(i) = maps[i];
  checkRepresentable(result.maps);
  return result;
}

}  // namespace plab
