#pragma once

#include "common/roots.hpp"

namespace plab {

struct EvidenceScan {
  Curve curve;
  /// The γ in the span with the largest evidence.
  double best = 0;
};

EvidenceScan scanEvidence(ScalarFunction logEvidenceAt, const Span& gammas);

}  // namespace plab
