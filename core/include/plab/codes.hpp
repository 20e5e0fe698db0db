#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plab/errors.hpp"
#include "plab/types.hpp"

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

HuffmanCode huffman(const HuffmanInput& input);

struct EncodeInput {
  std::string text;
  /// How many Unicode code points each letter takes, in order. By default each takes one.
  std::optional<std::vector<double>> lengths{};
};

/// A text under the Huffman code of its own letter counts.
struct EncodedText {
  std::vector<std::string> letters;  ///< The most frequent first.
  Vector counts;
  std::vector<std::string> codes;
  std::string bits;
};

EncodedText encodeText(const EncodeInput& input);

struct DecodeInput {
  std::vector<std::string> letters;
  std::vector<std::string> codes;
  std::string bits;
};

struct DecodedText {
  std::string text;
};

/// Reads bits under a prefix code.
DecodedText decodeText(const DecodeInput& input);

struct CodeInput {
  std::vector<std::string> codes;
};

/// A string of bits with two readings, each a list of positions in `codes`.
struct Ambiguity {
  std::string bits;
  std::array<std::vector<int>, 2> readings;
};

struct Decodability {
  bool uniquelyDecodable = true;
  bool prefixFree = true;
  double kraftSum = 0;
  std::optional<Ambiguity> witness;
};

Decodability decodability(const CodeInput& input);

}  // namespace plab
