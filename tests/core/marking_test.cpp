#include "exercises/marking.hpp"

#include "support.hpp"

TEST_CASE("an answer may be a formula, a percentage or infinite", "[marking]") {
  CHECK(markAnswer({"log(3)/2", 0.5493, 1e-3}).correct);
  CHECK(markAnswer({" 25% ", 0.25}).correct);
  CHECK(markAnswer({"∞", infinity}).correct);
  CHECK_FALSE(markAnswer({"1e300", infinity, 0.1, true}).correct);
  checkRefused([] { markAnswer({"2u", 1}); }, "response", "must come to a number");
  checkRefused([] { markAnswer({"(2", 1}); }, "response", "never closed");
}

TEST_CASE("a tolerance is absolute unless it is said to be relative", "[marking]") {
  CHECK_FALSE(markAnswer({"101", 100, 0.02}).correct);
  CHECK(markAnswer({"101", 100, 0.02, true}).correct);
}

TEST_CASE("the usual slips are named, unless they give the right answer", "[marking]") {
  const auto slipIn = [](const std::string& response, double answer, const std::string& quantity) {
    return markAnswer({response, answer, 0.01, true, quantity}).slip.value_or("none");
  };
  CHECK(slipIn("0.3^2", 0.3, "sd") == "variance");
  CHECK(slipIn("1/4", 4, "variance") == "precision");
  CHECK(slipIn("log2(3)", log(3), "nats") == "bits");
  CHECK(slipIn("log(8)", 3, "bits") == "nats");
  CHECK(slipIn("0.75", 0.25, "probability") == "complement");
  CHECK(markAnswer({"1", 1, 0.01, true, "sd"}).slips.empty());
}

TEST_CASE("draws are uniform, and depend on their seed alone", "[marking]") {
  const std::vector<double> many = draws({7, 10'000}).uniform;
  checkNear(asVector(many).mean(), 0.5, {.absolute = 0.01});
  checkNear(draws({7, 2}).uniform, {many[0], many[1]}, {});
  CHECK(draws({8, 1}).uniform[0] != many[0]);
}
