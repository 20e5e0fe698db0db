import { test } from "node:test";
import { check, refuses } from "./support.mjs";

const { PI, E, log, sqrt, exp } = Math;
const EULER = 0.5772156649015329;
const half = [0, null];
const unit = [0, 1];

/** A density, its support, and its normaliser, mean, variance and MAP (undefined: not unique). */
const densities = [
  ["exp(-(u-1e6)^2/2e-12)", undefined, sqrt(2e-12 * PI), 1e6, 1e-12, 1e6],
  ["exp(-(u+3e9)^2/2)", undefined, sqrt(2 * PI), -3e9, 1, -3e9],
  ["exp(-u^2/2e40)", undefined, sqrt(2e40 * PI), 0, 1e40],
  ["exp(-(u/1e-30)^2/2)", undefined, 1e-30 * sqrt(2 * PI), 0, 1e-60, 0],
  ["exp(-(u^2-74u+1369)*2^25)", undefined, sqrt(PI / 2 ** 25), 37, 2 ** -26, 37],
  ["exp(u)/(1+exp(u))^2", undefined, 1, 0, PI ** 2 / 3, 0],
  ["1/cosh(u-2)", undefined, PI, 2, PI ** 2 / 4, 2],
  ["exp(-u-exp(-u))", undefined, 1, EULER, PI ** 2 / 6, 0],
  ["exp(-log(u)^2/8)/u", half, sqrt(8 * PI), E ** 2, (E ** 4 - 1) * E ** 4, E ** -4],
  ["step(u)*sqrt(u)*exp(-u)", undefined, sqrt(PI) / 2, 1.5, 1.5, 0.5],
  ["u^2*exp(-u^2/2)", undefined, sqrt(2 * PI), 0, 3],
  ["u^2/(1+u^4)", undefined, PI / sqrt(2), null, null],
  ["1/(1+u^6)", undefined, (2 * PI) / 3, 0, 0.5],
  ["exp(-sqrt(|u-3|))", undefined, 4, 3, 120, 3],
  ["exp(-|u-1e5|*1e3)", undefined, 2e-3, 1e5, 2e-6, 1e5],
  ["step(u-3)*step(3.001-u)", undefined, 3.001 - 3, 3.0005, 1e-6 / 12],
  ["max(0, 1-|u-40|)", undefined, 1, 40, 1 / 6, 40],
  ["sqrt(max(0, 1-u^2))", undefined, PI / 2, 0, 0.25, 0],
  ["1", [1e9, 1e9 + 1], 1, 1e9 + 0.5, 1 / 12],
  ["1/sqrt(1-u^2)", [-1, 1], PI, 0, 0.5, null],
  ["(1-u)^(-0.9)", unit, 10, 1 / 1.1, 0.1 / (1.21 * 2.1), null],
  ["u^(-0.99)", unit, 100, 0.01 / 1.01, 0.01 / (1.01 ** 2 * 2.01), null],
  ["-log(u)", unit, 1, 0.25, 7 / 144, null],
  ["exp(-|u-0.3|)/sqrt(|u-0.3|)", undefined, 2 * sqrt(PI), 0.3, 0.75, null],
  ["sin(pi*u)", unit, 2 / PI, 0.5, 0.25 - 2 / PI ** 2, 0.5],
  ["1+cos(u)", [-PI, PI], 2 * PI, 0, PI ** 2 / 3 - 2, 0],
  ["u^2-2u+1", [0, 2], 2 / 3, 1, 0.6],
  ["exp(-u^2/2)*(1+cos(50u))", undefined, sqrt(2 * PI), 0, 1, 0],
  ["exp(-u)-exp(-2u)", half, 0.5, 1.5, 1.25, log(2)],
  ["exp(-u^2/2)-exp(-2u^2)", undefined, sqrt(PI / 2), 0, 1.75],
  ["10^400*exp(-u^2/2-400*log(10))", undefined, sqrt(2 * PI), 0, 1, 0],
  ["(1+u^2/2)^(-1.5)", undefined, 2 * sqrt(2), 0, Infinity, 0],
  ["u^(-3.05)", [1, null], 1 / 2.05, 2.05 / 1.05, 2.05 / (1.05 ** 2 * 0.05), 1],
  ["u^(-1.5)", [1, null], 2, Infinity, null, 1],
  ["1/u^2", [null, -1], 1, -Infinity, null, -1],
  ["exp(-0.5/u)/u^1.5", half, sqrt(2 * PI), Infinity, null, 1 / 3],
  ["1/(1+((u-50)*1e4)^2)", undefined, PI * 1e-4, null, null, 50],
  ["exp(-u^2/2)+1e-12/(1+u^2)", undefined, sqrt(2 * PI) + PI * 1e-12, null, null, 0],
  [
    "exp(-u^2/2)+0.01*exp(-(u-0.3)^2/2e-8)",
    undefined,
    sqrt(2 * PI) * (1 + 1e-6),
    0.3e-6 / (1 + 1e-6),
    (1 + 0.09e-6 + 1e-14) / (1 + 1e-6) - (0.3e-6 / (1 + 1e-6)) ** 2,
    0,
  ],
  [
    "exp(-u^2/2)+1e-5*exp(-(u-1.1)^2/2e-4)",
    undefined,
    sqrt(2 * PI) * (1 + 1e-7),
    1.1e-7 / (1 + 1e-7),
    (1 + 1.2101e-7) / (1 + 1e-7) - 1.21e-14,
    0,
  ],
  ["exp(-u^2/2)+1e-14*exp(-u^2/2e12)", undefined, sqrt(2 * PI) * (1 + 1e-8), 0, (1 + 1e4) / (1 + 1e-8), 0],
];

