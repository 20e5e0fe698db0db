#include "information/divergences.hpp"

#include "common/checks.hpp"
#include "common/divergence_rate.hpp"
#include "common/sort.hpp"
#include "model/data.hpp"

namespace plab {
namespace {

/// Below these, a divergence need not be accurate relative to itself. KL and d_H² are quadratic in
/// a small difference between the densities, and d_TV is linear in it.
constexpr double quadraticFloor = 1e-7;
constexpr double linearFloor = 1e-4;
/// The search for where log q plunges ignores |log q| below e³, which has a valley at every zero.
constexpr double leastLogSize = 3;

/// Two distributions on one domain that holds both supports.
struct Pair {
  Domain domain;
  FeatureMap features;
  Expr logP;
  Expr logQ;
  Workspace* workspace;

  Pair(const Distribution& p, const Distribution& q)
      : domain(p.domain()), features(p.features()), workspace(&p.workspace()) {
    if (p.dimension() != q.dimension()) {
      throw InputError(q.model().field,
                       "One density is on the line and the other in the plane. Write both in u, or "
                       "both in u1 and u2.");
    }
    for (int i = 0; i < 2; ++i) {
      const auto [low, high] = q.domain().support[i];
      domain.support[i] = {std::min(domain.support[i][0], low),
                           std::max(domain.support[i][1], high)};
    }
    logP = extendedTo(domain.sides(), p.logDensity(), p.domain().sides());
    logQ = extendedTo(domain.sides(), q.logDensity(), q.domain().sides());
    features.merge(q.features());
    sortBy(features.landmarks, [&](const Landmark& landmark) {
      return std::abs(landmark.height - std::min(p.features().landmarks.front().height,
                                                 q.features().landmarks.front().height));
    });
  }

