#include "regression/design.hpp"

#include "common/checks.hpp"
#include "common/spans.hpp"
#include "linear/pivoted_qr.hpp"
#include "linear/reduction.hpp"

namespace plab {
namespace {

constexpr int gridSize = 100;

Index degreeOf(const Standardization& standard) {
  return (standard.sizes.size() - (standard.intercept ? 1 : 0)) / standard.centres.size();
}

/// With t the predictor x on (−1, 1): t, t², … or, where no intercept takes up a shift, x, x·t, …
Matrix powersOf(const Matrix& predictors, const Standardization& standard) {
  Matrix rows(predictors.rows(), standard.sizes.size());
  Index column = 0;
  if (standard.intercept) rows.col(column++).setOnes();
  for (Index j = 0; j < predictors.cols(); ++j) {
    const Vector t = (predictors.col(j).array() - standard.centres[j]) / standard.radii[j];
    rows.col(column++) = standard.intercept ? t : Vector(predictors.col(j) / standard.radii[j]);
    for (Index power = 2; power <= degreeOf(standard); ++power, ++column)
      rows.col(column) = rows.col(column - 1).cwiseProduct(t);
  }
  return rows;
}

double sizeOf(const Eigen::Ref<const Vector>& values) {
  const double size = values.stableNorm() / std::sqrt(static_cast<double>(values.size()));
  return size > 0 ? size : 1;
}

/// Exact for a constant, which must leave nothing behind when it is centred.
double meanOf(const Eigen::Ref<const Vector>& values) {
  return values[0] + (values.array() - values[0]).mean();
}

Standardization standardizationOf(const DesignInput& input, Index columns) {
  const Vector lowest = input.A.colwise().minCoeff();
  const Vector highest = input.A.colwise().maxCoeff();
  const Vector radii = highest / 2 - lowest / 2;
  Standardization standard{.intercept = input.intercept,
                           .centres = lowest + radii,
                           .radii = (radii.array() > 0).select(radii, 1.0),
                           .means = Vector::Zero(columns),
                           .sizes = Vector::Ones(columns),
                           .dataMean = input.intercept ? meanOf(input.y) : 0};
  standard.dataSize = sizeOf(input.y.array() - standard.dataMean);
  const Matrix powers = powersOf(input.A, standard);
  for (Index j = input.intercept ? 1 : 0; j < columns; ++j) {
    if (input.intercept) standard.means[j] = meanOf(powers.col(j));
    standard.sizes[j] = sizeOf(powers.col(j).array() - standard.means[j]);
  }
  return standard;
}

/// Centring magnifies the rounding in the data, so that °C and kelvin would pass for two
/// predictors. This drops the directions that are no larger than that rounding.
void dropRounding(Design& design) {
  const Standardization& standard = design.standardization;
  const Index degree = degreeOf(standard);
  Vector rounding = Vector::Constant(standard.sizes.size(), epsilon);
  for (Index j = 1; j < rounding.size(); ++j) {
    const Index predictor = (j - 1) / degree;
    const auto power = static_cast<double>(1 + (j - 1) % degree);
    rounding[j] *= 1 + 2 * power * std::abs(standard.centres[predictor]) /
                           (standard.radii[predictor] * standard.sizes[j]);
  }
  const PivotedQr qr = factorize(design.forward, design.data, rounding.cwiseInverse());
  Index rank = 1;
  while (rank < qr.r.rows() &&
         std::abs(qr.r(rank, rank)) > rounding[qr.order[rank]] * std::sqrt(design.rows))
    ++rank;
  if (rank == design.forward.rows()) return;
  const auto rotated = qr.rotated.col(0);
  design.forward = qr.unpivoted().topRows(rank);
  design.data = rotated.head(rank);
  design.residual = std::hypot(design.residual, rotated.tail(rotated.size() - rank).stableNorm());
}

void checkSizes(const std::string& field, const Eigen::Ref<const Matrix>& values,
                const std::string& name) {
  // Variances are the squares of such sizes, over the squares of others.
  constexpr double most = 1e70;
  for (const auto& column : values.colwise()) {
    const double size = column.cwiseAbs().maxCoeff();
    if (size == 0 || (size < most && size > 1 / most)) continue;
    throw InputError(field, name + " has numbers of size " + show(size) + "; the limits are " +
                                show(1 / most) + " and " + show(most) + ". Change its unit.");
  }
}

}  // namespace

Matrix Standardization::rowsAt(const Matrix& predictors) const {
  return (powersOf(predictors, *this).rowwise() - means.transpose()).array().rowwise() /
         sizes.array().transpose();
}

Matrix Standardization::toCoefficients() const {
  const Index degree = degreeOf(*this);
  const Index first = intercept ? 1 : 0;
  Matrix map = Matrix::Identity(sizes.size(), sizes.size());
  for (Index j = 0; j < centres.size(); ++j) {
    // The column as a polynomial in x, constant term first.
    Vector polynomial = Vector::Zero(degree + 1);
    polynomial.head(2) << (intercept ? -centres[j] / radii[j] : 0), 1 / radii[j];
    for (Index power = 0; power < degree; ++power) {
      const Index column = first + j * degree + power;
      map.col(column).segment(first + j * degree, degree) = polynomial.tail(degree) / sizes[column];
      if (intercept) map(0, column) = (polynomial[0] - means[column]) / sizes[column];
      Vector next = -centres[j] * polynomial;
      next.tail(degree) += polynomial.head(degree);
      polynomial = next / radii[j];
    }
  }
  return map;
}

Design regressionDesign(const DesignInput& input) {
  checkCount("degree", input.degree, {1, 20});
  checkBetween("padding", input.padding.value_or(0), {0, 1});
  checkLinearSystem(input.A, input.y);
  checkSizes("A", input.A, "A predictor");
  checkSizes("y", input.y, "The response");
  const Index columns =
      (input.intercept ? 1 : 0) + static_cast<Index>(input.degree) * input.A.cols();
  if (columns > limits::unknowns || columns * input.A.rows() > limits::matrixEntries) {
    throw InputError("degree", "This degree makes " + counted(columns, "column") +
                                   "; the limits are " + show(limits::unknowns) + " columns and " +
                                   show(limits::matrixEntries) + " entries.");
  }
  const Standardization standard = standardizationOf(input, columns);
  const Eigen::ArrayXd units = standard.toCoefficients().cwiseAbs().rowwise().maxCoeff();
  if (!(units < 1e80 && units > 1e-80).all()) {
    throw InputError("degree",
                     "A power of a predictor is too large or too small to compute. Lower the "
                     "degree, or change the predictor's unit.");
  }
  const Matrix rows = standard.rowsAt(input.A);
  const Vector data = input.y.array() - standard.dataMean;
  const Reduction reduction = reduce({rows, data, std::nullopt, std::nullopt, std::nullopt});
  if (reduction.rank() == 0)
    throw InputError("A", "Every predictor is zero in every row, so there is nothing to fit.");
  Design design{.forward = reduction.scale * reduction.forward,
                .data = reduction.scale * reduction.data,
                .residual = reduction.scale * reduction.residual,
                .rows = static_cast<double>(rows.rows()),
                .standardization = standard};
  if (input.intercept) dropRounding(design);

  const double mostShown = input.mostShown.value_or(design.rows);
  checkCount("mostShown", mostShown, {1, infinity});
  std::vector<Index> shown(static_cast<std::size_t>(std::min(design.rows, mostShown)));
  for (Index i = 0; i < std::ssize(shown); ++i)
    shown[i] = static_cast<Index>(std::int64_t{i} * rows.rows() / std::ssize(shown));
  design.shownRows = rows(shown, Eigen::placeholders::all);
  design.shownData = input.y(shown);
  if (input.A.cols() == 1) {
    design.shownPredictor = input.A.col(0)(shown);
    design.grid = asVector(evenlySpaced(
        padded({input.A.minCoeff(), input.A.maxCoeff()}, input.padding.value_or(0)), gridSize));
    design.gridRows = standard.rowsAt(design.grid);
  }
  return design;
}

void checkDesign(const Design& design) {
  const Standardization& standard = design.standardization;
  const Index unknowns = design.forward.cols();
  const Index predictors = standard.centres.size();
  const auto isTame = [](const MatrixView& values) { return (values.array().abs() < 1e100).all(); };
  const auto isSize = [&](const Vector& values) {
    return isTame(values) && (values.array() > 1e-100).all();
  };
  const bool shapesFit =
      predictors > 0 && standard.radii.size() == predictors && standard.means.size() == unknowns &&
      standard.sizes.size() == unknowns && degreeOf(standard) > 0 &&
      degreeOf(standard) * predictors + (standard.intercept ? 1 : 0) == unknowns &&
      design.forward.rows() == design.data.size() && design.data.size() > 0 &&
      design.data.size() <= unknowns && design.shownRows.cols() == unknowns &&
      design.shownRows.rows() == design.shownData.size() &&
      (design.gridRows.size() == 0 || design.gridRows.cols() == unknowns);
  const bool valuesFit = design.rows >= static_cast<double>(design.data.size()) &&
                         design.rows <= limits::observations && design.residual >= 0 &&
                         isTame(Eigen::Vector2d(design.residual, standard.dataMean)) &&
                         isSize(Vector::Constant(1, standard.dataSize)) && isSize(standard.radii) &&
                         isSize(standard.sizes) && isTame(standard.centres) &&
                         isTame(standard.means) && isTame(design.forward) && isTame(design.data) &&
                         isTame(design.shownRows) && isTame(design.shownData) &&
                         isTame(design.gridRows);
  if (!shapesFit || !valuesFit)
    throw InputError("design", "design must be a result of regressionDesign.");
}

}  // namespace plab
