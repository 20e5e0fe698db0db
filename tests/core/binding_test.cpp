// The binding's reader and writer, and every call through them.

#include <fstream>

#include "dispatch.hpp"
#include "json_calls.hpp"
#include "support.hpp"
#include "write.hpp"

namespace {

/// "@name" stands for that call's result.
json withResults(json input, const json& inputs) {
  if (input.is_string() && input.get<std::string>().starts_with('@')) {
    const std::string call = input.get<std::string>().substr(1);
    return callWithJson(call, inputs.at(call)).at("result");
  }
  if (input.is_structured()) {
    for (json& part : input) part = withResults(part, inputs);
  }
  return input;
}

json goodInputOf(const std::string& call) {
  static const json inputs = json::parse(std::ifstream(PROJECT_ROOT "/tests/good-inputs.json"));
  if (!inputs.contains(call)) FAIL("tests/good-inputs.json has no input for " << call);
  return withResults(inputs[call], inputs);
}

}  // namespace

TEST_CASE("every call answers its good input, and answers or refuses a spoilt one", "[binding]") {
  const std::string call = GENERATE(from_range(binding::callNames()));
  CAPTURE(call);
  const json good = goodInputOf(call);
  CHECK(callWithJson(call, good).value("error", json()).dump() == "null");

  const json leaves = good.flatten();
  const json bad = json::array({notANumber, infinity, -1e300, 1e-300, 0, -1, 0.5, 1e12, "", "abc",
                                true, nullptr, json::array(), json::object()});
  Dice random(41);
  for (int trial = 0; trial < 12; ++trial) {
    const std::string path = std::next(leaves.begin(), random.below(std::ssize(leaves))).key();
    json input = good;
    const json& value = input[json::json_pointer(path)] = bad[random.below(std::ssize(bad))];
    const json error = callWithJson(call, input).value("error", json());
    if (error.is_null()) continue;
    CAPTURE(path, value.dump(), error.dump());
    CHECK((error["name"] == "ConvergenceError" ||
           (error["name"] == "InputError" && !error["field"].get<std::string>().empty())));
    // The writer's last guard against NaN: some check before it has let bad input through.
    CHECK_FALSE(error["message"].get<std::string>().starts_with("Part of the result"));
  }
}

TEST_CASE("the reader names the field and the place of what does not fit", "[binding]") {
  const auto [call, input, field,
              words] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"coin", R"({"heads": "3", "tosses": 10})", "heads", "must be a number"},
      {"coin", R"({"heads": 3})", "tosses", "missing"},
      {"coin", R"({"heads": 3, "tosses": 10, "levle": 0.9})", "levle", "not a known key"},
      {"coin", R"({"heads": 3, "tosses": 10, "prior": {"alpha": 1, "bta": 2}})", "prior", "bta"},
      {"lasso", R"({"A": [[1, "2"]], "y": [1], "lambda": 1})", "A", "A[0][1]"},
      {"lasso", R"({"A": [1, 2], "y": [1], "lambda": 1})", "A", "array of rows"},
  }));
  const json error = callWithJson(call, json::parse(input)).at("error");
  CAPTURE(error.dump());
  CHECK(error["field"].get<std::string>() == field);
  CHECK(error["message"].get<std::string>().find(words) != std::string::npos);
  CHECK(callWithJson("noSuchCall", json::object()).contains("error"));
}

TEST_CASE("the writer gives null for what is missing, and never a NaN", "[binding]") {
  const json cauchy =
      callWithJson("summarize", json::parse(R"~({"target": {"density": "1/(1+u^2)"}})~"));
  CHECK(cauchy.at("result").at("mean").is_null());
  Vector spoilt{{1, notANumber}};
  checkGivesUp([&] { binding::write(spoilt); }, "cannot be computed");
}
