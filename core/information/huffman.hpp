#pragma once

#include <string>

#include "common/types.hpp"

namespace plab {

struct HuffmanInput {
  Vector weights;
};

/// One step of Huffman's algorithm. The letters are nodes 0 to n − 1, and step i makes node n + i.
struct Merge {
  int zero = 0;  ///< The node whose codes get a 0 in front.
  int one = 0;
  double probability = 0;
};

struct HuffmanCode {
  std::vector<std::string> codes;
  double meanLength = 0;
  double entropy = 0;  ///< In bits.
  std::vector<Merge> merges;
};

/// For probabilities that sum to 1.
HuffmanCode huffmanCodeOf(const Vector& probabilities);
HuffmanCode huffman(const HuffmanInput& input);

}  // namespace plab
