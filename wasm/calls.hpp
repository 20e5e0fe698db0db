#pragma once

#include "coin/coin.hpp"
#include "estimators/lasso.hpp"
#include "fitting/gaussian_fits.hpp"
#include "information/divergences.hpp"
#include "information/text_code.hpp"
#include "linear/posterior.hpp"
#include "linear/spectrum.hpp"

namespace plab::binding {

/// The engine's calls. A line here gives a core function its reader, its writer and its types.
template <class Visit>
void forEachCall(Visit visit) {
  visit("coin", coin);
  visit("linearGaussian", linearGaussian);
  visit("smallNoiseLimit", smallNoiseLimit);
  visit("gammaSweep", gammaSweep);
  visit("lasso", lasso);
  visit("lassoPath", lassoPath);
  visit("summarize", summarize);
  visit("expectation", expectation);
  visit("gaussianFits", gaussianFits);
  visit("divergences", divergences);
  visit("huffman", huffman);
  visit("encodeText", encodeText);
  visit("decodeText", decodeText);
  visit("decodability", decodability);
  visit("readFormula", readFormula);
}

}  // namespace plab::binding
