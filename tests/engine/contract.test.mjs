import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "posterior-lab";
import { lab, refuses, seeded, times } from "./support.mjs";

const gaussian = { logDensity: "-u^2/2" };
const system = {
  A: [
    [1, 2],
    [3, 4],
    [0, 1],
  ],
  y: [1, 2, 3],
};
const model = {
  ...system,
  noiseCov: [1, 2, 3],
  priorMean: [0, 1],
  priorCov: [
    [2, 1],
    [1, 2],
  ],
};
const problem = {
  prior: { density: "exp(-a*u^2)", support: [-9, null] },
  forward: ["u^3"],
  y: [1],
  noiseSd: 0.5,
  parameters: { a: 1 },
};
const smooth = { ...problem, prior: gaussian };
const data = { source: "classroom", bias: 0.7, seed: 1, sequence: "10" };
const priors = [
  { field: "prior", prior: { alpha: 1, beta: 2 } },
  { field: "prior", prior: { density: "u" } },
];
const view = [
  [-3, 3],
  [-3, 3],
];
const look = {
  bandMasses: [0.9, 0.5],
  linePadding: 0.1,
  planePadding: 0.1,
  squareUpTo: 4,
  priorUpTo: 9,
  zoomPadding: 1,
};
const sequence = {
  family: "gaussian",
  g: "cos(u)",
  parameters: {},
  mean: [0, 0],
  drift: [1, 1],
  spread: [
    [1, 0],
    [0, 1],
  ],
};
const perturbation = { target: smooth, perturbed: ["u^3+delta"], dataShift: 0 };
const setup = {
  problem: { kind: "blur", size: 16, strength: 0.1, angles: 0 },
  prior: "smooth",
  correlationLength: 0.1,
};
const designInput = { ...system, intercept: true, degree: 1, padding: 0.1 };
const design = lab.regressionDesign(designInput);
const candidate = { target: smooth, mean: 0, sd: 1, blend: 0.5 };

/** A good input for every call. */
const GOOD = {
  coin: { heads: 3, tosses: 10, prior: { alpha: 2, beta: 2 }, interval: [0.2, 0.4], level: 0.9, at: [0.5] },
  linearGaussian: { ...model, gamma: 0.1 },
  smallNoiseLimit: model,
  gammaSweep: { ...model, gammas: [1, 0.1] },
  lasso: { ...system, lambda: 0.5 },
  lassoPath: { ...system, smallestLambda: 0.1 },
  lpMap: { ...system, lambda: 1, p: 0.7 },
  summarize: { target: problem },
  expectation: { target: problem, of: "u" },
  gaussianFits: { target: smooth },
  divergences: { p: [1, 2], q: [2, 1] },
  huffman: { weights: [1, 2, 3] },
  encodeText: { text: "abb" },
  decodeText: { letters: ["a", "b"], codes: ["0", "1"], bits: "01" },
  decodability: { codes: ["0", "01"] },
  readFormula: { formula: "a*u" },
  densityGrid: { target: { logDensity: "-u1^2-u2^2" }, view, size: 8 },
  variationalTerms: candidate,
  codingCost: { weights: [1, 2], assumed: [2, 1] },
  signalOperator: { kind: "tomography", size: 4, strength: 90, angles: 2 },
  draws: { seed: 1, count: 2 },
  markAnswer: {
    response: "1/2",
    answer: 0.5,
    tolerance: 0.1,
    relative: true,
    quantity: "sd",
    slips: [{ name: "x", value: 3 }],
  },
  coinFigure: {
    data,
    tosses: 10,
    heads: 3,
    prior: { density: "u" },
    interval: [0.2, 0.4],
    level: 0.9,
    view: [0, 1],
    look: { earlier: [2], latest: 5, zoomSds: 5, zoomBelow: 0.1 },
  },
  sensitivityFigure: { data, tosses: 10, priors, interval: [0.2, 0.4] },
  recoveryCurves: { data, priors: priors.slice(0, 1), interval: [0.2, 0.4], mostTosses: 10 },
  densityFigure: { target: { logDensity: "-u1^2-u2^2" }, look },
  posteriorFigure: { target: problem, view, look },
  stabilityFigure: { problem: perturbation, delta: 0.1, view },
  stabilityCurves: perturbation,
  weakFigure: { sequence, k: 2, view, levels: [0.5], look },
  weakCurves: sequence,
  linearFigure: { ...model, gamma: 1 },
  smallNoiseFigure: { ...model, gamma: 1, simulated: { truth: [1, 1], noise: [1, 1, 1] } },
  prepareSignal: setup,
  signalFigure: { setup, truth: [0, 1, 0], noise: 0.1, gamma: 0.1, seed: 1 },
  regressionDesign: designInput,
  regressionFigure: { design, gamma: 1, priorSd: 1, level: 0.9 },
  regressionPaths: design,
  regularizationFigure: {
    problem: { ...system, lambda: 1, p: 2 },
    view,
    look: { centre: 0.5, reach: 1, deviations: [1], radii: [0.2], priorReach: 3 },
  },
  lpPath: { ...system, p: 1 },
  sparseProblem: { seed: 1 },
  coefficientPaths: { ...system, lambda: 1 },
  pitfallsFigure: { target: gaussian, radius: 1, view },
  roughFigure: { dimension: 1, seed: 1, radius: 1 },
  divergencesFigure: { p: [1, 2], q: [2, 1], r: [1, 1], bits: true, view },
  variationalFigure: { candidate, view },
  fitsFigure: { target: gaussian, view, fitReach: 2 },
  scoreFit: { target: gaussian, mean: [0], covariance: [[1]], view },
  fitLandscape: { target: gaussian, means: [-1, 1], sds: [0.1, 2], levels: 3 },
  fitDescents: { target: gaussian, mean: 1, sd: 2 },
};

