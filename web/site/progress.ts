import { html, nothing, render } from "lit";
import { exercises } from "../exercise/bank/index.js";
import { progress } from "../exercise/progress.js";
import { connectToCourse } from "../exercise/scorm.js";
import { download } from "../share/download.js";

export function showProgress(panel: HTMLElement, inCourse: boolean) {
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
