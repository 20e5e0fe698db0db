// What the tests share: comparisons of numbers of any shape, refusals, and seeded draws.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <source_location>

#include "common/function_ref.hpp"
#include "common/random.hpp"
#include "formula/evaluator.hpp"
#include "plab/plab.hpp"

namespace plab::testing {

inline constexpr double e = std::numbers::e;
inline constexpr double eulerGamma = std::numbers::egamma;
inline constexpr std::nullopt_t none = std::nullopt;
inline constexpr Ends unitInterval{0, 1};
inline constexpr Ends halfLine{0, none};

/// A number, a vector or a matrix, row after row; or none, for a quantity that does not exist.
struct Numbers {
  Numbers(std::nullopt_t /*none*/) {}
  Numbers(double number) : entries(std::vector{number}) {}
  Numbers(std::initializer_list<double> list) : entries(list) {}
  Numbers(const std::vector<double>& list) : entries(list) {}
  Numbers(const Point& pair) : Numbers{pair[0], pair[1]} {}
  template <class Derived>
  Numbers(const Eigen::DenseBase<Derived>& dense) : entries(rowAfterRow(dense)) {}
  template <class T>
  Numbers(const std::optional<T>& maybe) : Numbers(maybe ? Numbers(*maybe) : Numbers(none)) {}

  static std::vector<double> rowAfterRow(const Matrix& matrix);
  /// A table of cases has NaN where it makes no claim.
  [[nodiscard]] bool isUnstated() const { return entries && std::isnan(entries->front()); }

  std::optional<std::vector<double>> entries;
};

/// An entry may be off by absolute + relative·|expected|. An infinite one must be met exactly.
struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

using Caller = std::source_location;

void checkNear(const Numbers& got, const Numbers& expected, Tolerance tolerance = {1e-8},
               Caller caller = Caller::current());

/// The call must throw an InputError for this field, with these words in its message.
void checkRefused(FunctionRef<void()> call, const std::string& field, const std::string& words,
                  Caller caller = Caller::current());

/// The call must throw a ConvergenceError with these words in its message.
void checkGivesUp(FunctionRef<void()> call, const std::string& words,
                  Caller caller = Caller::current());

/// The draws of one trial of one test. SEED=n in the environment gives others.
class Dice : public Random {
 public:
  explicit Dice(int test, int trial = 0);

  int integer(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  /// Ten to a uniform power.
  double scale(double low, double high) { return std::pow(10, uniform(low, high)); }
  double pick(const std::vector<double>& choices) { return choices[below(std::ssize(choices))]; }
  Vector vector(Index size) { return normal(size, 1); }
  Matrix integers(Index rows, Index columns, int low, int high);
  Vector scales(Index size, double low, double high);
};

/// Entry i is entry(i), called in order.
Vector tabulate(Index size, FunctionRef<double(double)> entry);

/// A formula with each # replaced by the next number, in brackets and with all its digits.
std::string typed(std::string pattern, const std::vector<double>& numbers);

std::string replaced(std::string text, const std::string& from, const std::string& to);

/// A matrix with all its digits, to report the input of a failure.
std::string printed(const Matrix& matrix);

/// The formula of a density, to say which case failed.
std::string nameOf(const Density& density);

/// The posterior of y = forward(u) + noise.
Density posteriorOf(const Density& prior, const std::vector<std::string>& forward, const Vector& y,
                    double noiseSd);

template <class Number>
Number valueAt(Expr f, Number u) {
  Budget budget;
  return Evaluator<Number>({&f, 1}, 0, budget)(u);
}

}  // namespace plab::testing

using namespace plab;
using namespace plab::testing;
using std::cos, std::exp, std::log, std::pow, std::sin, std::sqrt;
