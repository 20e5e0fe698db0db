import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, check, dot, lab, seeded, sum, times } from "./support.mjs";

const { PI, exp, sin, sqrt } = Math;
const classroom = { source: "classroom", bias: 0.7, seed: 1, sequence: "" };

test("the classroom sequence meets its records under every seed", () => {
  for (const seed of [1, 2, 99]) {
    for (const [tosses, expected] of [
      [4, { latest: "1011" }],
      [100, { heads: 66 }],
      [500, { heads: 341 }],
      [2500, { heads: 1730 }],
    ]) {
      check(
        "coinFigure",
        {
          data: { ...classroom, seed },
          tosses,
          prior: {},
          interval: [0, 1],
          level: 0.95,
          look: { earlier: [], latest: 9, zoomSds: 0, zoomBelow: 0 },
        },
        expected,
        0,
      );
    }
  }
});

test("the grid sums are those of a step of 10⁻⁴, and the Hellinger shortcut is the integral", () => {
  const priors = [{}, { alpha: 1, beta: 51 }, { density: "step(0.69-u)" }].map((prior) => ({ field: "prior", prior }));
  const input = { data: classroom, tosses: 500, priors, interval: [0.65, 0.75] };
  check("sensitivityFigure", input, { "outcomes.0.gridSum": 0.932, "outcomes.1.gridSum": 0.0695 }, 0, 5e-5);
  const posterior = (prior) => ({ density: `u^341*(1-u)^159*${prior}`, support: [0, 1] });
  const distance = (prior) => lab.divergences({ p: posterior("1"), q: posterior(prior) }).hellinger;
  check("sensitivityFigure", input, {
    "outcomes.1.hellinger": distance("(1-u)^50"),
    "outcomes.2.hellinger": distance("step(0.69-u)"),
  });
});

test("the small-noise errors have their rates down to γ = 1e-10", () => {
  const model = {
    A: [
      [1, 0.5],
      [1, 2],
      [1, -1],
    ],
    y: [1, 3, 0.5],
    priorMean: [1, -1],
  };
  check("smallNoiseFigure", { ...model, gamma: 0 }, { meanSlope: 2, covarianceSlope: 2, errors: [0, 0] }, 1e-6);
  check(
    "smallNoiseFigure",
    { ...model, gamma: 0, simulated: { truth: [1.5, -0.5], noise: [1, 1, -2] } },
    { meanSlope: 1, covarianceSlope: 2, "limit.mean": [1.5, -0.5] },
    1e-6,
  );
  for (const A of [
    model.A,
    [
      [1, 1],
      [2, 2],
      [0, 0],
    ],
  ]) {
    const { mean, covariance } = lab.linearGaussian({ ...model, A, gamma: 0.3 });
    check("smallNoiseFigure", { ...model, A, gamma: 0.3 }, { posterior: { mean, covariance } }, 1e-12);
  }
});

test("the ℓp MAP is the global one that the density engine finds", () => {
  const random = seeded(51);
  for (let trial = 0; trial < 40; trial++) {
    const A = random.matrix(random.integer(1, 3), 2);
    const input = {
      A,
      y: random.vector(A.length).map((y) => 3 * y),
      lambda: random.scale(-1, 0.7),
      p: random.pick([0.5, 0.7, 0.9, 1, 1.2, 2, 4]),
    };
    const objective = (u) =>
      sum(A.map((row, i) => (input.y[i] - dot(row, u)) ** 2)) / 2 +
      (input.lambda * sum(u.map((x) => Math.abs(x) ** input.p))) / input.p;
    const misfit = A.map(([a, b], i) => `(${a}*u1+(${b})*u2-(${input.y[i]}))^2`).join("+");
    const { map } = lab.summarize({
      target: { logDensity: `-(${misfit})/2-${input.lambda / input.p}*(|u1|^${input.p}+|u2|^${input.p})` },
    });
    check("lpMap", input, { objective: objective(map) }, 1e-8);
    if (input.p === 1) check("lpMap", input, { map: lab.lasso({ A, y: input.y, lambda: input.lambda }).map });
  }
});

test("the variational terms add up to the divergence from the posterior, above the floor", () => {
  const target = { prior: { logDensity: "-(u-0.3)^2/2" }, forward: ["u^2"], y: [2], noiseSd: 0.6 };
  const { logNormalizer, informationGain } = lab.summarize({ target });
  for (const blend of [0, 0.4, 1]) {
    const { objective, floor, klToPosterior, klToPrior } = lab.variationalTerms({ target, mean: 0.8, sd: 0.4, blend });
    assertClose([objective - floor, floor], [klToPosterior, -logNormalizer], { atol: 1e-9 });
    if (blend === 1) assertClose(klToPrior, informationGain, { rtol: 1e-9 });
  }
});

test("a grid sum of a smooth density has its moments", () => {
  const target = { logDensity: "-(u1-1)^2/2-(u2-u1)^2/2" };
  check(
    "densityGrid",
    {
      target,
      view: [
        [-9, 11],
        [-12, 14],
      ],
      size: 64,
    },
    {
      mean: [1, 1],
      covariance: [
        [1, 1],
        [1, 2],
      ],
    },
    1e-10,
  );
});

