#pragma once

#include "geometry/picture.hpp"
#include "information/divergences.hpp"
#include "information/huffman.hpp"

namespace plab {

/// One side of an inequality, `small` ≤ `large`.
struct Bound {
  double small = 0;
  double large = 0;
};

struct DivergencesFigureInput {
  std::variant<Vector, Density> p;
  std::variant<Vector, Density> q;
  /// A third set of weights, for the triangle inequality.
  std::optional<Vector> r;
  bool bits = false;
  std::optional<Box> view;
  std::optional<Look> look{};
};

struct DivergencesFigure {
  /// With the KL divergences, here and below, in the unit that was asked for.
  Divergences divergences;
  /// d_H² ≤ KL/2, d_TV ≤ √2·d_H and d_TV² ≤ KL, always in nats.
  std::array<Bound, 3> bounds;
  Box view{};
  /// For weights, each is a curve through the outcomes 1, 2, ….
  Picture p;
  Picture q;
  Curve r;
  /// p·log(p/q), without the points where it is infinite.
  Curve integrand;
  /// For densities, the integrals of both integrands within a distance of p's median.
  Curve partial;
  Curve reversePartial;
  /// KL(p ‖ q) + KL(q ‖ r), and KL(p ‖ r).
  std::optional<Span> triangle;
};

DivergencesFigure divergencesFigure(const DivergencesFigureInput& input);

struct CodingInput {
  Vector weights;
  /// What the code's designer takes the weights to be.
  std::optional<Vector> assumed;
};

/// In bits.
struct CodingCost {
  Vector probabilities;
  /// −log₂ of each assumed probability, and their mean under the true ones.
  Vector idealLengths;
  double crossEntropy = 0;
  double penalty = 0;
  Vector assumed;
  Vector surprisals;
  int fixedLength = 0;
  HuffmanCode huffman;
};

CodingCost codingCost(const CodingInput& input);

}  // namespace plab
