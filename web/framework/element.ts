import { html, LitElement, nothing } from "lit";
import type { PosteriorLabElement } from "../element.js";
import type { Host } from "../plot/interaction.js";
import { coloured, plain, uncoloured } from "../plot/text.js";
import { ShareDialog } from "../share/dialog.js";
import { captionOf, isPresetsProblem } from "./caption.js";
import type { Shown } from "./computation.js";
import { controls } from "./controls/index.js";
import { stopPlaying } from "./controls/slider.js";
import { iconButton } from "./icons.js";
import { keepKeys, sharedStyles } from "./look.js";
import { numberTable, readoutList, roomForTable } from "./numbers.js";
import { PROJECTOR_WIDTH, Projector } from "./projector.js";
import { type Scene, sceneAmong } from "./scene.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { paramsOf, type Stored, type Texts } from "./state.js";

/** Whether a field has an error, so that the picture is of an earlier state. */
const isOutdated = ({ shown, complaints }: Session) => shown !== undefined && complaints.some(({ field }) => field);

/** <posterior-lab>: one figure, configured by its attributes. */
export class FigureElement extends LitElement implements PosteriorLabElement {
  static override styles = sharedStyles;
  /** The scenes that the `scene` attribute may name. Whoever defines the element supplies them. */
  static catalogue: readonly Scene[] = [];

  /** A scene that is not in the catalogue, in place of the one that the attribute names. */
  scene: Scene | undefined;
  session: Session | undefined;
  stage: Stage | undefined;
  /** What was wrong with the link that opened the figure. */
  warnings: string[] = [];

