#include "read.hpp"

#include <algorithm>

#include "common/checks.hpp"
#include "common/unicode.hpp"

namespace plab::binding {
namespace {

std::string shortened(const std::string& text) {
  const std::u32string letters = decodeUtf8(text);
  return letters.size() <= 40 ? text : encodeUtf8(letters.substr(0, 40)) + "…";
}

std::string describe(const Value& value) {
  if (const auto* number = std::get_if<double>(&value.data))
    return std::isnan(*number) ? "NaN" : "the number " + show(*number);
  if (const auto* text = std::get_if<std::string>(&value.data))
    return "the text “" + shortened(*text) + "”";
  if (const auto* truth = std::get_if<bool>(&value.data)) return *truth ? "true" : "false";
  if (const auto* other = std::get_if<Unsupported>(&value.data)) return other->description;
  if (std::holds_alternative<std::monostate>(value.data)) return "empty";
  if (depthOf(value) < 0) return "an object";
  return depthOf(value) == 1 ? "a flat array" : "an array of arrays";
}

template <class T>
bool take(Value& value, T& out) {
  T* held = std::get_if<T>(&value.data);
  if (held != nullptr) out = std::move(*held);
  return held != nullptr;
}

}  // namespace

Place Place::member(std::string_view key) const {
  if (path.empty()) return {std::string(key), shortened(std::string(key))};
  return {field, path + "." + shortened(std::string(key))};
}

Place Place::element(std::size_t index) const {
  return {field, path + "[" + std::to_string(index) + "]"};
}

void Place::fail(const std::string& problem) const {
  throw InputError(path.empty() ? "input" : field,
                   (path.empty() ? "The input" : path) + " " + problem);
}

void Place::expected(const std::string& kind, const Value& found) const {
  if (const auto* other = std::get_if<Unsupported>(&found.data);
      other != nullptr && other->description.ends_with('.')) {
    fail(other->description);
  }
  fail("must be " + kind + ", but is " + describe(found) + ".");
}

int depthOf(const Value& value) {
  if (std::holds_alternative<Object>(value.data)) return -1;
  if (std::holds_alternative<Vector>(value.data)) return 1;
  if (std::holds_alternative<Matrix>(value.data)) return 2;
  const auto* list = std::get_if<List>(&value.data);
  if (list == nullptr) return 0;
  return std::ranges::any_of(*list, [](const Value& element) { return depthOf(element) > 0; }) ? 2
                                                                                               : 1;
}

void read(Value& value, const Place& place, bool& out) {
  if (!take(value, out)) place.expected("true or false", value);
}

void read(Value& value, const Place& place, double& out) {
  if (!take(value, out)) place.expected("a number", value);
}

void read(Value& value, const Place& place, std::string& out) {
  if (!take(value, out)) place.expected("a string", value);
}

void read(Value& value, const Place& place, Vector& out) {
  if (take(value, out)) return;
  if (depthOf(value) < 1) place.expected("an array of numbers", value);
  List elements = elementsOf(value, place, std::nullopt);
  out.resize(std::ssize(elements));
  for (Index i = 0; i < out.size(); ++i) read(elements[i], place.element(i), out[i]);
}

void read(Value& value, const Place& place, Matrix& out) {
  if (take(value, out)) return;
  if (const auto* flat = std::get_if<Vector>(&value.data); flat != nullptr && flat->size() == 0)
    return;
  if (depthOf(value) != 2) place.expected("an array of rows, such as [[1, 2], [3, 4]]", value);
  List rows = elementsOf(value, place, std::nullopt);
  std::vector<Vector> numbers(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    read(rows[i], place.element(i), numbers[i]);
    if (numbers[i].size() == numbers[0].size()) continue;
    place.fail("has " + counted(numbers[0].size(), "number") + " in row 1 but " +
               show(numbers[i].size()) + " in row " + show(i + 1) + ".");
  }
  out.resize(std::ssize(rows), numbers[0].size());
  for (Index i = 0; i < out.rows(); ++i) out.row(i) = numbers[i];
}

List elementsOf(Value& value, const Place& place, std::optional<std::size_t> count) {
  List elements;
  if (const auto* numbers = std::get_if<Vector>(&value.data)) {
    for (const double number : *numbers) elements.push_back({number});
  } else if (const auto* matrix = std::get_if<Matrix>(&value.data)) {
    for (const auto& row : matrix->rowwise()) elements.push_back({Vector(row)});
  } else if (!take(value, elements)) {
    place.expected("an array", value);
  }
  if (count && elements.size() != *count)
    place.fail("must have " + show(*count) + " entries, but has " + show(elements.size()) + ".");
  return elements;
}

Object& membersOf(Value& value, const Place& place) {
  if (depthOf(value) >= 0) place.expected("an object", value);
  return std::get<Object>(value.data);
}

void readFields(Value& value, const Place& place, std::span<const std::string_view> names,
                const FieldReader* readers, void* const* fields) {
  Object& members = membersOf(value, place);
  for (const Member& member : members) {
    if (std::ranges::contains(names, member.key)) continue;
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
    place.member(member.key).fail("is not a known key. The keys are " + list + ".");
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto given = std::ranges::find(members, names[i], &Member::key);
    if (given != members.end()) {
      readers[i].read(given->value, place.member(names[i]), fields[i]);
    } else if (readers[i].required) {
      place.member(names[i]).fail("is missing.");
    }
  }
}

}  // namespace plab::binding