  [[nodiscard]] Integrals integrate(const Integrand& integrand) const {
    return Integrator(integrand, domain, workspace->tolerance(domain.dimension), workspace->budget)
        .run(features);
  }
};

}  // namespace

// The integrand is p·log(p/q) − p + q. It has the same integral and is never negative, so a small
// divergence is not the difference of large parts.
double kullbackLeibler(const Distribution& p, const Distribution& q) {
  Pair pair(p, q);
  const Expr ratio = pair.logP - pair.logQ;
  const Expr logSize = inLogDomain(ratio).logAbs;
  const Expr logWeight =
      apply(Op::Max, logTimes(pair.logP, apply(Op::Max, logSize, 0.0)), pair.logQ);
  const Expr shareOfP = expOf(pair.logP - logWeight);
  const Expr close = stepOf(1 - absOf(ratio));
  const Expr whenClose = shareOfP * (ratio + apply(Op::Expm1, -ratio));
  const Expr whenApart = apply(Op::Sign, ratio) * expOf(logTimes(pair.logP, logSize) - logWeight) -
                         shareOfP + expOf(pair.logQ - logWeight);
  Integrand integrand{.logWeight = logWeight,
                      .factors = {{close * whenClose + (1 - close) * whenApart, quadraticFloor}},
                      .peaked = {pair.logP, pair.logQ}};
  // The weight has kinks of its own that the product does not, so only the product's error counts.
  integrand.weightIsAuxiliary = true;
  if (mayPlunge(pair.logQ, pair.domain, pair.workspace->budget)) {
    const Expr plunge =
        logTimes(pair.logP, apply(Op::Max, inLogDomain(pair.logQ).logBound, leastLogSize));
    integrand.peaked.push_back(plunge);
    const FeatureMap more = mapFeatures(plunge, pair.domain, pair.workspace->budget);
    pair.features.anchors.insert(pair.features.anchors.end(), more.anchors.begin(),
                                 more.anchors.end());
  }
  const Integrals integrals = pair.integrate(integrand);
  return integrals.diverges() ? infinity : std::max(0.0, integrals.total(0).value_or(infinity));
}

Distances distancesBetween(const Distribution& p, const Distribution& q) {
  const Pair pair(p, q);
  const Expr gap = absOf(pair.logP - pair.logQ);
  const Integrals integrals = pair.integrate({
      .logWeight = apply(Op::Max, pair.logP, pair.logQ),
      .factors = {{square(apply(Op::Expm1, -0.5 * gap)), quadraticFloor},
                  {-apply(Op::Expm1, -gap), linearFloor}},
      .peaked = {pair.logP, pair.logQ},
      .kinked = {gap},
      .weightIsAuxiliary = true,
  });
  const auto half = [&](int factor) {
    return std::clamp(integrals.total(factor).value_or(0) / 2, 0.0, 1.0);
  };
  return {std::sqrt(half(0)), half(1)};
}

std::vector<double> mixingGains(const Distribution& p, const Distribution& q,
                                std::span<const double> shares) {
  const Pair pair(p, q);
  const auto entropyTerm = [](Expr x) { return x * logOf(x); };
  const Expr ofP = apply(Op::Sigmoid, pair.logP - pair.logQ);
  const Expr ofQ = apply(Op::Sigmoid, pair.logQ - pair.logP);
  Integrand integrand{.logWeight = apply(Op::LogPlus, pair.logP, pair.logQ),
                      .peaked = {pair.logP, pair.logQ}};
  for (const double share : shares) {
    const Expr apart = (1 - share) * entropyTerm(ofP) + share * entropyTerm(ofQ);
    integrand.factors.push_back({apart - entropyTerm((1 - share) * ofP + share * ofQ), 1});
  }
  const Integrals integrals = pair.integrate(integrand);
  std::vector<double> gains(shares.size());
  for (int i = 0; i < std::ssize(gains); ++i)
    gains[i] = std::max(0.0, integrals.total(i).value_or(0));
  return gains;
}

Divergences divergencesBetween(const Distribution& p, const Distribution& q) {
  const auto [hellinger, totalVariation] = distancesBetween(p, q);
  return {kullbackLeibler(p, q), kullbackLeibler(q, p), hellinger, totalVariation,
          p.model().names()};
}

Vector probabilitiesFrom(const std::string& field, const Vector& weights) {
  if (weights.size() > limits::weights) {
    throw InputError(field, field + " has " + counted(weights.size(), "weight") +
                                "; the limit is " + show(limits::weights) + ".");
  }
  checkAllFinite(field, weights);
  for (Index i = 0; i < weights.size(); ++i) {
    if (weights[i] < 0)
      throw InputError(field, "Weight " + show(i + 1) + " of " + field + " is " + show(weights[i]) +
                                  ", but a weight cannot be negative.");
  }
  if (!(weights.array() > 0).any())
    throw InputError(field, field + " needs at least one weight above 0.");
  const Vector scaled = weights / unitOf(weights.maxCoeff());  // Keeps the sum finite.
  const Vector shares = scaled / scaled.sum();
  return (weights.array() > 0)
      .select(shares.cwiseMax(std::numeric_limits<double>::denorm_min()), 0.0);
}

Divergences divergencesBetween(const Vector& p, const Vector& q) {
  const auto term = [](double a, double b) {
    if (a == 0 || b == 0) return a == 0 ? b : infinity;
    const double logRatio =
        std::abs(a - b) < b / 2 ? std::log1p((a - b) / b) : std::log(a) - std::log(b);
    return logRatio < -1 ? a * (logRatio - 1) + b : a * divergenceRate(logRatio);
  };
  Divergences sum;
  for (Index i = 0; i < p.size(); ++i) {
    if (p[i] == q[i]) continue;
    sum.kl += term(p[i], q[i]);
    sum.reverseKl += term(q[i], p[i]);
    sum.hellinger += square((p[i] - q[i]) / (std::sqrt(p[i]) + std::sqrt(q[i])));
    sum.totalVariation += std::abs(p[i] - q[i]);
  }
  return {sum.kl, sum.reverseKl, std::min(1.0, std::sqrt(sum.hellinger / 2)),
          std::min(1.0, sum.totalVariation / 2)};
}

Divergences divergences(const DivergencesInput& input) {
  if (input.p.index() != input.q.index()) {
    throw InputError("q", "p and q must both be arrays of weights, or both be densities.");
  }
  if (const auto* weights = std::get_if<Vector>(&input.p)) {
    const Vector p = probabilitiesFrom("p", *weights);
    const Vector q = probabilitiesFrom("q", std::get<Vector>(input.q));
    if (p.size() != q.size())
      throw InputError(
          "q", "q has " + counted(q.size(), "weight") + ", but p has " + show(p.size()) + ".");
    return divergencesBetween(p, q);
  }
  Workspace workspace;
  const Distribution p(workspace, std::get<Density>(input.p), "p", Distribution::Needs::Normalizer);
  const Distribution q(workspace, std::get<Density>(input.q), "q", Distribution::Needs::Normalizer);
  const std::vector<std::string> first = p.model().names();
  const std::vector<std::string> second = q.model().names();
  const bool isCrossed =
      first.size() == 2 && second.size() == 2 &&
      (keyOf(first[0]) == keyOf(second[1]) || keyOf(first[1]) == keyOf(second[0]));
  return divergencesBetween(p, isCrossed ? q.transposed(q.domain().support[0]) : q);
}

}  // namespace plab
