import { html, nothing, svg } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { AWAITED } from "../plot/format.js";
import { type Host, interactionLayer } from "../plot/interaction.js";
import { MARGIN, Plot } from "../plot/plot.js";
import { pixels } from "../plot/style.js";
import { plain, richSvg, uncoloured } from "../plot/text.js";
import { onScreen, onSheet, type Place, type Size } from "./arrangement.js";
import type { AxesMemory } from "./axes-memory.js";
import { captionOf } from "./caption.js";
import { ConcealedPlot, isWorking } from "./concealed.js";
import { readingOf } from "./controls/index.js";
import { awaited, numberTable, readoutList } from "./numbers.js";
import type { State } from "./params.js";
import { type NamedPanel, panelsOf, readoutsOf, Selection } from "./parts.js";
import type { DrawContext, PlotPanel } from "./scene.js";
import type { Session } from "./session.js";

export interface DrawnPanel {
  title: string;
  plot: Plot;
}

export interface Staging {
  /** The names in the `panels` attribute. */
  names: readonly string[];
  concealed: boolean;
  /** Whether the readings that have panels are on the stage, and not beneath their fields. */
  withReadings: boolean;
  offers(control: string): boolean;
}

const ANY_SIZE = { width: 600, height: 400 };

/** A handle stands for an item of a list as it was drawn, so a list that has lost items is taken as drawn. */
function alignedWith(drawn: State | undefined, latest: State): State {
  const lengthOf = (value: unknown) => (Array.isArray(value) ? value.length : 0);
  const shorter = Object.entries(drawn ?? {}).filter(([name, value]) => lengthOf(latest[name]) < lengthOf(value));
  return { ...latest, ...Object.fromEntries(shorter) };
}

/** Draws the chosen panels and readouts of what a session shows now. */
export class Stage {
  readonly selection: Selection;
  private readonly state: State;
  private readonly mainId: string | undefined;
  private readonly context: DrawContext<State>;
  private readonly host: Host;

  constructor(
    private readonly session: Session,
    axes: AxesMemory,
    private readonly staging: Staging,
  ) {
    const { scene, shown, wanted, isOutdated } = session;
    this.state = shown?.state ?? wanted;
    const all = panelsOf(scene, this.state, shown?.result)
      .filter((panel) => ("reading" in panel ? staging.withReadings : !(staging.concealed && isWorking(panel))))
      .map((panel) => ("rows" in panel ? { ...panel, rows: axes.frozen("rows", panel.rows) } : panel));
    this.mainId = all[0]?.id;
    this.selection = new Selection(staging.names, all);
    this.context = {
      frozen: axes.frozen,
      steady: axes.steady,
      latest: () => alignedWith(session.shown?.state, session.wanted),
      change: (patch) => session.change(patch),
      shows: (part) => this.selection.shows(part),
      isSketch: session.shown?.isSketch ?? false,
    };
    this.host = {
      // A handle of the old picture would overwrite what was typed.
      offers: (control) => control in scene.params && staging.offers(control) && (!isOutdated || session.holding),
      change: (patch, via) => session.change(patch, via),
      hold: (patience) => session.hold(patience),
      release: (delay) => session.release(delay),
    };
  }

  /** The caption that the figure gives itself. It never speaks of a part that is held back. */
  get caption() {
    const { scene, preset, wanted } = this.session;
    const { extent } = this.selection;
    if (extent === "all") return captionOf(scene, preset, wanted);
    return (extent === "main" && scene.caption) || scene.title.replace(/[^?]$/, "$&.");
  }

  get plainCaption() {
    return uncoloured(this.caption);
  }

  /** The panel that shows how a field was read, if that is on the stage. */
  readingPanel(field: string | undefined): string | undefined {
    return this.selection.panels.find((panel) => "reading" in panel && panel.reading === field)?.id;
  }

  onScreen(wanted: string | undefined, size: Size) {
    const { panels } = this.selection;
    if (panels.length === 0) return { tabs: [], front: undefined, content: nothing };
    // A table that has a fault is mended in its reading.
    const faulty = this.session.complaints.map(({ field }) => this.readingPanel(field)).find(Boolean);
    const { tabs, front, groups } = onScreen(panels, this.mainId, wanted ?? faulty, size);
    this.session.computation.onScreen = groups.flat().map(({ panel }) => panel.id);
    return { tabs, front: front.id, content: size.width > 0 ? this.groups(groups) : nothing };
  }

  onSheet(width: number) {
    return this.groups(onSheet(this.selection.panels, this.mainId, width));
  }

  readouts(scrolls = false) {
    const all = this.staging.concealed ? [] : readoutsOf(this.session.scene, this.state, this.session.shown?.result);
    const { scene, shown } = this.session;
    const isRough = (id: string) => shown?.isSketch && !scene.exactInSketch?.includes(id);
    return readoutList(
      all
        .filter(({ id }) => this.selection.shows(id))
        .map((each) => (isRough(each.id) ? { ...each, value: AWAITED } : each)),
      shown && scene.remark?.(shown.result),
      scrolls,
    );
  }

  /** Every chosen plot, whether or not its tab is in front. */
  get drawn(): DrawnPanel[] {
    return this.selection.panels.flatMap((panel) =>
      "draw" in panel ? [{ title: plain(panel.title), plot: this.plot(panel, { panel, ...ANY_SIZE }) }] : [],
    );
  }

  private groups(groups: Place[][]) {
    const idOf = ({ panel }: Place) => panel.id;
    return groups.map((group) => html`<div class="group">${repeat(group, idOf, (place) => this.panel(place))}</div>`);
  }

  private plot(panel: PlotPanel<State, unknown>, { width, height, seat }: Place) {
    const plot = new (this.staging.concealed ? ConcealedPlot : Plot)(width, height, panel.shape, seat);
    plot.isMoving = this.session.holding;
    if (this.session.shown) panel.draw(plot, this.session.shown.result, this.context);
    return plot;
  }

  private words(panel: Exclude<NamedPanel, PlotPanel<State, unknown>>) {
    const { scene, shown } = this.session;
    if ("reading" in panel) return readingOf(this.session, panel.reading, this.staging.offers);
    if ("note" in panel)
      return html`<div class="title">${panel.title}</div>${shown ? panel.note(shown.result, this.context) : nothing}`;
    const table = shown && scene.table?.(shown.state, shown.result);
    return table ? numberTable(shown.isSketch ? awaited(table) : table, scene.title) : nothing;
  }

  private panel(place: Place) {
    const { panel, width, height } = place;
    if (!("draw" in panel)) {
      return html`<div class="note ${"reading" in panel ? "current" : ""}" data-panel=${panel.id} role="group" aria-label=${plain(panel.tab)}
        tabindex=${"note" in panel ? 0 : nothing} ${pixels({ width, "--room": height || 1e6 })}>${this.words(panel)}</div>`;
    }
    const { shown } = this.session;
    const plot = this.plot(panel, place);
    const title = svg`<text class="title" x=${shown ? plot.x.range[0] : MARGIN.left} y="15">${richSvg(panel.title)}</text>`;
    return html`<div class="panel" data-panel=${panel.id} ${pixels({ width })}>
      <svg class="plot" width=${width} height=${height} viewBox="0 0 ${width} ${height}" role="img" aria-label=${plain(panel.title)}>${title}${shown ? plot.render() : nothing}</svg>
      ${interactionLayer(plot, this.host)}</div>`;
  }
}
