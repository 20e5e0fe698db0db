#include "formula/log_domain.hpp"

namespace plab {
namespace {

/// Stands in for the logarithm of zero where that would give ∞ − ∞.
constexpr double lowestLog = -1e300;

SignedLog plain(Expr value) { return {value, logOf(absOf(value)), apply(Op::Sign, value)}; }

SignedLog negated(const SignedLog& x) { return {-x.value, x.logAbs, -x.sign}; }

/// The logarithm of x where x has the given sign, and −∞ elsewhere.
Expr part(const SignedLog& x, double sign) {
  return logTimes(x.logAbs, logOf(stepOf(sign * x.sign)));
}

SignedLog sum(Expr value, const SignedLog& a, const SignedLog& b) {
  if (a.sign.constant() && a.sign == b.sign)
    return {value, apply(Op::LogPlus, a.logAbs, b.logAbs), a.sign};
  const Expr positive = apply(Op::LogPlus, part(a, 1), part(b, 1));
  const Expr negative = apply(Op::LogPlus, part(a, -1), part(b, -1));
  // The floor makes 0 − 0 a zero of positive sign and not ∞ − ∞.
  const Expr excess = apply(Op::Max, positive, lowestLog) - apply(Op::Max, negative, lowestLog);
  return {value, apply(Op::LogMinus, positive, negative), apply(Op::Sign, excess)};
}

SignedLog product(Op op, Expr value, const SignedLog& a, const SignedLog& b) {
  const Expr logAbs = logTimes(a.logAbs, op == Op::Divide ? -b.logAbs : b.logAbs);
  const Expr sign = a.sign * b.sign;
  // eᵘ/(1 + eᵘ) is ∞/∞ in doubles, though its value is tame.
  const bool bothExponential =
      std::isinf(a.value.node().growth) && std::isinf(b.value.node().growth);
  return {bothExponential ? sign * expOf(logAbs) : value, logAbs, sign};
}

/// The larger or the smaller of two. Where that overflows, its largest term is all of it.
SignedLog extreme(Op op, Expr value, const SignedLog& a, const SignedLog& b) {
  if (a.sign.is(1) && b.sign.is(1)) return {value, apply(op, a.logAbs, b.logAbs), a.sign};
  SignedLog result = plain(value);
  result.logAbs =
      either(1e300 - absOf(value), result.logAbs, apply(Op::Max, a.logBound, b.logBound));
  return result;
}

/// A difference of exponentials is ∞ − ∞ or 0 − 0 far out, where only the logarithms know its sign.
Expr withTrueSign(const SignedLog& x) {
  const Op op = x.value.node().op;
  const bool mayBeLost = (op == Op::Add || op == Op::Subtract) &&
                         std::isinf(x.value.left().node().growth) &&
                         std::isinf(x.value.right().node().growth);
  return mayBeLost ? x.sign * stepOf(x.logAbs - lowestLog) : x.value;
}

/// The logarithm of a function that is about x near 0, also where x = exp(logArgument) underflows.
Expr nearZero(Expr logValue, Expr logArgument) {
  return either(logArgument + 600, logValue, logArgument);
}

SignedLog expm1Of(Expr value, const SignedLog& a) {
  const Expr logAbs = apply(Op::LogMinus, a.value, 0.0);
  return {value, a.logAbs.node().growth >= 1 ? nearZero(logAbs, a.logAbs) : logAbs, a.sign};
}

SignedLog log1pOf(Expr value, const SignedLog& a) {
  if (!a.value.outgrowsDoubles()) return plain(value);
  const Expr logarithm = sum(1 + a.value, plain(value.graph->constant(1)), a).log();
  return {logarithm, nearZero(logOf(absOf(logarithm)), a.logAbs), a.sign};
}

SignedLog rewritten(Op op, const SignedLog& a, const SignedLog& b) {
  const Expr value = apply(op, a.value, b.value);
  const Expr one = value.graph->constant(1);
  switch (op) {
    case Op::Negate: return negated(a);
    case Op::Abs: return {value, a.logAbs, one};
    case Op::Square: return {value, 2 * a.logAbs, one};
    case Op::Sqrt: return {value, logTimes(a.logAbs, logOf(a.sign)) * 0.5, one};
    case Op::Exp: return {value, a.value, one};
    case Op::Expm1: return expm1Of(value, a);
    case Op::Log: return plain(a.value.outgrowsDoubles() ? a.log() : value);
    case Op::Log1p: return log1pOf(value, a);
    case Op::Step: return plain(stepOf(withTrueSign(a)));
    case Op::Pair: return {value, one, one};
    case Op::Multiply:
    case Op::Divide: return product(op, value, a, b);
    case Op::Power: return {value, b.value * a.logAbs, apply(Op::Power, a.sign, b.value)};
    default: break;
  }
  if (!value.outgrowsDoubles()) return plain(value);
  switch (op) {
    case Op::Add: return sum(value, a, b);
    case Op::Subtract: return sum(value, a, negated(b));
    case Op::LogTimes: return sum(value, a, b);
    case Op::LogPlus: {
      // |log(eᵃ + eᵇ)| is at most 1 + max(|a|, |b|), which is finite where the value has
      // overflowed.
      SignedLog result = plain(value);
      const Expr bound = apply(Op::LogPlus, 0.0, apply(Op::Max, a.logAbs, b.logAbs));
      result.logAbs = apply(Op::Min, result.logAbs, bound);
      return result;
    }
    case Op::Min:
    case Op::Max: return extreme(op, value, a, b);
    default: return plain(value);
  }
}

Expr boundOf(Op op, const SignedLog& exact, const SignedLog& a, const SignedLog& b) {
  switch (op) {
    case Op::Negate:
    case Op::Abs: return a.logBound;
    case Op::Square: return 2 * a.logBound;
    case Op::Sin:
    case Op::Cos: return exact.value.graph->constant(0);
    case Op::Multiply: return logTimes(a.logBound, b.logBound);
    case Op::Divide: return logTimes(a.logBound, -b.logAbs);
    case Op::Add:
    case Op::Subtract:
    case Op::LogTimes:
      // A plain sum of terms of one sign is its own bound, and quicker.
      if (exact.value.node().nonNegative && a.logBound == a.logAbs && b.logBound == b.logAbs)
        return exact.logAbs;
      return apply(Op::LogPlus, a.logBound, b.logBound);
    // A power of a negative number may be undefined, and that must come to light.
    case Op::Power: return logTimes(exact.logAbs, logOf(square(exact.sign)));
    default: return exact.logAbs;
  }
}

}  // namespace

SignedLog inLogDomain(Expr expression) {
  std::vector<SignedLog> forms(expression.graph->size());
  for (const Expr& x : expression.graph->reachable({&expression, 1})) {
    const Node node = x.node();
    SignedLog form =
        hasOperands(node.op) ? rewritten(node.op, forms[node.left], forms[node.right]) : plain(x);
    form.logBound = hasOperands(node.op)
                        ? boundOf(node.op, form, forms[node.left], forms[node.right])
                        : form.logAbs;
    forms[x.id] = form;
  }
  return forms[expression.id];
}

std::vector<Term> termsOf(Expr f, int input) {
  std::vector<Term> terms;
  const auto add = [&](Expr term, Expr sum) {
    const bool known = std::ranges::contains(terms, term, &Term::log);
    if (term.node().op != Op::LogPlus && term.dependsOn(input) && !known && !term.isPerRow() &&
        !sum.isPerRow())
      terms.push_back({term, term - sum});
  };
  for (const Expr& x : f.graph->reachable({&f, 1})) {
    const Op op = x.node().op;
    if (op == Op::Exp || op == Op::Expm1) add(x.left(), f.graph->constant(0));
    if (op != Op::LogPlus && op != Op::LogMinus) continue;
    add(x.left(), x);
    add(x.right(), x);
  }
  return terms;
}

}  // namespace plab
