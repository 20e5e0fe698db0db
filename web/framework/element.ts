import { html, LitElement, nothing } from "lit";
import type { PosteriorLabElement } from "../element.js";
import { plain } from "../plot/text.js";
import { ShareDialog } from "../share/dialog.js";
import { AxesMemory } from "./axes-memory.js";
import { OwnCaption } from "./caption.js";
import type { Shown } from "./computation.js";
import { FieldAnchor } from "./controls/anchor.js";
import { stopPlaying } from "./controls/slider.js";
import { Fitting } from "./fitting.js";
import { Frame } from "./frame.js";
import { keepKeys, sharedStyles } from "./look.js";
import { namesIn } from "./parts.js";
import { Printing } from "./printing.js";
import { Projector } from "./projector.js";
import { type Scene, sceneAmong } from "./scene.js";
import { Session } from "./session.js";
import { Stage, type Staging } from "./stage.js";
import { paramsOf, SETTINGS, type Stored, type Texts } from "./state.js";

/** Marks a figure whose page keeps its room, so that it need draw nothing until it starts. */
export const DORMANT = "data-dormant";

/** <posterior-lab>: one figure, configured by its attributes. */
export class FigureElement extends LitElement implements PosteriorLabElement {
  static override styles = sharedStyles;
  /** The scenes that the `scene` attribute may name. Whoever defines the element supplies them. */
  static catalogue: readonly Scene[] = [];

  /** A scene that is not in the catalogue, in place of the one that the attribute names. */
  scene: Scene | undefined;
  session: Session | undefined;
  /** What was wrong with the link that opened the figure. */
  warnings: string[] = [];

