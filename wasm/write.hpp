#pragma once

#include "shapes.hpp"

namespace plab::binding {

// A NaN is never an answer: these throw a ConvergenceError in its place.
Value write(double number);
Value write(Vector& numbers);
Value write(Matrix& numbers);
Value writeNumbers(const double* numbers, std::size_t count);
void addMember(Object& members, std::string_view key, Value&& value);

/// Moves a core result into a value.
template <class T>
Value write(T& result) {
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
    return {std::move(result)};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return write(static_cast<double>(result));
  } else if constexpr (Nullable<T>) {
    return result ? write(*result) : Value{};
  } else if constexpr (Sequence<T>) {
    if constexpr (std::is_same_v<typename T::value_type, double>)
      return writeNumbers(result.data(), result.size());
    List elements;
    for (auto& element : result) elements.push_back(write(element));
    return {std::move(elements)};
  } else {
    static constexpr auto names = boost::pfr::names_as_array<T>();
    Object members;
    boost::pfr::for_each_field(result, [&](auto& field, std::size_t index) {
      addMember(members, names[index], write(field));
    });
    return {std::move(members)};
  }
}

}  // namespace plab::binding
