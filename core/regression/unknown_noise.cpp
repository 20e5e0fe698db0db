#include "regression/unknown_noise.hpp"

#include <boost/math/special_functions/erf.hpp>

#include "common/boost_policy.hpp"
#include "model/beta.hpp"

namespace plab {

double normalReach(double level) {
  return std::numbers::sqrt2 * boost::math::erf_inv(level, BoostPolicy());
}

// ν/(ν + T²) has the distribution Beta(ν/2, ½), and its complement the mirrored one.
double studentReach(double level, double degrees) {
  return std::sqrt(degrees * Beta{0.5, degrees / 2}.quantile(1 - level, true) /
                   Beta{degrees / 2, 0.5}.quantile(1 - level, false));
}

NoisePosterior::NoisePosterior(ScalarFunction logEvidenceAt, double best, double degrees,
                               double level)
    : level_(level) {
  // log γ has an sd of about 1/√(2ν). At such steps the trapezoidal rule is right to 1e-5.
  const double step = std::min(0.35, 0.8 / std::sqrt(2 * degrees));
  const double negligible = 1e-5 * (1 - level);
  constexpr int mostSteps = 100;
  const double top = logEvidenceAt(best);
  std::vector<double> gammas{best};
  std::vector<double> weights{1};
  for (const double direction : {-1, 1}) {
    double weight = 1;
    for (int steps = 1; steps <= mostSteps && weight > negligible; ++steps) {
      gammas.push_back(best * std::exp(direction * step * steps));
      weight = std::exp(logEvidenceAt(gammas.back()) - top);
      weights.push_back(weight);
    }
  }
  gammas_ = asVector(gammas);
  weights_ = asVector(weights) / asVector(weights).sum();
}

Span NoisePosterior::interval(const Vector& means, const Vector& sds) const {
  const auto end = [&](double side) {
    // In units of the spread at the best γ, which comes first.
    const Eigen::ArrayXd centres = side * (means.array() - means[0]) / sds[0];
    const Eigen::ArrayXd widths = std::numbers::sqrt2 * sds.array() / sds[0];
    const auto excess = [&](double x) {
      double twiceTail = 0;
      for (Index i = 0; i < centres.size(); ++i)
        twiceTail += weights_[i] * std::erfc((x - centres[i]) / widths[i]);
      // Each further digit costs a pass, and the rule itself has only five.
      const double logRatio = std::log((1 - level_) / twiceTail);
      return std::abs(logRatio) < 1e-8 ? 0 : logRatio;
    };
    const Eigen::ArrayXd ends = centres + widths * (normalReach(level_) / std::numbers::sqrt2);
    const Span bracket{ends.minCoeff(), ends.maxCoeff()};
    const Span values{std::min(excess(bracket[0]), 0.0), std::max(excess(bracket[1]), 0.0)};
    return means[0] + side * sds[0] * findRoot(excess, bracket, values);
  };
  return sds[0] > 0 ? Span{end(-1), end(1)} : Span{means[0], means[0]};
}

}  // namespace plab
