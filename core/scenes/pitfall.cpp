#include "scenes/pitfall.hpp"

#include "common/random.hpp"
#include "density/mode.hpp"
#include "geometry/frame.hpp"

namespace plab {
namespace {

/// The rough objective's posterior on its grid. On the line the grid has one column.
class RoughGrid {
 public:
  static constexpr Span extent{-8, 8};

  RoughGrid(int dimension, double seed)
      : dimension_(dimension),
        across_(asVector(evenlySpaced(extent, dimension == 1 ? 321 : 41))),
        up_(dimension == 1 ? Vector::Zero(1) : across_),
        objective_(across_.size(), up_.size()) {
    Random random(seed);
    for (Index j = 0; j < up_.size(); ++j) {
      for (Index i = 0; i < across_.size(); ++i)
        objective_(i, j) =
            (square(across_[i]) + square(up_[j])) / 10 + 1.5 * (1 - 2 * random.uniform());
    }
    mass_ = (-objective_).array().exp();
    mass_ /= mass_.sum();
  }

  [[nodiscard]] Point map() const {
    Index i = 0;
    Index j = 0;
    mass_.maxCoeff(&i, &j);
    return {across_[i], up_[j]};
  }
  [[nodiscard]] Point mean() const {
    return {across_.dot(mass_.rowwise().sum()), up_.dot(mass_.colwise().sum())};
  }
  [[nodiscard]] Point median() const {
    return {medianOf(across_, mass_.rowwise().sum()), medianOf(up_, mass_.colwise().sum())};
  }

  [[nodiscard]] PointEstimate estimate(const Point& at, double radius) const {
    const auto near = [&](const Vector& grid, double centre) {
      return Vector(((grid.array() - centre).abs() <= radius + 1e-9).cast<double>());
    };
    return {toVector(at, dimension_),
            near(across_, at[0]).dot(mass_.lazyProduct(near(up_, at[1])))};
  }

  void draw(RoughFigure& rough) const {
    if (dimension_ == 2) {
      rough.image = mass_.transpose() / mass_.maxCoeff();
      return;
    }
    const double spacing = across_[1] - across_[0];
    for (Index i = 0; i < across_.size(); ++i) {
      rough.figure.objective.add(across_[i], objective_(i, 0));
      rough.figure.picture.curve.add(across_[i], mass_(i, 0) / spacing);
    }
    rough.figure.picture.top = mass_.maxCoeff() / spacing;
  }

 private:
  static double medianOf(const Vector& grid, const Vector& masses) {
    Index i = 0;
    for (double below = masses[0]; below < 0.5; below += masses[i]) ++i;
    return grid[i];
  }

  int dimension_;
  Vector across_;
  Vector up_;
  Matrix objective_;
  Matrix mass_;
};

}  // namespace

PitfallsFigure pitfallsFigure(const PitfallsInput& input) {
  const Look look = checkedLook(input.look);
  checkPositive("radius", input.radius);
  Workspace workspace(Workspace::Purpose::Display);
  const Distribution target(workspace, input.target, "target");
  const int dimension = target.dimension();
  const Box view = viewOf(input.view, frameOf(target, look), dimension, look);
  PitfallsFigure figure{
      .dimension = dimension, .view = view, .picture = pictureOf(target, view, look)};
  const auto estimate = [&](const Point& at) {
    const auto around = [&](int i) { return Span{at[i] - input.radius, at[i] + input.radius}; };
    return PointEstimate{toVector(at, dimension), target.probability({around(0), around(1)})};
  };
  if (const auto mode = findMode(target)) {
    const bool jumps =
        dimension == 1 && target.logDensities({mode->at[0]})[0] < mode->height - 1e-6;
    if (jumps) figure.unattained = mode->at[0];
    if (!jumps) figure.map = estimate(mode->at);
  }
  if (const auto& mean = target.mean(); mean && mean->allFinite())
    figure.mean = estimate(toPoint(*mean));
  if (dimension == 1) {
    figure.median = estimate({target.quantile(0.5), 0});
    figure.objective = graphOf(-target.logDensityEverywhere(), view[0], target.features().anchors,
                               workspace.budget);
  }
  return figure;
}

RoughFigure roughFigure(const RoughInput& input) {
  checkCount("dimension", input.dimension, {1, 2});
  checkPositive("radius", input.radius);
  const auto dimension = static_cast<int>(input.dimension);
  const RoughGrid grid(dimension, input.seed);
  RoughFigure rough{.figure = {.dimension = dimension,
                               .view = {RoughGrid::extent, RoughGrid::extent},
                               .map = grid.estimate(grid.map(), input.radius),
                               .mean = grid.estimate(grid.mean(), input.radius),
                               .median = grid.estimate(grid.median(), input.radius)}};
  grid.draw(rough);
  for (int next = 1; next <= 20; ++next) {
    const RoughGrid other(dimension, std::fmod(input.seed + next, 1e15));
    rough.otherMaps.add(other.map()[0], other.map()[1]);
    rough.otherMeans.add(other.mean()[0], other.mean()[1]);
  }
  return rough;
}

}  // namespace plab
