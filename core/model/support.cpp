#include "model/support.hpp"

#include "common/checks.hpp"

namespace plab {
namespace {

Span checkedEnds(const std::string& field, const Ends& ends) {
  const Span span{ends[0].value_or(-infinity), ends[1].value_or(infinity)};
  if (span[0] < span[1]) return span;
  throw InputError(field, "The support runs from " + show(span[0]) + " to " + show(span[1]) +
                              ", but its lower end must be below its upper end.");
}

}  // namespace

std::string spaceOf(int dimension) {
  return dimension == 1 ? "on the line (in u)" : "in the plane (in u1 and u2)";
}

Support supportOf(const Density& density, int formulaDimension, const std::string& field) {
  if (!density.support) return wholeSpace(std::max(formulaDimension, 1));
  Support support;
  if (const auto* ends = std::get_if<Ends>(&*density.support)) {
    support.push_back(checkedEnds(field, *ends));
  } else {
    for (const Ends& each : std::get<1>(*density.support))
      support.push_back(checkedEnds(field, each));
  }
  const auto dimension = static_cast<int>(support.size());
  if (formulaDimension != 0 && formulaDimension != dimension) {
    throw InputError(field, "The formula is " + spaceOf(formulaDimension) +
                                ", but the support is " + spaceOf(dimension) + ".");
  }
  return support;
}

Support confined(Support support, const Span& within, const std::string& field) {
  Span& span = support.front();
  for (int end = 0; end < 2; ++end) span[end] = std::isinf(span[end]) ? within[end] : span[end];
  if (support.size() == 1 && span[0] >= within[0] && span[1] <= within[1] && span[0] < span[1])
    return support;
  throw InputError(field, "This density must be in the one unknown u, with a support between " +
                              show(within[0]) + " and " + show(within[1]) + ".");
}

Expr extendedTo(std::span<const Span> larger, Expr logDensity, std::span<const Span> own) {
  for (int axis = 0; axis < std::ssize(own); ++axis) {
    const Expr u = logDensity.graph->input(axis);
    const auto [low, high] = own[axis];
    if (low > larger[axis][0]) logDensity = logTimes(logDensity, logOf(stepOf(u - low)));
    if (high < larger[axis][1]) logDensity = logTimes(logDensity, logOf(stepOf(high - u)));
  }
  return logDensity;
}

}  // namespace plab
