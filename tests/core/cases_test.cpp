// Runs the JSON cases through the reader, the core and the writer that the WebAssembly uses.

#include <catch2/catch_test_macros.hpp>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "dispatch.hpp"

namespace {

using nlohmann::json;
using namespace plab;
using namespace plab::binding;

Value valueOf(const json& source) {
  if (source.is_boolean()) return {source.get<bool>()};
  if (source.is_number()) return {source.get<double>()};
  if (source.is_string()) return {source.get<std::string>()};
  if (source.is_null()) return {};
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

void checkClose(const json& got, const json& expected, const json& reference) {
  if (expected == "Infinity" || expected == "-Infinity") {
    CHECK(got == (expected == "Infinity" ? infinity : -infinity));
  } else if (expected.is_number()) {
    const double wanted = expected;
    const double allowed =
        reference.value("atol", 0.0) + reference.value("rtol", 0.0) * std::abs(wanted);
    CAPTURE(got.dump(), expected.dump());
    CHECK(std::abs(got.get<double>() - wanted) <= allowed);
  } else if (expected.is_primitive()) {
    CHECK(got == expected);
  } else {
    if (expected.is_array()) REQUIRE(got.size() == expected.size());
    for (const auto& [key, part] : expected.items()) {
      std::string path = "/" + key;
      std::ranges::replace(path, '.', '/');
      INFO(key);
      checkClose(got.at(json::json_pointer(path)), part, reference);
    }
  }
}

void runCases(const std::filesystem::path& file) {
  json previousCall;
  json outcome;
  for (const json& reference : json::parse(std::ifstream(file))) {
    INFO(file.filename().string() << ": " << reference["name"].dump());
    // Several cases in a row often check parts of one result.
    if (const json call{reference["call"], reference["input"]}; call != previousCall) {
      dispatch(
          reference["call"].get<std::string>(), [&] { return valueOf(reference["input"]); },
          [&](const Value& value) { outcome = ToJson()(value); });
      previousCall = call;
    }
    if (reference.contains("error")) {
      const json& error = outcome.at("error");
      CHECK((error["field"].is_null() ? error["name"] : error["field"]) == reference["error"]);
      CHECK(error["message"].get<std::string>().find(reference.value("message", "")) !=
            std::string::npos);
    } else {
      INFO(outcome.value("error", json()).dump());
      checkClose(outcome.at("result"), reference["expect"], reference);
    }
  }
}

/// `./dev test` has the engine's tests record every case that they generate.
void runRecorded(bool (*wanted)(const std::string& name)) {
  const std::filesystem::path folder = PROJECT_ROOT "/build/cases";
  if (!std::filesystem::exists(folder)) SKIP("The engine's tests have not been run.");
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (wanted(file.path().stem().string())) runCases(file);
  }
}

}  // namespace

TEST_CASE("the reference cases") {
  for (const auto& file : std::filesystem::directory_iterator(PROJECT_ROOT "/tests/reference"))
    runCases(file);
}

TEST_CASE("the recorded cases in the plane") {
  runRecorded([](const std::string& name) { return name == "plane"; });
}

TEST_CASE("the recorded properties of densities") {
  runRecorded([](const std::string& name) { return name == "density-properties"; });
}

TEST_CASE("the other recorded cases") {
  runRecorded(
      [](const std::string& name) { return name != "plane" && name != "density-properties"; });
}
