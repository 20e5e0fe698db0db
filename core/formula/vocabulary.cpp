#include "formula/vocabulary.hpp"

#include "common/spelling.hpp"
#include "common/unicode.hpp"
#include "formula/special.hpp"

namespace plab {
namespace {

template <Op op>
Expr unary(Expr x, Expr /*unused*/) {
  return apply(op, x);
}
template <Op op>
Expr binary(Expr a, Expr b) {
  return apply(op, a, b);
}
Expr arccos(Expr x, Expr /*unused*/) { return pi / 2 - apply(Op::Asin, x); }

// Written as people write them, which are the forms whose cancellations are known.
Expr logistic(Expr x, Expr /*unused*/) { return 1 / (1 + expOf(-x)); }
Expr normalBelow(Expr x, Expr /*unused*/) {
  return 0.5 * (1 + apply(Op::Erf, x / std::numbers::sqrt2));
}

constexpr auto functions = std::to_array<Function>({
    {"exp", unary<Op::Exp>},
    {"log", unary<Op::Log>},
    {"sqrt", unary<Op::Sqrt>},
    {"abs", unary<Op::Abs>},
    {"sin", unary<Op::Sin>},
    {"cos", unary<Op::Cos>},
    {"tan", unary<Op::Tan>},
    {"tanh", unary<Op::Tanh>},
    {"atan", unary<Op::Atan>},
    {"step", unary<Op::Step>},
    {"min", binary<Op::Min>, 2, 5000},
    {"max", binary<Op::Max>, 2, 5000},
    {"pow", binary<Op::Power>, 2, 2},
    {"ln", unary<Op::Log>},
    {"√", unary<Op::Sqrt>},
    {"asin", unary<Op::Asin>},
    {"acos", arccos},
    {"arctan", unary<Op::Atan>},
    {"arcsin", unary<Op::Asin>},
    {"arccos", arccos},
    {"erf", unary<Op::Erf>},
    {"sign", [](Expr x, Expr) { return stepOf(x) - stepOf(-x); }},
    {"sinh", [](Expr x, Expr) { return (expOf(x) - expOf(-x)) / 2; }},
    {"cosh", [](Expr x, Expr) { return (expOf(x) + expOf(-x)) / 2; }},
    {"sech", [](Expr x, Expr) { return 2 / (expOf(x) + expOf(-x)); }},
    {"log2", [](Expr x, Expr) { return logOf(x) / std::numbers::ln2; }},
    {"log10", [](Expr x, Expr) { return logOf(x) / std::numbers::ln10; }},
    {"log1p", [](Expr x, Expr) { return logOf(1 + x); }},
    // These came later, when a formula could already have a parameter of their name.
    {"sigmoid", logistic, 1, 1, true},
    {"inv_logit", logistic, 1, 1, true},
    {"invlogit", logistic, 1, 1, true},
    {"expit", logistic, 1, 1, true},
    {"logistic", logistic, 1, 1, true},
    {"logit", [](Expr x, Expr) { return logOf(x) - logOf(1 - x); }, 1, 1, true},
    {"lgamma", [](Expr x, Expr) { return logGammaOf(x); }, 1, 1, true},
    {"expm1", unary<Op::Expm1>, 1, 1, true},
    {"erfc", [](Expr x, Expr) { return 1 - apply(Op::Erf, x); }, 1, 1, true},
    {"Phi", normalBelow, 1, 1, true},
    {"Φ", normalBelow, 1, 1, true},
});

/// In the order of their code points, from α.
constexpr auto greekNames = std::to_array<std::string_view>(
    {"alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
     "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "varsigma",
     "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"});

}  // namespace

const Function* findFunction(std::string_view name) {
  const std::string lower = lowerCase(name);
  // Phi is a function, and phi a letter.
  const auto found = std::ranges::find_if(functions, [&](const Function& function) {
    return function.name == name || function.name == lower;
  });
  return found == functions.end() ? nullptr : &*found;
}

std::optional<std::string> similarFunction(std::string_view name) {
  const std::string lower = lowerCase(name);
  const auto slips = [&](const Function& function) {
    const bool spelledOut =
        function.name.size() > 2 && lower.starts_with(function.name) && lower.size() > 5;
    return spelledOut ? 2 : slipsBetween(lower, function.name);
  };
  const Function& nearest = *std::ranges::min_element(functions, {}, slips);
  if (slips(nearest) > (name.size() > 3 ? 2U : 1U)) return std::nullopt;
  return std::string(nearest.name);
}

std::optional<int> unknownIndex(std::string_view name) {
  if (name.empty() || name.size() > 2 || (name[0] != 'u' && name[0] != 'U')) return std::nullopt;
  if (name.size() == 1) return 0;
  return name[1] >= '1' && name[1] <= '9' ? std::optional(name[1] - '0') : std::nullopt;
}

std::optional<double> namedConstant(std::string_view name) {
  if (lowerCase(name) == "pi") return pi;
  return name == "e" ? std::optional(std::numbers::e) : std::nullopt;
}

std::optional<std::string> greekLetter(std::string_view name) {
  const auto found = std::ranges::find(greekNames, name);
  if (found == greekNames.end()) return std::nullopt;
  return encodeUtf8(std::u32string(1, static_cast<char32_t>(U'α' + (found - greekNames.begin()))));
}

}  // namespace plab
