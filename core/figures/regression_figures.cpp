#include "figures/regression_figures.hpp"

#include <boost/math/special_functions/erf.hpp>

#include "common/boost_policy.hpp"
#include "common/checks.hpp"
#include "linear/evidence.hpp"
#include "linear/factorization.hpp"

namespace plab {
namespace {

Matrix expanded(const Matrix& predictors, bool intercept, Index degree) {
  Matrix rows(predictors.rows(), (intercept ? 1 : 0) + degree * predictors.cols());
  Index column = 0;
  if (intercept) rows.col(column++).setOnes();
  for (const auto& predictor : predictors.colwise()) {
    rows.col(column++) = predictor;
    for (Index power = 2; power <= degree; ++power, ++column)
      rows.col(column) = rows.col(column - 1).cwiseProduct(predictor);
  }
  return rows;
}

double sizeOf(const Eigen::Ref<const Vector>& values) {
  const double size = values.stableNorm() / std::sqrt(static_cast<double>(values.size()));
  return size > 0 ? size : 1;
}

void checkDesign(const Design& design) {
  checkLinearSystem(design.forward, design.data);
  const Index unknowns = design.forward.cols();
  const bool fits = design.columnSizes.size() == unknowns && design.shownRows.cols() == unknowns &&
                    design.shownRows.rows() == design.shownData.size() &&
                    (design.gridRows.size() == 0 || design.gridRows.cols() == unknowns);
  if (!fits || !(design.rows >= 1 && design.rows <= limits::observations) ||
      !(design.dataSize > 0) || !(design.columnSizes.array() > 0).all()) {
    throw InputError("design", "design must be a result of regressionDesign.");
  }
}

}  // namespace

Design regressionDesign(const DesignInput& input) {
  checkCount("degree", input.degree, {1, 20});
  checkLinearSystem(input.A, input.y);
  const auto degree = static_cast<Index>(input.degree);
  const Index columns = (input.intercept ? 1 : 0) + degree * input.A.cols();
  if (columns > limits::unknowns || columns * input.A.rows() > limits::matrixEntries) {
    throw InputError("degree", "This degree makes " + counted(columns, "column") +
                                   "; the limits are " + show(limits::unknowns) + " columns and " +
                                   show(limits::matrixEntries) + " entries.");
  }
  const Matrix rows = expanded(input.A, input.intercept, degree);
  if (!rows.allFinite())
    throw InputError("degree",
                     "A power of a predictor is too large to compute. Lower the degree, or rescale "
                     "the predictor.");
  const Reduction reduction = reduce({rows, input.y, std::nullopt, std::nullopt, std::nullopt});
  if (reduction.rank() == 0)
    throw InputError("A", "Every predictor is zero in every row, so there is nothing to fit.");
  Design design{.forward = reduction.scale * reduction.forward,
                .data = reduction.scale * reduction.data,
                .residual = reduction.scale * reduction.residual,
                .rows = static_cast<double>(rows.rows()),
                .columnSizes = Vector(columns),
                .dataSize = sizeOf(input.y)};
  for (Index j = 0; j < columns; ++j) design.columnSizes[j] = sizeOf(rows.col(j));

  std::vector<Index> shown(std::min<Index>(rows.rows(), 600));
  for (Index i = 0; i < std::ssize(shown); ++i) shown[i] = i * rows.rows() / std::ssize(shown);
  design.shownRows = rows(shown, Eigen::placeholders::all);
  design.shownData = input.y(shown);
  if (input.A.cols() == 1) {
    design.shownPredictor = input.A.col(0)(shown);
    design.grid =
        asVector(evenlySpaced(padded({input.A.minCoeff(), input.A.maxCoeff()}, 0.06), 100));
    design.gridRows = expanded(design.grid, input.intercept, degree);
  }
  return design;
}

RegressionFigure regressionFigure(const RegressionInput& input) {
  const Design& design = input.design;
  checkDesign(design);
  if (!(input.level > 0 && input.level < 1))
    throw InputError("level", "level must lie between 0 and 1, such as 0.95.");
  if (input.priorSd) checkBetween("priorSd", *input.priorSd, {1e-100, 1e100});
  if (input.gamma) checkPositive("gamma", *input.gamma);
  const Index unknowns = design.forward.cols();
  RegressionFigure figure{
      .priorSds = input.priorSd ? Vector::Constant(unknowns, *input.priorSd)
                                : Vector(10 * design.dataSize / design.columnSizes.array())};
  const LinearProblem problem(design.forward, design.data, std::nullopt, std::nullopt,
                              Vector(figure.priorSds.cwiseAbs2()));
  const Reduction reduction = whitened(problem);
  const Factorization factorization(problem, reduction);

  // The rows that were folded away are pure noise.
  const double folded = design.rows - static_cast<double>(design.forward.rows());
  const auto noiseEvidence = [&](double gamma) {
    return -folded * (std::log(gamma) + logTwoPi / 2) - square(design.residual / gamma) / 2;
  };
  const auto logEvidenceAt = [&](double gamma) {
    const Regularized posterior(factorization, gamma);
    return problem.logEvidence(gamma, posterior.logShrinkage(), posterior.misfit()) +
           noiseEvidence(gamma);
  };
  figure.bestGamma =
      scanEvidence(logEvidenceAt, {1e-10 * design.dataSize, 2 * design.dataSize}).best;
  figure.gamma = input.gamma.value_or(figure.bestGamma);
  figure.posterior = posteriorByQr(problem, reduction, figure.gamma);
  figure.posterior.logEvidence += noiseEvidence(figure.gamma);
  figure.limit = limitOf(problem, reduction);
  figure.limitSds = figure.limit.covariance.diagonal().cwiseSqrt();
  figure.limit.regime = regimeOf(static_cast<Index>(design.rows), unknowns, reduction.rank());

  const Vector& mean = figure.posterior.mean;
  const double reach = std::numbers::sqrt2 * boost::math::erf_inv(input.level, BoostPolicy());
  figure.sds = figure.posterior.covariance.diagonal().cwiseSqrt();
  figure.lower = mean - reach * figure.sds;
  figure.upper = mean + reach * figure.sds;
  figure.correlations = figure.sds.cwiseInverse().asDiagonal() * figure.posterior.covariance *
                        figure.sds.cwiseInverse().asDiagonal();
  figure.rmsResidual =
      std::hypot((design.data - product(design.forward, mean)).norm(), design.residual) /
      std::sqrt(design.rows);
  figure.fitted = product(design.shownRows, mean);
  figure.residuals = design.shownData - figure.fitted;
  if (design.gridRows.size() > 0) {
    // Through a factor of the covariance: with high powers, xᵀCx itself would cancel to noise.
    const Vector centre = product(design.gridRows, mean);
    const Vector spread =
        reach * product(design.gridRows, covarianceFactorByQr(problem, reduction, figure.gamma))
                    .rowwise()
                    .norm();
    figure.band = {centre, centre - spread, centre + spread};
  }
  return figure;
}

CoefficientPaths regressionPaths(const Design& design) {
  checkDesign(design);
  const double root = std::sqrt(design.rows);
  return coefficientPaths({design.forward * (root * design.columnSizes).cwiseInverse().asDiagonal(),
                           design.data / (root * design.dataSize)});
}

}  // namespace plab
