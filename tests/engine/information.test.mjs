import assert from "node:assert/strict";
import { test } from "node:test";
import { check, lab, refuses, seeded, sum, times } from "./support.mjs";

test("a Huffman code is a full prefix code within one bit of the entropy", () => {
  const random = seeded(31);
  for (let trial = 0; trial < 50; trial++) {
    const weights = times(random.integer(2, 40), () => (random.uniform() < 0.1 ? 0 : random.scale(-6, 0))).with(0, 1);
    const { codes, meanLength, entropy, merges } = lab.huffman({ weights });
    check("decodability", { codes }, { prefixFree: true, uniquelyDecodable: true, kraftSum: 1, witness: null }, 0);
    assert.ok(entropy <= meanLength + 1e-12 && meanLength <= entropy + 1);
    // The mean length of any tree is the sum of its inner nodes.
    check("huffman", { weights }, { meanLength: sum(merges.map((merge) => merge.probability)) }, 1e-12);
  }
});

test("the classroom code has lengths 1, 2, 3, 3", () => {
  assert.deepEqual(
    lab.huffman({ weights: [0.4, 0.35, 0.2, 0.05] }).codes.map((code) => code.length),
    [1, 2, 3, 3],
  );
});

test("one letter still has a codeword, and extreme weights keep their digits", () => {
  check("huffman", { weights: [5] }, { codes: ["0"], meanLength: 1, entropy: 0 });
  check("huffman", { weights: [1e308, 1e308] }, { entropy: 1 });
  check("huffman", { weights: [1, 1e-20] }, { entropy: (1e-20 * (Math.log(1e20) + 1)) / Math.LN2 }, 1e-12);
  check("divergences", { p: [1, 1], q: [1, 1e-300] }, { kl: 150 * Math.LN10 - Math.LN2 }, 1e-12);
  check("divergences", { p: [1, 1], q: [1 + 2 ** -20, 1 - 2 ** -20] }, { kl: 2 ** -41, hellinger: 2 ** -21.5 }, 1e-9);
});

test("100,000 weights work, and more are refused", () => {
  assert.equal(lab.huffman({ weights: times(100_000, (i) => 1 / (i + 1)) }).codes.length, 100_000);
  assert.throws(() => lab.huffman({ weights: Array(100_001).fill(1) }), /100,000/);
});

test("any Unicode text survives encoding and decoding", () => {
  for (const text of ["abracadabra", "x", "ααα", "naïve 🙂👩‍🔬 数学\n\t<b>&\0", "\ufeffmarked"]) {
    const { letters, codes, bits, counts } = lab.encodeText({ text });
    assert.equal(sum(counts), [...text].length);
    check("decodeText", { letters, codes, bits }, { text });
  }
  check("encodeText", { text: "aab" }, { letters: ["a", "b"], counts: [2, 1] });
  refuses("decodeText", { letters: ["a", "b"], codes: ["0", "10"], bits: "01" }, "bits", "bit 2");
});

/** The shortest string with two readings, by trying every string of codewords. */
function isAmbiguousByBruteForce(codes, longest) {
  const seen = new Set();
  const queue = [""];
  for (const bits of queue) {
    for (const longer of codes.map((code) => bits + code).filter((each) => each.length <= longest)) {
      if (seen.has(longer)) return true;
      seen.add(longer);
      queue.push(longer);
    }
  }
  return false;
}

test("a code is called ambiguous exactly when it is, with a string that shows it", () => {
  const random = seeded(32);
  const drawn = times(300, () =>
    times(random.integer(1, 4), () => times(random.integer(1, 4), () => random.pick(["0", "1"])).join("")),
  );
  for (const codes of [["0", "1", "10", "11"], ["0", "01", "011"], ["1", "011", "01110", "1110", "10011"], ...drawn]) {
    check("decodability", { codes }, { uniquelyDecodable: !isAmbiguousByBruteForce(codes, 16) });
    const { witness } = lab.decodability({ codes });
    if (!witness) continue;
    assert.notDeepEqual(...witness.readings);
    for (const reading of witness.readings) assert.equal(reading.map((word) => codes[word]).join(""), witness.bits);
  }
});
