// What keeps digits: the log domain, rewritten differences, and double-doubles.

#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "formula/cancellation.hpp"
#include "formula/derivative.hpp"
#include "formula/formula.hpp"
#include "formula_invariants.hpp"
#include "support.hpp"

using Catch::Matchers::WithinRel;

TEST_CASE("the log domain holds what doubles would overflow or cancel", "[log domain]") {
  const auto [text, u, logarithm] = GENERATE(table<std::string, double, double>({
      {"u^3000*(1-u)^2000", 0.5, -5000 * log(2)},
      {"exp(u)+exp(u-1)", 1000, 1000 + std::log1p(1 / e)},
      {"exp(-u)-exp(-2u)", 1000, -1000},
      {"1-erf(u)", 20, log(std::erfc(20))},
      {"1+erf(u)", -20, log(std::erfc(20))},
      {"exp(u)-1", 1e-30, log(1e-30)},
      {"log(1+u)", 1e-30, log(1e-30)},
      {"1-1/(1+exp(u))", -100, -100},
      {"1-tanh(u)", 100, log(2) - 200},
      {"pi/2-atan(u)", 1e30, log(1e-30)},
  }));
  CAPTURE(text);
  Graph graph;
  checkNear(valueAt(compileFormula(graph, {"formula", text}, {}).forms.log(), u), logarithm,
            {1e-13});
  CHECK(brokenInvariant(text).value_or("").empty());
}

TEST_CASE("a difference that would cancel is written as what is left of it", "[log domain]") {
  Graph graph;
  const Expr plain = expOf(graph.input(0)) - 1;
  checkNear(valueAt(withoutCancellation(plain), 1e-20), 1e-20, {1e-15});
}

TEST_CASE("derivatives and the log domain agree with the formula", "[log domain]") {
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

TEST_CASE("double-doubles keep thirty digits", "[log domain]") {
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

TEST_CASE("a double-double resolves a point 1e-70 from 1", "[log domain]") {
  Graph graph;
  CHECK_THAT(valueAt(logOf(1 - square(graph.input(0))), DoubleDouble::sum(1, -1e-70)).high,
             WithinRel(std::log(2e-70), 1e-14));
}
