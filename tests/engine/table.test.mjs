import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTable } from "posterior-lab";
import { importSource } from "../../scripts/bundle.mjs";

const rows = [
  [0.5, -1250.25],
  [1.5, 3],
  [2, 0.001],
];
const header = ["time", "height"];

const withHeader = {
  CSV: "time,height\n0.5,-1250.25\n1.5,3\n2,0.001\n",
  "Windows, with a byte-order mark": "\uFEFFtime,height\r\n0.5,-1250.25\r\n1.5,3\r\n2,1E-03\r\n",
  "pasted cells": "time\theight\n0.5\t-1,250.25\n1.5\t3\n2\t0.001",
  "pasted cells with decimal commas": "time\theight\n0,5\t−1 250,25\n1,5\t3\n2\t0,001",
  "semicolons and decimal commas": "time;height\n0,5;-1.250,25\n1,5;3\n2;0,001",
  "a declared separator": "sep=;\ntime;height\n0,5;-1250,25\n1,5;3\n2;0,001",
  "quoted cells": '"time","height"\n"0.5","-1,250.25"\n"1.5","3"\n"2","0.001"',
  "a title above the header": "Run 7, January 2027\n\ntime,height\n0.5,-1250.25\n1.5,3\n2,0.001",
  "a padded title": "Results;\n;\ntime;height\n0,5;-1250,25\n1,5;3\n2;0,001",
  "a row of units": "time,height\n(s),(m)\n0.5,-1250.25\n1.5,3\n2,0.001",
  "blank rows and margins": "\n,time,height,\n,0.5,-1250.25,\n,,,\n\n,1.5,3,\n,2,0.001,\n\n",
  "columns set apart by spaces": "Trial 3\ntime    height\n 0.5  -1250.25\n 1.5      3\n 2        0.001",
  "a blank column between two": "time,,height\n0.5,,-1250.25\n1.5,,3\n2,,0.001",
  "a code fence and full-width digits": "```csv\ntime,height\n０．５,-1250.25\n1.5,3\n2,0.001\n```",
  "spaces after commas": "time, height\n0.5, -1250.25\n1.5, 3\n2, 0.001",
  "NumPy's savetxt": "# time height\n5.0e-01 -1.25025e+03\n1.5e+00 3.0e+00\n2.0e+00 1.0e-03",
  "units spelled out": "time,height\nseconds,Celsius\n0.5,-1250.25\n1.5,3\n2,0.001",
  "JSON records": '[{"time":0.5,"height":-1250.25},{"height":3,"time":1.5},{"time":2,"height":1e-3}]',
  "a Markdown table": "| time | height |\n|---|---|\n| 0.5 | -1250.25 |\n| 1.5 | 3 |\n| 2 | 0.001 |",
};

const withoutHeader = {
  bare: "0.5,-1250.25\n1.5,3\n2,0.001",
  "a title alone": "Results\n0.5,-1250.25\n1.5,3\n2,0.001",
  "spaces and decimal commas": "0,5 -1250,25\n1,5 3\n2 0,001",
  "one line": "1/2 -1250.25; 1.5 3; 2 1e-3",
  MATLAB: "A = [0.5, -1250.25; 1.5 3; ...\n 2, .001];",
  "MATLAB over lines, transposed": "[0.5 1.5 2\n -1250.25 3 0.001]'",
  NumPy: "np.array([[0.5, -1250.25],\n  [1.5, 3.],\n  [2, 1e-3]], dtype=float)",
  "NumPy, printed": "[[ 5.00000e-01 -1.25025e+03]\n [ 1.5  3. ]\n [ 2.  0.001]]",
};

for (const [name, text] of Object.entries(withHeader))
  test(`a table as ${name}`, () => assert.deepEqual(parseTable(text), { header, rows }));
for (const [name, text] of Object.entries(withoutHeader))
  test(`a matrix as ${name}`, () => assert.deepEqual(parseTable(text), { header: null, rows }));

