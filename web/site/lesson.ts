import { exercises } from "../exercise/bank/index.js";
import { DORMANT, type FigureElement } from "../framework/element.js";
import { restoreFigures } from "./lesson-address.js";
import { prepareForPaper, unfoldInPrint } from "./paper.js";
import { followPhrase } from "./phrases.js";
import { showProgress } from "./progress.js";

const figures = () => [...document.querySelectorAll<FigureElement>("posterior-lab[id]")];

export function startLesson(inCourse: boolean) {
  // Their controls would more than double the time to the first one's picture.
  for (const figure of figures()) figure.setAttribute(DORMANT, "");
  void restoreFigures(figures());
  addEventListener("click", followPhrase);
  unfoldInPrint();
  addEventListener("posterior-lab-render", () => setTimeout(prepareForPaper, 1500), { once: true });
  const panel = document.querySelector<HTMLElement>("#progress-panel");
  if (panel) showProgress(panel, inCourse, [...exercises.keys()]);
}
