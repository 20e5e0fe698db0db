import { html, nothing, render } from "lit";
import { exercises } from "../exercise/bank/index.js";
import { progress } from "../exercise/progress.js";
import { connectToCourse } from "../exercise/scorm.js";
import type { FigureElement } from "../framework/element.js";
import { firstPreset } from "../framework/state.js";
import { entriesOf, figureIn, readAddress } from "../share/address.js";
import { download } from "../share/download.js";
import { keepInAddress } from "./history.js";

const figures = () => [...document.querySelectorAll<FigureElement>("posterior-lab[id]")];

async function restoreFigures() {
  const address = await readAddress(location);
  for (const figure of figures()) {
    if (!figure.session) continue;
    const { stored, warnings } = figureIn(address, figure.session.scene, `${figure.id}.`);
    figure.warnings = warnings;
    if (stored.preset || Object.keys(stored.values).length > 0) figure.session.open(stored);
    figure.requestUpdate();
  }
  keepInAddress(() => {
    if (!figures().some(({ session }) => session?.wasEdited)) return undefined;
    return figures().flatMap(({ id, session, stored }) => {
      const isUntouched =
        !session ||
        !stored ||
        (stored.preset === firstPreset(session.scene) && Object.keys(stored.values).length === 0);
      return isUntouched ? [] : entriesOf(session.scene, stored, `${id}.`);
    });
  });
}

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

function showProgress(panel: HTMLElement, inCourse: boolean) {
  const view = { message: "", isTrouble: false, exported: "", confirming: false };
  const update = (news: Partial<typeof view> = {}) => {
    Object.assign(view, news);
    const solved = [...exercises.keys()].filter((name) => progress.of(name).solved).length;
    render(
      html`<p><progress max=${exercises.size} value=${solved} aria-label="Exercises solved"></progress> You have solved ${solved} of ${exercises.size} exercises.
        ${inCourse || progress.isKept ? nothing : "This browser keeps nothing for this page, so export your progress before you leave."}</p>
        <p class="buttons"><button @click=${save}>Export</button>
          ${inCourse ? nothing : html`<label class="button">Import<input type="file" accept=".json" @change=${load} /></label><button @click=${clear}>${view.confirming ? "Really clear it?" : "Clear"}</button>`}</p>
        ${view.exported ? html`<textarea readonly rows="3" aria-label="Your progress, to copy if no file arrived" .value=${view.exported}></textarea>` : nothing}
        <p role="status" class=${view.isTrouble ? "trouble" : ""}>${view.message}</p>`,
      panel,
    );
  };
  const save = () => {
    download(new Blob([progress.export()], { type: "application/json" }), "posterior-lab-progress.json");
    update({ exported: progress.export() });
  };
  const load = async (event: Event) => {
    const text = await (event.target as HTMLInputElement).files?.[0]?.text();
    try {
      if (text !== undefined) progress.import(text);
      update({ message: "" });
    } catch (error) {
      update({ message: (error as Error).message });
    }
  };
  const clear = () => {
    if (view.confirming) progress.clear();
    update({ confirming: !view.confirming, exported: "" });
  };
  progress.addEventListener("change", () => update());
  update();
  if (inCourse) connectToCourse((message, isTrouble) => update({ message, isTrouble }));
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
  void restoreFigures();
  addEventListener("click", followPhrase);
  preparePrinting();
  const panel = document.querySelector<HTMLElement>("#progress-panel");
  if (panel) showProgress(panel, inCourse);
}
