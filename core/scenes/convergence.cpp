#include "scenes/convergence.hpp"

#include "common/checks.hpp"
#include "density/summary.hpp"
#include "formula/differentiable.hpp"
#include "geometry/frame.hpp"
#include "information/divergences.hpp"
#include "linear/problem.hpp"

namespace plab {
namespace {

class Sequence {
 public:
  explicit Sequence(const WeakSequence& sequence)
      : sequence_(sequence),
        uniform_(sequence.family == "uniform"),
        dimension_(sequence.family == "plane" ? 2 : 1) {
    if (!uniform_ && dimension_ == 1 && sequence.family != "gaussian")
      throw InputError("family", "family must be uniform, gaussian or plane.");
    checkAllFinite("mean", toVector(sequence.mean, 2));
    checkAllFinite("drift", toVector(sequence.drift, 2));
    if (dimension_ == 2) static_cast<void>(CovarianceFactor("spread", sequence.spread, 2));
    g_ = compileFunction(workspace_.graph, {"g", sequence.g}, sequence.parameters, dimension_);
    limit_ = uniform_ ? integralUnder(member(infinity))
                      : Differentiable(g_.value, dimension_, workspace_.budget)(sequence.mean);
    if (!std::isfinite(limit_)) throw InputError("g", "g must be defined and finite at the limit.");
    if (!uniform_) return;
    const FeatureMap heights =
        mapFeatures(g_.logAbs, {1, {Span{0, 2}, Span{0, 1}}}, workspace_.budget);
    supremum_ = std::exp(heights.landmarks.front().height);
  }

  Distribution member(double k) {
    if (uniform_) {
      const Expr beyond = stepOf(workspace_.graph.input(0) - 1);
      const Model model{"k", {Span{0, 2}}, logOf((1 - beyond) * (1 - 1 / k) + beyond * (1 / k))};
      return {workspace_, model, Distribution::Needs::Normalizer};
    }
    if (dimension_ == 1)
      return {workspace_,
              Gaussian{toVector(sequence_.mean, 1), Matrix::Constant(1, 1, 1 / square(k))}};
    return {workspace_, Gaussian{toVector(sequence_.mean, 2) + toVector(sequence_.drift, 2) / k,
                                 sequence_.spread / square(k)}};
  }

  WeakFigure measure(const Distribution& member, double k) {
    WeakFigure figure{.integral = integralUnder(member), .limit = limit_, .totalVariation = 1};
    // What is below the accuracy of the integral is not an error of the approximation.
    const double accuracy = 1e-13 * (std::abs(limit_) + 1);
    figure.error =
        std::abs(figure.integral - limit_) < accuracy ? 0 : std::abs(figure.integral - limit_);
    // A density gives a single point no mass, so it is at distance 1 from a point mass.
    if (uniform_)
      figure.totalVariation = distancesBetween(member, this->member(infinity)).totalVariation;
    if (uniform_) figure.bound = 2 * supremum_ / k;
    return figure;
  }

  void draw(WeakFigure& figure, const Distribution& member, const WeakInput& input) {
    const Look look = checkedLook(input.look);
    figure.view = checkedView(input.view);
    if (dimension_ == 1) {
      figure.measure = pictureOf(member, figure.view);
      figure.graph =
          graphOf(g_.value, figure.view[0], {{sequence_.mean[0], 1, true}}, workspace_.budget);
      return;
    }
    figure.measure = pictureOf(member, frameOf(member, look), look);
    const Field field = sampleField(g_.value, figure.view, 72, workspace_.budget);
    const auto finite = field.values.array().isFinite().select(field.values.array(), limit_);
    std::vector<double> levels = input.levels;
    for (double& level : levels) level = std::lerp(finite.minCoeff(), finite.maxCoeff(), level);
    figure.levels = regionsAbove(field, levels);
  }

  [[nodiscard]] int dimension() const { return dimension_; }

 private:
  double integralUnder(const Distribution& distribution) const {
    const std::optional<double> value = expectationOf(distribution, g_.value, "g");
    if (!value || std::isinf(*value))
      throw InputError(
          "g", "The integral of g is not finite. Weak convergence is tested on bounded functions.");
    return *value;
  }

  Workspace workspace_{Workspace::Purpose::Display};
  const WeakSequence& sequence_;
  bool uniform_;
  int dimension_;
  SignedLog g_;
  double limit_ = 0;
  double supremum_ = 0;
};

}  // namespace

WeakFigure weakFigure(const WeakInput& input) {
  checkBetween("k", input.k, {1, 1e6});
  checkTaste("levels", input.levels);
  Sequence family(input.sequence);
  const Distribution member = family.member(input.k);
  WeakFigure figure = family.measure(member, input.k);
  family.draw(figure, member, input);
  return figure;
}

WeakCurves weakCurves(const WeakSequence& input) {
  Sequence family(input);
  WeakCurves curves;
  const int count = input.fewPoints.value_or(false) ? 7 : family.dimension() == 1 ? 31 : 13;
  for (const double k : logSpaced({1, 1000}, count)) {
    const WeakFigure figure = family.measure(family.member(k), k);
    curves.error.add(k, figure.error);
    curves.totalVariation.add(k, figure.totalVariation);
    if (figure.bound) curves.bound.add(k, *figure.bound);
  }
  curves.slope = logLogSlope(curves.error, {30, 1001});
  return curves;
}

}  // namespace plab
