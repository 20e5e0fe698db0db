#include "write.hpp"

#include "common/dense.hpp"
#include "plab/errors.hpp"

namespace plab::binding {
namespace {

/// A sum is quicker than a search, and clears nearly every result.
bool hasNaN(const Eigen::Ref<const Matrix>& numbers) {
  return std::isnan(total(numbers)) && numbers.hasNaN();
}

void refuseIf(bool isNaN) {
  if (isNaN)
    throw ConvergenceError(
        "Part of the result cannot be computed in floating-point numbers. Try inputs of a size "
        "closer to 1.");
}

}  // namespace

Value write(double number) {
  refuseIf(std::isnan(number));
  return {number};
}

Value write(Vector& numbers) {
  refuseIf(hasNaN(numbers));
  return {std::move(numbers)};
}

Value write(Matrix& numbers) {
  refuseIf(hasNaN(numbers));
  return {std::move(numbers)};
}

Value writeNumbers(const double* numbers, std::size_t count) {
  Vector copy = Vector::Map(numbers, static_cast<Index>(count));
  return write(copy);
}

Value writeFields(std::span<const std::string_view> names, const FieldWriter* writers,
                  void* const* fields) {
  Object members;
  for (std::size_t i = 0; i < names.size(); ++i)
    members.push_back({std::string(names[i]), writers[i](fields[i])});
  return {std::move(members)};
}

}  // namespace plab::binding
