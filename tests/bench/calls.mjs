import { load, parseTable } from "/dist/engine.js";
import { matrix, median, milliseconds, normal, timeBatch, vector } from "./timing.mjs";

const lab = await load();
const system = (rows, columns) => ({ A: matrix(rows, columns), y: vector(rows) });
const weights = (count) => vector(count).map(Math.abs);
const prior = { logDensity: "-(u1^2+u2^2)/2" };
const wave = (noiseSd) => ({ prior, forward: ["sin(u1)+u2^2"], y: [0.7], noiseSd });
const gumbel = { density: "exp(-u-exp(-u))" };
const csv = (rows) =>
  matrix(rows, 20)
    .map((row) => row.map((value) => value.toFixed(5)).join(","))
    .join("\n");
function readings(rows) {
  const t = Array.from({ length: rows }, (_, row) => (5 * row) / rows);
  return {
    t,
    y: t.map((time) => 5 * Math.exp(-0.6 * time) + 0.3 * normal()),
    x: t.map(() => 1 + normal() / normal()),
    z: t.map((time) => Number(time + 1.7 * normal() > 2)),
  };
}
const modelRows = (name, model, sizes) =>
  Object.fromEntries(
    sizes.map((rows) => [
      `${name}, ${rows.toLocaleString("en-US")} rows`,
      () => ({ target: { model, data: readings(rows) } }),
    ]),
  );
const DECAY = "A ~ Normal(0, 10)\nk ~ Gamma(2, 2)\nc ~ Normal(0, 1)\ns ~ HalfCauchy(1)\ny ~ Normal(A*exp(-k*t) + c, s)";
function hierarchy(groups) {
  const [effects, g] = [vector(groups), Array.from({ length: 8 * groups }, (_, row) => 1 + (row % groups))];
  const model = "m ~ Normal(0, 5)\ntau ~ HalfCauchy(2)\ns ~ HalfCauchy(2)\na[g] ~ Normal(m, tau)\ny ~ Normal(a[g], s)";
  return { target: { model, data: { g, y: g.map((group) => effects[group - 1] + normal()) } } };
}
let arc = 120;
const tomography = () => ({
  problem: { kind: "tomography", size: 32, strength: arc, angles: 24 },
  prior: "smooth",
  correlationLength: 0.2,
});

/** A call, and ways to make its input. */
const CALLS = {
  coin: {
    "Beta, 10¹² tosses": () => ({ heads: 3e11, tosses: 1e12, interval: [0.2, 0.3] }),
    "typed prior": () => ({ heads: 40, tosses: 90, prior: { density: "1+cos(9u)" }, interval: [0.2, 0.3] }),
  },
  linearGaussian: {
    "3×2": () => system(3, 2),
    "200×300, γ = 1e-8": () => ({ ...system(200, 300), gamma: 1e-8 }),
    "25,000×20": () => system(25_000, 20),
    "100,000×20": () => system(100_000, 20),
    "2048×2048": () => system(2048, 2048),
    "2048×2048, γ = 1e-6": () => ({ ...system(2048, 2048), gamma: 1e-6 }),
  },
  smallNoiseLimit: {
    "3×2": () => system(3, 2),
    "200×300": () => system(200, 300),
    "100,000×20": () => system(100_000, 20),
  },
  regressionDesign: {
    "25,000×20": () => ({ ...system(25_000, 20), intercept: true, degree: 1, mostShown: 600 }),
    "100,000×20": () => ({ ...system(100_000, 20), intercept: true, degree: 1, mostShown: 600 }),
  },
  lasso: {
    "300×1000": () => ({ ...system(300, 1000), lambda: 10 }),
    "100,000×20": () => ({ ...system(100_000, 20), lambda: 10 }),
  },
  lassoPath: { "100×400": () => system(100, 400), "1000×1000": () => system(1000, 1000) },
  mapEstimate: { ...modelRows("decay", DECAY, [50, 500, 50_000]), "hierarchy, 150 groups": () => hierarchy(150) },
  sample: {
    ...modelRows("decay", DECAY, [50, 500, 5000]),
    "hierarchy, 15 groups": () => hierarchy(15),
    "hierarchy, 150 groups": () => hierarchy(150),
  },
  summarize: {
    Gumbel: () => ({ target: gumbel }),
    "plane, noise 0.3": () => ({ target: wave(0.3) }),
    "plane, noise 0.001": () => ({ target: wave(0.001) }),
    "10,000 formulas on the line": () => {
      const { t, y } = readings(10_000);
      return {
        target: { prior: { density: "Gamma(2, 2)" }, forward: t.map((each) => `5*exp(-${each}*u)`), y, noiseSd: 0.3 },
      };
    },
    ...modelRows("Cauchy", "a ~ Normal(0, 5)\nx ~ Cauchy(a, 1)", [1e4, 1e5]),
    ...modelRows("decay", "k ~ Gamma(2, 2)\ny ~ Normal(5*exp(-k*t), 0.3)", [1e4, 1e5]),
    ...modelRows("Cauchy, plane", "a ~ Normal(0, 5)\nb ~ Exponential(1)\nx ~ Cauchy(a, b)", [1e3, 1e5]),
    ...modelRows("decay, plane", "A ~ Uniform(0, 10)\nk ~ Gamma(2, 2)\ny ~ Normal(A*exp(-k*t), 0.3)", [1e3]),
    ...modelRows("logistic, plane", "a ~ Normal(0, 5)\nb ~ Normal(0, 5)\nz ~ Bernoulli(sigmoid(a + b*t))", [200, 2000]),
    ...modelRows("mean and sd, plane", "m ~ Flat\ns ~ HalfCauchy(1)\ny ~ Normal(m, s)", [1e3, 1e5]),
  },
  expectation: { line: () => ({ target: gumbel, of: "cos(u)" }), plane: () => ({ target: prior, of: "cos(u1*u2)" }) },
  gaussianFits: {
    Gumbel: () => ({ target: gumbel }),
    plane: () => ({ target: wave(0.3) }),
    ...modelRows("decay", DECAY, [500]),
    "hierarchy, 15 groups": () => hierarchy(15),
  },
  divergences: {
    "100,000 weights": () => ({ p: weights(1e5), q: weights(1e5) }),
    line: () => ({ p: gumbel, q: { density: "1/(1+u^4)" } }),
    plane: () => ({ p: wave(0.3), q: prior }),
  },
  huffman: { 26: () => ({ weights: weights(26) }), "100,000": () => ({ weights: weights(1e5) }) },
};

const line = (name, call) =>
  report(
    name.padEnd(48) +
      milliseconds(
        ((first) => (first > 500 ? first : median([first, timeBatch(call).time, timeBatch(call).time])))(
          timeBatch(call).time,
        ),
      ),
  );

export async function run() {
  for (const [name, inputs] of Object.entries(CALLS)) {
    for (const [size, make] of Object.entries(inputs)) {
      const input = make();
      await line(`${name}, ${size}`, () => lab[name](input));
    }
  }
  for (const rows of [25_000, 100_000]) {
    const text = csv(rows);
    await line(`parseTable, ${rows.toLocaleString("en-US")}×20`, () => parseTable(text));
  }
  // Each setup is new, so that no cache answers.
  await line("tomography, 768×1024: factorising", () => lab.prepareSignal(arc++ && tomography()));
  let turn = 0;
  await line("tomography: another γ", () =>
    lab.signalFigure({ setup: tomography(), truth: "steps", noise: 0.01, gamma: 0.05 + ++turn / 1e4, seed: 1 }),
  );
}
