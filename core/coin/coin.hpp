#pragma once

#include "density/distribution.hpp"
#include "model/beta.hpp"
#include "plab/coin.hpp"

namespace plab {

struct Tally {
  double heads = 0;
  double tosses = 0;
};

void checkTally(const Tally& tally);
/// An interval for the bias, cut to (0, 1).
Span checkedInterval(const Span& interval);

/// What is believed about a coin's bias: a Beta distribution in closed form, or any density.
class CoinBelief {
 public:
  /// Faults in the prior are charged to `field`.
  CoinBelief(Workspace& workspace, const CoinPrior& prior, const std::string& field = "prior");

  [[nodiscard]] CoinBelief after(const Tally& tally,
                                 Distribution::Needs needs = Distribution::Needs::Moments) const;
  /// The belief proportional to the geometric mean of two. Its evidence is their Bhattacharyya
  /// coefficient. There is none if they have no support in common.
  [[nodiscard]] std::optional<CoinBelief> between(const CoinBelief& other) const;

  [[nodiscard]] double mean() const;
  [[nodiscard]] double sd() const;
  [[nodiscard]] std::optional<double> mode() const;
  [[nodiscard]] double probability(const Span& interval) const;
  [[nodiscard]] Span credible(double level) const;
  [[nodiscard]] std::vector<double> logDensities(const std::vector<double>& points) const;
  /// Where the density has its peaks and corners.
  [[nodiscard]] std::vector<Anchor> anchors() const;
  [[nodiscard]] double logEvidence() const { return logEvidence_; }
  [[nodiscard]] double informationGain() const { return informationGain_; }

 private:
  using Form = std::variant<Beta, Distribution>;

  CoinBelief(Workspace& workspace, Form form, double logEvidence, double informationGain)
      : workspace_(&workspace),
        form_(std::move(form)),
        logEvidence_(logEvidence),
        informationGain_(informationGain) {}
  [[nodiscard]] Model asModel() const;

  Workspace* workspace_;
  Form form_;
  double logEvidence_ = 0;
  double informationGain_ = 0;
};

}  // namespace plab
