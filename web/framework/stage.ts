import { html, nothing, svg } from "lit";
import { type Host, interactionLayer } from "../plot/interaction.js";
import { MARGIN, Plot } from "../plot/plot.js";
import type { Span } from "../plot/scale.js";
import { pixels } from "../plot/style.js";
import { plain, richSvg } from "../plot/text.js";
import { ConcealedPlot, withoutWorking } from "./concealed.js";
import type { State } from "./params.js";
import type { DrawContext, Panel, PlotPanel } from "./scene.js";
import type { Session } from "./session.js";

type AnyPanel = Panel<State, unknown>;

const NARROW = 620;
const GAP = 18;
const LARGEST_SQUARE = 460;

export interface DrawnPanel {
  title: string;
  plot: Plot;
}

/** On a phone each panel has its own row, except that compact ones go in pairs. */
function stacked(rows: AnyPanel[][]): AnyPanel[][] {
  const isCompact = (panel?: AnyPanel) => panel !== undefined && "compact" in panel;
  return rows.flat().reduce<AnyPanel[][]>((narrow, panel) => {
    const last = narrow.at(-1);
    if (last?.length === 1 && isCompact(last[0]) && isCompact(panel)) last.push(panel);
    else narrow.push([panel]);
    return narrow;
  }, []);
}

/** A handle stands for an item of a list as it was drawn, so a list that has lost items is taken as drawn. */
function alignedWith(drawn: State | undefined, latest: State): State {
  const lengthOf = (value: unknown) => (Array.isArray(value) ? value.length : 0);
  const shorter = Object.entries(drawn ?? {}).filter(([name, value]) => lengthOf(latest[name]) < lengthOf(value));
  return { ...latest, ...Object.fromEntries(shorter) };
}

/** Lays out a scene's panels and draws them, and remembers where their axes were. */
export class Stage {
  drawn: DrawnPanel[] = [];
  private readonly axes = new Map<string, unknown>();
  private epoch = 0;
  private concealed = false;

  constructor(private readonly session: Session) {}

  private readonly context: DrawContext<State> = {
    latest: () => alignedWith(this.session.shown?.state, this.session.wanted),
    change: (patch) => this.session.change(patch),
    frozen: <Value>(name: string, wanted: Value) => {
      if (!this.session.holding || !this.axes.has(name)) this.axes.set(name, wanted);
      return this.axes.get(name) as Value;
    },
    steady: (name, [low, high]) => {
      const [heldLow, heldHigh] = (this.axes.get(name) as Span | undefined) ?? [low, high];
      const slack = (high - low) * 0.1;
      const fits = low >= heldLow - slack && high <= heldHigh + slack;
      // Outgrown in a drag, an axis leaps ahead so that it need not move again at once.
      const leap = (high - low) * 0.5;
      const grown: Span = [
        low < heldLow - slack ? low - leap : heldLow,
        high > heldHigh + slack ? high + leap : heldHigh,
      ];
      const span: Span = this.session.holding ? (fits ? [heldLow, heldHigh] : grown) : [low, high];
      this.axes.set(name, span);
      return span;
    },
  };

  render(width: number, host: Host, concealed: boolean) {
    const { scene, shown, wanted, epoch } = this.session;
    if (epoch !== this.epoch) this.axes.clear();
    this.epoch = epoch;
    this.drawn = [];
    this.concealed = concealed;
    const panels = scene.panels(shown?.state ?? wanted, shown?.result);
    const rows = concealed ? withoutWorking(panels) : panels;
    return (width < NARROW ? stacked(rows) : rows).map((row) => {
      const weights = row.map((panel) => (width < NARROW ? 1 : (panel.weight ?? 1)));
      const unit = (width - GAP * (row.length - 1)) / weights.reduce((sum, weight) => sum + weight);
      return html`<div class="row">${row.map((panel, index) => this.panel(panel, Math.floor(unit * (weights[index] ?? 1)), width < NARROW, host))}</div>`;
    });
  }

  private panel(panel: AnyPanel, width: number, narrow: boolean, host: Host) {
    const { shown } = this.session;
    if ("note" in panel) {
      return html`<div class="note" ${pixels({ width, "min-height": panel.height ?? 0 })}>${panel.title ? html`<div class="title">${panel.title}</div>` : nothing}${shown ? panel.note(shown.result, this.context) : nothing}</div>`;
    }
    const plot = plotFor(panel, width, narrow, this.concealed ? ConcealedPlot : Plot);
    if (shown) panel.draw(plot, shown.result, this.context);
    this.drawn.push({ title: plain(panel.title), plot });
    const title = svg`<text class="title" x=${shown ? plot.x.range[0] : MARGIN.left} y="15">${richSvg(panel.title)}</text>`;
    return html`<div class="panel" ${pixels({ width: plot.width, height: plot.height })}>
      <svg class="plot" width=${plot.width} height=${plot.height} role="img" aria-label=${plain(panel.title)}>${title}${shown ? plot.render() : nothing}</svg>
      ${interactionLayer(plot, host)}</div>`;
  }
}

function plotFor(
  { height, compact }: PlotPanel<State, unknown>,
  room: number,
  narrow: boolean,
  Kind: typeof Plot,
): Plot {
  if (height !== "square") return new Kind(room, narrow ? Math.min(height, 240) : height, false);
  const width = Math.min(room, LARGEST_SQUARE);
  if (compact) return new Kind(width, width - 12 + MARGIN.top + 6, false);
  return new Kind(width, width - MARGIN.left - MARGIN.right + MARGIN.top + MARGIN.bottom, true);
}
