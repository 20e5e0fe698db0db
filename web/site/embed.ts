import type { FigureElement } from "../framework/element.js";
import { findScene } from "../scenes/index.js";
import { type Address, attributesOf, type Entry, entriesOf, figureIn } from "../share/address.js";
import { followAddress } from "./history.js";

const FIGURE_SETTINGS = ["scene", "controls", "theme", "caption"];
const EXERCISE_SETTINGS = ["theme", "seed"];

/** Tells a host that listens how tall the frame should be. The height is all that it says. */
function reportHeight() {
  const report = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ type: "posterior-lab-height", height }, "*");
    // Canvas removes a page's scripts, but heeds this.
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  };
  if (parent !== window) new ResizeObserver(report).observe(document.body);
}

const settingsIn = ({ values }: Address, keys: string[]): Entry[] =>
  keys.filter((key) => values.has(key)).map((key) => [key, values.get(key) ?? "", key === "caption"]);

function create(tag: string, attributes: readonly Entry[]) {
  const element = document.createElement(tag);
  for (const [name, value] of attributes) element.setAttribute(name, value);
  return element;
}

function figureFor(link: Address) {
  const scene = findScene(link.values.get("scene"));
  const { stored, warnings = [] } = scene ? figureIn(link, scene, "", FIGURE_SETTINGS) : {};
  const attributes = [...settingsIn(link, FIGURE_SETTINGS), ...(stored ? attributesOf(stored) : [])];
  if (scene) document.title = `${scene.title} · Posterior Lab`;
  return Object.assign(create("posterior-lab", attributes), { warnings });
}

/** embed.html: one figure or one exercise, described by the address. */
export async function startEmbed() {
  let element: HTMLElement | undefined;
  let settings: Entry[] = [];
  const sessions = () => [(element as FigureElement | undefined)?.session].filter((session) => session !== undefined);
  await followAddress({
    open(link) {
      const exercise = link.values.get("exercise");
      settings = settingsIn(link, exercise ? EXERCISE_SETTINGS : FIGURE_SETTINGS);
      element?.remove();
      element = exercise ? create("posterior-exercise", [...settings, ["name", exercise]]) : figureFor(link);
      document.documentElement.dataset.theme = link.values.get("theme") ?? "auto";
      document.querySelector("main")?.append(element);
    },
    sessions: () => sessions().map((session) => ["", session]),
    entries: () => [...settings, ...sessions().flatMap(({ scene, entered }) => entriesOf(scene, entered))],
  });
  reportHeight();
}
