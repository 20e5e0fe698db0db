#pragma once

#include <span>
#include <string_view>

#include "shapes.hpp"

namespace plab::binding {

/// Where a value sits in a call's input.
struct Place {
  std::string field;  ///< The top-level key.
  std::string path;

  [[nodiscard]] Place member(std::string_view key) const;
  [[nodiscard]] Place element(std::size_t index) const;
  [[noreturn]] void fail(const std::string& problem) const;
  [[noreturn]] void expected(const std::string& kind, const Value& found) const;
};

void read(Value& value, const Place& place, bool& out);
void read(Value& value, const Place& place, double& out);
void read(Value& value, const Place& place, std::string& out);
void read(Value& value, const Place& place, Vector& out);
void read(Value& value, const Place& place, Matrix& out);

List elementsOf(Value& value, const Place& place, std::optional<std::size_t> count);
Object& membersOf(Value& value, const Place& place);
/// 0 for a number or text, 1 for an array of those, 2 for an array of arrays, −1 for an object.
int depthOf(const Value& value);

template <class T>
constexpr int depthOfType() {
  if constexpr (std::is_same_v<T, Vector>)
    return 1;
  else if constexpr (std::is_same_v<T, Matrix>)
    return 2;
  else if constexpr (Sequence<T>)
    return 1 + std::max(0, depthOfType<typename T::value_type>());
  else
    return Record<T> ? -1 : 0;
}

/// Whether a value is meant as this alternative of a variant, rightly written or not.
template <class T>
bool resembles(Value& value) {
  if (depthOf(value) != depthOfType<T>()) return false;
  if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    const auto* list = std::get_if<List>(&value.data);
    return list != nullptr && !list->empty() &&
           std::holds_alternative<std::string>(list->front().data);
  } else if constexpr (Record<T>) {
    const auto& members = std::get<Object>(value.data);
    return members.empty() || std::ranges::any_of(members, [&](const Member& m) {
             return std::ranges::contains(namesOf<T>, m.key);
           });
  }
  return true;
}

template <class T>
void read(Value& value, const Place& place, T& out);

/// The last alternative takes whatever resembles none, and words the complaint.
template <std::size_t Alternative = 0, class Variant>
void readVariant(Value& value, const Place& place, Variant& out) {
  if constexpr (Alternative + 1 < std::variant_size_v<Variant>) {
    if (!resembles<std::variant_alternative_t<Alternative, Variant>>(value))
      return readVariant<Alternative + 1>(value, place, out);
  }
  read(value, place, out.template emplace<Alternative>());
}

/// A field of a record, with its type erased so that one loop reads every record.
struct FieldReader {
  void (*read)(Value&, const Place&, void* field);
  bool required;
};

void readFields(Value& value, const Place& place, std::span<const std::string_view> names,
                const FieldReader* readers, void* const* fields);

template <class Field>
inline constexpr FieldReader readerOf{[](Value& value, const Place& place, void* field) {
                                        read(value, place, *static_cast<Field*>(field));
                                      },
                                      !Nullable<Field>};

template <Record T>
void readRecord(Value& value, const Place& place, T& out) {
  std::apply(
      [&]<class... Fields>(Fields&... fields) {
        static constexpr std::array readers{readerOf<Fields>...};
        readFields(value, place, namesOf<T>, readers.data(),
                   std::array{static_cast<void*>(&fields)...}.data());
      },
      boost::pfr::structure_tie(out));
}

/// Moves a value into a core type, or throws an InputError that says what does not fit.
template <class T>
void read(Value& value, const Place& place, T& out) {
  if constexpr (Nullable<T>) {
    if (std::holds_alternative<std::monostate>(value.data)) return;
    Held<T> held{};
    read(value, place, held);
    if constexpr (isA<T, std::optional>)
      out = std::move(held);
    else
      out = std::make_shared<Held<T>>(std::move(held));
  } else if constexpr (isA<T, std::variant>) {
    readVariant(value, place, out);
  } else if constexpr (isA<T, std::map>) {
    for (Member& member : membersOf(value, place))
      read(member.value, place.member(member.key), out[member.key]);
  } else if constexpr (std::is_same_v<T, std::vector<double>>) {
    Vector numbers;
    read(value, place, numbers);
    out.assign(numbers.begin(), numbers.end());
  } else if constexpr (Sequence<T>) {
    List elements = elementsOf(value, place, isTuple<T> ? std::optional(out.size()) : std::nullopt);
    if constexpr (!isTuple<T>) out.resize(elements.size());
    for (std::size_t i = 0; i < elements.size(); ++i) read(elements[i], place.element(i), out[i]);
  } else {
    readRecord(value, place, out);
  }
}

}  // namespace plab::binding
