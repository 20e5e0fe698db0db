#include <utility>

#include "formula/exponentials.hpp"
#include "formula/instruction.hpp"

namespace plab {

void executeMany(const Instruction& step, const double* a, const double* b, const double* third,
                 double* __restrict out, int count) {
  if (count <= 0 || count % 8 != 0) std::unreachable();
  const auto each = [&](auto function) {
    for (int i = 0; i < count; ++i) out[i] = function(i);
  };
  switch (step.op) {
    case Op::Negate: return each([&](int i) { return -a[i]; });
    case Op::Square: return each([&](int i) { return a[i] * a[i]; });
    case Op::Abs: return each([&](int i) { return std::abs(a[i]); });
    case Op::Sqrt: return each([&](int i) { return std::sqrt(a[i]); });
    case Op::Add: return each([&](int i) { return a[i] + b[i]; });
    case Op::Subtract: return each([&](int i) { return a[i] - b[i]; });
    case Op::Divide: return each([&](int i) { return a[i] / b[i]; });
    case Op::Max: return each([&](int i) { return ops::max(a[i], b[i]); });
    case Op::LogTimes: return each([&](int i) { return ops::logTimes(a[i], b[i]); });
    case Op::Multiply:
      if (step.addsThird) return each([&](int i) { return ops::times(a[i], b[i]) + third[i]; });
      return each([&](int i) { return ops::times(a[i], b[i]); });
    case Op::Exp: return each([&](int i) { return std::exp(a[i]); });
    case Op::Log: return each([&](int i) { return std::log(a[i]); });
    default:
      for (int i = 0; i < count; ++i) execute<double, 1>(step, a + i, b + i, third + i, out + i);
  }
}

void executeRows(const Instruction& step, const double* a, const double* b, const double* third,
                 double* __restrict out, int count) {
  if (step.op == Op::Exp) {
    std::copy_n(a, count, out);
    exponentiate(out, count);
  } else if (step.op == Op::Sigmoid) {
    for (int i = 0; i < count; ++i) out[i] = -a[i];
    exponentiate(out, count);
    for (int i = 0; i < count; ++i) out[i] = 1 / (1 + out[i]);
  } else if (step.op == Op::LogPlus) {
    const auto isClose = [&](int i) { return std::abs(a[i] - b[i]) < 700; };
    for (int i = 0; i < count; ++i) out[i] = isClose(i) ? -std::abs(a[i] - b[i]) : 0;
    exponentiate(out, count);
    logOnePlus(out, count);
    for (int i = 0; i < count; ++i) out[i] = ops::max(a[i], b[i]) + (isClose(i) ? out[i] : 0);
  } else {
    executeMany(step, a, b, third, out, count);
  }
}

}  // namespace plab
