#include "formula/s_curve.hpp"

#include <map>

namespace plab {
namespace {

/// k/(1 + eˣ) = k/2 − (k/2)·tanh(x/2)
std::optional<SCurve> asLogistic(double numerator, Expr divisor) {
  if (divisor.node().op != Op::Add) return std::nullopt;
  const Expr term = divisor.left().is(1) ? divisor.right() : divisor.left();
  if (!(divisor.left().is(1) || divisor.right().is(1)) || term.node().op != Op::Exp)
    return std::nullopt;
  return SCurve{Op::Tanh, term.left(), 0.5, -numerator / 2, numerator / 2};
}

/// Adds weight·x to a sum of terms, with its sums and constant factors multiplied out.
void collect(std::map<int, double>& terms, Expr x, double weight, int depth = 8) {
  const Op op = depth > 0 ? x.node().op : Op::Input;
  if (x.constant()) {
    terms[x.graph->constant(1).id] += weight * *x.constant();
  } else if (op == Op::Negate) {
    collect(terms, x.left(), -weight, depth - 1);
  } else if (op == Op::Add || op == Op::Subtract) {
    collect(terms, x.left(), weight, depth - 1);
    collect(terms, x.right(), op == Op::Add ? weight : -weight, depth - 1);
  } else if ((op == Op::Multiply || op == Op::Divide) && x.right().constant()) {
    const double factor = *x.right().constant();
    collect(terms, x.left(), op == Op::Divide ? weight / factor : weight * factor, depth - 1);
  } else if (op == Op::Multiply && x.left().constant()) {
    collect(terms, x.right(), weight * *x.left().constant(), depth - 1);
  } else {
    terms[x.id] += weight;
  }
}

/// p·a + q·b with the terms that cancel left out: (u + 1) − (u − 1) is 2 also where u is 10²⁰.
Expr combination(double p, Expr a, double q, Expr b) {
  const Op op = a.node().op;
  if ((op == Op::Divide || op == Op::Multiply) && b.node().op == op) {
    if (a.right() == b.right()) return apply(op, combination(p, a.left(), q, b.left()), a.right());
    if (op == Op::Multiply && a.left() == b.left())
      return a.left() * combination(p, a.right(), q, b.right());
  }
  std::map<int, double> terms;
  collect(terms, a, p);
  collect(terms, b, q);
  Expr sum = a.graph->constant(0);
  for (const auto& [id, weight] : terms) sum = sum + weight * Expr{a.graph, id};
  return sum;
}

/// shape(a) − shape(b), where a − b = `width`.
Expr riseOf(Op shape, Expr a, Expr b, Expr width) {
  if (shape == Op::Tanh)
    return apply(Op::Expm1, 2 * width) * (upperTail(shape, a) * upperTail(shape, -b)) * 0.5;
  const Expr size = absOf(width);
  if (shape == Op::Atan) return apply(Op::Sign, width) * apply(Op::Acot, (1 + a * b) / size);
  // By symmetry, a difference of upper tails. Its exponents differ by more than 2·middle·size,
  // which is all that is left to go by once the two ends round to one number.
  const Expr middle = absOf(a + b) * 0.5;
  const Expr nearer = apply(Op::LogErfc, middle - size * 0.5);
  const Expr fall = apply(Op::Max, nearer - apply(Op::LogErfc, middle + size * 0.5), middle * size);
  return apply(Op::Sign, width) * expOf(logTimes(nearer, apply(Op::LogMinus, -fall, 0.0)));
}

SCurve raised(SCurve curve, double constant) {
  curve.offset += constant;
  return curve;
}

}  // namespace

Expr upperTail(Op shape, Expr x) {
  if (shape == Op::Erf) return expOf(apply(Op::LogErfc, x));
  return shape == Op::Tanh ? 2 / (1 + expOf(2 * x)) : apply(Op::Acot, x);
}

std::optional<SCurve> asSCurve(Expr x, const std::optional<SCurve>& left,
                               const std::optional<SCurve>& right) {
  const Op op = x.node().op;
  if (op == Op::Erf || op == Op::Tanh || op == Op::Atan) return SCurve{op, x.left()};
  if (op == Op::Negate && left) return left->times(-1);
  const std::optional<double> first = x.left().constant();
  const std::optional<double> second = x.right().constant();
  if (op == Op::Divide && first) return asLogistic(*first, x.right());
  if (!(first && right) && !(second && left)) return std::nullopt;
  const SCurve curve = first ? *right : *left;
  const double constant = first ? *first : *second;
  switch (op) {
    case Op::Add: return raised(curve, constant);
    case Op::Subtract: return first ? raised(curve.times(-1), constant) : raised(curve, -constant);
    case Op::Multiply: return curve.times(constant);
    case Op::Divide: return curve.times(1 / constant);
    default: return std::nullopt;
  }
}

std::optional<Expr> gapBetween(const SCurve& a, const SCurve& b, Expr atA, Expr atB) {
  if (a.shape != b.shape || !cancels(a.offset, -b.offset) ||
      !cancels(std::abs(a.height), -std::abs(b.height)))
    return std::nullopt;
  const double stretchOfB = a.height * b.height > 0 ? b.stretch : -b.stretch;
  return a.height * riseOf(a.shape, a.stretch * atA, stretchOfB * atB,
                           combination(a.stretch, atA, -stretchOfB, atB));
}

}  // namespace plab