const BAD = [
  Number.NaN,
  Infinity,
  -Infinity,
  1e300,
  -1e300,
  1e-300,
  0,
  -1,
  0.5,
  1e12,
  2049,
  "",
  "abc",
  "1",
  true,
  null,
  undefined,
  [],
  [[]],
  [0],
  [[0, 0]],
  {},
  5n,
  () => 1,
];

const pathsIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
    : [];

function withValue(input, path, value) {
  const copy = structuredClone(input);
  path.slice(0, -1).reduce((node, key) => node[key], copy)[path.at(-1)] = value;
  return copy;
}

const hasNaN = (value) =>
  typeof value === "object" && value !== null ? Object.values(value).some(hasNaN) : Number.isNaN(value);

test("Eigen's SIMD path is on", () => assert.match(lab.diagnostics().simd, /SSE4\.2/));

test("every call has a good input here", () =>
  assert.deepEqual(Object.keys(lab).sort(), [...Object.keys(GOOD), "diagnostics"].sort()));

for (const [call, good] of Object.entries(GOOD)) {
  test(`${call} answers or refuses whatever it is sent`, () => {
    const random = seeded(41);
    const before = lab[call](good);
    const all = pathsIn(good).flatMap((path) => BAD.map((value) => [path, value]));
    for (const [path, value] of process.env.THOROUGH ? all : times(Math.min(all.length, 160), () => random.pick(all))) {
      const what = `${path.join(".")} = ${Array.isArray(value) ? JSON.stringify(value) : value}`;
      try {
        assert.ok(!hasNaN(lab[call](withValue(good, path, value))), what);
      } catch (error) {
        assert.ok(
          error.name === "ConvergenceError" || (error.name === "InputError" && error.field !== ""),
          `${what}: ${error}`,
        );
        // The binding's last guard against NaN: some check before it has let bad input through.
        assert.doesNotMatch(error.message, /^Part of the result/, what);
      }
    }
    assert.deepEqual(lab[call](good), before);
  });
}

test("a wrong type, a fractional count and an unknown key name their field", () => {
  refuses("coin", { heads: "3", tosses: 10 }, "heads", "must be a number");
  refuses("coin", { heads: 3.7, tosses: 10 }, "heads", "whole number");
  refuses("coin", { heads: 3, tosses: 10, levle: 0.9 }, "levle", "not a known key");
  refuses("coin", { heads: 3 }, "tosses", "missing");
  refuses("coin", { heads: 3, tosses: 2e12 }, "tosses", "1,000,000,000,000");
  refuses("coin", { heads: 3, tosses: 10, prior: { alpha: 1, bta: 2 } }, "prior", "bta");
  refuses("coin", { heads: 3, tosses: 10, prior: { density: "u1" } }, "prior", "one unknown");
  refuses("coin", { heads: 3, tosses: 10, interval: [0.6, 0.4] }, "interval", "lower end");
  refuses("linearGaussian", { A: [[1, "2"]], y: [1] }, "A", "A[0][1]");
  refuses("linearGaussian", { A: [1, 2], y: [1] }, "A", "array of rows");
  refuses("smallNoiseLimit", { ...system, gamma: 1 }, "gamma", "not a known key");
  refuses("summarize", { target: { ...gaussian, density: "1" } }, "target", "exactly one");
  refuses("summarize", { target: { ...problem, y: [1, 2] } }, "target", "forward has 1");
  refuses("divergences", { p: [1, 2], q: gaussian }, "q", "both");
  refuses("divergences", { p: [1, 2], q: [1, 2, 3] }, "q", "p has 2");
  for (const input of [undefined, null, 7, "x", []]) assert.throws(() => lab.coin(input), { name: "InputError" });
});

test("inputs that are not plain data are refused or passed on, and leave the engine sound", () => {
  const endless = { forward: ["u"], y: [1], noiseSd: 1 };
  endless.prior = endless;
  assert.throws(() => lab.summarize({ target: endless }), { name: "InputError", field: "target" });
  assert.throws(() => lab.huffman({ weights: new Array(2 ** 31) }), /limit/);
  assert.throws(() => lab.huffman({ weights: new Array(3) }), { field: "weights" });
  assert.equal(lab.huffman({ weights: Float64Array.of(1, 1) }).entropy, 1);
});

test("running out of memory while the input is copied in is an error with a name", async () => {
  const fresh = await load();
  const row = new Float64Array(1000);
  const huge = Array(10_000).fill(row);
  const input = Object.fromEntries(times(60, (index) => [`A${index}`, huge]));
  assert.throws(() => fresh.lasso(input), { name: "ConvergenceError", message: /not enough memory/ });
  assert.deepEqual(fresh.lasso(GOOD.lasso), lab.lasso(GOOD.lasso));
});

test("memory is flat and the engine sound after 100,000 refusals and 100,000 answers", () => {
  const round = () => {
    assert.throws(() => lab.coin({ heads: 11, tosses: 10 }), { field: "heads" });
    assert.throws(() => lab.summarize({ target: { density: "exp(-u^2" } }), { field: "target" });
    lab.linearGaussian(GOOD.linearGaussian);
    return lab.coin(GOOD.coin);
  };
  const [first, memory] = [round(), lab.diagnostics().memory];
  for (let count = 0; count < 50_000; count++) round();
  assert.deepEqual(round(), first);
  assert.equal(lab.diagnostics().memory, memory);
});