const faults = [
  ["x,y\n1,2\n3,\n5,6", /Row 3, column 2 \(y\): the cell is empty/],
  ["x,y\n1,2\n\n3,abc\n5,6", /Row 4, column 2 \(y\): “abc” is not a number/],
  ["1,abc\n3,4\n5,6", /Row 1, column 2/],
  ["NA,NA\n3,4\n5,6", /Row 1, column 1/],
  ["x,y\nn/a,n/a\n3,4\n5,6", /Row 2, column 1/],
  ["x,y\nfoo,bar\n3,4\n5,6", /Row 2, column 1/],
  ["1,,3", /Row 1, column 2: the cell is empty/],
  ["1\t\t3\n4\t\t6", /Row 1, column 2: the cell is empty/],
  ["1O\n2\n3", /Row 1, column 1/],
  ["x,y\n1,2\n3\n5,6", /Row 3, column 2/],
  ["x,y\n1,2\n3,4,9\n5,6", /Row 3 has 3 cells/],
  ["x,y\n1,2\n3,4\nx,y\n5,6", /Row 4, column 1/],
  ["x\ty\n1,234\t2\n3\t4", /could be 1.234 or 1234/],
  ["1,5;2,5", /decimal commas/],
  ["k,x\na,1\nb,2\nTotal,30", /Row 4 looks like a summary.*could be data/],
  ["x,y\n1.5,2\n2.5,4\n3.5,7\n7.5,13", /Row 5 looks like a summary.*could be data/],
  ["fall time,drop height\nfoo,bar\n1,2", /data under the header in row 1, or the header under a title/],
  ["2019,2020\n1.5,2\n2.5,4", /the columns’ names, or the first row of data/],
  ["day;x\n10.01;1,250\n11.01;2,375", /could be 1.25 or 1250/],
  ["x;y\n1;1.200 €\n2;2.400 €", /could be 1200 or 1.2/],
  ["x,y\n1,$1\n2,€2", /in €, but those above it are in \$/],
  ["x,y\n#N/A,2\n3,4", /Row 2, column 1/],
  ["cos(1) sin(1); 1 2", /Row 1, column 1/],
  ["[1 2; 3]", /Row/],
  ["x,y\n1,1e999", /too large/],
  ["Zeit,Weg\nSekunden,Meter\n1,20\n2,21", /could be units/],
  ["x,y\n1,120k\n2,180k", /Row 2, column 2.*without “k”/],
  ['{"x":[1,2],"y":[3,4]}', /list of rows or of records/],
  ['[{"x":1,"y":2},{"x":3}]', /column 2 \(y\)/],
  ["x,y", /no numbers/],
];

for (const [text, message] of faults) {
  test(`${JSON.stringify(text)} is refused with its cause`, () =>
    assert.throws(() => parseTable(text), { name: "InputError", message }));
}

test("columns that are not picked may hold anything", () => {
  const text = "site,Date,time,height\nOslo,2027-01-02,0.5,-1250.25\nLima,,1.5,3\nBaku,2027-01-04,2,0.001";
  assert.deepEqual(parseTable(text, { columns: ["TIME", 4] }), { header, rows });
});

const { parseTosses } = await importSource("web/input/tosses.ts");

test("tosses may be typed in many ways, and none is ever skipped", () => {
  for (const text of [
    "1011",
    "1, 0, 1, 1",
    "HTHH",
    "h t\nh h",
    "heads;Tails;heads;heads",
    "[1 0 1 1]",
    "\uFEFFresult\r\nH\r\n\r\nT\r\nH\r\nH",
    "toss,side\n1,H\n2,T\n3,H\n4,H",
    "1,1\n2,0\n3,1\n4,1",
  ]) {
    assert.equal(parseTosses(text), "1011", text);
  }
  for (const text of ["1 0 2 1", "HTXH", "side\nH\n?\nT", "1,H\n2,\n3,T", "HTHHTX\nHH"])
    assert.throws(() => parseTosses(text), /is not a toss/, text);
});
