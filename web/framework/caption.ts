import type { State } from "./params.js";
import type { Scene } from "./scene.js";
import { applies, isSame, paramsOf, presetState } from "./state.js";

/** Whether a state still poses a preset's problem: only what its caption allows for has changed. */
export function isPresetsProblem(scene: Scene, preset: string, state: State): boolean {
  const original = presetState(scene, preset);
  const free = ["view", ...(scene.free ?? []), ...(scene.presets[preset]?.free ?? [])];
  return paramsOf(scene).every(
    ([name, param]) => free.includes(name) || !applies(param, state) || isSame(state[name], original[name]),
  );
}

/** The preset's caption while it is true, and otherwise the scene's, which claims nothing. */
export const captionOf = (scene: Scene, preset: string, state: State) =>
  (isPresetsProblem(scene, preset, state) ? scene.presets[preset]?.caption : scene.caption) ?? "";
