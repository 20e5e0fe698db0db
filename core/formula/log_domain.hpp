#pragma once

#include "formula/graph.hpp"

namespace plab {

/// One quantity in two forms: `value`, and `sign`·exp(`logAbs`). The second never overflows or
/// underflows on the way, so u^3000·(1−u)^2000 and log(e^a + e^b) keep all their digits.
struct SignedLog {
  Expr value;
  Expr logAbs;  ///< −∞ where the quantity is zero.
  Expr sign;    ///< 1 or −1.
  /// At least `logAbs`: what it would be if no terms cancelled and every wave were at its crest.
  Expr logBound{};

  /// The logarithm of the quantity itself: NaN where it is negative.
  [[nodiscard]] Expr log() const { return logTimes(logAbs, logOf(sign)); }
};

/// Rewrites an expression by the rules of logarithms. The results are ordinary expressions, so
/// they are evaluated, differentiated and bounded like any other.
SignedLog inLogDomain(Expr expression);

/// A term of a mixture: its logarithm, and the logarithm of its share of the sum that holds it.
struct Term {
  Expr log;
  Expr logShare;
};

/// The terms of every sum of exponentials within f that vary along an input.
std::vector<Term> termsOf(Expr f, int input);

}  // namespace plab
