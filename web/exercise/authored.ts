import { lab } from "../engine/client.js";
import { Computation } from "../framework/computation.js";
import type { State } from "../framework/params.js";
import { paramsOf, restore } from "../framework/state.js";
import { evaluate } from "../input/constants.js";
import { parseNumber } from "../input/number.js";
import { significant } from "../plot/format.js";
import { findScene, scenes } from "../scenes/index.js";
import { exercises } from "./bank/index.js";
import type { Compute, FigureSetup, Goal } from "./problem.js";
import { numberAt, targetAt, targetOfGoal } from "./quantity.js";

function whyNoProblem(scene: string | undefined, name: string | undefined): string {
  if (scene !== undefined)
    return `There is no scene “${scene}”. The scenes are ${scenes.map(({ id }) => id).join(", ")}.`;
  const lack = name
    ? `There is no built-in exercise “${name}”, and no scene is named.`
    : "No exercise or scene is named.";
  return `${lack} The built-in exercises are ${[...exercises.keys()].join(", ")}.`;
}

/** An exercise that a lecturer wrote as attributes. Throws an Error that says which one is wrong. */
export async function authoredProblem(element: HTMLElement): Promise<(Compute | Goal) & { figure: FigureSetup }> {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const scene = findScene(attribute("scene"));
  if (!scene) throw new Error(whyNoProblem(attribute("scene"), attribute("name")));
  const values = Object.fromEntries(
    paramsOf(scene).flatMap(([name]) => (element.hasAttribute(name) ? [[name, attribute(name) ?? ""]] : [])),
  );
  const stored = { preset: attribute("preset"), values };
  for (const { formulas } of Object.values(restore(scene, stored).unevaluated)) await evaluate(formulas, lab);
  const { preset, state, errors } = restore(scene, stored);
  for (const [name, message] of Object.entries(errors)) throw new Error(`${name || "preset"}: ${message}`);

  const path = attribute("quantity") ?? "";
  const computation = new Computation(scene);
  const resultAt = async (at: State) => (await computation.run(at, undefined)).result;
  const result = await resultAt(state);
  const start = numberAt(result, path);
  if (start === undefined) throw new Error(`quantity: this scene’s result has no number at “${path}”.`);
  const allowance = attribute("tolerance") ?? "1%";
  const margin = { tolerance: parseNumber(allowance), relative: allowance.trim().endsWith("%") };
  if (margin.tolerance < 0) throw new Error("tolerance: this must be at least 0.");

  const controls = attribute("controls")?.split(/[\s,]+/);
  const goal = attribute("goal");
  const figure = { scene: scene.id, preset, values, controls: controls ?? (goal ? Object.keys(scene.params) : []) };
  if (goal === undefined) {
    const target = targetAt(result, path, margin);
    return {
      kind: "compute",
      prompt: "",
      hint: "",
      solution: `The answer is ${significant(target.answer, 4)}.`,
      figure,
      marking: { ...target, quantity: attribute("measure") },
    };
  }
  const target = targetOfGoal(parseNumber(goal), start, margin);
  const judge = async (at: State) => {
    const value = numberAt(await resultAt(at), path);
    const correct =
      value !== undefined &&
      (await lab.markAnswer({ response: Number.isFinite(value) ? String(value) : "inf", ...target })).correct;
    return {
      correct,
      message: `${correct ? "Reached" : "Not yet"}. The figure gives ${significant(value ?? null, 4)}, and the goal is ${target.answer}.`,
    };
  };
  return { kind: "goal", prompt: "", hint: "", solution: "", figure, reached: {}, judge };
}
