import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, check, dot, lab, seeded, times } from "./support.mjs";

const correlations = (A, residual) =>
  A[0].map((_, j) =>
    dot(
      A.map((row) => row[j]),
      residual,
    ),
  );

/** The optimality conditions, which certify a minimiser whatever found it. */
function assertOptimal({ A, y, lambda }, map) {
  const sizes = A.map((row, i) => Math.abs(y[i]) + dot(row.map(Math.abs), map.map(Math.abs)));
  const rounding = correlations(
    A.map((row) => row.map(Math.abs)),
    sizes,
  );
  for (const [j, value] of correlations(
    A,
    A.map((row, i) => y[i] - dot(row, map)),
  ).entries()) {
    const violation = map[j] === 0 ? Math.abs(value) - lambda : Math.abs(value - lambda * Math.sign(map[j]));
    assert.ok(
      violation <= 1e-12 * (rounding[j] + lambda),
      `column ${j} is off by ${violation}: ${JSON.stringify({ A, y, lambda })}`,
    );
  }
}

const designs = {
  "random columns": (random, k, d) => random.matrix(k, d),
  "nearly collinear columns": (random, k, d) => {
    const spread = random.scale(-7, -1);
    return random.vector(k).map((common) => times(d, () => common + spread * random.normal()));
  },
  "repeated columns": (random, k, d) =>
    random.matrix(k, 3).map((row) => times(d, (j) => row[j % 3] * (j % 2 ? -1 : 1))),
  "ties everywhere": (random, k, d) => times(k, () => times(d, () => random.integer(-1, 1))),
  "columns in different units": (random, k, d) => {
    const units = times(d, () => random.scale(-4, 4));
    return times(k, () => units.map((unit) => unit * random.normal()));
  },
  "a blur": (_, k, d) => times(k, (i) => times(d, (j) => Math.exp(-30 * (i / k - j / d) ** 2))),
};

for (const [name, design] of Object.entries(designs)) {
  test(`the lasso is optimal to rounding for ${name}`, () => {
    const random = seeded(21);
    for (let trial = 0; trial < 80; trial++) {
      const A = design(random, random.integer(1, 25), random.integer(1, 25));
      const y = A.map(() => (name === "ties everywhere" ? random.integer(-2, 2) : random.normal()));
      const largest = Math.max(...correlations(A, y).map(Math.abs));
      const input = { A, y, lambda: trial % 10 === 0 && name !== "a blur" ? 0 : largest * random.scale(-5, 0.1) };
      const { map, objective } = lab.lasso(input);
      assertOptimal(input, map);
      assert.ok(map.filter((x) => x !== 0).length <= A.length);
      if (input.lambda > 0) check("lasso", input, { objective }, 1e-9);
    }
  });
}

test("the path is optimal at its knots and linear between them", () => {
  const random = seeded(22);
  for (const [rows, columns] of [
    [12, 5],
    [8, 30],
  ]) {
    const [A, y] = [random.matrix(rows, columns), random.vector(rows)];
    const { lambdas, maps } = lab.lassoPath({ A, y });
    assert.deepEqual(maps[0], Array(columns).fill(0));
    assert.equal(lambdas.at(-1), 0);
    for (let i = 1; i < lambdas.length; i++) {
      assertOptimal({ A, y, lambda: lambdas[i] }, maps[i]);
      const between = lab.lasso({ A, y, lambda: (lambdas[i - 1] + lambdas[i]) / 2 }).map;
      assertClose(
        between,
        maps[i].map((x, j) => (x + maps[i - 1][j]) / 2),
        { atol: 1e-10 },
      );
    }
  }
});
