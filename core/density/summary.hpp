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

/// A typed function of the unknowns of a density with this dimension.
SignedLog compileFunction(Graph& graph, const FormulaSource& function, const Parameters& parameters,
                          int dimension);
/// The mean of a function, which is charged to `field` if it is undefined somewhere.
std::optional<double> expectationOf(const Distribution& distribution, Expr function,
                                    const std::string& field);
Expectation expectation(const ExpectationInput& input);

}  // namespace plab
