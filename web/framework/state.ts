import { Unevaluated } from "../input/constants.js";
import { plain } from "../plot/text.js";
import type { Param, State } from "./params.js";
import type { Scene } from "./scene.js";

export type Texts = Record<string, string>;

/** A state as text: a preset, and the parameters that differ from it. */
export interface Stored {
  preset: string | undefined;
  values: Texts;
}

/** The attributes, beside a scene's parameters, that a reader can change. */
export const SETTINGS = ["caption", "panels", "tab"];

export interface Restored {
  preset: string;
  state: State;
  /** For each value that could not be read, why. */
  errors: Texts;
  /** Those of the values that can be read once the engine has worked out their formulas. */
  unevaluated: Record<string, Unevaluated>;
}

/** Works a scene's fixed facts out once, since each step of a drag asks for them many times. */
function oncePerScene<Fact>(find: (scene: Scene) => Fact) {
  const known = new WeakMap<Scene, Fact>();
  return (scene: Scene) => known.get(scene) ?? (known.set(scene, find(scene)).get(scene) as Fact);
}

export const paramsOf = oncePerScene((scene): readonly [string, Param][] => Object.entries(scene.params));
const initialStateOf = oncePerScene((scene) =>
  Object.fromEntries(paramsOf(scene).map(([name, param]) => [name, param.initial])),
);
/** What messages and lists call a field. */
export const fieldName = (scene: Scene, field: string) =>
  plain(scene.params[field]?.label ?? "").replace(/:.*/, "") || field.replace("parameters.", "");
export const firstPreset = (scene: Scene) => Object.keys(scene.presets)[0] ?? "";

export const presetState = (scene: Scene, preset: string): State => ({
  ...initialStateOf(scene),
  ...scene.presets[preset]?.state,
});

export function withChange(scene: Scene, state: State, patch: State, via: "gesture" | "entry"): State {
  // A view was chosen for one problem, and may show nothing of another. A drag moves the mass in sight.
  const posesAnother =
    via === "entry" &&
    paramsOf(scene).some(
      ([name, { control, evident }]) =>
        name in patch && !evident && control.kind !== "toggle" && !isSame(patch[name], state[name]),
    );
  return {
    ...state,
    ...(posesAnother && "view" in state && { view: null }),
    ...scene.imply?.(patch, state, via),
    ...patch,
  };
}

/** Reads what it can, and says what it cannot. */
export function restore(scene: Scene, { preset: named, values }: Stored): Restored {
  const errors: Texts = {};
  const unevaluated: Restored["unevaluated"] = {};
  const wanted = named?.trim().toLowerCase();
  const preset = wanted && Object.hasOwn(scene.presets, wanted) ? wanted : firstPreset(scene);
  if (wanted && preset !== wanted)
    errors[""] = `There is no preset “${named}”. The presets are ${Object.keys(scene.presets).join(", ")}.`;
  const patch: State = {};
  for (const [name, param] of paramsOf(scene)) {
    const text = values[name];
    try {
      if (text !== undefined) patch[name] = param.parse(text);
    } catch (error) {
      errors[name] = (error as Error).message;
      if (error instanceof Unevaluated) unevaluated[name] = error;
    }
  }
  return { preset, state: withChange(scene, presetState(scene, preset), patch, "entry"), errors, unevaluated };
}

export function store(scene: Scene, preset: string, state: State): Stored {
  const values: Texts = {};
  const patch: State = {};
  // A value can imply others, so more may have to be stated to undo that.
  for (let complete = false; !complete;) {
    const implied = withChange(scene, presetState(scene, preset), patch, "entry");
    const differing = paramsOf(scene).filter(([name]) => !isSame(implied[name], state[name]));
    for (const [name, param] of differing) {
      patch[name] = state[name];
      values[name] = param.format(state[name]);
    }
    complete = differing.length === 0;
  }
  return { preset, values };
}

/** Equality of plain data. Large inputs are usually the same object, which is seen at once. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  const entries = Object.entries(a);
  return entries.length === Object.keys(b).length && entries.every(([key, value]) => isSame(value, (b as State)[key]));
}

export const applies = (param: Param, state: State) =>
  !param.when || Object.entries(param.when).every(([name, values]) => values.includes(state[name]));
