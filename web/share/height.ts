import type { LitElement } from "lit";
import type { Session } from "../framework/session.js";
import type { Shared } from "./snippets.js";

type Figure = LitElement & { readonly session: Session | undefined };

/** A phone, and the widths at which square plots, stacked panels and rows of panels are tallest. */
const WIDTHS = [360, 484, 640, 1100];
/** For the reader's fonts, and the larger fields of a touch screen. */
const withSlack = (height: number) => Math.ceil(height * 1.04 + 40);

/** Lays out a copy of the figure with its result. The copy is gone before the browser paints. */
async function heightAt(width: number, figure: Figure, { scene, stored, controls, caption }: Shared) {
  const copy = Object.assign(document.createElement(figure.localName) as Figure, { scene, className: "fitting" });
  for (const [name, value] of Object.entries({ preset: stored.preset, controls: controls?.join(), caption }))
    if (value !== undefined) copy.setAttribute(name, value);
  copy.style.width = `${width}px`;
  copy.addEventListener("posterior-lab-render", (event) => event.stopPropagation());
  figure.renderRoot.append(copy);
  try {
    const shown = figure.session?.shown;
    if (copy.session && shown) Object.assign(copy.session, { shown, wanted: shown.state });
    while (!(await copy.updateComplete));
    return copy.offsetHeight;
  } finally {
    copy.remove();
  }
}

/** A height at which a frame that nothing resizes shows the whole figure, at any width. */
export async function frameHeight(figure: Figure, shared: Shared): Promise<number> {
  return withSlack(Math.max(...(await Promise.all(WIDTHS.map((width) => heightAt(width, figure, shared))))));
}
