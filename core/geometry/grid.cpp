#include "geometry/grid.hpp"

#include "common/checks.hpp"
#include "geometry/frame.hpp"
#include "plab/density.hpp"

namespace plab {

GridMoments momentsOn(const Field& field) {
  const auto size = static_cast<int>(field.values.rows());
  Matrix mass = field.values;
  const double top = mass.maxCoeff();
  // What lies 45 nats below the top adds nothing to a sum of doubles.
  for (double& value : std::span(mass.data(), mass.size()))
    value = value > top - 45 ? std::exp(value - top) : 0;
  const double total = mass.sum();
  mass *= 1 / total;

  const Vector first = mass * Vector::Ones(size);
  const Vector second = mass.colwise().sum();
  Vector across = asVector(evenlySpaced(field.box[0], size));
  Vector up = asVector(evenlySpaced(field.box[1], size));
  const Eigen::Vector2d mean(first.dot(across), second.dot(up));
  across.array() -= mean[0];
  up.array() -= mean[1];
  const double cross = across.dot(mass * up);
  return {
      std::move(mass),
      {first, second},
      mean,
      Eigen::Matrix2d{{first.dot(across.cwiseAbs2()), cross}, {cross, second.dot(up.cwiseAbs2())}},
      top + std::log(total)};
}

DensityGrid densityGrid(const GridInput& input) {
  checkCount("size", input.size, {2, 2048});
  const Box view = checkedView(input.view);
  Workspace workspace;
  const Model model = compile(workspace.graph, input.target, "target");
  if (model.dimension() != 2 || !model.isExact())
    throw InputError("target", "A grid needs a density in u1 and u2.");
  const auto size = static_cast<int>(input.size);
  const Field field = sampleField(model.logDensity(), view, size, workspace.budget);
  if (field.undefinedAt)
    throw InputError("target", "The density is negative or undefined at " +
                                   model.showPoint(*field.undefinedAt) + ".");
  if (!std::isfinite(field.values.maxCoeff()))
    throw InputError("target",
                     "The density is zero on the whole grid, or infinite at a point of it.");
  GridMoments moments = momentsOn(field);
  return {std::move(moments.mass), moments.mean, moments.covariance};
}

}  // namespace plab
