import assert from "node:assert/strict";
import { test } from "node:test";
import { check, dot, lab, seeded, sum, times } from "./support.mjs";

const { PI, log, sqrt } = Math;

function mixtureOnLine(random, smallest = -5) {
  const spread = random.scale(-2, 4);
  const parts = times(random.integer(1, 5), () => ({
    weight: random.scale(-3, 0),
    mean: spread * random.normal(),
    sd: spread * random.scale(smallest, 0),
  }));
  const density = parts.map(({ weight, mean, sd }) => `${weight / sd}*exp(-((u-(${mean}))/${sd})^2/2)`).join("+");
  return { parts, density, mass: sum(parts.map((part) => part.weight)) };
}

/** −½|L⁻¹(u − mean)|², multiplied out as a student would type it. */
function quadratic({ mean, covariance: [[a, b], [, c]] }) {
  const determinant = a * c - b * b;
  const [x, y] = mean.map((centre, i) => `(u${i + 1}-(${centre}))`);
  return `-(${c / determinant}*${x}^2-(${(2 * b) / determinant})*${x}*${y}+${a / determinant}*${y}^2)/2`;
}

function gaussianInPlane(random, spread, size) {
  const [s, t] = [size, size * random.scale(-1, 1)];
  const cross = random.uniform(-0.98, 0.98) * s * t;
  return {
    mean: random.vector(2).map((x) => spread * x),
    covariance: [
      [s * s, cross],
      [cross, t * t],
    ],
    area: 2 * PI * sqrt((s * t) ** 2 - cross ** 2),
  };
}

test("Gaussian mixtures on the line, over many scales and offsets", () => {
  const random = seeded(1);
  for (let trial = 0; trial < 150; trial++) {
    const { parts, density, mass } = mixtureOnLine(random);
    const mean = sum(parts.map((p) => p.weight * p.mean)) / mass;
    const variance = sum(parts.map((p) => p.weight * (p.sd ** 2 + (p.mean - mean) ** 2))) / mass;
    check(
      "summarize",
      { target: { density } },
      { logNormalizer: log(mass * sqrt(2 * PI)), mean: [mean] },
      1e-9,
      1e-9 * Math.min(1, sqrt(variance)),
    );
    check("summarize", { target: { density } }, { covariance: [[variance]] }, 1e-9);
    const height = (u) => sum(parts.map((p) => (p.weight / p.sd) * Math.exp(-(((u - p.mean) / p.sd) ** 2) / 2)));
    const top = height(lab.summarize({ target: { density } }).map[0]);
    for (const part of parts) assert.ok(top >= height(part.mean) * (1 - 1e-9), density);
  }
});

test("Gaussian mixtures in the plane, over many scales and offsets", () => {
  const random = seeded(2);
  for (let trial = 0; trial < 30; trial++) {
    const spread = random.scale(-1, 3);
    const parts = times(random.integer(1, 4), () => ({
      weight: random.scale(-2, 0),
      ...gaussianInPlane(random, spread, spread * random.scale(-4, 0)),
    }));
    const mass = sum(parts.map((p) => p.weight));
    const average = (g) => sum(parts.map((p) => p.weight * g(p))) / mass;
    const mean = times(2, (i) => average((p) => p.mean[i]));
    const covariance = times(2, (i) =>
      times(2, (j) => average((p) => p.covariance[i][j] + (p.mean[i] - mean[i]) * (p.mean[j] - mean[j]))),
    );
    const density = parts.map((p) => `${p.weight / p.area}*exp(${quadratic(p)})`).join("+");
    check(
      "summarize",
      { target: { density } },
      { logNormalizer: log(mass), mean, covariance },
      3e-7,
      1e-7 * Math.min(3, sqrt(covariance[0][0] * covariance[1][1]) + 1),
    );
  }
});

test("an affine change of variable moves every answer with it", () => {
  const random = seeded(3);
  const shapes = [
    "exp(-|u|-u^2/9)",
    "exp(-u-exp(-u))",
    "(1+u^2)^(-3)",
    "exp(-(u^2-2)^2+u)",
    "step(u)*u^2*exp(-u)",
    "max(0, 1-u^2)*(3+u)",
  ];
  for (const shape of shapes) {
    const base = lab.summarize({ target: { density: shape } });
    const baseFits = lab.gaussianFits({ target: { density: shape } });
    for (let trial = 0; trial < 6; trial++) {
      const scale = random.scale(-6, 6) * random.pick([-1, 1]);
      const shift = scale * random.scale(-1, 5) * random.normal();
      const target = { density: shape.replaceAll("u", "((u-b)/a)"), parameters: { a: scale, b: shift } };
      const moved = ({ mean, covariance }) => ({
        mean: [shift + scale * mean[0]],
        covariance: [[scale ** 2 * covariance[0][0]]],
      });
      check(
        "summarize",
        { target },
        {
          ...moved(base),
          logNormalizer: base.logNormalizer + log(Math.abs(scale)),
          map: [shift + scale * base.map[0]],
        },
      );
      check(
        "gaussianFits",
        { target },
        {
          reverseKl: baseFits.reverseKl.map((fit) => ({ ...moved(fit), kl: fit.kl })),
          momentMatched: { kl: baseFits.momentMatched.kl },
        },
        1e-5,
      );
    }
  }
});

