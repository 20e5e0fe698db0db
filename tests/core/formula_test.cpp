#include "formula/formula.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <filesystem>
#include <fstream>

#include "formula/derivative.hpp"
#include "formula/evaluator.hpp"
#include "formula_invariants.hpp"

using namespace plab;
using Catch::Matchers::WithinRel;

namespace {

template <class Number>
Number valueAt(Expr f, Number u) {
  Budget budget;
  return Evaluator<Number>({&f, 1}, 0, budget)(u);
}

}  // namespace

TEST_CASE("the fuzzer's seeds and finds keep the invariants") {
  for (const auto& file :
       std::filesystem::directory_iterator(PROJECT_ROOT "/tests/core/formulas")) {
    std::ifstream stream(file.path(), std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(stream), {});
    INFO(text);
    CHECK(brokenInvariant(text).value_or("").empty());
  }
}

TEST_CASE("derivatives and the log domain agree with the formula") {
  const std::string text =
      GENERATE("u^u", "tan(u)/atan(u)", "asin(u)*erf(u)", "tanh(3u)*cos(u)", "sqrt(1+u^5)",
               "max(u, 1-u)*min(u^2, 2)", "exp(-u)+2exp(u^2)", "exp(3u)-exp(-u)",
               "(u-2)^3*exp(u)+u^7", "|sin(5u)|", "exp(u)/(1+exp(u))", "log(exp(u)+u^6)");
  const double u = GENERATE(0.21, 0.83);
  CAPTURE(text, u);
  Graph graph;
  const SignedLog forms = compileFormula(graph, {"formula", text}, {}).forms;
  CHECK_THAT(valueAt(forms.sign * expOf(forms.logAbs), u),
             WithinRel(valueAt(forms.value, u), 1e-13));
  for (const Expr& f : {forms.value, forms.logAbs, derivative(forms.logAbs, 0)}) {
    const double difference = (valueAt(f, u + 1e-6) - valueAt(f, u - 1e-6)) / 2e-6;
    CHECK_THAT(valueAt(derivative(f, 0), u), WithinRel(difference, 1e-6));
    CHECK_THAT(valueAt<DoubleDouble>(f, u).high, WithinRel(valueAt(f, u), 1e-12));
  }
}

TEST_CASE("double-doubles keep thirty digits") {
  const std::string identity =
      GENERATE("log(exp(u)+0*u^2)-u", "exp(log(u))-u", "sin(u)^2+cos(u)^2-1", "sqrt(u)*sqrt(4u)-2u",
               "tan(atan(u))-u", "(u^2.5)^2-u^4*u", "1/(1/u)-u");
  const double u = GENERATE(0.001, 0.7, 2.9);
  CAPTURE(identity, u);
  Graph graph;
  CHECK(std::abs(
            valueAt<DoubleDouble>(compileFormula(graph, {"formula", identity}, {}).forms.value, u)
                .high) < 1e-27);
}

TEST_CASE("a double-double resolves a point 1e-70 from 1") {
  Graph graph;
  CHECK_THAT(valueAt(logOf(1 - square(graph.input(0))), DoubleDouble::sum(1, -1e-70)).high,
             WithinRel(std::log(2e-70), 1e-14));
}