  readonly ownCaption: OwnCaption = new OwnCaption(this);
  readonly projector = new Projector(() => this.requestUpdate());
  readonly dialog: ShareDialog = new ShareDialog(this);
  readonly fitting: Fitting = new Fitting(this, {
    isHeld: () => this.session?.holding ?? false,
    key: () => [this.session?.scene.id, this.session?.preset, this.getAttribute("panels"), this.frame.isOpen].join(),
    isPrinting: () => this.printing.isActive,
  });
  private readonly printing = new Printing(this, () => {
    this.requestUpdate();
    this.performUpdate();
  });
  private readonly frame: Frame = new Frame(this);
  private axes: AxesMemory | undefined;
  private announced: Shown | undefined;
  private sentence = "";
  private settling: ReturnType<typeof setTimeout> | undefined;
  private readonly attributeWatcher = new MutationObserver((records) => this.attributesChanged(records));
  private readonly viewWatcher = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.start(),
    { rootMargin: "100% 0px" },
  );
  private wanted = false;

  constructor() {
    super();
    new FieldAnchor(this);
    for (const name of ["keydown", "keypress"] as const) this.addEventListener(name, keepKeys);
  }

  override connectedCallback() {
    super.connectedCallback();
    if (!this.session) this.configure();
    else if (this.wanted) this.session.start();
    // reveal.js would take a drag for a swipe.
    this.setAttribute("data-prevent-swipe", "");
    this.attributeWatcher.observe(this, { attributes: true });
    this.viewWatcher.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.viewWatcher.disconnect();
    this.projector.leave();
    this.stop();
  }

  /** Computes now, without waiting to scroll into view. */
  start() {
    this.wanted = true;
    this.removeAttribute(DORMANT);
    if (!this.session) this.configure();
    this.session?.start();
  }

  private stop() {
    if (this.session) stopPlaying(this.session);
    this.session?.stop();
  }

  /** The state on show, as the text of attributes. */
  get stored(): Stored | undefined {
    return this.session?.stored;
  }

  /** Frameworks such as React set a property where there is one, in place of the attribute. */
  set caption(text: string | undefined) {
    this.setAttribute("caption", text ?? "");
  }

  get caption(): string {
    return this.ownCaption.text ?? this.stage()?.plainCaption ?? "";
  }

  /** What a reader can change that is no parameter of the scene. An empty one is left out. */
  get settings(): Texts {
    const textOf = (name: string) =>
      name === "caption" ? (this.dialog.pendingCaption ?? this.ownCaption.stated) : this.getAttribute(name);
    return Object.fromEntries(SETTINGS.map((name) => [name, textOf(name)]).filter(([, value]) => value));
  }

  set settings(settings: Texts) {
    for (const name of SETTINGS) this.putSetting(name, settings[name]);
  }

  putSetting(name: string, value: string | undefined) {
    if (value) this.setAttribute(name, value);
    else this.removeAttribute(name);
  }

  /** Opens a preset with some parameters changed, which the user can undo. It also takes `panels` and `tab`. */
  show(preset: string | undefined, values: Texts = {}) {
    this.session?.choosePreset(preset ?? this.session.preset, values);
    for (const name of SETTINGS) if (name in values) this.putSetting(name, values[name]);
    this.start();
  }

  /** The names in the `controls` attribute, or nothing if all controls are shown. */
  get offered(): string[] | undefined {
    return namesIn(this.getAttribute("controls"));
  }

  readonly offers = (control: string) => this.offered?.includes(control.toLowerCase()) ?? true;

  /** The figure's panels as its attributes choose them, or as `changes` do. */
  stage(changes: Partial<Staging> = {}): Stage | undefined {
    const { session, axes, offers } = this;
    const names = namesIn(this.getAttribute("panels")) ?? [];
    const staging = { names, concealed: this.hasAttribute("concealed"), withReadings: false, offers, ...changes };
    return session && axes && new Stage(session, axes, staging);
  }

  private configure() {
    const scene = this.scene ?? sceneAmong(FigureElement.catalogue, this.getAttribute("scene"));
    this.stop();
    const given = scene ? paramsOf(scene).filter(([name]) => this.hasAttribute(name)) : [];
    const values = Object.fromEntries(given.map(([name]) => [name, this.getAttribute(name) ?? ""]));
    this.session =
      scene &&
      new Session(scene, { preset: this.getAttribute("preset") ?? undefined, values }, () => this.requestUpdate());
    this.ownCaption.renew();
    this.axes = this.session && new AxesMemory(this.session);
    if (this.wanted) this.session?.start();
  }

  private attributesChanged(records: MutationRecord[]) {
    const names = new Set(records.map((record) => record.attributeName));
    const { session } = this;
    if (names.has("caption")) this.ownCaption.renew();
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

  private shortcut(event: KeyboardEvent) {
    if (event.key === "Escape" && this.projector.active) this.projector.leave();
    const isTyping = (event.target as Element).matches("textarea, input:not([type])");
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) this.session?.undo();
  }

  protected override shouldUpdate() {
    return !this.hasAttribute(DORMANT) || this.printing.isActive;
  }

  protected override render() {
    const named = this.getAttribute("scene");
    const unknown = html`<p class="complaint" role="alert">${named ? `There is no scene “${named}”.` : "No scene is named."} The scenes are ${FigureElement.catalogue.map(({ id }) => id).join(", ")}.</p>`;
    return html`<div class="shell ${this.projector.active ? "projector" : ""}" data-theme=${this.getAttribute("theme")?.toLowerCase() ?? "auto"} @keydown=${this.shortcut}>
      ${this.frame.render() ?? unknown}
      <p class="spoken" role="status">${this.hasAttribute("concealed") ? nothing : this.sentence}</p>${this.dialog.render()}</div>`;
  }

  protected override updated() {
    // White space between the tags would count as a caption of the page's own.
    if (this.childElementCount === 0 && this.firstChild && !this.textContent?.trim()) this.replaceChildren();

    const { shown, scene } = this.session ?? {};
    if (!shown || !scene || shown === this.announced || this.fitting.stage.width === 0) return;
    this.announced = shown;
    this.dispatchEvent(
      new CustomEvent("posterior-lab-render", {
        bubbles: true,
        composed: true,
        detail: { state: shown.state, result: shown.result, isSketch: shown.isSketch },
      }),
    );
    // A screen reader should hear where a drag ends, not every step of it.
    clearTimeout(this.settling);
    if (shown.isSketch) return;
    this.settling = setTimeout(() => {
      this.sentence = plain(scene.describe(shown.state, shown.result));
      this.requestUpdate();
    }, 400);
  }
}
