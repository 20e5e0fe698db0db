#include "information/huffman.hpp"

#include <algorithm>
#include <map>
#include <set>
#include "common/sort.hpp"

#include "common/checks.hpp"
#include "common/unicode.hpp"
#include "information/divergences.hpp"

namespace plab {
namespace {

constexpr std::size_t longestText = 1'000'000;
constexpr std::size_t longestCode = 2000;

void checkBits(const std::string& field, const std::string& name, const std::string& bits) {
  const std::size_t stray = bits.find_first_not_of("01");
  if (stray != std::string::npos)
    throw InputError(
        field, name + " may hold only 0 and 1, but character " + show(stray + 1) + " is neither.");
}

/// The codewords in sorted order, in which those with a common beginning are neighbours.
class Codebook {
 public:
  explicit Codebook(const std::vector<std::string>& codes) {
    if (codes.empty() || std::ssize(codes) > limits::weights) {
      throw InputError("codes", "There are " + counted(std::ssize(codes), "codeword") +
                                    ", but there must be at least 1, and the limit is " +
                                    show(limits::weights) + ".");
    }
    for (int i = 0; i < std::ssize(codes); ++i) {
      const std::string name = "Codeword " + show(i + 1);
      if (codes[i].empty() || codes[i].size() > longestCode)
        throw InputError("codes", name + " must have from 1 to " + show(longestCode) + " bits.");
      checkBits("codes", name, codes[i]);
      words_.emplace(codes[i], i);
      lengths_.insert(codes[i].size());
    }
  }

  /// The codewords that `bits` begins with, itself included.
  [[nodiscard]] std::vector<int> prefixesOf(std::string_view bits) const {
    std::vector<int> found;
    for (auto size = lengths_.begin(); size != lengths_.end() && *size <= bits.size(); ++size) {
      for (auto [word, end] = words_.equal_range(bits.substr(0, *size)); word != end; ++word)
        found.push_back(word->second);
    }
    return found;
  }

  /// The longer codewords that begin with `bits`.
  [[nodiscard]] std::vector<int> extensionsOf(std::string_view bits) const {
    std::vector<int> found;
    for (auto word = words_.upper_bound(bits);
         word != words_.end() && word->first.starts_with(bits); ++word)
      found.push_back(word->second);
    return found;
  }

 private:
  std::multimap<std::string_view, int> words_;
  std::set<std::size_t> lengths_;
};

/// Two readings that agree so far, one of them `overhang` bits ahead.
struct Race {
  std::string_view overhang;
  int parent;
  int word;    ///< The codeword last added,
  int reader;  ///< and to which reading.
  int behind;
};

Ambiguity witnessOf(const std::vector<Race>& races, const std::vector<std::string>& codes) {
  Ambiguity witness;
  for (int step = static_cast<int>(races.size()) - 1; step >= 0; step = races[step].parent) {
    auto& reading = witness.readings.at(races[step].reader);
    reading.insert(reading.begin(), races[step].word);
  }
  for (const int word : witness.readings[0]) witness.bits += codes[word];
  return witness;
}

using Letter = std::u32string_view;

std::vector<Letter> lettersOf(Letter text, const std::vector<double>& lengths) {
  std::vector<Letter> letters;
  for (const double length : lengths) {
    checkCount("lengths", length, {1, static_cast<double>(text.size())});
    letters.push_back(text.substr(0, static_cast<std::size_t>(length)));
    text.remove_prefix(letters.back().size());
  }
  if (!text.empty()) throw InputError("lengths", "lengths must add up to the length of the text.");
  return letters;
}

}  // namespace

EncodedText encodeText(const EncodeInput& input) {
  const std::u32string text = decodeUtf8(input.text);
  if (text.empty()) throw InputError("text", "Type at least one letter to encode.");
  if (text.size() > longestText)
    throw InputError("text", "The text has " + show(text.size()) + " letters; the limit is " +
                                 show(longestText) + ".");
  const std::vector<Letter> letters =
      lettersOf(text, input.lengths.value_or(std::vector<double>(text.size(), 1)));
  std::map<Letter, int> counts;
  for (const Letter letter : letters) ++counts[letter];
  std::vector<std::pair<Letter, int>> ranked(counts.begin(), counts.end());
  sortBy(ranked, [](const auto& entry) { return std::pair(-entry.second, entry.first); });

  EncodedText encoded{.counts = Vector(ranked.size())};
  std::map<Letter, int> positions;
  for (int i = 0; i < std::ssize(ranked); ++i) {
    encoded.letters.push_back(encodeUtf8(ranked[i].first));
    encoded.counts[i] = ranked[i].second;
    positions[ranked[i].first] = i;
  }
  encoded.codes = huffmanCodeOf(probabilitiesFrom("text", encoded.counts)).codes;
  for (const Letter letter : letters) encoded.bits += encoded.codes[positions[letter]];
  return encoded;
}

DecodedText decodeText(const DecodeInput& input) {
  if (!decodability({input.codes}).prefixFree)
    throw InputError("codes", "One codeword begins another, so this is not a prefix code.");
  if (input.letters.size() != input.codes.size()) {
    throw InputError("letters", "There are " + counted(std::ssize(input.letters), "letter") +
                                    " but " + counted(std::ssize(input.codes), "codeword") + ".");
  }
  checkBits("bits", "bits", input.bits);
  const Codebook codebook(input.codes);
  DecodedText decoded;
  for (std::string_view rest = input.bits; !rest.empty();) {
    const std::vector<int> words = codebook.prefixesOf(rest);
    if (words.empty())
      throw InputError(
          "bits", "No codeword begins at bit " + show(input.bits.size() - rest.size() + 1) + ".");
    decoded.text += input.letters[words[0]];
    rest.remove_prefix(input.codes[words[0]].size());
  }
  return decoded;
}

// Sardinas and Patterson's test, breadth first so that the witness has as few codewords as can be.
Decodability decodability(const CodeInput& input) {
  const std::vector<std::string>& codes = input.codes;
  const Codebook codebook(codes);
  Decodability result;
  std::vector<Race> races;
  for (int word = 0; word < std::ssize(codes); ++word) {
    result.kraftSum += std::ldexp(1.0, -static_cast<int>(codes[word].size()));
    result.prefixFree &= codebook.prefixesOf(codes[word]).size() == 1;
    races.push_back({codes[word], -1, word, 0, 1});
  }
  std::set<std::string_view> seen;
  for (int at = 0; at < std::ssize(races) && !result.prefixFree; ++at) {
    const Race race = races[at];
    for (const int word : codebook.prefixesOf(race.overhang)) {
      if (race.parent < 0 && word == race.word) continue;
      const std::string_view rest = race.overhang.substr(codes[word].size());
      if (rest.empty() || seen.insert(rest).second)
        races.push_back({rest, at, word, race.behind, race.behind});
      if (rest.empty()) return {false, false, result.kraftSum, witnessOf(races, codes)};
    }
    for (const int word : codebook.extensionsOf(race.overhang)) {
      const std::string_view rest = std::string_view(codes[word]).substr(race.overhang.size());
      if (seen.insert(rest).second) races.push_back({rest, at, word, race.behind, 1 - race.behind});
    }
  }
  return result;
}

}  // namespace plab
