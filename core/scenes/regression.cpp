#include "scenes/regression.hpp"

namespace plab {

CoefficientPaths regressionPaths(const Design& design) {
  checkDesign(design);
  const double root = std::sqrt(design.rows);
  Matrix columns = design.forward / root;
  if (design.standardization.intercept) columns.col(0).setZero();
  return coefficientPaths({columns, design.data / (root * design.standardization.dataSize)});
}

}  // namespace plab
