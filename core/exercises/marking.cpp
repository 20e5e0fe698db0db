#include "exercises/marking.hpp"

#include "common/random.hpp"
#include "formula/formula.hpp"

namespace plab {
namespace {

std::vector<Slip> slipsOf(const std::string& quantity, double answer) {
  if (quantity == "sd") return {{"variance", square(answer)}};
  if (quantity == "variance") return {{"sd", std::sqrt(answer)}, {"precision", 1 / answer}};
  if (quantity == "nats")
    return {{"bits", answer / std::numbers::ln2}, {"base10", answer / std::numbers::ln10}};
  if (quantity == "bits") return {{"nats", answer * std::numbers::ln2}};
  if (quantity == "probability") return {{"complement", 1 - answer}, {"percent", 100 * answer}};
  throw InputError("quantity", "quantity must be sd, variance, nats, bits or probability.");
}

double valueOf(std::string response) {
  response.erase(0, response.find_first_not_of(' '));
  response.erase(response.find_last_not_of(' ') + 1);
  for (const char* word : {"∞", "inf", "Inf", "infinity", "Infinity"}) {
    if (response == word) return infinity;
  }
  const bool percent = response.ends_with('%');
  if (percent) response.pop_back();
  try {
    const FormulaReading reading = readFormula({response});
    if (reading.value) return *reading.value / (percent ? 100 : 1);
  } catch (const InputError& error) {
    throw InputError("response", error.what(), error.place());
  }
  throw InputError("response",
                   "The answer must come to a number, such as 0.25 or log(3)/2, with no unknowns "
                   "or other names.");
}

}  // namespace

Draws draws(const DrawsInput& input) {
  checkCount("count", input.count, {0, 1e5});
  Random random(input.seed);
  Draws result{std::vector<double>(static_cast<std::size_t>(input.count))};
  for (double& draw : result.uniform) draw = random.uniform();
  return result;
}

Mark markAnswer(const MarkInput& input) {
  if (std::isnan(input.answer)) checkFinite("answer", input.answer);
  checkBetween("tolerance", input.tolerance, {0, infinity});
  const auto matches = [&](double value, double target) {
    const double allowed =
        input.tolerance * (input.relative.value_or(false) ? std::abs(target) : 1) +
        1e-12 * std::abs(target);
    return value == target || (std::isfinite(target) && std::abs(value - target) <= allowed);
  };
  Mark mark{.value = valueOf(input.response), .slips = input.slips.value_or(std::vector<Slip>{})};
  mark.correct = matches(mark.value, input.answer);
  if (input.quantity) {
    for (const Slip& slip : slipsOf(*input.quantity, input.answer)) mark.slips.push_back(slip);
  }
  std::erase_if(mark.slips, [&](const Slip& slip) {
    return std::isnan(slip.value) || matches(slip.value, input.answer);
  });
  for (const Slip& slip : mark.slips) {
    if (!mark.correct && !mark.slip && matches(mark.value, slip.value)) mark.slip = slip.name;
  }
  return mark;
}

}  // namespace plab
