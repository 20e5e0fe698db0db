import assert from "node:assert/strict";
import { test } from "node:test";
import { check, lab, refuses, times } from "./support.mjs";

const { exp, sin, cos, log, sqrt, PI } = Math;

/** The mean of a formula under a spike is its value there. */
const spike = (at) => ({
  logDensity: `-((u-${at})*1e9)^2`,
  support: [0.1, 2],
  parameters: { a: 3, width: 5, σ: 7, b_1: 11 },
});
const planeSpike = { logDensity: "-((u1-2)*1e7)^2-((u2-5)*1e7)^2" };

const spellings = {
  "2u": 1.4,
  "u**2": 0.49,
  "e^(-u)": exp(-0.7),
  "e^-u": exp(-0.7),
  "|u-1|": 0.3,
  "||u|-2|": 1.3,
  "2|u||u|": 0.98,
  "ln(u)": log(0.7),
  "2π": 2 * PI,
  πu: 0.7 * PI,
  "1 − u": 0.3,
  "3×u": 2.1,
  "3·u÷2": 1.05,
  "u²": 0.49,
  "u⁻¹": 1 / 0.7,
  "-u^2": -0.49,
  "2^3^2": 512,
  "2^-u^2": 2 ** -0.49,
  "--u": 0.7,
  "u(1-u)": 0.21,
  "(u+1)(u-1)": -0.51,
  "u^2(1-u)": 0.147,
  "2e-1": 0.2,
  "2e-u": 2 * Math.E - 0.7,
  ".5": 0.5,
  "5.": 5,
  "1E+2": 100,
  "sin u": sin(0.7),
  "sin 2u cos u": sin(1.4) * cos(0.7),
  "sin^2(u)": sin(0.7) ** 2,
  "sin²u": sin(0.7) ** 2,
  "√u": sqrt(0.7),
  "1/√(2π)": 1 / sqrt(2 * PI),
  "Exp(U)": exp(0.7),
  PI: PI,
  "[u+{1}]^2": 2.89,
  "u.^2": 0.49,
  "max(0,5)": 5,
  "min(u, 2, 0.1)": 0.1,
  "a(u-1)": -0.9,
  "width(u)": 3.5,
  "2σ²": 98,
  "b₁": 11,
  "½u": 0.35,
  "1/2*u": 0.35,
  "u/2/7": 0.05,
  "(-2)^3": -8,
  "step(u-1)": 0,
  "pow(u, 2)": 0.49,
  "log10(100)": 2,
};

for (const [of, value] of Object.entries(spellings)) {
  test(`${of} means what a student means`, () => check("expectation", { target: spike(0.7), of }, { value }, 1e-9));
}

test("the unknowns of the plane have several spellings", () => {
  for (const of of ["u1*u2", "u_1 u_2", "u₁u₂", "u1u2", "u_{1}·U2"])
    check("expectation", { target: planeSpike, of }, { value: 10 }, 1e-7);
});

const faults = [
  ["1/2u", 4, "ambiguous"],
  ["u/2(1-u)", 4, "ambiguous"],
  ["e^2u", 4, "ambiguous"],
  ["sin u/2", 6, "ambiguous"],
  ["sin^-1(u)", 1, "ambiguous"],
  ["0,5*u", 2, "decimal comma"],
  ["exp(-0,5*u)", 7, "decimal comma"],
  ["max(0,5,u)", 6, "decimal comma"],
  ["π·sqr(u)", 3, "Did you mean sqrt?"],
  ["epx(u)", 1, "Did you mean exp?"],
  ["sinu", 1, "Did you mean sin(u)?"],
  ["2*ku", 3, "Did you mean k*u?"],
  ["exp(-x^2)", 6, "called u"],
  ["u + k", 5, "not known"],
  ["u3", 1, "at most two"],
  ["u+u1", 3, "mixes"],
  ["exp(-(u", 6, "never closed"],
  ["|u", 1, "never closed"],
  ["u)", 2, "closes no bracket"],
  ["(u]", 3, "does not match"],
  ["u+", 3, "ends"],
  ["u*/2", 3, "missing"],
  ["2 3", 3, "operator is missing"],
  ["1.2.3", 4, "second decimal point"],
  ["1e999", 1, "out of range"],
  ["u>0", 2, "step"],
  ["min(u)", 1, "at least 2"],
  ["  ", 3, "empty"],
];

for (const [of, character, cause] of faults) {
  test(`“${of}” gets a message that points at the cause`, () => {
    refuses("expectation", { target: spike(1), of }, "of", cause);
    assert.throws(() => lab.expectation({ target: spike(1), of }), { place: { formula: of, position: character - 1 } });
  });
}

test("formulas at the limits work, and past them are refused", () => {
  const target = { density: "1", support: [0, 1] };
  check("expectation", { target, of: `${"u+".repeat(4999)}u ` }, { value: 2500 });
  check("expectation", { target, of: `${"-(".repeat(200)}u${")".repeat(200)}` }, { value: 0.5 });
  check("expectation", { target, of: `${"abs(".repeat(200)}u${")".repeat(200)}` }, { value: 0.5 });
  check("expectation", { target, of: `${"-".repeat(9998)}u` }, { value: 0.5 });
  refuses("expectation", { target, of: `${"u+".repeat(5000)}u` }, "of", "10,000");
  refuses("expectation", { target, of: `${"(".repeat(201)}u${")".repeat(201)}` }, "of", "200");
  refuses("expectation", { target, of: `${"1^".repeat(4000)}u` }, "of", "200");
  const peaks = times(400, (i) => `exp(-9(u-${i})^2)`).join("+");
  check("summarize", { target: { density: peaks } }, { mean: [199.5], covariance: [[(400 ** 2 - 1) / 12 + 1 / 18]] });
});

test("readFormula lists the free names and typesets what it understood", () => {
  check("readFormula", { formula: "a*exp(-(u1-mu)^2/a)" }, { parameters: ["a", "mu"], dimension: 2, value: null });
  check(
    "readFormula",
    { formula: "1/sqrt(4)" },
    { value: 0.5, mathml: "<math><mrow><mfrac><mn>1</mn><msqrt><mn>4</mn></msqrt></mfrac></mrow></math>" },
  );
});

test("a parameter cannot take a name that means something else", () => {
  for (const name of ["u", "pi", "exp", "2a", "a b", ""]) {
    refuses("summarize", { target: { density: "exp(-u^2)", parameters: { [name]: 1 } } }, "target", "cannot name");
  }
});
