import { html, type LitElement, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { pixels, ratios } from "../plot/style.js";
import { coloured } from "../plot/text.js";
import type { OwnCaption } from "./caption.js";
import { controls, editor, homelessMessages } from "./controls/index.js";
import type { Fitting } from "./fitting.js";
import { header } from "./header.js";
import { PAPER_WIDTH, settingsList } from "./paper.js";
import { namesIn, tabFault } from "./parts.js";
import type { Projector } from "./projector.js";
import type { Session } from "./session.js";
import type { Stage, Staging } from "./stage.js";
import { isSame } from "./state.js";
import { tabList } from "./tabs.js";
import { stillInDrag } from "./unchanged.js";

/** What a frame needs of its element. */
interface Framed extends LitElement {
  readonly session: Session | undefined;
  readonly warnings: string[];
  readonly offered: string[] | undefined;
  readonly ownCaption: OwnCaption;
  readonly fitting: Fitting;
  readonly projector: Projector;
  readonly dialog: { open(page: "numbers" | "share"): void };
  offers(control: string): boolean;
  stage(changes: Partial<Staging>): Stage | undefined;
  putSetting(name: string, value: string | undefined): void;
}

/** Puts a figure's caption, panels, readouts and controls together. */
export class Frame {
  /** Whether a pinned figure's drawer is open. */
  isOpen = false;

  constructor(private readonly figure: Framed) {}

  /** Whether a model lies above the plot, and not among the controls. */
  private get hasEditor() {
    return this.figure.fitting.form === "wide" && !this.figure.fitting.isLow;
  }

  private setOpen(isOpen: boolean) {
    this.isOpen = isOpen;
    this.figure.requestUpdate();
  }

  private header(session: Session) {
    const { figure } = this;
    const { projector } = figure;
    return header(session, {
      offersPresets: figure.offers("presets"),
      openDialog: figure.hasAttribute("concealed") ? undefined : (page) => figure.dialog.open(page),
      isProjected: projector.active,
      toggleProjector() {
        const shell = figure.renderRoot.querySelector<HTMLElement>(".shell");
        if (projector.active) projector.leave();
        else if (shell) projector.enter(shell, figure);
      },
    });
  }

  private caption(stage: Stage) {
    const label = this.figure.getAttribute("label");
    const [stated, own] = [this.figure.ownCaption.stated, stage.caption];
    return guard(
      [label, stated, own],
      () =>
        html`<figcaption>${label ? html`<b>${label}. </b>` : nothing}<slot>${stated ?? coloured(own)}</slot></figcaption>`,
    );
  }

  private barButtons() {
    const { figure } = this;
    const whole = figure.getAttribute("whole");
    const isPart = whole !== null && !isSame(namesIn(whole), namesIn(figure.getAttribute("panels") ?? ""));
    return html`${isPart ? html`<button @click=${() => figure.putSetting("panels", whole)}>Show all</button>` : nothing}
      ${figure.fitting.form === "pinned" ? html`<button aria-expanded=${this.isOpen} @click=${() => this.setOpen(!this.isOpen)}>Controls</button>` : nothing}`;
  }

  private view(session: Session, stage: Stage) {
    const { figure } = this;
    const tab = namesIn(figure.getAttribute("tab"))?.[0];
    const { tabs, front, content } = stage.onScreen(tab, figure.fitting.stage);
    const warnings = [...figure.warnings, stage.selection.faultIn(session.scene), tabFault(session.scene, tab)].filter(
      Boolean,
    );
    const hasTabs = tabs.length > 1;
    return html`<div class="view">
      <div class="bar">${stillInDrag(session, [front, tabs.map((each) => each.tab).join()], () => tabList(tabs, front, (id) => figure.putSetting("tab", id)))}${this.barButtons()}</div>
      ${warnings.map((warning) => html`<p class="complaint" role="alert">${warning}</p>`)}
      ${homelessMessages(session, figure.offers)}
      <div class="stage" id="stage" role=${hasTabs ? "tabpanel" : nothing} aria-labelledby=${hasTabs ? `tab-${front}` : nothing}>${content}
        ${session.isOutdated && !tabs.some((panel) => panel.id === front && "reading" in panel) ? html`<span class="behind">Not up to date</span>` : nothing}
        <span class="working ${session.busySince === undefined ? "" : "now"} ${session.progress || !session.shown ? "at-once" : ""}" aria-hidden="true">${session.progress ?? "Working…"}</span></div></div>`;
  }

  private rail(session: Session, stage: Stage) {
    const { figure } = this;
    // Whoever brings a table wants to see how it was read.
    const showReading = ({ target }: Event) => {
      const panel = stage.readingPanel((target as Element).closest<HTMLElement>("[data-control]")?.dataset.control);
      if (panel) figure.putSetting("tab", panel);
    };
    const isOnStage = (field: string) => stage.readingPanel(field) !== undefined;
    return html`<div class="rail" @input=${showReading} @paste=${showReading} @drop=${showReading}>
      ${controls(session, { offers: figure.offers, holdsModel: !this.hasEditor, foldRare: figure.offered === undefined, isOnStage })}</div>`;
  }

  render() {
    const { figure } = this;
    const { session, fitting, projector } = figure;
    const { form } = fitting;
    const isPaper = form === "paper";
    const whole = isPaper && namesIn(figure.getAttribute("whole"));
    const stage = figure.stage({ withReadings: form === "wide", ...(whole && { names: whole }) });
    if (!session || !stage) return undefined;
    const model = this.hasEditor && editor(session, figure.offers);
    const classes = `frame ${form} ${fitting.isLow ? "low" : ""} ${session.isOutdated ? "outdated" : ""} ${session.isRetrying ? "retrying" : ""} ${form === "pinned" && this.isOpen ? "open" : ""}`;
    return html`<div class="zoomed" ${ratios({ "--zoom": projector.zoom })}><div class="probe"></div><div class="box ${form === "pinned" ? "reserved" : ""} ${fitting.box.height > 0 ? "boxed" : ""}" ${pixels(fitting.lengths)}>
      <figure class=${classes} aria-label=${session.scene.title} aria-busy=${session.busySince !== undefined && !session.shown}>
      ${this.caption(stage)}${this.header(session)}
      ${model ? html`<div class="editor">${model}</div>` : nothing}
      ${this.view(session, stage)}
      ${isPaper ? html`<div class="sheet-of-panels">${stage.onSheet(PAPER_WIDTH)}</div>` : nothing}
      ${stage.readouts(form === "pinned" || fitting.isLow)}
      ${this.rail(session, stage)}
      ${isPaper ? settingsList(session) : nothing}
    </figure></div></div>`;
  }
}
