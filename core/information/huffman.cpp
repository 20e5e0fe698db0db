#include "information/huffman.hpp"

#include <queue>

#include "information/divergences.hpp"

namespace plab {

HuffmanCode huffmanCodeOf(const Vector& probabilities) {
  const auto letters = static_cast<int>(probabilities.size());
  // Among equals the oldest node goes first, which keeps the longest code as short as it can be.
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> lightest;
  for (int letter = 0; letter < letters; ++letter) lightest.emplace(probabilities[letter], letter);

  HuffmanCode code;
  for (int node = letters; lightest.size() > 1; ++node) {
    const Entry one = lightest.top();
    lightest.pop();
    const Entry zero = lightest.top();
    lightest.pop();
    code.merges.push_back({zero.second, one.second, zero.first + one.first});
    lightest.emplace(zero.first + one.first, node);
  }

  code.codes.resize(2 * letters - 1, letters == 1 ? "0" : "");
  for (int node = 2 * letters - 2; node >= letters; --node) {
    const Merge& merge = code.merges[node - letters];
    code.codes[merge.zero] = code.codes[node] + '0';
    code.codes[merge.one] = std::move(code.codes[node]) + '1';
  }
  code.codes.resize(letters);

  for (int letter = 0; letter < letters; ++letter) {
    const double p = probabilities[letter];
    code.meanLength += p * static_cast<double>(code.codes[letter].size());
    if (p == 0) continue;
    // For a letter that is nearly certain, the others' total holds the digits that 1 − p has lost.
    const double others =
        p > 0.9 ? probabilities.head(letter).sum() + probabilities.tail(letters - letter - 1).sum()
                : 0;
    code.entropy -= p * (p > 0.9 ? std::log1p(-others) : std::log(p)) / std::numbers::ln2;
  }
  return code;
}

HuffmanCode huffman(const HuffmanInput& input) {
  return huffmanCodeOf(probabilitiesFrom("weights", input.weights));
}

}  // namespace plab
