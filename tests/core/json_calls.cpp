#include "json_calls.hpp"

#include "dispatch.hpp"

namespace plab::testing {
namespace {

using namespace binding;

Value valueOf(const json& source) {
  if (source.is_boolean()) return {source.get<bool>()};
  if (source.is_number()) return {source.get<double>()};
  if (source.is_string()) return {source.get<std::string>()};
  if (source.is_null()) return {};
  // As from JavaScript, an array of numbers comes in bulk.
  if (source.is_array() && std::ranges::all_of(source, &json::is_number))
    return {asVector(source.get<std::vector<double>>())};
  List elements;
  Object members;
  for (const auto& [key, part] : source.items()) {
    if (source.is_array()) elements.push_back(valueOf(part));
    if (source.is_object()) members.push_back({key, valueOf(part)});
  }
  return source.is_array() ? Value{elements} : Value{members};
}

struct ToJson {
  json operator()(const Value& value) const { return std::visit(*this, value.data); }
  json operator()(std::monostate /*nothing*/) const { return nullptr; }
  json operator()(const Unsupported& /*never*/) const { return nullptr; }
  json operator()(bool truth) const { return truth; }
  json operator()(double number) const { return number; }
  json operator()(const std::string& text) const { return text; }
  json operator()(const Vector& numbers) const {
    return std::vector(numbers.begin(), numbers.end());
  }

  json operator()(const Matrix& numbers) const {
    json rows = json::array();
    for (const auto& row : numbers.rowwise()) rows.push_back((*this)(Vector(row)));
    return rows;
  }
  json operator()(const List& elements) const {
    json list = json::array();
    for (const Value& element : elements) list.push_back((*this)(element));
    return list;
  }
  json operator()(const Object& members) const {
    json object = json::object();
    for (const auto& [key, value] : members) object[key] = (*this)(value);
    return object;
  }
};

}  // namespace

json callWithJson(const std::string& name, const json& input) {
  json outcome;
  dispatch(
      name, [&] { return valueOf(input); }, [&](const Value& value) { outcome = ToJson()(value); });
  return outcome;
}

}  // namespace plab::testing
