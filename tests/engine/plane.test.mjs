import assert from "node:assert/strict";
import { test } from "node:test";
import { check, lab, refuses } from "./support.mjs";

const { PI, log, sqrt } = Math;
const square = [
  [0, 1],
  [0, 1],
];
const ring = (x, y, radius, width) => `exp(-(sqrt((u1-${x})^2+(u2-${y})^2)-${radius})^2/(2*${width}^2))`;
const ringMass = (radius, width) => 2 * PI * radius * width * sqrt(2 * PI);

/** A density, its support, its normaliser and mean, [C₁₁, C₁₂, C₂₂], and its MAP if that is unique. */
const densities = [
  // Funnels, whose width underflows far down the neck.
  ["exp(-u1^2/18-u2^2/(2exp(u1))-u1/2)", undefined, 6 * PI, [0, 0], [9, 0, Math.exp(4.5)], [-4.5, 0]],
  ["exp(-u1^2/2-(u2-1)^2/(2*4^u1))/2^u1", undefined, 2 * PI, [0, 1], [1, 0, 4 ** log(2)], [-log(2), 1]],
  ["exp(-((u1-370)^2+(u2+12)^2)/2e-10)", undefined, 2e-10 * PI, [370, -12], [1e-10, 0, 1e-10], [370, -12]],
  ["exp(-u1^2/2e12-u2^2/2e-12)", undefined, 2 * PI, [0, 0], [1e12, 0, 1e-12], [0, 0]],
  [
    "exp(-(u1^2-1.998u1*u2+u2^2)/2)",
    undefined,
    (2 * PI) / sqrt(0.001999),
    [0, 0],
    [1 / 0.001999, 0.999 / 0.001999, 1 / 0.001999],
    [0, 0],
  ],
  ["exp(-(u1-1)^2/2-(u2-u1^2)^2/2e-10)", undefined, 2e-5 * PI, [1, 2], [1, 2, 6], [1, 1]],
  ["exp(-(u2-1)^2/2-(u1-u2^2)^2/2e-8)", undefined, 2e-4 * PI, [2, 1], [6, 2, 1], [1, 1]],
  [ring(1, 2, 3, 1e-4), undefined, ringMass(3, 1e-4), [1, 2], [4.5, 0, 4.5]],
  [ring(500, 300, 0.5, 1e-3), undefined, ringMass(0.5, 1e-3), [500, 300], [0.1250015, 0, 0.1250015]],
  [`${ring(0, 0, 1, 0.01)}+${ring(0, 0, 3, 0.01)}`, undefined, ringMass(4, 0.01), [0, 0], [3.50015, 0, 3.50015]],
  [
    `${ring(0, 0, 2, 0.01)}+${ringMass(2, 0.01) / (2e-10 * PI)}*exp(-((u1-1.2)^2+(u2-1.6)^2)/2e-10)`,
    undefined,
    ringMass(4, 0.01),
    [0.6, 0.8],
    [1.360075, 0.48, 1.640075],
    [1.2, 1.6],
  ],
  ["step(1-u1^2-u2^2)", undefined, PI, [0, 0], [0.25, 0, 0.25]],
  ["step(1e-4-(u1-17)^2-(u2+5)^2)", undefined, PI * 1e-4, [17, -5], [0.25e-4, 0, 0.25e-4]],
  ["step(1-u1-u2)", square, 0.5, [1 / 3, 1 / 3], [1 / 18, -1 / 36, 1 / 18]],
  [
    "step(u1-u2)*exp(-(u1^2+u2^2)/2)",
    undefined,
    PI,
    [1 / sqrt(PI), -1 / sqrt(PI)],
    [1 - 1 / PI, 1 / PI, 1 - 1 / PI],
    [0, 0],
  ],
  ["exp(-|u1+u2-3|-2|u1-u2-1|)", undefined, 1, [2, 1], [0.625, 0.375, 0.625], [2, 1]],
  ["exp(-sqrt((u1-1)^2+u2^2))", undefined, 2 * PI, [1, 0], [3, 0, 3], [1, 0]],
  ["exp(-max(|u1|, |u2|))", undefined, 8, [0, 0], [4, 0, 4], [0, 0]],
  ["1/sqrt(u1*(1-u2))", square, 4, [1 / 3, 2 / 3], [4 / 45, 0, 4 / 45], null],
  ["exp(-(u1^2+u2^2)/2)/sqrt(u1^2+u2^2)", undefined, PI * sqrt(2 * PI), [0, 0], [0.5, 0, 0.5], null],
  [
    "exp(-u1-2u2)",
    [
      [0, null],
      [0, null],
    ],
    0.5,
    [1, 0.5],
    [1, 0, 0.25],
    [0, 0],
  ],
  ["(1+(u1^2+u2^2)/5)^(-3.5)", undefined, 2 * PI, [0, 0], [5 / 3, 0, 5 / 3], [0, 0]],
  ["(1+(u1^2-u1*u2+u2^2)/3)^(-2.5)", undefined, (4 * PI) / sqrt(3), [0, 0], [4, 2, 4], [0, 0]],
  ["1/((1+u1^2)*(1+u2^2))", undefined, PI ** 2, null, null, [0, 0]],
  ["(1+u1^2+u2^2)^(-2)", undefined, PI, [0, 0], null, [0, 0]],
  ["exp(-u1^2/2-u1/2-u2^2*exp(-u1)/2)", undefined, 2 * PI, [0, 0], [1, 0, sqrt(Math.E)], [-0.5, 0]],
  ["exp(-u1^4-u2^4)", undefined, 1.8128049541109541 ** 2, [0, 0], [0.33798912003364234, 0, 0.33798912003364234]],
];

