import assert from "node:assert/strict";
import { test } from "node:test";
import { exactPosterior } from "./exact-linear.mjs";
import { assertClose, check, dot, lab, refuses, seeded, times } from "./support.mjs";

const transpose = (a) => a[0].map((_, j) => a.map((row) => row[j]));
const multiply = (a, b) => a.map((row) => transpose(b).map((column) => dot(row, column)));

function covariance(random, size, units = times(size, () => 1)) {
  const root = random.matrix(size, size);
  return multiply(root, transpose(root)).map((row, i) =>
    row.map((x, j) => (x + (i === j ? 0.5 : 0)) * (units[i] * units[j])),
  );
}

/** Small whole numbers, so that the rank is exactly what it is meant to be. */
function ofRank(random, rows, columns, rank) {
  const whole = (k, d) => times(k, () => times(d, () => random.integer(-4, 4)));
  return multiply(whole(rows, rank), whole(rank, columns));
}

/** Each entry is judged beside the spread of its own unknowns, however small that is. */
function checkAgainstExact(call, input, exact, rtol, sds = exact.covariance.map((row, i) => Math.sqrt(row[i]))) {
  const got = lab[call](input);
  // Rounding A itself moves a cross-covariance by this much of the less observed unknown's variance.
  const priorSd = (i) => Math.sqrt(input.priorCov?.[i][i] ?? 1);
  for (const [i, row] of exact.covariance.entries()) {
    const where = `unknown ${i} of ${JSON.stringify(input)}`;
    assertClose(
      got.mean[i],
      exact.mean[i],
      {
        rtol,
        atol:
          rtol * sds[i] +
          1e-13 * Math.max(...exact.mean.map((m, j) => (Math.abs(m) * sds[i]) / Math.max(sds[i], sds[j]))),
      },
      where,
    );
    for (const [j, entry] of row.entries())
      assertClose(
        got.covariance[i][j],
        entry,
        {
          atol:
            rtol * sds[i] * sds[j] +
            1e-14 * Math.max((sds[i] * priorSd(j) * sds[i]) / priorSd(i), (sds[j] * priorSd(i) * sds[j]) / priorSd(j)),
        },
        where,
      );
  }
}

function randomModel(random, graded) {
  const [rows, columns] = [random.integer(1, 6), random.integer(1, 6)];
  const units = (count) => times(count, () => (graded ? 2 ** random.integer(-25, 25) : 1));
  const [rowUnits, columnUnits] = [units(rows), units(columns)];
  const A = ofRank(random, rows, columns, random.integer(1, 6)).map((row, i) =>
    row.map((x, j) => (x * rowUnits[i]) / columnUnits[j]),
  );
  return {
    A,
    y: rowUnits.map((unit) => unit * random.normal()),
    noiseCov: covariance(random, rows, rowUnits),
    priorMean: columnUnits.map((unit) => unit * random.normal()),
    priorCov: covariance(random, columns, columnUnits),
  };
}

