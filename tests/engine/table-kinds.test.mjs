import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTable } from "posterior-lab";
import { importSource } from "../../scripts/bundle.mjs";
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
  "R's row numbers": ["x,y\n1,1.5,2\n2,2.5,4\n3,3.5,7"],
  "R's quoted row numbers, with gaps": ['"x","y"\n"4",1.5,2\n"9",2.5,4\n"12",3.5,7'],
  "R's row names": [labelled("x,y")],
  "printed row numbers, with gaps": ["     x y\n4  1.5 2\n9  2.5 4\n12 3.5 7"],
  "a tibble's types": ["# A tibble: 3 × 2\n      x     y\n  <dbl> <dbl>\n1   1.5     2\n2   2.5     4\n3   3.5     7"],
  "doses as names": [labelled("name,10 mg,20 mg"), ["10 mg", "20 mg"]],
  "a # before a row's number": ["no,x,y\n#1,1.5,2\n2,2.5,4\n3,3.5,7"],
  "a colour among words": ["colour,x,y\n#ff0000,1.5,2\nblue,2.5,4\nblack,3.5,7"],
  "a label that starts with %": ["k,x,y\nsales,1.5,2\ncost,2.5,4\n% change,3.5,7"],
  "a label commented out": [labelled("name,x,y", "#Mali,9,9")],
  "a row commented out": ["k,x,y\n1,1.5,2\n#9.9,99,9\n2,2.5,4\n3,3.5,7"],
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

const { sheetOf, NO_ROW_CHOICES } = await importSource("web/framework/grid/choices.ts");
const { responseIn } = await importSource("web/scenes/own-data/read.ts");
const four = (line) => [0, 1, 2, 3].map(line).join("\n");

/** Each gives a text, the choice that settles it, and the last column of its four rows under that choice. */
const IN_DOUBT = {
  "points that may set thousands apart": (random) => {
    const values = [random.integer(100, 999), ...[1, 2, 3].map((size) => 1000 * size + random.integer(0, 999))];
    const cut = random.pick([";", "\t"]);
    return [
      `Jahr${cut}Zahl\n${four((row) => 2001 + row + cut + values[row].toLocaleString("de"))}`,
      { decimal: "," },
      values,
    ];
  },
  "a header one cell short": (random, values) => {
    const first = random.pick([2001, 0.5, 17]);
    return [`t,v\n${four((row) => `${first + row},1,${values[row]}`)}`, { header: 1 }, values];
  },
  "a label that starts like a comment": (random, values) => {
    const labels = random.pick([
      ["#1", 2, 3, 4],
      ["#teal", "red", "blue", "black"],
      ["% Change", "Cost", "Sales", "Tax"],
    ]);
    return [`id,x,y\n${four((row) => `${labels[row]},${row},${values[row]}`)}`, { keep: [2] }, values];
  },
  "a first row of numbers with suffixes": (random, values) => {
    const [suffix, cut] = [random.pick([" cm", "±0.1", "°", "*", "kg"]), random.pick([",", "\t", " "])];
    return [
      `12.5${suffix}${cut}${values[0]}${suffix}\n${four((row) => 13 + row + cut + values[row])}`,
      { skip: [1] },
      values,
    ];
  },
};

for (const [index, [name, make]] of Object.entries(IN_DOUBT).entries()) {
  test(`${name}: both readings are named, and one choice settles it`, () => {
    const random = seeded(300 + index);
    for (let count = 0; count < 100; count++) {
      const [text, choice, values] = make(
        random,
        [0, 1, 2, 3].map(() => random.integer(100, 199)),
      );
      assert.throws(() => parseTable(text), { name: "InputError", message: /could be .* or / }, text);
      const sheet = sheetOf(text, { ...NO_ROW_CHOICES, ...choice });
      assert.deepEqual(sheet.numbers(sheet.columns.slice(-1)).flat(), values, text);
    }
  });
}

test("three decimals are decimals where thousands fit no better", () => {
  for (const cells of [
    ["1.250", "2.375"],
    ["1.250", "2", "3.125"],
    ["0.125", "950", "1.020"],
  ])
    assert.deepEqual(
      parseTable(`k;y\n${cells.map((cell) => `a;${cell}`).join("\n")}`, { columns: [2] }).rows.flat(),
      cells.map(Number),
    );
});

test("numbers with a suffix stay the response, and labels with digits do not", () => {
  const responseBeside = (cell) =>
    responseIn(sheetOf(`x,y,z\n${four((row) => `${row},${row * row},${row + 1}${cell}`)}`, NO_ROW_CHOICES), "").name;
  for (const suffix of ["20k", " kg", ".5M", "±0.1", " rooms"]) assert.equal(responseBeside(suffix), "z", suffix);
  for (const rest of [" Long St", " Jan", "th", "-10"]) assert.equal(responseBeside(rest), "y", rest);
});