test("the bands of a Gaussian are ellipses that hold their stated mass", () => {
  const { picture } = lab.densityFigure({
    target: { logDensity: "-(u1^2+4u2^2)/2" },
    look: {
      bandMasses: [0.995, 0.97, 0.88, 0.7, 0.45, 0.2],
      linePadding: 0,
      planePadding: 0,
      squareUpTo: 1,
      priorUpTo: 1,
      zoomPadding: 0,
    },
    view: [
      [-5, 5],
      [-3, 3],
    ],
  });
  for (const [index, mass] of [0.995, 0.97, 0.88, 0.7, 0.45, 0.2].entries()) {
    const [{ x, y }, ...others] = picture.bands[index].rings;
    assert.equal(others.length, 0);
    for (const [i, u1] of x.entries())
      assertClose(Math.hypot(u1, 2 * y[i]), sqrt(-2 * Math.log(1 - mass)), { rtol: 0.03 });
  }
});

const cellMeans = (size, antiderivative) =>
  times(size, (j) => size * (antiderivative((j + 1) / size) - antiderivative(j / size)));
const applied = (problem, u) => lab.signalOperator({ angles: 0, strength: 0, ...problem }).A.map((row) => dot(row, u));

test("the forward operators agree with closed forms", () => {
  const size = 256;
  const centres = times(size, (i) => (i + 0.5) / size);
  const mode = cellMeans(size, (s) => -Math.cos(3 * PI * s) / (3 * PI));
  assertClose(
    applied({ kind: "heat", size, strength: 0.01 }, mode),
    centres.map((x) => exp(-9 * PI ** 2 * 0.01) * sin(3 * PI * x)),
    { atol: 1e-4 },
  );
  assertClose(
    applied({ kind: "blur", size, strength: 0.03 }, mode).slice(64, 192),
    centres.slice(64, 192).map((x) => exp(-((3 * PI * 0.03) ** 2) / 2) * sin(3 * PI * x)),
    { atol: 2e-4 },
  );
  const ends = times(size, (i) => (i + 1) / size);
  assertClose(
    applied(
      { kind: "abel", size },
      times(size, () => 1),
    ),
    ends.map((x) => 2 * sqrt(x / PI)),
    { rtol: 1e-12 },
  );
  assertClose(
    applied({ kind: "abel", size }, centres),
    ends.map((x) => (4 * x ** 1.5) / (3 * sqrt(PI))),
    { atol: 1e-4 },
  );

  // Two views at ±45° cut the unit square in chords of length √2 − 2|offset|.
  const chords = times(32, (ray) => sqrt(2) - 2 * Math.abs((ray + 0.5) / 32 - 0.5));
  assertClose(
    applied(
      { kind: "tomography", size: 32, strength: 180, angles: 2 },
      times(1024, () => 1),
    ),
    [...chords, ...chords],
    { rtol: 1e-12 },
  );
  const leftHalf = times(1024, (pixel) => Number(pixel % 32 < 16));
  assertClose(
    applied({ kind: "tomography", size: 32, strength: 90, angles: 1 }, leftHalf),
    times(32, (ray) => Number(ray < 16)),
    { atol: 1e-12 },
  );
});

for (const [kind, size, strength, angles] of [
  ["blur", 64, 0.04, 0],
  ["heat", 48, 0.002, 0],
  ["abel", 64, 0, 0],
  ["tomography", 10, 90, 5],
]) {
  test(`${kind}: the 95% band covers 95% of truths drawn from the prior, and the evidence finds the noise`, () => {
    for (const prior of ["white", "smooth"]) {
      const setup = { problem: { kind, size, strength, angles }, prior, correlationLength: 0.1 };
      const runs = times(200, (seed) => lab.signalFigure({ setup, truth: "prior", noise: 0.05, gamma: 0.05, seed }));
      assertClose(sum(runs.map((run) => run.coverage)) / 200, 0.95, { atol: 0.012 });
      assertClose(runs.map((run) => run.bestGamma).sort((a, b) => a - b)[100], 0.05, { rtol: 0.15 });
      const standardised = runs.flatMap(({ samples, estimate, sds }) =>
        samples[0].map((value, i) => ((value - estimate[i]) / sds[i]) ** 2),
      );
      assertClose(sum(standardised) / standardised.length, 1, { rtol: 0.08 });
    }
  });
}

test("a signal's posterior is linearGaussian's", () => {
  const problem = { kind: "blur", size: 40, strength: 0.05, angles: 0 };
  const input = {
    setup: { problem, prior: "white", correlationLength: 0 },
    truth: "steps",
    noise: 0.01,
    gamma: 0.02,
    seed: 3,
  };
  const { mean, covariance } = lab.linearGaussian({
    A: lab.signalOperator(problem).A,
    y: lab.signalFigure(input).data,
    gamma: 0.02,
  });
  check("signalFigure", input, { estimate: mean, sds: covariance.map((row, i) => sqrt(row[i])) }, 1e-9, 1e-11);
});