for (const graded of [false, true]) {
  const kind = graded ? "in units 10¹⁵ apart" : "of every shape and rank";

  test(`posteriors ${kind} match exact arithmetic for γ from 1e-10 to 1e6`, () => {
    const random = seeded(graded ? 11 : 12);
    for (let trial = 0; trial < 150; trial++) {
      const input = { ...randomModel(random, graded), gamma: random.scale(-10, 6) };
      const exact = exactPosterior(input);
      checkAgainstExact("linearGaussian", input, exact, 1e-10);
      check(
        "linearGaussian",
        input,
        { logEvidence: exact.logEvidence, informationGain: exact.informationGain },
        1e-10,
        1e-100,
      );
    }
  });

  test(`limits ${kind} match the exact posterior at γ = 1e-40`, () => {
    const random = seeded(graded ? 13 : 14);
    for (let trial = 0; trial < 100; trial++) {
      const model = randomModel(random, graded);
      const priorSds = model.priorCov.map((row, i) => Math.sqrt(row[i]));
      checkAgainstExact("smallNoiseLimit", model, exactPosterior({ ...model, gamma: 1e-40 }), 1e-10, priorSds);
    }
  });

  test(`a sweep ${kind} is linearGaussian at each γ`, () => {
    const random = seeded(graded ? 15 : 16);
    for (let trial = 0; trial < 60; trial++) {
      const model = randomModel(random, graded);
      const gammas = times(5, () => random.scale(-10, 6));
      const each = gammas.map((gamma) => lab.linearGaussian({ ...model, gamma }));
      const expected = {
        means: each.map((p) => p.mean),
        sds: each.map((p) => p.covariance.map((row, i) => Math.sqrt(row[i]))),
        logEvidence: each.map((p) => p.logEvidence),
      };
      check("gammaSweep", { ...model, gammas }, expected, 1e-8, graded ? 0 : 1e-13);
    }
  });
}

test("both sides of the switch from Cholesky to QR are accurate", () => {
  const random = seeded(17);
  for (let power = 0; power <= 5; power += 0.125) {
    const input = { A: random.matrix(3, 5), y: random.vector(3), gamma: 10 ** -power };
    checkAgainstExact("linearGaussian", input, exactPosterior(input), 1e-11);
  }
});

test("a large posterior solves its normal equations", () => {
  const random = seeded(18);
  for (const [rows, columns, gamma] of [
    [150, 130, 0.5],
    [70, 140, 1e-3],
  ]) {
    const [A, y] = [random.matrix(rows, columns), random.vector(rows)];
    const posterior = lab.linearGaussian({ A, y, gamma });
    const apply = (u) =>
      transpose(A).map(
        (column, j) =>
          dot(
            column,
            A.map((row) => dot(row, u)),
          ) +
          gamma ** 2 * u[j],
      );
    assertClose(
      apply(posterior.mean),
      transpose(A).map((column) => dot(column, y)),
      { atol: 1e-10 },
    );
    assertClose(
      apply(posterior.covariance[7]),
      times(columns, (j) => (j === 7 ? gamma ** 2 : 0)),
      { atol: 1e-12 },
    );
  }
});

test("100,000 observations need no 100,000 × 100,000 matrix", () => {
  const random = seeded(19);
  const A = random.matrix(100_000, 3);
  const model = { A, y: A.map((row) => dot(row, [1, -2, 3])), noiseCov: A.map(() => 2) };
  assertClose(lab.smallNoiseLimit(model), { mean: [1, -2, 3], regime: "overdetermined" }, { rtol: 1e-12 });
  assertClose(lab.linearGaussian({ ...model, gamma: 1e-3 }).mean, [1, -2, 3], { rtol: 1e-9 });
});

test("a covariance may be a number, a diagonal or a matrix", () => {
  const model = {
    A: [
      [1, 2],
      [3, 4],
    ],
    y: [1, 2],
  };
  const expected = lab.linearGaussian({
    ...model,
    priorCov: [
      [3, 0],
      [0, 3],
    ],
  });
  for (const priorCov of [3, [3, 3]]) check("linearGaussian", { ...model, priorCov }, expected, 0);
  assert.deepEqual(
    lab.linearGaussian({ A: model.A.map((row) => Float32Array.from(row)), y: Int8Array.from(model.y), priorCov: 3 }),
    expected,
  );
});

test("sizes past the limits are refused with the limit named", () => {
  refuses("linearGaussian", { A: [times(2049, () => 1)], y: [1] }, "A", "2,048");
  assert.throws(() => lab.lasso({ A: Array(100_001).fill([1]), y: [1], lambda: 1 }), /100,000/);
  assert.throws(() => lab.smallNoiseLimit({ A: Array(10_001).fill(Array(1000).fill(1)), y: [1] }), /10,000,000/);
});
