import { html, type LitElement, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "../framework/icons.js";
import type { Session } from "../framework/session.js";
import type { Stage } from "../framework/stage.js";
import { applies, paramsOf, type Stored } from "../framework/state.js";
import { plain } from "../plot/text.js";
import { csvOf } from "./csv.js";
import { download } from "./download.js";
import { numbersPage } from "./numbers.js";
import { paint } from "./png.js";
import { elementFor, iframeFor, isSelfContained, linkTo, pageFor, type Shared } from "./snippets.js";
import { pictureOf } from "./svg.js";

/** What the dialog needs of the figure that holds it. */
interface Shareable extends LitElement {
  readonly session: Session | undefined;
  readonly stage: Stage | undefined;
  readonly stored: Stored | undefined;
  readonly offered: string[] | undefined;
}

const SNIPPETS = { link: "Link", iframe: "Iframe", element: "Element" };

const showOnceAttached = (dialog?: Element) =>
  queueMicrotask(() => (dialog as HTMLDialogElement | undefined)?.showModal());

/** A figure's ways out: links and embed code, files, and its numbers. */
export class ShareDialog {
  private page: "share" | "numbers" | undefined;
  private snippet: keyof typeof SNIPPETS = "link";
  private controls: string[] | undefined;
  private text = "";
  private status = "";
  /** The last file, in a form that can be copied where a sandbox drops downloads without a word. */
  private saved: string | HTMLCanvasElement | undefined;

  constructor(private readonly figure: Shareable) {}

  open(page: "share" | "numbers") {
    Object.assign(this, { page, controls: this.figure.offered, saved: undefined, status: "", text: "" });
    void this.refresh();
  }

  private get shared(): Shared | undefined {
    const { session, stored } = this.figure;
    return (
      session &&
      stored && {
        scene: session.scene,
        stored,
        controls: this.controls,
        theme: this.figure.getAttribute("theme") ?? undefined,
      }
    );
  }

  private async refresh() {
    const { shared, snippet, controls } = this;
    this.figure.requestUpdate();
    if (!shared || this.page !== "share") return;
    const writers = {
      link: linkTo,
      element: elementFor,
      iframe: () => iframeFor(shared, this.figure.offsetHeight + 60),
    };
    const text = await writers[snippet](shared);
    if (snippet === this.snippet && controls === this.controls) this.text = text;
    this.figure.requestUpdate();
  }

  private async copy() {
    const field = this.figure.renderRoot.querySelector<HTMLTextAreaElement>("dialog textarea");
    field?.select();
    const copied = await navigator.clipboard?.writeText(this.text).then(
      () => true,
      () => false,
    );
    this.status = copied
      ? "Copied."
      : "This page may not write to the clipboard. The text is selected: press Ctrl+C or ⌘C.";
    this.figure.requestUpdate();
  }

  private async save(extension: "html" | "svg" | "png" | "csv") {
    const { shared } = this;
    const { session, stage, renderRoot } = this.figure;
    const shell = renderRoot.querySelector<HTMLElement>(".shell");
    if (!shared || !session?.shown || !shell) return;
    const { scene } = shared;
    const { state, result } = session.shown;
    const name = `${scene.id}.${extension}`;
    const makers = {
      html: () => pageFor(shared),
      svg: () => pictureOf(shell, scene.title).markup,
      png: () => paint(pictureOf(shell, scene.title)),
      csv: () => csvOf(scene, { state, result }, stage?.drawn ?? [], ""),
    };
    this.saved = await makers[extension]();
    if (typeof this.saved !== "string") this.saved.toBlob((blob) => blob && download(blob, name));
    else
      download(
        new Blob([this.saved], {
          type: { html: "text/html", svg: "image/svg+xml", csv: "text/csv", png: "" }[extension],
        }),
        name,
      );
    this.figure.requestUpdate();
  }

  private files(kinds: Record<string, Parameters<ShareDialog["save"]>[0]>) {
    const { saved } = this;
    const fill = (event: Event) => {
      const field = (event.target as Element).querySelector("textarea");
      if (field && typeof saved === "string") field.value = saved;
    };
    return html`<div class="actions">${Object.entries(kinds).map(([label, extension]) => html`<button @click=${() => this.save(extension)}>${label}</button>`)}</div>
      ${
        saved
          ? keyed(
              saved,
              html`<details class="more" @toggle=${fill}><summary>No file arrived?</summary>
        ${typeof saved === "string" ? html`<p>Some course sites block downloads. Copy this text into a file.</p><textarea readonly rows="4" wrap="off" aria-label="The file’s content"></textarea>` : html`<p>Some course sites block downloads. Right-click the picture to copy or save it.</p>${saved}`}
      </details>`,
            )
          : nothing
      }`;
  }

  private controlPicker({ scene }: Shared) {
    const state = this.figure.session?.wanted ?? {};
    const all = [
      ["presets", "Examples"],
      ...paramsOf(scene).map(([name, param]) => [name.toLowerCase(), applies(param, state) ? plain(param.label) : ""]),
    ] as [string, string][];
    const chosen = this.controls ?? all.map(([name]) => name);
    const flip = (name: string) => {
      const next = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
      this.controls = all.every(([each]) => next.includes(each)) ? undefined : next;
      void this.refresh();
    };
    return html`<div class="picks" role="group" aria-label="Controls that students get">
      ${all.filter(([, label]) => label).map(([name, label]) => html`<label><input type="checkbox" .checked=${chosen.includes(name)} @change=${() => flip(name)} />${label}</label>`)}</div>`;
  }

  private sharePage(shared: Shared) {
    const choose = (snippet: string) => {
      Object.assign(this, { snippet, status: "" });
      void this.refresh();
    };
    const note = isSelfContained
      ? "This copy is a single file with no web address. Links and embed code need embed.html and posterior-lab.js beside it; the saved page below needs nothing."
      : "It opens the figure as it is now.";
    return html`<h3>Controls that students get</h3>${this.controlPicker(shared)}
      <h3>Link or embed</h3>
      <div class="actions">
        ${Object.entries(SNIPPETS).map(([key, label]) => html`<button aria-pressed=${key === this.snippet} @click=${() => choose(key)}>${label}</button>`)}
        <button class="primary" @click=${() => this.copy()}>Copy</button></div>
      <textarea readonly rows="4" aria-label=${SNIPPETS[this.snippet]} .value=${this.text}></textarea>
      <p role="status">${this.status || (this.text.length > 2e6 ? "This is too long for a browser’s address bar. Save the figure as an HTML page instead." : note)}</p>
      <h3>Save</h3>${this.files({ "HTML page for offline use": "html", SVG: "svg", PNG: "png", CSV: "csv" })}`;
  }

  render() {
    const shared = this.page && this.shared;
    if (!shared) return nothing;
    const closed = () => {
      this.page = this.saved = undefined;
      this.figure.requestUpdate();
    };
    const close = () => this.figure.renderRoot.querySelector("dialog")?.close();
    const title = this.page === "share" ? "Share this figure" : "The figure in numbers";
    return html`<dialog aria-label=${title} ${ref(showOnceAttached)} @close=${closed}>
      <h2>${title}${iconButton("close", "Close", close)}</h2>${this.page === "share" ? this.sharePage(shared) : numbersPage(this.figure.session, this.figure.stage, this.files({ "Save all the numbers as CSV": "csv" }))}</dialog>`;
  }
}
