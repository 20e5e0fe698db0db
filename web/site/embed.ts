import type { FigureElement } from "../framework/element.js";
import { findScene } from "../scenes/index.js";
import { entriesOf, figureIn, readAddress } from "../share/address.js";
import { keepInAddress } from "./history.js";

const SETTINGS = ["scene", "controls", "theme"];

/** Tells a host that listens how tall the frame should be. The height is all that it says. */
function reportHeight() {
  const report = () =>
    parent.postMessage(
      { type: "posterior-lab-height", height: Math.ceil(document.body.getBoundingClientRect().height) },
      "*",
    );
  if (parent !== window) new ResizeObserver(report).observe(document.body);
}

/** embed.html: one figure or one exercise, described by the address. */
export async function startEmbed() {
  const address = await readAddress(location);
  const { values } = address;
  const exercise = values.get("exercise");
  const element = document.createElement(exercise ? "posterior-exercise" : "posterior-lab");
  const settings = (exercise ? ["theme", "seed"] : SETTINGS).flatMap((key) =>
    values.has(key) ? [[key, values.get(key) ?? ""] as const] : [],
  );
  for (const [key, value] of settings) element.setAttribute(key, value);
  if (exercise) element.setAttribute("name", exercise);
  document.documentElement.dataset.theme = values.get("theme") ?? "auto";

  const scene = exercise ? undefined : findScene(values.get("scene"));
  if (scene) {
    const figure = element as FigureElement;
    const { stored, warnings } = figureIn(address, scene, "", SETTINGS);
    for (const [name, text] of Object.entries({ ...stored.values, preset: stored.preset ?? "" }))
      figure.setAttribute(name, text);
    figure.warnings = warnings;
    document.title = `${scene.title} · Posterior Lab`;
    keepInAddress(() =>
      figure.session?.wasEdited ? [...settings, ...entriesOf(scene, figure.stored ?? stored)] : undefined,
    );
  }
  document.querySelector("main")?.append(element);
  reportHeight();
}
