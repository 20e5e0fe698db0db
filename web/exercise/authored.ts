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

/** The number at a dotted path in a result. */
function numberAt(result: unknown, path: string): number | undefined {
  const found = path
    .split(".")
    .reduce((node, key) => (node as Record<string, unknown> | null | undefined)?.[key], result);
  return typeof found === "number" ? found : undefined;
}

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
  const quantityAt = async (at: State) => numberAt((await computation.run(at, undefined)).result, path);
  const answer = await quantityAt(state);
  if (answer === undefined) throw new Error(`quantity: this scene’s result has no number at “${path}”.`);
  const allowance = attribute("tolerance") ?? "1%";
  const margin = { tolerance: parseNumber(allowance), relative: allowance.trim().endsWith("%") };
  if (margin.tolerance < 0) throw new Error("tolerance: this must be at least 0.");

  const controls = attribute("controls")?.split(/[\s,]+/);
  const goal = attribute("goal");
  const figure = { scene: scene.id, preset, values, controls: controls ?? (goal ? Object.keys(scene.params) : []) };
  if (goal === undefined) {
    return {
      kind: "compute",
      prompt: "",
      hint: "",
      solution: `The answer is ${significant(answer, 4)}.`,
      figure,
      marking: { answer, ...margin, quantity: attribute("measure") },
    };
  }
  const wanted = parseNumber(goal);
  const judge = async (at: State) => {
    const value = await quantityAt(at);
    const correct =
      value !== undefined &&
      (await lab.markAnswer({ response: Number.isFinite(value) ? String(value) : "inf", answer: wanted, ...margin }))
        .correct;
    return { correct, message: `The figure gives ${significant(value ?? null, 4)}, and the goal is ${wanted}.` };
  };
  return { kind: "goal", prompt: "", hint: "", solution: "", figure, reached: {}, judge };
}
