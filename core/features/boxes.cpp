#include "features/boxes.hpp"

#include "common/roots.hpp"
#include "common/spans.hpp"

namespace plab {

Box withinHorizon(const Box& support) {
  Box box = support;
  for (Span& side : box) side = overlap(side, {-horizon, horizon});
  return box;
}

Point centreOf(const Box& box) { return {splitPoint(box[0]), splitPoint(box[1])}; }

std::optional<std::array<Box, 2>> halvesOf(const Box& box, double resolution, double least) {
  const auto coarseness = [&](const Span& side) {
    return length(side) / (resolution * std::min(std::abs(side[0]), std::abs(side[1])) + least);
  };
  const int axis = coarseness(box[1]) > coarseness(box[0]) ? 1 : 0;
  if (coarseness(box[axis]) <= 1) return std::nullopt;
  const auto [low, high] = box[axis];
  const double cut = splitPoint(box[axis]);
  std::array halves{box, box};
  // Two neighbouring doubles have nothing between them.
  halves[0][axis][1] = cut == high ? low : cut;
  halves[1][axis][0] = cut == low ? high : cut;
  return halves;
}

}  // namespace plab