for (const [density, support, mass, mean, variance, map] of densities) {
  test(`summarize ${density}`, () => {
    const input = { target: { density, support } };
    const spread = Number.isFinite(variance) ? sqrt(variance) : 1;
    check("summarize", input, { logNormalizer: log(mass) }, 1e-9, 1e-9);
    check("summarize", input, { mean: mean === null ? null : [mean] }, 1e-14, 1e-9 * spread);
    check("summarize", input, { covariance: variance === null ? null : [[variance]] });
    if (map !== undefined) check("summarize", input, { map: map === null ? null : [map] }, 1e-12, 1e-7 * spread);
  });
}

test("a log density of 10¹⁴ keeps its shape", () => {
  check("summarize", { target: { logDensity: "1e14-(u-2)^2/8" } }, { mean: [2], covariance: [[4]], map: [2] });
});

const normal = { logDensity: "-u^2/2" };
const expectations = [
  [normal, "|u|", sqrt(2 / PI)],
  [normal, "step(u-10)", 7.619853024160527e-24],
  [normal, "u^20", 654729075],
  [normal, "cos(3u)", exp(-4.5)],
  [normal, "exp(u^2/4)", sqrt(2)],
  [normal, "exp(u^2/2)", Infinity],
  [normal, "-exp(u^2)", -Infinity],
  [normal, "log(|u|)", -(EULER + log(2)) / 2],
  [normal, "1/u", null],
  [normal, "1/(u-20)^2", Infinity],
  [normal, "exp(-(u-2)^2*1e8)", exp(-2e8 / (1e8 + 0.5)) / sqrt(1 + 2e8)],
  [normal, "7", 7],
  [normal, "0", 0],
  [{ density: "1/(1+u^2)" }, "u", null],
  [{ density: "1/(1+u^2)" }, "|u|", Infinity],
  [{ density: "1/(1+u^2)" }, "sqrt(|u|)", sqrt(2)],
  [{ density: "1/(1+u^2)" }, "log(1+u^2)", log(4)],
  [{ density: "1/(1+u^2)" }, "atan(u)^2", PI ** 2 / 12],
  [{ density: "exp(-a*u)", support: half, parameters: { a: 2 } }, "a*log(u)", -2 * (EULER + log(2))],
  [{ density: "step(u)*exp(-u)" }, "sqrt(u)", sqrt(PI) / 2],
  [{ density: "1", support: unit }, "1/u", Infinity],
  [{ density: "1", support: unit }, "1/sqrt(1-u)", 2],
];

for (const [target, of, value] of expectations) {
  test(`the mean of ${of} under ${target.density ?? target.logDensity}`, () =>
    check("expectation", { target, of }, { value }));
}

const pairs = [
  [normal, normal, { kl: 0, reverseKl: 0, hellinger: 0, totalVariation: 0 }],
  [
    normal,
    { logDensity: "-(u-1e-4)^2/2" },
    {
      kl: 5e-9,
      reverseKl: 5e-9,
      hellinger: sqrt(-Math.expm1(-1e-8 / 8)),
      totalVariation: (1e-4 / sqrt(2 * PI)) * (1 - 1e-8 / 24),
    },
  ],
  [normal, { logDensity: "-u^2/2", support: [-100, 100] }, { kl: Infinity }],
  [normal, { density: "exp(-u^2/2)*step(|u-30|-0.01)" }, { kl: Infinity }],
  [normal, { density: "1/(1+u^2)" }, { reverseKl: Infinity }],
  [normal, { density: "exp(-u-exp(-u))" }, { kl: sqrt(E) - log(2 * PI * E) / 2 }],
  [{ density: "exp(-|u|/2)" }, { density: "exp(-u-exp(-u))" }, { kl: Infinity }],
  [normal, { density: "u^2*exp(-u^2/2)" }, { kl: EULER + log(2), hellinger: sqrt(1 - sqrt(2 / PI)) }],
  [{ density: "1/(1+u^2)" }, { density: "1/(4+(u-3)^2)" }, { kl: log(18 / 8), reverseKl: log(18 / 8) }],
  [
    { density: "1", support: unit },
    { density: "1", support: [2, 3] },
    { kl: Infinity, reverseKl: Infinity, hellinger: 1, totalVariation: 1 },
  ],
  [
    { density: "1", support: unit },
    { density: "1/sqrt(u*(1-u))", support: unit },
    { kl: log(PI) - 1, reverseKl: log(4 / PI) },
  ],
  [
    { density: "exp(-u)", support: half },
    { density: "exp(-|u|)" },
    { kl: log(2), reverseKl: Infinity, totalVariation: 0.5 },
  ],
  [
    { logDensity: "-(u-500)^2/2e-10" },
    normal,
    { kl: log(1e5) + (1e-10 + 250000) / 2 - 0.5, reverseKl: -log(1e5) + 250001 / 2e-10 - 0.5 },
  ],
];

