import { ExerciseElement } from "./exercise/element.js";
import { FigureElement } from "./figure/element.js";
import { installMathFont } from "./figure/look.js";
import { startEmbed } from "./site/embed.js";
import { startGallery } from "./site/gallery.js";
import { startLesson } from "./site/lesson.js";

/** The project's own pages name themselves on the script's tag. On any other, the address is left alone. */
const PAGES: Record<string, () => unknown> = {
  embed: startEmbed,
  gallery: startGallery,
  lesson: () => startLesson(false),
  course: () => startLesson(true),
};

// A page may include the script more than once.
if (!customElements.get("posterior-lab")) {
  installMathFont();
  customElements.define("posterior-lab", FigureElement);
  customElements.define("posterior-exercise", ExerciseElement);
  PAGES[document.currentScript?.dataset.page ?? ""]?.();
}
