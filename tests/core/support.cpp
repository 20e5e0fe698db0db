#include "support.hpp"

#include <cstdlib>
#include <sstream>

namespace plab::testing {
namespace {

std::string allDigits(double number) {
  std::ostringstream text;
  text.precision(17);
  text << number;
  return text.str();
}

std::string placeOf(const Caller& caller) {
  return std::string(caller.file_name()) + ":" + std::to_string(caller.line());
}

double chosenSeed() {
  const char* seed = std::getenv("SEED");
  return seed ? std::stod(seed) : 0;
}

}  // namespace

std::vector<double> Numbers::rowAfterRow(const Matrix& matrix) {
  const Matrix transposed = matrix.transpose();
  return {transposed.data(), transposed.data() + transposed.size()};
}

void checkNear(const Numbers& got, const Numbers& expected, Tolerance tolerance, Caller caller) {
  INFO(placeOf(caller));
  REQUIRE(got.entries.has_value() == expected.entries.has_value());
  if (!got.entries) return;
  REQUIRE(got.entries->size() == expected.entries->size());
  for (std::size_t i = 0; i < got.entries->size(); ++i) {
    const double found = (*got.entries)[i];
    const double wanted = (*expected.entries)[i];
    const double allowed =
        std::isinf(wanted) ? 0 : tolerance.absolute + tolerance.relative * std::abs(wanted);
    if (found == wanted || std::abs(found - wanted) <= allowed) continue;
    FAIL_CHECK("entry " << i << " is " << allDigits(found) << ", and not within " << allowed
                        << " of " << allDigits(wanted));
    return;
  }
}

void checkRefused(FunctionRef<void()> call, const std::string& field, const std::string& words,
                  Caller caller) {
  INFO(placeOf(caller));
  try {
    call();
    FAIL_CHECK("it was not refused");
  } catch (const InputError& error) {
    const std::string message = error.what();
    CAPTURE(message, words);
    CHECK(error.field() == field);
    CHECK(message.find(words) != std::string::npos);
  }
}

void checkGivesUp(FunctionRef<void()> call, const std::string& words, Caller caller) {
  INFO(placeOf(caller));
  try {
    call();
    FAIL_CHECK("it gave an answer");
  } catch (const ConvergenceError& error) {
    const std::string message = error.what();
    CAPTURE(message, words);
    CHECK(message.find(words) != std::string::npos);
  }
}

Dice::Dice(int test, int trial) : Random(1e6 * chosenSeed() + 1000 * test + trial) {}

Matrix Dice::integers(Index rows, Index columns, int low, int high) {
  return tabulate(rows * columns, [&](double) { return integer(low, high); })
      .reshaped(rows, columns);
}

Vector Dice::scales(Index size, double low, double high) {
  return tabulate(size, [&](double) { return scale(low, high); });
}

Vector tabulate(Index size, FunctionRef<double(double)> entry) {
  Vector entries(size);
  for (Index i = 0; i < size; ++i) entries[i] = entry(static_cast<double>(i));
  return entries;
}

std::string typed(std::string pattern, const std::vector<double>& numbers) {
  for (const double number : numbers)
    pattern.replace(pattern.find('#'), 1, "(" + allDigits(number) + ")");
  return pattern;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string printed(const Matrix& matrix) {
  std::string text;
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) text += allDigits(matrix(i, j)) + " ";
    text += "; ";
  }
  return text;
}

std::string nameOf(const Density& density) {
  return density.density.value_or(density.logDensity.value_or("a posterior"));
}

Density posteriorOf(const Density& prior, const std::vector<std::string>& forward, const Vector& y,
                    double noiseSd) {
  return {
      .prior = std::make_shared<Density>(prior), .forward = forward, .y = y, .noiseSd = noiseSd};
}

}  // namespace plab::testing
