#pragma once

#include "density/distribution.hpp"

namespace plab {

struct DivergencesInput {
  std::variant<Vector, Density> p;
  std::variant<Vector, Density> q;
};

struct Divergences {
  double kl = 0;
  double reverseKl = 0;
  double hellinger = 0;
  double totalVariation = 0;
};

struct Distances {
  double hellinger = 0;
  double totalVariation = 0;
};

/// KL(p ‖ q).
double kullbackLeibler(const Distribution& p, const Distribution& q);
Distances distancesBetween(const Distribution& p, const Distribution& q);
Divergences divergencesBetween(const Distribution& p, const Distribution& q);

/// Between two vectors of probabilities.
Divergences divergencesBetween(const Vector& p, const Vector& q);
/// Checks weights and scales them to sum to 1.
Vector probabilitiesFrom(const std::string& field, const Vector& weights);

Divergences divergences(const DivergencesInput& input);

}  // namespace plab
