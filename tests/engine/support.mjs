import assert from "node:assert/strict";
import { load } from "posterior-lab";

export const lab = await load();

/** Asserts that `got` has every field of `expected`, by dotted path where needed. */
export function assertClose(got, expected, { rtol = 0, atol = 0 }, path = "result") {
  const wanted = expected === "Infinity" || expected === "-Infinity" ? Number(expected) : expected;
  if (Number.isFinite(wanted)) {
    const close = typeof got === "number" && Math.abs(got - wanted) <= atol + rtol * Math.abs(wanted);
    assert.ok(close, `${path}: got ${got}, expected ${wanted}`);
  } else if (wanted === null || typeof wanted !== "object") {
    assert.equal(got, wanted, `${path}: got ${JSON.stringify(got)}, expected ${wanted}`);
  } else {
    if (Array.isArray(wanted)) assert.equal(got?.length, wanted.length, `${path}: length`);
    for (const [key, value] of Object.entries(wanted)) {
      const part = key.split(".").reduce((node, step) => node?.[step], got);
      assertClose(part, value, { rtol, atol }, `${path}.${key}`);
    }
  }
}

/** Runs a case in the format of tests/reference. */
export function runCase({ call, input, expect, error, message = "", ...tolerance }) {
  try {
    if (error === undefined) return assertClose(lab[call](input), expect, tolerance);
    assert.throws(
      () => lab[call](input),
      (thrown) => {
        assert.equal(thrown.field ?? thrown.name, error, thrown.message);
        assert.ok(thrown.message.includes(message), thrown.message);
        return true;
      },
    );
  } catch (failure) {
    throw new Error(`${call}(${JSON.stringify(input)?.slice(0, 700)}): ${failure.message}`);
  }
}

/** `error` is the field at fault, or "ConvergenceError". */
export const refuses = (call, input, error, message) => runCase({ call, input, error, message });

/** A seeded generator (a 32-bit Weyl sequence through MurmurHash3's finaliser). */
export function seeded(seed) {
  let state = seed + Number(process.env.SEED ?? 0) * 1000;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (((mixed ^ (mixed >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const uniform = (low = 0, high = 1) => low + (high - low) * next();
  const normal = () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());
  const vector = (size) => times(size, normal);
  return {
    uniform,
    normal,
    vector,
    matrix: (rows, columns) => times(rows, () => vector(columns)),
    integer: (low, high) => Math.floor(uniform(low, high + 1)),
    scale: (lowPower, highPower) => 10 ** uniform(lowPower, highPower),
    pick: (choices) => choices[Math.floor(next() * choices.length)],
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
