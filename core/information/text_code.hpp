#pragma once

#include <optional>

#include "information/huffman.hpp"

namespace plab {

struct EncodeInput {
  std::string text;
};

/// A text under the Huffman code of its own letter counts. A letter is one Unicode code point.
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
