#include "common/checks.hpp"

#include <cmath>
#include <cstdio>

#include "common/dense.hpp"

namespace plab {
namespace {

std::string subject(const std::string& field, const std::string& name) {
  return name.empty() ? field : name;
}

void checkLimit(Index count, Index limit, const std::string& noun) {
  if (count > limit) {
    throw InputError("A",
                     "A has " + show(count) + " " + noun + "; the limit is " + show(limit) + ".");
  }
}

}  // namespace

std::string show(double value) {
  if (std::isnan(value)) return "not a number";
  if (std::isinf(value)) return value > 0 ? "∞" : "-∞";
  const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
  std::array<char, 32> digits{};
  const int size =
      std::snprintf(digits.data(), digits.size(), whole ? "%.0f" : "%.6g", value + 0.0);
  std::string text(digits.data(), static_cast<std::size_t>(size));
  const int firstDigit = value < 0 ? 1 : 0;
  for (int at = size - 3; whole && at > firstDigit; at -= 3) text.insert(at, ",");
  return text;
}

std::string counted(Index count, const std::string& noun) {
  return show(count) + " " + noun + (count == 1 ? "" : "s");
}

void checkFinite(const std::string& field, double value, const std::string& name) {
  if (std::isfinite(value)) return;
  throw InputError(field,
                   subject(field, name) + " must be a finite number, but is " + show(value) + ".");
}

void checkPositive(const std::string& field, double value, const std::string& name) {
  checkFinite(field, value, name);
  if (value > 0) return;
  throw InputError(field,
                   subject(field, name) + " must be greater than 0, but is " + show(value) + ".");
}

void checkBetween(const std::string& field, double value, Span allowed) {
  checkFinite(field, value);
  if (value < allowed[0]) {
    throw InputError(
        field, field + " must be at least " + show(allowed[0]) + ", but is " + show(value) + ".");
  }
  if (value > allowed[1]) {
    throw InputError(field,
                     field + " is " + show(value) + "; the limit is " + show(allowed[1]) + ".");
  }
}

void checkCount(const std::string& field, double value, Span allowed) {
  checkBetween(field, value, allowed);
  if (value == std::trunc(value)) return;
  throw InputError(field, field + " must be a whole number, but is " + show(value) + ".");
}

void checkAllFinite(const std::string& field, const Eigen::Ref<const Matrix>& values) {
  if (std::isfinite(total(values))) return;
  for (Index row = 0; row < values.rows(); ++row) {
    for (Index column = 0; column < values.cols(); ++column) {
      if (std::isfinite(values(row, column))) continue;
      std::string place = values.cols() == 1
                              ? "Entry " + show(row + 1)
                              : "Row " + show(row + 1) + ", column " + show(column + 1);
      checkFinite(field, values(row, column), place.append(" of ").append(field));
    }
  }
}

void checkDrawable(const std::string& field, const Eigen::Ref<const Matrix>& values) {
  checkAllFinite(field, values);
  const double size = values.size() == 0 ? 0 : values.cwiseAbs().maxCoeff();
  if (size <= limits::drawnSize) return;
  throw InputError(field, field + " holds a number of size " + show(size) +
                              "; the limit in a figure is " + show(limits::drawnSize) + ".");
}

void checkSpan(const std::string& field, const Span& span) {
  for (const double end : span) checkFinite(field, end, "Each end of " + field);
  if (span[0] < span[1]) return;
  throw InputError(field, "The lower end of " + field +
                              " must be below its upper end, but they are " + show(span[0]) +
                              " and " + show(span[1]) + ".");
}

void checkLinearSystem(const Matrix& forward, const Vector& data) {
  if (forward.size() == 0) throw InputError("A", "A needs at least one row and one column.");
  checkLimit(forward.cols(), limits::unknowns, "columns (unknowns)");
  checkLimit(forward.rows(), limits::observations, "rows (observations)");
  checkLimit(forward.size(), limits::matrixEntries, "entries");
  checkAllFinite("A", forward);
  if (data.size() != forward.rows()) {
    throw InputError("y", "y has " + counted(data.size(), "value") + ", but A has " +
                              counted(forward.rows(), "row") + ". Give one value for each row.");
  }
  checkAllFinite("y", data);
}

}  // namespace plab
