import jStat from "jstat";
import { compile } from "mathjs";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import * as np from "numpy-ts";
import { load } from "/dist/engine.js";
import { WebR } from "/tests/bench/node_modules/webr/dist/webr.js";
import { matrix, median, milliseconds, timeBatch, vector } from "./timing.mjs";

const lab = await load();
const webR = new WebR({ baseUrl: `${location.origin}/tests/bench/node_modules/webr/dist/` });
await webR.init();

const inJs = (call) => async () => timeBatch(call);

/** R is timed inside R, on data that it already holds, so it pays nothing for crossing over. */
const inR = (code, data = {}) => {
  let ready;
  return async () => {
    for (const [name, value] of ready ? [] : Object.entries(data)) await webR.objs.globalEnv.bind(name, value.flat());
    for (const [name, value] of ready ? [] : Object.entries(data)) {
      if (Array.isArray(value[0])) await webR.evalRVoid(`${name} <- matrix(${name}, ${value.length}, byrow = TRUE)`);
    }
    ready ??= await webR.evalRVoid(`work <- compiler::cmpfun(function() { ${code} })`).then(() => true);
    const [time, ...answer] = await webR.evalRRaw(
      `start <- Sys.time(); n <- 0; repeat { answer <- work(); n <- n + 1; spent <- as.numeric(Sys.time()) - as.numeric(start); if (spent > 0.1) break }; c(1000 * spent / n, answer)`,
      "number[]",
    );
    return { time, answer };
  };
};

function posterior(size) {
  const [A, y, gamma] = [matrix(size, size), vector(size), 0.5];
  return {
    name: `posterior, k = d = ${size}`,
    ours: () => ((p) => [p.mean[0], p.covariance[0][1]])(lab.linearGaussian({ A, y, gamma })),
    peers: {
      webR: inR(
        `H <- crossprod(A) / ${gamma ** 2}; diag(H) <- diag(H) + 1; C <- chol2inv(chol(H)); m <- C %*% crossprod(A, y) / ${gamma ** 2}; c(m[1], C[1, 2])`,
        { A, y },
      ),
      "ml-matrix": inJs(() => {
        const transposed = new Matrix(A).transpose();
        const precision = transposed
          .mmul(new Matrix(A))
          .div(gamma ** 2)
          .add(Matrix.eye(size));
        const covariance = new CholeskyDecomposition(precision).solve(Matrix.eye(size));
        return [covariance.mmul(transposed.mmul(Matrix.columnVector(y))).get(0, 0) / gamma ** 2, covariance.get(0, 1)];
      }),
    },
  };
}

function sweep() {
  const [A, y] = [matrix(256, 256), vector(256)];
  const gammas = Array.from({ length: 200 }, (_, i) => 10 ** (-6 + i / 25));
  return {
    name: "200 values of γ, k = d = 256",
    ours: () => ((s) => [s.means[120][3], s.sds[120][3]])(lab.gammaSweep({ A, y, gammas })),
    peers: {
      webR: inR(
        "s <- svd(A); D <- outer(s$d^2, gammas^2, '+'); M <- s$v %*% (s$d * drop(crossprod(s$u, y)) / D); S <- sqrt(s$v^2 %*% (rep(gammas^2, each = 256) / D)); c(M[4, 121], S[4, 121])",
        { A, y, gammas },
      ),
    },
  };
}

function coin() {
  const at = Array.from({ length: 1000 }, (_, i) => (i + 0.5) / 1000);
  return {
    name: "coin: 1,000 densities, 2 intervals",
    ours: () =>
      ((c) => [c.density[680], c.probability, ...c.credible])(
        lab.coin({ heads: 341, tosses: 500, interval: [0.65, 0.75], at }),
      ),
    peers: {
      jStat: inJs(() => [
        at.map((u) => jStat.beta.pdf(u, 342, 160))[680],
        jStat.beta.cdf(0.75, 342, 160) - jStat.beta.cdf(0.65, 342, 160),
        jStat.beta.inv(0.025, 342, 160),
        jStat.beta.inv(0.975, 342, 160),
      ]),
    },
  };
}

function grid() {
  const logDensity = "-(u1^2+u2^2)/2-(2-u1^2-u2)^2/0.5";
  const axis = Array.from({ length: 256 }, (_, i) => -6 + (12 * i) / 255);
  return {
    name: "a formula on a 256×256 grid",
    ours: () =>
      ((g) => [g.mean[1], g.covariance[0][0]])(
        lab.densityGrid({
          target: { logDensity },
          view: [
            [-6, 6],
            [-6, 6],
          ],
          size: 256,
        }),
      ),
    peers: {
      webR: inR(
        `f <- str2lang("${logDensity}"); l <- eval(f, list(u1 = axis, u2 = rep(axis, each = 256))); w <- exp(l - max(l)); dim(w) <- c(256, 256); w <- w / sum(w); a <- rowSums(w); b <- colSums(w); m <- c(sum(a * axis), sum(b * axis)); v <- c(sum(a * (axis - m[1])^2), sum(b * (axis - m[2])^2), (axis - m[1]) %*% w %*% (axis - m[2])); c(m[2], v[1])`,
        { axis },
      ),
      mathjs: inJs(() => {
        const [formula, scope] = [compile(logDensity), new Map()];
        let [mass, first, second] = [0, 0, 0];
        for (const u2 of axis) {
          for (const u1 of axis) {
            const weight = Math.exp(formula.evaluate(scope.set("u1", u1).set("u2", u2)));
            [mass, first, second] = [mass + weight, first + weight * u2, second + weight * u1 * u1];
          }
        }
        return [first / mass, second / mass];
      }),
    },
  };
}