for (const [density, support, mass, mean, spread, map] of densities) {
  test(`summarize ${density}`, () => {
    const expected = {
      logNormalizer: log(mass),
      mean,
      covariance: spread && [
        [spread[0], spread[1]],
        [spread[1], spread[2]],
      ],
    };
    const unit = spread ? sqrt(spread[0] * spread[2]) : 1;
    const input = { target: { density, support } };
    check(
      "summarize",
      input,
      { logNormalizer: expected.logNormalizer, covariance: expected.covariance },
      3e-7,
      1e-7 * unit + (unit > 1e-3 ? 1e-7 : 0),
    );
    check(
      "summarize",
      input,
      map === undefined ? { mean } : { mean, map },
      1e-9,
      1e-6 * (spread ? sqrt(Math.max(spread[0], spread[2])) : 1),
    );
  });
}

const prior = { logDensity: "-(u1^2+u2^2)/2" };

test("two distances at small noise leave two mirror images, weighted by the prior", () => {
  const target = {
    prior: { logDensity: "-((u1-0.5)^2+u2^2)/2" },
    forward: ["sqrt(u1^2+(u2-1)^2)", "sqrt(u1^2+(u2+1)^2)"],
    y: [sqrt(5), sqrt(5)],
    noiseSd: 1e-6,
  };
  check("summarize", { target }, { mean: [2 * Math.tanh(1), 0], map: [2, 0] }, 1e-6, 1e-7);
});

test("a lattice of narrow peaks is found whole", () => {
  const target = { prior, forward: ["sin(2*(u1+u2))", "sin(3*(u1-u2))"], y: [0, 0], noiseSd: 1e-5 };
  // The peaks are alike, so the sums over u1 + u2 and u1 − u2 separate.
  const variance = (step) => {
    const points = Array.from({ length: 41 }, (_, n) => (n - 20) * step);
    const weighted = (g) => points.reduce((total, x) => total + g(x) * Math.exp((-x * x) / 4), 0);
    return weighted((x) => x * x) / weighted(() => 1);
  };
  check("summarize", { target }, { "covariance.0.0": (variance(PI / 2) + variance(PI / 3)) / 4 }, 1e-6);
});

test("ridges parallel to either axis agree with the problem on the line", () => {
  const line = lab.summarize({
    target: { prior: { logDensity: "-u^2/2" }, forward: ["sin(5u)"], y: [0.3], noiseSd: 1e-3 },
  });
  for (const axis of [0, 1]) {
    const target = { prior, forward: [`sin(5u${axis + 1})`], y: [0.3], noiseSd: 1e-3 };
    check(
      "summarize",
      { target },
      {
        logNormalizer: line.logNormalizer,
        [`covariance.${axis}.${axis}`]: line.covariance[0][0],
        informationGain: line.informationGain,
      },
      1e-6,
    );
  }
});

test("swapping the unknowns swaps the answer", () => {
  for (const [forward, y] of [
    ["u1*u2", 0],
    ["u1*u2", 1],
    ["u1^2-u2^3", 0.5],
    ["sin(u1)*sin(2u2)", 0.9],
    ["exp(u1)+|u2|", 2],
  ]) {
    const posterior = (text) => ({ target: { prior, forward: [text], y: [y], noiseSd: 0.003 } });
    const { logNormalizer, covariance } = lab.summarize(posterior(forward));
    const swapped = forward.replace(/u([12])/g, (_, index) => `u${3 - index}`);
    check(
      "summarize",
      posterior(swapped),
      { logNormalizer, "covariance.0.0": covariance[1][1], "covariance.1.1": covariance[0][0] },
      1e-6,
    );
  }
});

