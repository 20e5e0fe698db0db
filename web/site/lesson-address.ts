import type { FigureElement } from "../framework/element.js";
import { isSame, paramsOf, type Stored } from "../framework/state.js";
import { attributesOf, entriesOf, figureIn } from "../share/address.js";
import { followAddress } from "./history.js";

/** New attributes give a figure a new session, with nothing left of the last link and this one to reset to. */
function reopen(figure: FigureElement, stored: Stored) {
  const { session } = figure;
  if (!session || (!session.wasEdited && isSame(session.opening, stored))) return;
  for (const [name] of paramsOf(session.scene)) figure.removeAttribute(name);
  for (const [name, text] of attributesOf(stored)) figure.setAttribute(name, text);
}

/** Keeps the lesson's figures in its address, each under its id. */
export function restoreFigures(figures: FigureElement[]) {
  const parts = figures.flatMap((figure) => {
    const { session, id } = figure;
    return session
      ? [{ figure, prefix: `${id}.`, scene: session.scene, authored: session.opening, untouched: session.entered }]
      : [];
  });
  return followAddress({
    async open(link) {
      for (const { figure, prefix, scene, authored } of parts) {
        const { stored, warnings } = figureIn(link, scene, prefix);
        reopen(figure, stored.preset || Object.keys(stored.values).length > 0 ? stored : authored);
        figure.warnings = warnings;
        figure.requestUpdate();
      }
      await Promise.all(figures.map((figure) => figure.updateComplete));
    },
    sessions: () => parts.flatMap(({ figure: { session }, prefix }) => (session ? [[prefix, session] as const] : [])),
    entries: () =>
      parts.flatMap(({ figure, prefix, scene, untouched }) => {
        const entered = figure.session?.entered ?? untouched;
        return isSame(entered, untouched) ? [] : entriesOf(scene, entered, prefix);
      }),
  });
}
