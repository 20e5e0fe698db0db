import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/bundle.mjs";
import { lab as engine } from "./support.mjs";

const { exercises } = await importSource("web/exercise/bank/index.ts");
const { problemOf } = await importSource("web/exercise/problem.ts");
const { markComputed, markPrediction } = await importSource("web/exercise/marking.ts");
const { findScene } = await importSource("web/scenes/index.ts");
const { restore } = await importSource("web/framework/state.ts");

const lab = Object.fromEntries(Object.entries(engine).map(([name, call]) => [name, async (input) => call(input)]));

async function checkComputed(problem) {
  const { answer } = problem.marking;
  assert.ok((await markComputed(problem, answer.toPrecision(4), lab)).correct);
  assert.ok((await markComputed(problem, `(${(2 * answer).toPrecision(5)})/2`, lab)).correct);
  assert.ok(!(await markComputed(problem, String(answer * 1.05), lab)).correct);
  const { slips } = engine.markAnswer({ ...problem.marking, response: "0" });
  assert.ok(slips.length > 0, "some slip is told apart from the answer");
  for (const { value } of slips) {
    const { correct, message } = await markComputed(problem, String(value), lab);
    assert.ok(!correct && message.startsWith("That "), message);
  }
}

async function checkPrediction(problem) {
  const predict = (target) => {
    const { mean, covariance } = engine.summarize({ target });
    return markPrediction(problem, mean[0], Math.sqrt(covariance[0][0]), lab);
  };
  assert.ok((await predict(problem.truth.density)).correct);
  for (const { density, message } of problem.decoys) {
    const verdict = await predict(density);
    assert.ok(!verdict.correct && verdict.message.startsWith(message), verdict.message);
  }
}

async function checkGoal({ figure, reached, judge }) {
  const { state, errors } = restore(findScene(figure.scene), figure);
  assert.deepEqual(errors, {});
  assert.ok(!(await judge(state)).correct, "the figure does not open on the answer");
  const solved = structuredClone(state);
  for (const [path, value] of Object.entries(reached)) {
    const [control, name] = path.split(".");
    assert.ok(figure.controls.includes(control));
    // A student types three digits at most.
    (name ? solved[control] : solved)[name ?? control] = Number(value.toPrecision(3));
  }
  assert.ok((await judge(solved)).correct);
}

for (const [name, exercise] of exercises) {
  test(`${name} can be solved under forty seeds, and its slips are marked wrong`, async () => {
    const seen = new Set();
    for (let seed = 1; seed <= 40; seed++) {
      const problem = await problemOf(exercise, seed, lab);
      assert.equal(problem.kind, exercise.kind);
      assert.doesNotMatch(problem.prompt + problem.hint + problem.solution, /NaN|undefined|null|\d{12}/);
      seen.add(problem.prompt + problem.solution);
      await { compute: checkComputed, predict: checkPrediction, goal: checkGoal }[problem.kind](problem);
    }
    assert.ok(seen.size >= 8, "seeds give different problems");
    assert.equal((await problemOf(exercise, 7, lab)).solution, (await problemOf(exercise, 7, lab)).solution);
  });
}

test("the usual slips are named", () => {
  const slipIn = (response, answer, quantity) =>
    engine.markAnswer({ response, answer, quantity, tolerance: 0.01, relative: true }).slip;
  assert.equal(slipIn("0.3^2", 0.3, "sd"), "variance");
  assert.equal(slipIn("log2(3)", Math.log(3), "nats"), "bits");
  assert.equal(slipIn("25", 0.25, "probability"), "percent");
  assert.equal(slipIn("25%", 0.25, "probability"), null);
});