  private width = 0;
  private captionedPreset: string | undefined;
  private announced: Shown | undefined;
  private sentence = "";
  private settling: ReturnType<typeof setTimeout> | undefined;
  private readonly projector = new Projector(() => this.requestUpdate());
  private readonly dialog = new ShareDialog(this);
  private readonly attributeWatcher = new MutationObserver((records) => this.attributesChanged(records));
  private readonly sizeWatcher = new ResizeObserver(() => requestAnimationFrame(() => this.measure()));
  private readonly viewWatcher = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.start(),
    { rootMargin: "100% 0px" },
  );
  private wanted = false;

  constructor() {
    super();
    for (const name of ["keydown", "keypress"] as const) this.addEventListener(name, keepKeys);
  }

  override connectedCallback() {
    super.connectedCallback();
    if (!this.session) this.configure();
    // reveal.js would take a drag for a swipe.
    this.setAttribute("data-prevent-swipe", "");
    this.attributeWatcher.observe(this, { attributes: true });
    this.sizeWatcher.observe(this);
    this.viewWatcher.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.sizeWatcher.disconnect();
    this.viewWatcher.disconnect();
    this.projector.leave();
    if (this.session) stopPlaying(this.session);
  }

  /** Computes now, without waiting to scroll into view. */
  start() {
    this.wanted = true;
    this.session?.start();
  }

  /** The state on show, as the text of attributes. */
  get stored(): Stored | undefined {
    return this.session?.stored;
  }

  /** The caption that a person gave the figure, as plain text. */
  get ownCaption(): string | undefined {
    return this.textContent?.replace(/\s+/g, " ").trim() || this.statedCaption;
  }

  /** The caption on show, as plain text. */
  get caption(): string {
    return this.ownCaption ?? uncoloured(this.givenCaption);
  }

  /** Frameworks such as React set a property where there is one, in place of the attribute. */
  set caption(text: string | undefined) {
    this.setAttribute("caption", text ?? "");
  }

  /** The `caption` attribute, until the reader opens another preset than the one that it was written for. */
  private get statedCaption() {
    return (this.session?.preset === this.captionedPreset && this.getAttribute("caption")?.trim()) || undefined;
  }

  private get givenCaption() {
    const { session } = this;
    return session ? captionOf(session.scene, session.preset, session.wanted) : "";
  }

  /** Opens a preset with some parameters changed. The user can undo it. */
  show(preset: string | undefined, values: Texts = {}) {
    this.session?.choosePreset(preset ?? this.session.preset, values);
    this.start();
  }

  /** The names in the `controls` attribute, or nothing if all controls are shown. */
  get offered(): string[] | undefined {
    return this.getAttribute("controls")
      ?.toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
  }

  private readonly offers = (control: string) => this.offered?.includes(control.toLowerCase()) ?? true;

  private configure() {
    const scene = this.scene ?? sceneAmong(FigureElement.catalogue, this.getAttribute("scene"));
    if (this.session) stopPlaying(this.session);
    const given = scene ? paramsOf(scene).filter(([name]) => this.hasAttribute(name)) : [];
    const values = Object.fromEntries(given.map(([name]) => [name, this.getAttribute(name) ?? ""]));
    this.session =
      scene &&
      new Session(scene, { preset: this.getAttribute("preset") ?? undefined, values }, () => this.requestUpdate());
    this.captionedPreset = this.session?.preset;
    this.stage = this.session && new Stage(this.session);
    if (this.wanted) this.session?.start();
  }

  private attributesChanged(records: MutationRecord[]) {
    const names = new Set(records.map((record) => record.attributeName));
    const { session } = this;
    if (names.has("caption")) this.captionedPreset = session?.preset;
    const changed = session ? paramsOf(session.scene).filter(([name]) => names.has(name.toLowerCase())) : [];
    if (!session || names.has("scene") || names.has("preset") || changed.some(([name]) => !this.hasAttribute(name)))
      this.configure();
    else {
      // The page's own view holds for the page's own changes.
      const view = changed.length > 0 && this.hasAttribute("view") && "view" in session.wanted ? ["view"] : [];
      for (const name of [...changed.map(([each]) => each), ...view]) session.type(name, this.getAttribute(name) ?? "");
    }
    this.requestUpdate();
  }

  private measure() {
    const width = this.renderRoot.querySelector(".stage")?.clientWidth ?? 0;
    if (width === this.width || width === 0) return;
    this.width = width;
    this.requestUpdate();
  }

  private toggleProjector() {
    const shell = this.renderRoot.querySelector<HTMLElement>(".shell");
    if (this.projector.active) this.projector.leave();
    else if (shell) this.projector.enter(shell, this);
  }

  private shortcut(event: KeyboardEvent) {
    if (event.key === "Escape" && this.projector.active) this.projector.leave();
    const isTyping = (event.target as Element).matches("textarea, input:not([type])");
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) this.session?.undo();
  }

  private header(session: Session) {
    const presets = this.offers("presets") ? Object.entries(session.scene.presets) : [];
    const pressed = isPresetsProblem(session.scene, session.preset, session.wanted) && session.preset;
    return html`<div class="header">
      <div class="presets" role="group" aria-label="Examples">
        ${presets.map(([id, { label }]) => html`<button aria-pressed=${id === pressed} @click=${() => session.choosePreset(id)}>${label}</button>`)}
      </div>
      <div class="tools" role="group" aria-label="Figure tools">
        ${isOutdated(session) ? html`<span class="behind">Not up to date</span>` : nothing}
        <span class="working ${session.busySince === undefined ? "" : "now"}" aria-hidden="true">Working…</span>
        ${iconButton("undo", "Undo", () => session.undo(), !session.canUndo)}
        ${iconButton("reset", "Reset", () => session.reset())}
        ${
          this.hasAttribute("concealed")
            ? nothing
            : html`${iconButton("numbers", "Numbers", () => this.dialog.open("numbers"), !session.shown)}
        ${iconButton("share", "Share, embed or export", () => this.dialog.open("share"), !session.shown)}`
        }
        ${iconButton(this.projector.active ? "close" : "projector", this.projector.active ? "Leave projector mode" : "Projector mode", () => this.toggleProjector())}
      </div></div>`;
  }

  private figure(session: Session, stage: Stage) {
    const { scene, shown } = session;
    const outdated = isOutdated(session);
    const host: Host = {
      // A handle of the old picture would overwrite what was typed.
      offers: (control) => control in scene.params && this.offers(control) && (!outdated || session.holding),
      change: (patch, via) => session.change(patch, via),
      hold: () => session.hold(),
      release: (delay) => session.release(delay),
    };
    const width = this.projector.active ? Math.min(PROJECTOR_WIDTH, innerWidth - 24) : this.width;
    const concealed = this.hasAttribute("concealed");
    const table = shown && !concealed ? scene.table?.(shown.state, shown.result) : undefined;
    return html`<figure class="frame ${outdated ? "outdated" : ""}" aria-label=${scene.title} aria-busy=${session.busySince !== undefined && !shown}>
      ${this.header(session)}
      ${this.warnings.map((warning) => html`<p class="complaint" role="alert">${warning}</p>`)}
      <div class="stage">${width > 0 ? stage.render(width, host, concealed) : nothing}</div>
      ${concealed ? nothing : readoutList(scene.readouts(shown?.state ?? session.wanted, shown?.result))}
      ${table ? numberTable(table, scene.title) : nothing}
      ${!shown && !concealed && scene.tableRows ? roomForTable(scene.tableRows) : nothing}
      ${controls(session, this.offers, this.offered === undefined)}
      <p class="spoken" role="status">${concealed ? "" : this.sentence}</p>
      <figcaption><slot>${this.statedCaption ?? coloured(this.givenCaption)}</slot></figcaption>
    </figure>`;
  }

  protected override render() {
    const { session, stage } = this;
    const named = this.getAttribute("scene");
    const unknown = html`<p class="complaint" role="alert">${named ? `There is no scene “${named}”.` : "No scene is named."} The scenes are ${FigureElement.catalogue.map(({ id }) => id).join(", ")}.</p>`;
    return html`<div class="shell ${this.projector.active ? "projector" : ""}" data-theme=${this.getAttribute("theme")?.toLowerCase() ?? "auto"} @keydown=${this.shortcut}>
      ${session && stage ? this.figure(session, stage) : unknown}${this.dialog.render()}</div>`;
  }

  protected override updated() {
    if (this.width === 0) this.measure();
    const frame = this.renderRoot.querySelector<HTMLElement>(".frame");
    if (frame && (this.projector.active || frame.style.scale)) this.projector.fit(frame);
    // White space between the tags would count as a caption of the page's own.
    if (this.childElementCount === 0 && this.firstChild && !this.textContent?.trim()) this.replaceChildren();

    const { shown, scene } = this.session ?? {};
    if (!shown || !scene || shown === this.announced || this.width === 0) return;
    this.announced = shown;
    this.dispatchEvent(
      new CustomEvent("posterior-lab-render", {
        bubbles: true,
        composed: true,
        detail: { state: shown.state, result: shown.result },
      }),
    );
    // A screen reader should hear where a drag ends, not every step of it.
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.sentence = plain(scene.describe(shown.state, shown.result));
      this.requestUpdate();
    }, 400);
  }
}