for (const [p, q, expected] of pairs) {
  test(`divergences of ${JSON.stringify([p, q])}`, () => check("divergences", { p, q }, expected));
}

const fits = [
  ["exp(-|u|)", { laplace: null }],
  ["exp(-u^4)", { laplace: null }],
  ["exp(-|u|^1.5)", { laplace: null }],
  ["exp(-u^2/2-|u|/1000)", { laplace: null }],
  ["exp(-|u|-(u-3)^2/2)", { laplace: { mean: [2], covariance: [[1]] } }],
  ["u^2*exp(-u^2)+2*exp(-u^2)", { laplace: { mean: [0], covariance: [[1]] } }],
  ["exp(-u-exp(-u))", { reverseKl: [{ mean: [0.5], covariance: [[1]], kl: 1.5 - log(2 * PI * E) / 2 }] }],
  [
    "exp(-(u-1e4)^2/2e-10)",
    { reverseKl: [{ mean: [1e4], covariance: [[1e-10]] }], laplace: { covariance: [[1e-10]] } },
  ],
  ["step(u)*exp(-u)", { reverseKl: [], laplace: null }],
  ["max(0, 900-u^2)*exp(-u^2)", { reverseKl: [] }],
  ["exp(-exp(u^4))", { reverseKl: [] }],
  ["exp(-u^2-1/u^2)", { reverseKl: [] }],
  ["(1+u^2/2)^(-1.5)", { momentMatched: null }],
];

for (const [density, expected] of fits) {
  test(`fits of ${density}`, () =>
    check("gaussianFits", { target: { density } }, expected, 1e-6, 1e-15 + (density.includes("1e4") ? 0 : 1e-7)));
}

test("one-peak minima of the reverse KL appear at a = 2.41223 and win at 2.80008", () => {
  const fitsAt = (a, expected) =>
    check(
      "gaussianFits",
      { target: { density: "exp(-(u+a)^2/2)+exp(-(u-a)^2/2)", parameters: { a } } },
      expected,
      0,
      1e-5,
    );
  fitsAt(2.411, { reverseKl: [{ mean: [0] }] });
  fitsAt(2.414, { reverseKl: [{ mean: [0] }, {}, {}] });
  fitsAt(2.799, { reverseKl: [{ mean: [0] }, {}, {}] });
  fitsAt(2.801, { reverseKl: [{}, {}, { mean: [0] }] });
});

const refused = [
  ["1/u", unit, "infinite"],
  ["1/(1+|u|)", undefined, "infinite"],
  ["exp(-u^2)/|u-15|", undefined, "infinite"],
  ["exp(-u^2)+1e-30", undefined, "infinite"],
  ["exp(-u^2+1e-9*u^3)", undefined, "infinite"],
  ["exp(-u)", undefined, "infinite"],
  ["0", unit, "zero everywhere"],
  ["step(u-2)", unit, "zero everywhere"],
  ["-exp(-u^2)", undefined, "negative"],
  ["(400-u^2)*exp(-u^2)", undefined, "negative"],
  ["exp(-u^2)-2*exp(-1e8*(u-0.37)^2)", undefined, "negative"],
  ["sin(u)*exp(-u^2)", undefined, "negative"],
  ["sqrt(u)*exp(-u^2)", undefined, "undefined"],
  ["u^1.5*exp(-u^2)", undefined, "undefined"],
  ["exp(-log(u)^2)", undefined, "undefined"],
];

for (const [density, support, reason] of refused) {
  test(`${density} is refused: ${reason}`, () =>
    refuses("summarize", { target: { density, support } }, "target", reason));
}

test("a function that is undefined under the density is charged to its own field", () => {
  refuses("expectation", { target: normal, of: "log(u)" }, "of", "undefined");
});

test("what cannot be had ends in an error and not in a wrong number", () => {
  for (const [density, support, cause] of [
    ["(2+sin(u^3))/(1+u^2)", undefined, "oscillates"],
    ["(sqrt(1+u^2)-u)^4", half, "subtracts nearly equal numbers"],
    ["1/(u*log(u)*log(log(u))^2)", [3, null], "tail toward u = ∞"],
  ])
    refuses("summarize", { target: { density, support } }, "ConvergenceError", cause);
});

test("the logistic function may be written with a numerator that overflows", () => {
  check("expectation", { target: { density: "1/(1+u^2)" }, of: "exp(u)/(1+exp(u))" }, { value: 0.5 });
});
