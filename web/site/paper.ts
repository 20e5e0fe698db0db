import type { ExerciseElement } from "../exercise/element.js";
import type { FigureElement } from "../framework/element.js";

/** The print dialog does not wait for the engine, so all is computed while the reader is reading. */
export async function prepareForPaper() {
  const figures = [...document.querySelectorAll<FigureElement>("posterior-lab")];
  // A drag shares the page and the engine with this work, and comes first.
  const lull = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 30));
    while (
      figures.some(({ session }) => session?.holding || (session?.busySince !== undefined && !session.scene.grace))
    );
  };
  for (const figure of figures) {
    await lull();
    figure.start();
  }
  for (const exercise of document.querySelectorAll<ExerciseElement>("posterior-exercise")) {
    await lull();
    await exercise.preparePaper();
  }
}

/** Paper has no folds. */
export function unfoldInPrint() {
  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll<HTMLDetailsElement>("details:not([open])")];
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
  });
}
