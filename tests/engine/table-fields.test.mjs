import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/bundle.mjs";
import { assertClose, lab } from "./support.mjs";

const { evaluated, followingEdit, parseMatrix, parseVector, readMatrix, readVector } =
  await importSource("tests/engine/fields.ts");
const read = (reader, ...input) => evaluated(() => reader(...input), lab);

test("a vector may be a row or a column", async () => {
  for (const text of [
    "1.5 2 -3",
    "1.5, 2, -3",
    "[1.5; 2; -3]",
    "1,5\n2\n-3",
    "1.5\t2\t-3\n",
    "np.array([1.5, 2,\n -3])",
    "(1.5, 2, -3)",
    "1,5; 2; -3",
    "c(3/2, sqrt(4), -3)",
    "1,5\n2^1\n-3",
    "(1+2)/2 2 -(1+2)",
  ])
    assert.deepEqual(await read(parseVector, text), [1.5, 2, -3], text);
});

test("a matrix's cells may be constant formulas", async () => {
  const expected = [
    [Math.cos(1), Math.SQRT1_2],
    [-Math.PI, 0.125],
  ];
  for (const text of [
    "cos(1) sqrt(2)/2; -pi 2^-3",
    "cos(1), sqrt(2)/2\n-π, 1/8",
    "A = [cos(1), 1 / sqrt(2); 0 - pi, pow(2, -3)];",
    "[[cos(1), sqrt(1/2)], [-pi, 2**-3]]",
    "cos(1);sqrt(2)/2\n-pi;0,125",
    "cos(1)\tsin(pi/4)\n-pi\t1 - 7/8",
  ])
    assertClose(await read(parseMatrix, text), expected, { rtol: 1e-15 }, text);
});

test("a field loses no row, as a header or as a total", async () => {
  assert.equal((await read(parseMatrix, "2019 2020\n1.5 2\n2.5 4\n3.5 7\n2026.5 2033")).length, 5);
  for (const text of [
    "a b; 1 2",
    "cos(x) sin(x)\n1 2",
    "1 2\nfoo bar",
    "sqrt(-1) 1\n1 2",
    "1/0 1",
    "u 1",
    "2024-01-02 1",
    "1;1,5*2\n1;2",
  ])
    await assert.rejects(read(parseMatrix, text), /is not a number/, text);
  await assert.rejects(read(parseVector, "y\n1\n2"), /Row 1, column 1: “y” is not a number/);
});

test("where names are allowed, only rows of words are passed over, and they are reported", async () => {
  const named = await read(readMatrix, "Run 7\n\nd,e\npi,2\n3,4", "words");
  assert.deepEqual(
    [named.names, named.rows, named.passed.map(({ number }) => number)],
    [
      ["d", "e"],
      [
        [Math.PI, 2],
        [3, 4],
      ],
      [1, 3],
    ],
  );
  assert.deepEqual((await read(readVector, "y\n1,5\n2", "words")).rows, [[1.5, 2]]);
  assert.deepEqual((await read(readMatrix, "pi e\n1 2", "words")).rows, [
    [Math.PI, Math.E],
    [1, 2],
  ]);
  await assert.rejects(read(readMatrix, "sqrt(-1) log(0)\n1 2", "words"), /Row 1/);
});

test("choices about rows follow them through an edit, and do not pass to another table", () => {
  const [text, choices] = ["x,y\n1,2\n3,5\n4,4\n6,9", { header: 1, keep: [5], skip: [3] }];
  assert.deepEqual(followingEdit(choices, text, text.replace("3,5", "3,6")), choices);
  assert.deepEqual(followingEdit(choices, text, `Title\n${text}`), { header: 2, keep: [6], skip: [4] });
  assert.deepEqual(followingEdit(choices, text, text.replace("3,5\n", "")), { header: 1, keep: [4], skip: [] });
  assert.deepEqual(followingEdit(choices, text, "x,y\n7,7\n8,1\n9,3\n2,2"), { header: null, keep: [], skip: [] });
});
