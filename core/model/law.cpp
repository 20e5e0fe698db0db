#include "model/law.hpp"

#include "common/spelling.hpp"
#include "formula/build.hpp"
#include "model/families.hpp"

namespace plab {
namespace {

Expr root(Expr x) { return apply(Op::Sqrt, x); }
Expr reciprocal(Expr x) { return 1 / x; }
Expr inverseRoot(Expr x) { return 1 / root(x); }

constexpr Convention bySd{"sd", "sigma σ scale std stddev s"};
constexpr Convention byVariance{"variance", "var", root};
constexpr Convention byPrecision{"precision", "prec tau τ", inverseRoot};

constexpr Slot mean{Range::Real, {{{"mean", "mu μ loc location centre center m"}}}};
constexpr Slot sd{Range::Positive, {bySd, byVariance, byPrecision}, true};
constexpr Slot variance{Range::Positive, {byVariance, bySd, byPrecision}, true};
constexpr Slot meanOfLog{Range::Real, {{{"mean of log", "meanlog mu μ loc"}}}};
constexpr Slot sdOfLog{Range::Positive, {{{"sd of log", "sdlog sigma σ"}}}, true};
constexpr Slot centre{Range::Real, {{{"centre", "center loc location mu μ median mean"}}}};
constexpr Slot spread{Range::Positive, {{{"scale", "sigma σ b gamma γ beta β"}}}, true};
constexpr Slot degrees{Range::Positive, {{{"degrees", "df dof nu ν"}}}, true};
constexpr Slot from{Range::Real, {{{"from", "lo low lower min a"}}}};
constexpr Slot to{Range::Real, {{{"to", "hi high upper max b"}}}};
constexpr Slot shape{Range::Positive, {{{"shape", "alpha α k a"}}}};
constexpr Slot rate{Range::Positive,
                    {{{"rate", "lambda λ lam beta β"}, {"scale", "theta θ", reciprocal}}}};
constexpr Slot rateOrMean{Range::Positive,
                          {{{"rate", "lambda λ lam"}, {"mean", "scale mu μ theta θ", reciprocal}}}};
constexpr Slot scale{Range::Positive, {{{"scale", "beta β lambda λ sigma σ b"}}}};
constexpr Slot firstShape{Range::Positive, {{{"α", "alpha a shape1"}}}};
constexpr Slot secondShape{Range::Positive, {{{"β", "beta b shape2"}}}};
constexpr Slot chance{Range::Chance, {{{"chance", "p prob probability theta θ"}}}};
constexpr Slot trials{Range::Count, {{{"trials", "n size"}}}, true};
constexpr Slot meanCount{Range::NonNegative, {{{"rate", "lambda λ lam mean mu μ"}}}};
constexpr Slot formula{Range::Real, {{{""}}}};

constexpr auto laws = std::to_array<Law>({
    {"Normal", "gaussian gauss norm", {&mean, &sd}, &families::normal},
    {"N", "", {&mean, &variance}, &families::normal},
    {"HalfNormal", "halfnorm halfgaussian", {&sd}, &families::halfNormal},
    {"LogNormal", "lognorm lnorm", {&meanOfLog, &sdOfLog}, &families::logNormal},
    {"Uniform", "u unif", {&from, &to}, &families::uniform},
    {"Flat", "", {}, nullptr, Law::Kind::Flat},
    {"Cauchy", "lorentz lorentzian", {&centre, &spread}, &families::cauchy},
    {"HalfCauchy", "", {&spread}, &families::halfCauchy},
    {"Laplace", "doubleexponential", {&centre, &spread}, &families::laplace},
    {"StudentT", "student t", {&degrees, &centre, &spread}, &families::studentT},
    {"Exponential", "exp expon", {&rateOrMean}, &families::exponential},
    {"Gamma", "ga Γ", {&shape, &rate}, &families::gamma},
    {"InverseGamma", "invgamma ig", {&shape, &scale}, &families::inverseGamma},
    {"Weibull", "", {&shape, &scale}, &families::weibull},
    {"Beta", "", {&firstShape, &secondShape}, &families::beta},
    {"Bernoulli", "bern ber", {&chance}, &families::bernoulli},
    {"Binomial", "binom bin", {&trials, &chance}, &families::binomial},
    {"Poisson", "pois poi po", {&meanCount}, &families::poisson},
    {"Density", "", {&formula}, nullptr, Law::Kind::Density},
    {"LogDensity", "", {&formula}, nullptr, Law::Kind::LogDensity},
});

std::string plain(std::string_view name) {
  std::string lower = lowerCase(name);
  std::erase(lower, '_');
  return lower;
}

}  // namespace

bool holds(Range range, double value) {
  const auto [low, high] = spanOf(range);
  if (!std::isfinite(value) || value < low || value > high) return false;
  if (range == Range::Count || range == Range::Binary) return value == std::trunc(value);
  return (range != Range::Positive && range != Range::OpenChance) ||
         (value != low && value != high);
}

Span spanOf(Range range) {
  const bool isShare =
      range == Range::Chance || range == Range::OpenChance || range == Range::Binary;
  return {range == Range::Real ? -infinity : 0, isShare ? 1 : infinity};
}

std::string wordingOf(Range range) {
  switch (range) {
    case Range::Real: return "a finite number";
    case Range::Positive: return "above 0";
    case Range::NonNegative: return "0 or more";
    case Range::Chance: return "from 0 to 1";
    case Range::OpenChance: return "between 0 and 1";
    case Range::Count: return "a whole number, 0 or more";
    case Range::Binary: break;
  }
  return "0 or 1";
}

Given::Given(Expr formula) : written(formula), value(stabilised(formula)) {}

Expr Given::log() const { return stabilised(logOf(written)); }

std::span<const Law> allLaws() { return laws; }

bool isAmong(std::string_view word, std::string_view list) {
  return !word.empty() && (" " + std::string(list) + " ").contains(" " + std::string(word) + " ");
}

const Law* findLaw(std::string_view name) {
  const std::string wanted = plain(name);
  const auto found = std::ranges::find_if(laws, [&](const Law& law) {
    return lowerCase(law.name) == wanted || isAmong(wanted, law.aliases);
  });
  return found == laws.end() ? nullptr : &*found;
}

std::optional<std::string> similarLaw(std::string_view name) {
  // R and JAGS put a d in front, and mean different things by dnorm.
  if (const Law* law = name.starts_with('d') ? findLaw(name.substr(1)) : nullptr)
    return std::string(law->name);
  std::vector<std::string> names;
  names.reserve(std::size(laws));
  for (const Law& law : laws) names.emplace_back(law.name);
  return similarWord(plain(name), names);
}

}  // namespace plab