function fits() {
  const density = "0.3/0.8*exp(-(u+5)^2/1.28)+0.45*exp(-u^2/2)+0.25/0.6*exp(-(u-6)^2/0.72)";
  const z = Array.from({ length: 61 }, (_, i) => (i - 30) / 5);
  return {
    name: "reverse-KL optima, three peaks",
    agreement: 1e-3,
    ours: () => [lab.gaussianFits({ target: { density } }).reverseKl[0].kl],
    peers: {
      webR: inR(
        `w <- dnorm(z) / sum(dnorm(z)); kl <- function(p) { u <- p[1] + exp(p[2]) * z; -sum(w * log(${density} + 1e-300)) - p[2] - 0.5 }; starts <- list(c(-5, 0), c(0, 0), c(6, 0), c(-2.5, 1), c(3, 1), c(0, 1.5), c(0, 2)); min(sapply(starts, function(s) optim(s, kl, method = "BFGS", control = list(reltol = 1e-10))$value))`,
        { z },
      ),
    },
  };
}

/** FISTA with restarts, until the optimality conditions hold to 1e-8 of λ. */
function fista(A, y, lambda, step) {
  const [forward, columns] = [np.array(A), A[0].length];
  const backward = np.ascontiguousarray(forward.T);
  const data = np.array(y);
  const gradientAt = (u) => {
    const point = np.array(u);
    const fitted = np.matmul(forward, point);
    const residual = np.subtract(fitted, data);
    const gradient = np.matmul(backward, residual);
    const copy = Float64Array.from(gradient.data);
    for (const each of [point, fitted, residual, gradient]) each.dispose?.();
    return copy;
  };
  let [u, ahead, momentum] = [new Float64Array(columns), new Float64Array(columns), 1];
  for (let iteration = 1; ; iteration++) {
    const gradient = gradientAt(ahead);
    const next = ahead.map(
      (value, j) =>
        Math.sign(value - step * gradient[j]) * Math.max(Math.abs(value - step * gradient[j]) - step * lambda, 0),
    );
    if (next.reduce((sum, value, j) => sum + (ahead[j] - value) * (value - u[j]), 0) > 0) momentum = 1;
    const following = (1 + Math.sqrt(1 + 4 * momentum ** 2)) / 2;
    ahead = next.map((value, j) => value + ((momentum - 1) / following) * (value - u[j]));
    [u, momentum] = [next, following];
    const isOptimal = (slope, j) =>
      (u[j] ? Math.abs(slope + lambda * Math.sign(u[j])) : Math.abs(slope) - lambda) <= 1e-8 * lambda;
    if (iteration % 20 > 0 || !gradientAt(u).every(isOptimal)) continue;
    for (const each of [forward, backward, data]) each.dispose?.();
    return u;
  }
}

function lasso(share) {
  const A = matrix(100, 400);
  const noise = vector(100);
  const y = A.map((row, i) =>
    row.reduce((sum, value, j) => sum + (j % 40 === 0 ? value * (j % 80 ? 1 : -2) : 0), 0.1 * noise[i]),
  );
  const lambda = share * Math.max(...A[0].map((_, j) => Math.abs(A.reduce((sum, row, i) => sum + row[j] * y[i], 0))));
  return {
    name: `lasso, 100×400, λ = ${share} λmax`,
    ours: () => [lab.lasso({ A, y, lambda }).map[0]],
    peers: { "numpy-ts": inJs(() => [fista(A, y, lambda, 1 / (Math.sqrt(100) + Math.sqrt(400)) ** 2)[0]]) },
  };
}

export async function run() {
  for (const { name, ours, peers, agreement = 1e-6 } of [
    posterior(64),
    posterior(256),
    posterior(512),
    sweep(),
    coin(),
    grid(),
    fits(),
    lasso(0.1),
    lasso(0.01),
  ]) {
    const sides = Object.entries({ ours: inJs(ours), ...peers }).map(([side, measure]) => ({
      side,
      measure,
      times: [],
    }));
    // The sides take turns, so that a busy moment of the machine's hits them alike.
    for (let round = 0; round < 7; round++) {
      for (const { side, measure, times } of sides) {
        if (times[0] > 300 && round > 2) continue;
        const { time, answer } = await measure();
        times.push(time);
        if (!ours().every((value, i) => Math.abs(value - answer[i]) <= agreement * Math.abs(value)))
          throw new Error(`${name}: ${side} gives ${answer}, and we give ${ours()}`);
      }
    }
    const [own, ...others] = sides.map(({ side, times }) => ({ side, time: median(times) }));
    await report(
      `${name.padEnd(36)}${milliseconds(own.time)}  ${others.map(({ side, time }) => `${side} ${time.toPrecision(3)} (${(time / own.time).toFixed(1)}×)`).join(", ")}`,
    );
  }
}
