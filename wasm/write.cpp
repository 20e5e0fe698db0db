#include "write.hpp"

#include "common/errors.hpp"

namespace plab::binding {
namespace {

void refuseIf(bool hasNaN) {
  if (hasNaN) throw ConvergenceError("Part of the result cannot be computed in floating-point numbers. Try inputs of a size closer to 1.");
}

}  // namespace

Value write(double number) {
  refuseIf(std::isnan(number));
  return {number};
}

Value write(Vector& numbers) {
  refuseIf(numbers.hasNaN());
  return {std::move(numbers)};
}

Value write(Matrix& numbers) {
  refuseIf(numbers.hasNaN());
  return {std::move(numbers)};
}

Value writeNumbers(const double* numbers, std::size_t count) {
  Vector copy = Vector::Map(numbers, static_cast<Index>(count));
  return write(copy);
}

void addMember(Object& members, std::string_view key, Value&& value) { members.push_back({std::string(key), std::move(value)}); }

}  // namespace plab::binding
