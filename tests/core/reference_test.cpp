// The cases of tests/reference, which Node runs on the WebAssembly too.

#include <filesystem>
#include <fstream>

#include "json_calls.hpp"
#include "support.hpp"

namespace {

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
      outcome = callWithJson(reference["call"], reference["input"]);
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

}  // namespace

TEST_CASE("the reference cases", "[reference]") {
  for (const auto& file : std::filesystem::directory_iterator(PROJECT_ROOT "/tests/reference"))
    runCases(file);
}
