// The textbook formulas in 800-bit fixed point, where no digit that a double has is ever lost.

const BITS = 800n;
const ONE = 1n << BITS;

function fixed(number) {
  if (number === 0) return 0n;
  const shift = 60 - Math.floor(Math.log2(Math.abs(number)));
  return BigInt(number * 2 ** shift) << (BITS - BigInt(shift));
}

function toNumber(value) {
  const excess = Math.max(value.toString(2).length - 80, 0);
  return Number(value >> BigInt(excess)) * 2 ** (excess - Number(BITS));
}

const product = (a, b) => (a * b) >> BITS;
const quotient = (a, b) => (a << BITS) / b;
const transpose = (a) => a[0].map((_, j) => a.map((row) => row[j]));
const multiply = (a, b) => a.map((row) => b[0].map((_, j) => row.reduce((sum, x, i) => sum + product(x, b[i][j]), 0n)));
const add = (a, b, sign = 1n) => a.map((row, i) => row.map((x, j) => x + sign * b[i][j]));
const identity = (size) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => (i === j ? ONE : 0n)));

function log(value) {
  if (value < ONE) return -log(quotient(ONE, value));
  let [root, halvings] = [value, 0n];
  for (; root - ONE > ONE >> 150n; halvings++) {
    let guess = fixed(Math.sqrt(toNumber(root)));
    for (let step = 0; step < 5; step++) guess = (guess + quotient(root, guess)) / 2n;
    root = guess;
  }
  return (root - ONE) << halvings;
}

/** The inverse of a positive definite matrix, and its pivots. */
function invert(matrix) {
  const size = matrix.length;
  const rows = identity(size).map((row, i) => [...matrix[i], ...row]);
  const pivots = rows.map((_, k) => {
    const pivot = rows[k][k];
    rows[k] = rows[k].map((x) => quotient(x, pivot));
    for (let i = 0; i < size; i++) {
      const factor = rows[i][k];
      if (i !== k) rows[i] = rows[i].map((x, j) => x - product(factor, rows[k][j]));
    }
    return pivot;
  });
  return { inverse: rows.map((row) => row.slice(size)), pivots };
}

export function exactPosterior({ A, y, gamma, noiseCov, priorMean, priorCov }) {
  const matrix = (rows) => rows.map((row) => row.map(fixed));
  const column = (values) => values.map((value) => [fixed(value)]);
  const [a, rows, columns] = [matrix(A), A.length, A[0].length];
  const variance = product(fixed(gamma), fixed(gamma));
  const noise = invert(noiseCov ? matrix(noiseCov) : identity(rows));
  const prior = invert(priorCov ? matrix(priorCov) : identity(columns));
  const centre = column(priorMean ?? A[0].map(() => 0));
  const noisePrecision = noise.inverse.map((row) => row.map((x) => quotient(x, variance)));
  const weighted = multiply(transpose(a), noisePrecision);
  const posterior = invert(add(multiply(weighted, a), prior.inverse));
  const shift = multiply(posterior.inverse, multiply(weighted, add(column(y), multiply(a, centre), -1n)));
  const mean = add(centre, shift);

  const norm = (x, precision) => multiply(transpose(x), multiply(precision, x))[0][0];
  const logShrinkage = () =>
    log(posterior.pivots.reduce((all, pivot, i) => product(all, product(pivot, prior.pivots[i])), ONE));
  const logNoise = noise.pivots.reduce((sum, pivot) => sum + Math.log(2 * Math.PI * gamma ** 2 * toNumber(pivot)), 0);
  const misfit = norm(add(column(y), multiply(a, mean), -1n), noisePrecision) + norm(shift, prior.inverse);
  const trace = multiply(prior.inverse, posterior.inverse).reduce((sum, row, i) => sum + row[i] - ONE, 0n);
  return {
    mean: mean.map(([x]) => toNumber(x)),
    covariance: posterior.inverse.map((row) => row.map(toNumber)),
    get logEvidence() {
      return -(logNoise + toNumber(logShrinkage() + misfit)) / 2;
    },
    get informationGain() {
      return toNumber(trace + norm(shift, prior.inverse) + logShrinkage()) / 2;
    },
  };
}
