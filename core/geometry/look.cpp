#include "geometry/look.hpp"

#include "common/checks.hpp"

namespace plab {

Look checkedLook(const std::optional<Look>& look) {
  if (!look) return {};
  checkTaste("look", look->bandMasses);
  for (const double mass : look->bandMasses) checkBetween("look", mass, {1e-6, 1});
  checkTaste("look", {look->linePadding, look->planePadding, look->squareUpTo, look->priorUpTo,
                      look->zoomPadding});
  return *look;
}

void checkTaste(const std::string& field, const std::vector<double>& values) {
  checkCount(field, static_cast<double>(values.size()), {0, 50});
  for (const double value : values) checkBetween(field, value, {0, 1e4});
}

}  // namespace plab