test("expectations in the plane", () => {
  for (const [of, value] of [
    ["u1^2*u2^2", 1],
    ["step(u1^2+u2^2-50)", Math.exp(-25)],
    ["exp(6u1-8u2)", Math.exp(50)],
    ["|u1-u2|", 2 / sqrt(PI)],
    ["exp(u1*u2)", Infinity],
    ["cos(u1+u2)", Math.exp(-1)],
    ["(u1^3+u2-1)^2", 17],
    ["cos(u1)+sin(3u2)", Math.exp(-0.5)],
    ["cos(u1*u2)", sqrt(0.5)],
  ]) {
    check("expectation", { target: prior, of }, { value }, 1e-6);
  }
});

test("divergences in the plane", () => {
  const wide = { logDensity: "-(u1^2+u2^2)/8" };
  const crossing = (8 / 3) * log(2);
  check(
    "divergences",
    { p: prior, q: wide },
    {
      kl: log(4) - 0.75,
      reverseKl: 3 - log(4),
      hellinger: sqrt(0.2),
      totalVariation: Math.exp(-crossing / 4) - Math.exp(-crossing),
    },
    1e-6,
  );
  const disc = { density: "step(1-u1^2-u2^2)" };
  check(
    "divergences",
    { p: disc, q: prior },
    { kl: log(2) + 0.25, reverseKl: Infinity, totalVariation: Math.exp(-0.5) },
    1e-6,
  );
  check(
    "divergences",
    {
      p: prior,
      q: {
        ...prior,
        support: [
          [-60, 60],
          [null, null],
        ],
      },
    },
    { kl: Infinity },
  );
  check(
    "divergences",
    { p: prior, q: { density: "exp(-|u1|-|u2|)" } },
    { kl: log(4) + 2 * sqrt(2 / PI) - log(2 * PI * Math.E), reverseKl: log(2 * PI) + 2 - 2 * (1 + log(2)) },
    1e-6,
  );
});

test("fits in the plane", () => {
  const lasso = {
    momentMatched: { kl: 2 * 0.07236494292470008 },
    reverseKl: [
      {
        mean: [0, 0],
        covariance: [
          [PI / 2, 0],
          [0, PI / 2],
        ],
        kl: 2 * 0.048417294710545136,
      },
    ],
    laplace: null,
  };
  check("gaussianFits", { target: { density: "exp(-|u1|-|u2|)" } }, lasso, 1e-5, 1e-5);
  check("gaussianFits", { target: { density: "step(1-u1^2-u2^2)" } }, { reverseKl: [], laplace: null });
  const peaks = "0.7*exp(-((u1+8)^2+u2^2)/2)+1.2*exp(-2*((u1-8)^2+(u2-3)^2))";
  check(
    "gaussianFits",
    { target: { density: peaks } },
    { "reverseKl.0": { mean: [-8, 0], kl: -log(0.7) }, "reverseKl.1": { mean: [8, 3], kl: -log(0.3) } },
    1e-5,
    1e-5,
  );
  const ridge = {
    mean: [1, 3],
    covariance: [
      [1, 1],
      [1, 1 + 1e-6],
    ],
  };
  check(
    "gaussianFits",
    { target: { logDensity: "-(u1-1)^2/2-(u2-u1-2)^2/2e-6" } },
    { momentMatched: { kl: 0 }, reverseKl: [{ ...ridge, kl: 0 }], laplace: ridge },
    1e-6,
    1e-6,
  );
});

test("a ring has no Laplace fit, and its reverse fit sits on the ring", () => {
  for (const width of [0.3, 0.05]) {
    const { reverseKl, laplace } = lab.gaussianFits({ target: { density: ring(0, 0, 3, width) } });
    assert.equal(laplace, null);
    assert.ok(Math.abs(Math.hypot(...reverseKl[0].mean) - 3) < 0.3);
    assert.ok(reverseKl.length <= 2, "a continuum is one entry");
  }
});

for (const [density, reason] of [
  ["exp(-u1^2)", "infinite"],
  ["exp(-u2^2)", "infinite"],
  ["exp(-(u1-0.3u2)^2)", "infinite"],
  ["exp(u1-u2^2)", "infinite"],
  ["1/(1+u1^2+u2^2)", "infinite"],
  ["exp(-u1^2-u2^2)/(u1^2+u2^2)", "infinite"],
  ["exp(-u1^2*u2^2)", "infinite"],
  ["u1*exp(-u1^2-u2^2)", "negative"],
  ["(u1^2+u2^2-0.01)*exp(-u1^2-u2^2)", "negative"],
  ["step(-1-u1^2-u2^2)", "zero everywhere"],
]) {
  test(`${density} is refused: ${reason}`, () => refuses("summarize", { target: { density } }, "target", reason));
}

test("a bearing is uniform under a round prior, although it divides by zero along an axis", () => {
  for (const bearing of ["atan(u2/u1)", "atan(u1/u2)"]) {
    const target = { prior: { density: "exp(-(u1^2+u2^2)/2)" }, forward: [bearing], y: [0.3], noiseSd: 0.01 };
    check("summarize", { target }, { logNormalizer: -log(PI) }, 1e-6);
  }
});
