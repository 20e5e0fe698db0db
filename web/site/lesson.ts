import type { FigureElement } from "../framework/element.js";
import { restoreFigures } from "./lesson-address.js";
import { showProgress } from "./progress.js";

const figures = () => [...document.querySelectorAll<FigureElement>("posterior-lab[id]")];

/** A phrase in the text sets its figure, and brings the plot into view if it is not. */
function followPhrase(event: Event) {
  const phrase = (event.target as Element).closest<HTMLAnchorElement>("a[data-state]");
  const figure = figures().find(({ id }) => `#${id}` === phrase?.hash);
  if (!phrase || !figure) return;
  event.preventDefault();
  const { preset, ...values } = Object.fromEntries(new URLSearchParams(phrase.dataset.state));
  figure.show(preset, values);
  const { top } = figure.getBoundingClientRect();
  if (top < -60 || top > innerHeight - 380)
    scrollBy({ top: top < 0 ? top - 12 : top - Math.max(12, innerHeight - 520) });
}

/** Paper has no folds, and cannot scroll a figure into view. */
function preparePrinting() {
  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll<HTMLDetailsElement>("details:not([open])")];
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
  });
  // The print dialog does not wait for the engine, so every figure is drawn once the reader is reading.
  const drawRest = () => {
    const waiting = figures().filter(({ session }) => !session?.shown);
    for (const [index, figure] of waiting.entries()) setTimeout(() => figure.start(), 200 * index);
  };
  addEventListener("posterior-lab-render", () => setTimeout(drawRest, 3000), { once: true });
}

export function startLesson(inCourse: boolean) {
  void restoreFigures(figures());
  addEventListener("click", followPhrase);
  preparePrinting();
  const panel = document.querySelector<HTMLElement>("#progress-panel");
  if (panel) showProgress(panel, inCourse);
}