test("a typed linear problem agrees with linearGaussian", () => {
  const random = seeded(4);
  for (let trial = 0; trial < 30; trial++) {
    const A = random.matrix(random.integer(1, 3), 2);
    const { mean: priorMean, covariance: priorCov } = gaussianInPlane(random, 1, 1);
    const gamma = random.scale(-5, 1);
    const truth = random.vector(2);
    const y = A.map((row) => dot(row, truth) + gamma * random.normal());
    const exact = lab.linearGaussian({ A, y, gamma, priorMean, priorCov });
    const target = {
      prior: { logDensity: quadratic({ mean: priorMean, covariance: priorCov }) },
      forward: A.map(([a, b]) => `${a}*u1+(${b})*u2`),
      y,
      noiseSd: gamma,
    };
    check(
      "summarize",
      { target },
      { logNormalizer: exact.logEvidence, informationGain: exact.informationGain, mean: exact.mean, map: exact.mean },
      1e-6,
      1e-7,
    );
    check(
      "summarize",
      { target },
      { covariance: exact.covariance },
      1e-6,
      1e-7 * sqrt(exact.covariance[0][0] * exact.covariance[1][1]),
    );
  }
});

const gaussian = (mean, variance) => ({ logDensity: `-(u-(${mean}))^2/(2*${variance})` });

test("each fit beats every perturbed Gaussian in its own divergence", () => {
  const random = seeded(5);
  for (let trial = 0; trial < 25; trial++) {
    const target = { density: mixtureOnLine(random, -2).density };
    const { momentMatched, reverseKl } = lab.gaussianFits({ target });
    for (const [fit, key] of [[momentMatched, "kl"], ...reverseKl.map((each) => [each, "reverseKl"])]) {
      const [mean, variance] = [fit.mean[0], fit.covariance[0][0]];
      check("divergences", { p: target, q: gaussian(mean, variance) }, { [key]: fit.kl }, 1e-7, 1e-8);
      for (let nudge = 0; nudge < 3; nudge++) {
        const q = gaussian(mean + 0.01 * sqrt(variance) * random.normal(), variance * (1 + 0.01 * random.normal()));
        assert.ok(lab.divergences({ p: target, q })[key] > fit.kl, `${key} of ${target.density}`);
      }
    }
  }
});

test("KL, Hellinger and total variation bound one another, and are symmetric as they should be", () => {
  const random = seeded(6);
  for (let trial = 0; trial < 60; trial++) {
    const draw = [
      () => times(5, () => random.scale(-4, 0)),
      () => ({ density: mixtureOnLine(random, -2).density }),
      () => ({ density: `exp(-|u-(${random.normal()})|^${random.uniform(0.7, 3)})` }),
      () => ({ logDensity: quadratic(gaussianInPlane(random, 1, random.scale(-0.5, 0.5))) }),
    ][trial % 4];
    const [p, q] = [draw(), draw()];
    const { kl, reverseKl, hellinger, totalVariation } = lab.divergences({ p, q });
    check(
      "divergences",
      { p: q, q: p },
      { kl: reverseKl, reverseKl: kl, hellinger, totalVariation },
      trial % 4 === 3 ? 1e-6 : 1e-8,
    );
    assert.ok(hellinger ** 2 <= Math.min(kl, reverseKl) / 2);
    assert.ok(hellinger ** 2 <= totalVariation + 1e-8 && totalVariation <= sqrt(2) * hellinger);
    assert.ok(totalVariation ** 2 <= Math.min(kl, reverseKl) / 2);
  }
});

test("a Beta prior gives the same coin in closed form and typed", () => {
  const random = seeded(7);
  for (let trial = 0; trial < 80; trial++) {
    const [alpha, beta] = times(2, () => random.scale(-0.7, 2.5));
    const tosses = Math.round(random.scale(0, 12));
    const heads = random.pick([0, tosses, ...times(4, () => Math.round(tosses * random.uniform()))]);
    const { mean, sd } = lab.coin({ heads, tosses, prior: { alpha, beta } });
    const input = {
      heads,
      tosses,
      level: random.uniform(0.1, 0.999),
      interval: [mean + sd * random.uniform(-6, -0.1), mean + sd * random.uniform(0, 3)],
    };
    const { map, density, ...exact } = lab.coin({ ...input, prior: { alpha, beta } });
    check("coin", { ...input, prior: { density: `u^(${alpha - 1})*(1-u)^(${beta - 1})` } }, exact);
  }
});
