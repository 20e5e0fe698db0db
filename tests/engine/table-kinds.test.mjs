import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTable } from "posterior-lab";
import { READ, READ_OR_REFUSED, REFUSED } from "./made-up-tables.mjs";
import { seeded } from "./support.mjs";

const TABLES = 300;

/** Reads tables of a kind, and returns how many were refused. None may be misread. */
function refusalsOf(make, seed) {
  const random = seeded(seed);
  let refused = 0;
  for (let count = 0; count < TABLES; count++) {
    const { text, columns, header, rows } = make(random);
    try {
      assert.deepEqual(parseTable(text, { columns }), { header, rows }, text);
    } catch (error) {
      if (error.name !== "InputError") throw error;
      assert.match(error.message, /^Row \d+.* could be /, text);
      refused++;
    }
  }
  return refused;
}

// About one random row in a thousand is the sum or the mean of the others, which makes a doubt.
for (const [index, [name, make]] of Object.entries(READ).entries())
  test(`tables with ${name} are read`, () => assert.ok(refusalsOf(make, index) <= TABLES / 100));

for (const [index, [name, make]] of Object.entries(READ_OR_REFUSED).entries())
  test(`tables with ${name} are read, or refused with both readings`, () => void refusalsOf(make, 100 + index));

for (const [index, [name, make]] of Object.entries(REFUSED).entries()) {
  test(`tables with ${name} are refused`, () => {
    const random = seeded(200 + index);
    for (let count = 0; count < TABLES; count++) {
      const { text, columns } = make(random);
      assert.throws(() => parseTable(text, { columns }), { name: "InputError", field: "text", message: /^Row/ }, text);
    }
  });
}

const rows = [
  [1.5, 2],
  [2.5, 4],
  [3.5, 7],
];
const labelled = (top, ...bottom) => [top, "Chad,1.5,2", "Peru,2.5,4", "Fiji,3.5,7", ...bottom].join("\n");

for (const [name, [text, header = ["x", "y"]]] of Object.entries({
  "a total in German": ["Monat;x;y\nJan;1,5;2\nFeb;2,5;4\nMrz;3,5;7\nSumme;7,5;13"],
  "a mean and an sd": [labelled("name,x,y", "Mean,2.5,4.3", "SD,1,2.5")],
  "a total under a column of years": ["year,x,y\n2019,1.5,2\n2020,2.5,4\n2021,3.5,7\nGesamt,7.5,13"],
  "a subtotal": ["k,x,y\na,1.5,2\nb,2.5,4\nSubtotal,4,6\nc,3.5,7\nTotal,7.5,13"],
  "years as names": [labelled("country,2019,2020"), ["2019", "2020"]],
  "pandas' default names": [",0,1\n0,1.5,2\n1,2.5,4\n2,3.5,7", ["0", "1"]],
  "bare units": [labelled("name,x,y\n,s,m")],
  "lines of settings": [labelled("Gain,3\nRate,100\nRuns,2\nname,x,y")],
  "a label before the header": ["Data: k x y\na 1.5 2\nb 2.5 4\nc 3.5 7"],
  "a remark after a row": ["k x y\na 1.5 2 # shaky\nb 2.5 4\nc 3.5 7"],
  "labels that start with #": ["id,x,y\n#1,1.5,2\n#2,2.5,4\n#3,3.5,7"],
})) {
  test(`a table with ${name} is read`, () => assert.deepEqual(parseTable(text, { columns: [2, 3] }), { header, rows }));
}

test("data that happen to add up, or to count, stay data", () => {
  for (const text of [
    "1,2\n2,4\n3,6",
    "1,2\n2,4\n3,6\n6,12",
    "1,2.1\n2,3.9\n3,6\n2,4",
    "1,2,3\n4,5,6\n5,7,9",
    "0,1\n1.5,2\n2.5,4",
    "1,0,0\n0,1,0\n0,0,1\n1,1,1",
  ]) {
    const expected = text.split("\n").map((line) => line.split(",").map(Number));
    assert.deepEqual(parseTable(text), { header: null, rows: expected });
  }
  assert.equal(parseTable("k,x,y\nOslo,1,2\nLima,2,4\nParis,3,6", { columns: [2, 3] }).rows.length, 3);
});

test("money is read with its sign and its thousands", () => {
  assert.deepEqual(parseTable("price\n$1,200\n-$900\n($5.50)").rows.flat(), [1200, -900, -5.5]);
  assert.deepEqual(parseTable("x;price\n1,5;1.200 €\n2;5,- €").rows.flat(), [1.5, 1200, 2, 5]);
});
