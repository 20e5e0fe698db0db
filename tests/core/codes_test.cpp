#include <set>

#include "support.hpp"

namespace {

/// Whether some string of up to 16 bits has two readings, by trying every string of codewords.
bool isAmbiguousByBruteForce(const std::vector<std::string>& codes) {
  std::set<std::string> seen;
  std::vector<std::string> queue{""};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::string& code : codes) {
      const std::string longer = queue[next] + code;
      if (longer.size() > 16) continue;
      if (!seen.insert(longer).second) return true;
      queue.push_back(longer);
    }
  }
  return false;
}

}  // namespace

TEST_CASE("a Huffman code is a full prefix code within one bit of the entropy", "[codes]") {
  Dice random(31, GENERATE(range(0, 50)));
  Vector weights = tabulate(random.integer(2, 40), [&](double) {
    return random.uniform() < 0.1 ? 0 : random.scale(-6, 0);
  });
  weights[0] = 1;
  const HuffmanCode code = huffman({weights});
  const Decodability verdict = decodability({code.codes});
  CHECK(verdict.prefixFree);
  CHECK(verdict.uniquelyDecodable);
  CHECK(verdict.kraftSum == 1);
  CHECK_FALSE(verdict.witness);
  CHECK(code.entropy <= code.meanLength + 1e-12);
  CHECK(code.meanLength <= code.entropy + 1);
  // The mean length of any tree is the sum of its inner nodes.
  double innerNodes = 0;
  for (const Merge& merge : code.merges) innerNodes += merge.probability;
  checkNear(code.meanLength, innerNodes, {1e-12});
}

TEST_CASE("the classroom code has lengths 1, 2, 3, 3", "[codes]") {
  std::vector<std::size_t> lengths;
  for (const std::string& code : huffman({Vector{{0.4, 0.35, 0.2, 0.05}}}).codes)
    lengths.push_back(code.size());
  CHECK(lengths == std::vector<std::size_t>{1, 2, 3, 3});
}

TEST_CASE("one letter still has a codeword, and extreme weights keep their digits", "[codes]") {
  const HuffmanCode single = huffman({Vector::Constant(1, 5)});
  CHECK(single.codes == std::vector<std::string>{"0"});
  checkNear({single.meanLength, single.entropy}, {1, 0});
  checkNear(huffman({Vector{{1e308, 1e308}}}).entropy, 1);
  checkNear(huffman({Vector{{1, 1e-20}}}).entropy, 1e-20 * (log(1e20) + 1) / log(2), {1e-12});
}

TEST_CASE("100,000 weights work, and more are refused", "[codes]") {
  CHECK(huffman({tabulate(100'000, [](double i) { return 1 / (i + 1); })}).codes.size() == 100'000);
  checkRefused([] { huffman({Vector::Ones(100'001)}); }, "weights", "100,000");
}

TEST_CASE("any Unicode text survives encoding and decoding", "[codes]") {
  using namespace std::string_literals;
  const auto [text, codePoints] =
      GENERATE(table<std::string, double>({{"abracadabra", 11},
                                           {"x", 1},
                                           {"ααα", 3},
                                           {"naïve 🙂👩\u200d🔬 数学\n\t<b>&\0"s, 20},
                                           {"\ufeffmarked", 7}}));
  const EncodedText encoded = encodeText({text});
  CHECK(encoded.counts.sum() == codePoints);
  CHECK(decodeText({encoded.letters, encoded.codes, encoded.bits}).text == text);
}

TEST_CASE("a letter may take several code points", "[codes]") {
  const EncodedText encoded = encodeText({"👍🏽a👍🏽👍", std::vector<double>{2, 1, 2, 1}});
  CHECK(encoded.letters == std::vector<std::string>{"👍🏽", "a", "👍"});
  CHECK(encoded.bits.size() == 6);
  CHECK(decodeText({encoded.letters, encoded.codes, encoded.bits}).text == "👍🏽a👍🏽👍");
  CHECK_THROWS_AS(encodeText({"abc", std::vector<double>{1, 1}}), InputError);
  CHECK_THROWS_AS(encodeText({"abc", std::vector<double>{2, 2}}), InputError);
}

TEST_CASE("letters come by frequency, and bits that end inside a codeword are refused", "[codes]") {
  const EncodedText encoded = encodeText({"aab"});
  CHECK(encoded.letters == std::vector<std::string>{"a", "b"});
  checkNear(encoded.counts, {2, 1});
  checkRefused([] { decodeText({{"a", "b"}, {"0", "10"}, "01"}); }, "bits", "bit 2");
}

TEST_CASE("a code is called ambiguous exactly when it is, with a string that shows it", "[codes]") {
  std::vector<std::vector<std::string>> cases{
      {"0", "1", "10", "11"}, {"0", "01", "011"}, {"1", "011", "01110", "1110", "10011"}};
  Dice random(32);
  for (int trial = 0; trial < 300; ++trial) {
    for (std::string& code : cases.emplace_back(random.integer(1, 4))) {
      for (int bits = random.integer(1, 4); bits > 0; --bits) code += "01"[random.below(2)];
    }
  }
  for (const auto& codes : cases) {
    CAPTURE(codes);
    const Decodability verdict = decodability({codes});
    CHECK(verdict.uniquelyDecodable == !isAmbiguousByBruteForce(codes));
    REQUIRE(verdict.witness.has_value() == !verdict.uniquelyDecodable);
    if (!verdict.witness) continue;
    CHECK(verdict.witness->readings[0] != verdict.witness->readings[1]);
    for (const std::vector<int>& reading : verdict.witness->readings) {
      std::string bits;
      for (const int word : reading) bits += codes[word];
      CHECK(bits == verdict.witness->bits);
    }
  }
}
