// The graph of expressions, and what evaluates, differentiates and bounds it.

#include "formula/derivative.hpp"
#include "formula_invariants.hpp"
#include "support.hpp"

TEST_CASE("equal subexpressions are one node, and constants are folded", "[graph]") {
  Graph graph;
  const Expr u = graph.input(0);
  const Expr first = expOf(u + 1);
  const std::size_t size = graph.size();
  CHECK(expOf(u + 1).id == first.id);
  CHECK(graph.size() == size);
  CHECK((graph.constant(2) * 3 + 1).is(7));
}

TEST_CASE("a graph of 200 inputs has its value and its gradient", "[graph]") {
  constexpr int inputs = 200;
  const Vector x = Dice(10).vector(inputs);
  Graph graph;
  Expr chain = graph.constant(0);
  double value = 0;
  Vector gradient = Vector::Zero(inputs);
  for (int i = 1; i < inputs; ++i) {
    chain = chain + square(graph.input(i) - graph.input(i - 1));
    value += square(x[i] - x[i - 1]);
    gradient[i] += 2 * (x[i] - x[i - 1]);
    gradient[i - 1] -= 2 * (x[i] - x[i - 1]);
  }
  CHECK(graph.inputCount() == inputs);

  const int running = GENERATE(0, 62, 63, 64, 199);
  CAPTURE(running);
  Budget budget;
  const std::array outputs{chain, derivative(chain, running), derivative(chain, 150)};
  Evaluator<double> evaluator(outputs, running, budget);
  for (int i = 0; i < inputs; ++i) {
    if (i != running) evaluator.hold(i, x[i]);
  }
  checkNear(evaluator(x[running]), value, {1e-13});
  checkNear({evaluator[1], evaluator[2]}, {gradient[running], gradient[150]}, {1e-13});
}

TEST_CASE("substitution composes functions", "[graph]") {
  Graph graph;
  const Expr u = graph.input(0);
  const std::array inner{square(u), u + 1};
  checkNear(valueAt(substitute(u / graph.input(1), inner), 3.0), 2.25, {});
}

TEST_CASE("interval bounds hold the values of random formulas", "[graph]") {
  const std::vector<std::string> shapes{
      "(@+@)",   "(@-@)",   "(@*@)",   "(@/@)",  "(@)^(@)", "max(@, @)", "min(@, @)",
      "exp(@)",  "log(@)",  "sqrt(@)", "sin(@)", "cos(@)",  "tan(@)",    "tanh(@)",
      "atan(@)", "asin(@)", "erf(@)",  "abs(@)", "step(@)", "(1-@)",     "(@)^3"};
  Dice random(20, GENERATE(range(0, 200)));
  std::string text = "@";
  for (int step = 0; step < 5; ++step) {
    const std::size_t hole = step % 2 == 0 ? text.find('@') : text.rfind('@');
    text.replace(hole, 1, shapes[random.below(std::ssize(shapes))]);
  }
  text = replaced(text, "@", "u");
  const std::string broken = brokenInvariant(text).value_or("");
  CAPTURE(text, broken);
  CHECK(broken.empty());
}

TEST_CASE("work beyond the budget ends in an error", "[graph]") {
  Budget budget;
  budget.limitTo(100);
  checkGivesUp([&] { budget.spend(101); }, "more work");
}

TEST_CASE("a batch of rows has the library's exponentials and sums of exponentials", "[graph]") {
  Dice dice(76);
  const Vector a = tabulate(96, [&](double) { return dice.pick({-1, 1}) * dice.scale(-9, 2.8); });
  Vector b = tabulate(96, [&](double) { return dice.pick({0, 0, 1, -3, -infinity}); });
  b.head(4) = a.head(4);
  Vector out(96);
  executeRows({Op::Exp}, a.data(), nullptr, nullptr, out.data(), 96);
  checkNear(out, a.unaryExpr([](double x) { return exp(x); }), {4 * epsilon});
  executeRows({Op::LogPlus}, a.data(), b.data(), nullptr, out.data(), 96);
  for (Index i = 0; i < 96; ++i) {
    const double larger = std::max(a[i], b[i]);
    checkNear(out[i], larger + std::log1p(exp(-std::abs(a[i] - b[i]))),
              {6 * epsilon, larger < 0 ? 4 * epsilon : 0});
  }
}
