#include "coin/tosses.hpp"
#include "support.hpp"

TEST_CASE("three heads in four tosses give the density 20u³(1 − u)", "[coin]") {
  const CoinResult result = coin(
      {.heads = 3, .tosses = 4, .interval = Span{0, 0.5}, .level = 0.9, .at = std::vector{0.5}});
  const auto below = [](double u) { return 5 * pow(u, 4) - 4 * pow(u, 5); };
  checkNear({result.mean, square(result.sd), result.map.value()}, {2.0 / 3, 2.0 / 63, 0.75},
            {1e-12});
  checkNear(result.logEvidence, -log(20), {1e-12});
  checkNear(result.density, 1.25, {1e-12});
  checkNear(result.probability, below(0.5), {1e-12});
  checkNear({below(result.credible[0]), below(result.credible[1])}, {0.05, 0.95}, {1e-10});
}

TEST_CASE("a Beta prior gives the same coin in closed form and typed", "[coin]") {
  Dice random(7, GENERATE(range(0, 80)));
  const double alpha = random.scale(-0.7, 2.5);
  const double beta = random.scale(-0.7, 2.5);
  const double tosses = std::round(random.scale(0, 12));
  // A third of the trials have only heads or only tails.
  const double heads = std::round(tosses * std::clamp(random.uniform(-0.25, 1.25), 0.0, 1.0));
  CoinInput input{heads, tosses, BetaPrior{alpha, beta}};
  const CoinResult rough = coin(input);
  input.level = random.uniform(0.1, 0.999);
  input.interval = {rough.mean + rough.sd * random.uniform(-6, -0.1),
                    rough.mean + rough.sd * random.uniform(0, 3)};
  INFO(typed(
      "Beta(#, #), # of #, level #, from # to #",
      {alpha, beta, heads, tosses, *input.level, (*input.interval)[0], (*input.interval)[1]}));
  const CoinResult exact = coin(input);
  input.prior = Density{.density = typed("u^#*(1-u)^#", {alpha - 1, beta - 1})};
  const CoinResult integrated = coin(input);
  checkNear({integrated.mean, integrated.sd}, {exact.mean, exact.sd});
  checkNear(integrated.probability, exact.probability);
  checkNear(integrated.credible, exact.credible);
  checkNear(integrated.logEvidence, exact.logEvidence);
  checkNear(integrated.informationGain, exact.informationGain);
}

TEST_CASE("each source of tosses keeps its promise", "[coin]") {
  const Tosses written({.source = "typed", .sequence = "11010"}, 5);
  CHECK(written.after(4).heads == 3);
  CHECK(written.latest(5, 3) == "010");
  checkRefused([&] { static_cast<void>(written.after(6)); }, "tosses", "only 5");
  CHECK(Tosses({.source = "counts", .bias = 0.25}, 1e9).after(1e9).heads == 2.5e8);
  for (const char* source : {"coin", "secret"}) {
    const Tosses tosses({.source = source, .bias = 0.3, .seed = 4}, 1e4);
    checkNear(tosses.after(1e4).heads / 1e4, tosses.bias(), {.absolute = 0.02});
  }
}
