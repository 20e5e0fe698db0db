#pragma once

#include "density/distribution.hpp"

namespace plab {

struct TargetInput {
  Density target;
};

/// A quantity that does not exist is missing.
struct Summary {
  double logNormalizer = 0;
  std::optional<Vector> mean;
  std::optional<Matrix> covariance;
  std::optional<Vector> map;
  std::optional<double> informationGain;
};

Summary summaryOf(const Distribution& distribution);
Summary summarize(const TargetInput& input);

struct ExpectationInput {
  Density target;
  std::string of;
};

struct Expectation {
  std::optional<double> value;
};

/// The mean of a typed function. Faults in it are charged to its source's field.
std::optional<double> expectationOf(const Distribution& distribution, const FormulaSource& function);
Expectation expectation(const ExpectationInput& input);

}  // namespace plab
