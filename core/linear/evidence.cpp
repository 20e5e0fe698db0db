#include "linear/evidence.hpp"

#include <algorithm>

#include "common/spans.hpp"

namespace plab {

EvidenceScan scanEvidence(ScalarFunction logEvidenceAt, const Span& gammas) {
  EvidenceScan scan;
  for (const double gamma : logSpaced(gammas, 37)) scan.curve.add(gamma, logEvidenceAt(gamma));
  const std::vector<double>& grid = scan.curve.x;
  const auto top = std::ranges::max_element(scan.curve.y) - scan.curve.y.begin();
  const Span bracket{std::log(grid[std::max<Index>(top - 1, 0)]),
                     std::log(grid[std::min<Index>(top + 1, std::ssize(grid) - 1)])};
  scan.best = std::exp(
      findMaximum([&](double logGamma) { return logEvidenceAt(std::exp(logGamma)); }, bracket));
  return scan;
}

}  // namespace plab
