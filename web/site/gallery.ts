import type { FigureElement } from "../framework/element.js";
import { frameHeight } from "../share/height.js";
import { elementFor, iframeFor } from "../share/snippets.js";

/** Keeps the embed code under each figure in step with its state. */
export function startGallery() {
  addEventListener("posterior-lab-render", async ({ target }) => {
    const figure = target as FigureElement;
    const [iframe, element] = figure.parentElement?.querySelectorAll("textarea") ?? [];
    const { session, stored } = figure;
    if (!session || !stored || !iframe || !element || session.holding) return;
    const shared = { scene: session.scene, stored, controls: undefined, theme: undefined, caption: undefined };
    element.value = elementFor(shared);
    iframe.value = await iframeFor(shared, await frameHeight(figure, shared));
  });
}
