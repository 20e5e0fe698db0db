#pragma once

#include "density/distribution.hpp"

#include "plab/divergences.hpp"

namespace plab {

struct Distances {
  double hellinger = 0;
  double totalVariation = 0;
};

/// KL(p ‖ q).
double kullbackLeibler(const Distribution& p, const Distribution& q);
Distances distancesBetween(const Distribution& p, const Distribution& q);
/// For each share s, with m = (1 − s)·p + s·q: (1 − s)·KL(p ‖ m) + s·KL(q ‖ m). That is what the
/// mixture's KL from any third density falls short of the same mixture of theirs.
std::vector<double> mixingGains(const Distribution& p, const Distribution& q,
                                std::span<const double> shares);
Divergences divergencesBetween(const Distribution& p, const Distribution& q);

/// Between two vectors of probabilities.
Divergences divergencesBetween(const Vector& p, const Vector& q);
/// Checks weights and scales them to sum to 1.
Vector probabilitiesFrom(const std::string& field, const Vector& weights);

}  // namespace plab
