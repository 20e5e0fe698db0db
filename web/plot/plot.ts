import { type SVGTemplateResult, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Region } from "../engine/generated/calls.js";
import { drawAxes } from "./axes.js";
import type { Background, Handle } from "./gestures.js";
import { paintedImage, tracedImage } from "./image.js";
import { Labels, type Side } from "./labels.js";
import { pair, Stroke } from "./path.js";
import { type Axis, type Box, type Point, Scale, type Span, type Tick } from "./scale.js";
import { heightAt, type Series, through } from "./shapes.js";
import { type Role, richSvg, widthOf } from "./text.js";

export const MARGIN = { top: 28, right: 12, bottom: 40, left: 48 };

/** A square plotting area; equal scales in any box; and a square with no axes. */
export type Shape = "square" | "plane" | "image";

/** The place of a plot among two that share a horizontal axis, which only the lower one labels. */
export type Seat = "upper" | "lower";
const SHARED_LEFT = 56;

/** Extra classes of a mark, separated by spaces: solid, dashed, thin, faint, strong, hollow. */
type Look = string;

export interface NamedSeries extends Series {
  name: string;
  /** What x and y are, where the plot's axes do not say. */
  axes?: readonly [string, string];
}

type LaidOutAxes = readonly [Scale, Scale, SVGTemplateResult];

/** Axes hold still in a drag, so each step finds the last one's here. */
const recentAxes = new Map<string, LaidOutAxes>();
const MOST_RECENT_AXES = 50;

/** One panel of a figure. A scene sets its axes and then adds marks, in mathematical coordinates. */
export class Plot {
  x = new Scale({ domain: [0, 1] }, [0, 1]);
  y = this.x;
  readonly handles: Handle[] = [];
  surface: Background | undefined;
  /** Whether this is one step of a drag. */
  isMoving = false;
  /** The numbers behind the marks that were given names. */
  readonly data: NamedSeries[] = [];
  private frame: SVGTemplateResult | undefined;
  private readonly marks: SVGTemplateResult[] = [];
  /** Marked points, which the frame does not clip. */
  private readonly points: SVGTemplateResult[] = [];
  private readonly cells: Plot[] = [];
  private labels = new Labels({ left: 0, right: 0, top: 0, bottom: 0 });

  constructor(
    readonly width: number,
    readonly height: number,
    private readonly shape?: Shape,
    private readonly seat?: Seat,
  ) {}

  axes(x: Axis, y: Axis): this {
    const key = JSON.stringify([this.width, this.height, this.shape, this.seat, x, y]);
    if (recentAxes.size > MOST_RECENT_AXES) recentAxes.clear();
    const laidOut = recentAxes.get(key) ?? this.layOut(x, y);
    recentAxes.set(key, laidOut);
    [this.x, this.y, this.frame] = laidOut;
    const [[left, right], [bottom, top]] = [this.x.range, this.y.range];
    this.labels = new Labels({ left, right, top, bottom });
    return this;
  }

  private layOut(x: Axis, y: Axis): LaidOutAxes {
    const isUpper = this.seat === "upper";
    const up = new Scale(y, [this.height - (isUpper ? 6 : MARGIN.bottom), MARGIN.top]);
    const yTicks = up.ticks(42, false);
    const longest = Math.max(0, ...yTicks.map(({ label }) => label.length));
    const needed = Math.max(y.title ? MARGIN.left : 12, longest * 6 + (y.title ? 24 : 10));
    const left = this.shape ? MARGIN.left : this.seat ? SHARED_LEFT : needed;
    const across = new Scale(isUpper ? { ...x, title: "" } : x, [left, this.width - MARGIN.right]);
    return [
      across,
      up,
      drawAxes(across, up, isUpper ? [] : across.ticks(75, true), yTicks, this.shape ? "box" : "open"),
    ];
  }

  /** For a plane, the box lengthened along one axis until both have the same scale. */
  filled(box: Box): Box {
    if (this.shape !== "plane") return box;
    const room = [this.width - MARGIN.left - MARGIN.right, this.height - MARGIN.top - MARGIN.bottom];
    const [[left, right], [bottom, top]] = box;
    const unit = Math.max((right - left) / (room[0] ?? 1), (top - bottom) / (room[1] ?? 1));
    const about = ([low, high]: Span, pixels = 1): Span => [
      (low + high - unit * pixels) / 2,
      (low + high + unit * pixels) / 2,
    ];
    return [about(box[0], room[0]), about(box[1], room[1])];
  }

  /** Coordinates with nothing drawn for them, over the whole panel. */
  bare(x: Axis, y: Axis): this {
    this.x = new Scale(x, [6, this.width - 6]);
    this.y = new Scale(y, [this.height - 6, MARGIN.top]);
    this.labels = new Labels({ left: 0, right: this.width, top: MARGIN.top, bottom: this.height });
    return this;
  }

  /** A small plot within this one, over these pixels. Only an axis with a title gets ticks. */
  cell([across, up]: Box, x: Axis, y: Axis): Plot {
    const cell = new (this.constructor as typeof Plot)(this.width, this.height);
    [cell.x, cell.y] = [new Scale(x, across), new Scale(y, up)];
    cell.labels = new Labels({ left: across[0], right: across[1], top: up[1], bottom: up[0] });
    const inner = (scale: Scale, ticks: Tick[], margin: (tick: Tick) => number) =>
      ticks.filter((tick) => scale.range.every((end) => Math.abs(scale.toPixel(tick.at) - end) >= margin(tick)));
    const xTicks = x.title
      ? inner(
          cell.x,
          cell.x.ticks(Math.min(48, (across[1] - across[0]) / 3), true),
          ({ label }) => 3 * label.length - 3,
        )
      : [];
    cell.frame = drawAxes(
      cell.x,
      cell.y,
      xTicks,
      y.title ? inner(cell.y, cell.y.ticks(32, false), () => 3) : [],
      "cell",
    );
    this.cells.push(cell);
    return cell;
  }

  pixel([x, y]: Point): Point {
    return [this.x.toPixel(x), this.y.toPixel(y)];
  }

  private path({ x, y }: Series, isObstacle = false): string {
    const stroke = new Stroke(isObstacle ? (from, to) => this.labels.avoidStroke(from, to) : undefined);
    for (let index = 0; index < x.length; index++)
      stroke.add(this.x.toPixel(x[index] ?? 0), this.y.toPixel(y[index] ?? 0));
    return stroke.end();
  }

  private draw(classes: string, path: string, name?: string, series?: Series) {
    this.marks.push(svg`<path class=${classes} d=${path} />`);
    if (name && series) this.data.push({ name, ...series });
  }

  /** A `name` puts the curve's numbers in the figure's table. */
  line(curve: Series, role: Role, look: Look = "", name?: string) {
    this.draw(`line ${role} ${look}`, this.path(curve, !look.includes("faint")), name, curve);
  }

  /** Fills a closed outline. */
  fill(outline: Series, role: Role, look: Look = "") {
    this.draw(`area ${role} ${look}`, `${this.path(outline)}Z`);
  }

  /** Fills between a graph and zero, or between two graphs. */
  area(
    curve: Series,
    role: Role,
    look: Look = "",
    base: Series = through([curve.x[0] ?? 0, 0], [curve.x.at(-1) ?? 0, 0]),
  ) {
    this.fill({ x: [...curve.x, ...base.x.toReversed()], y: [...curve.y, ...base.y.toReversed()] }, role, look);
  }

  vertical(x: number, role: Role, look: Look = "thin") {
    this.line(through([x, this.y.axis.domain[0]], [x, this.y.axis.domain[1]]), role, look);
  }

  horizontal(y: number, role: Role, look: Look = "thin") {
    this.line(through([this.x.axis.domain[0], y], [this.x.axis.domain[1], y]), role, look);
  }

  dots(points: Series, role: Role, look: Look = "", radius = 4, name?: string) {
    const circles = points.x.map((x, index) => {
      const at = this.pixel([x, points.y[index] ?? 0]);
      if (points.x.length < 10) this.labels.avoid(at, radius + 1);
      return `M${pair(at[0] - radius, at[1])}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
    });
    this.draw(`dot ${role} ${look}`, circles.join(""), name, points);
  }

  /** Thousands of points, each a stroke of no length. */
  specks({ x, y }: Series, role: Role, look: Look = "", name?: string) {
    const speck = (each: number, index: number) => `M${pair(this.x.toPixel(each), this.y.toPixel(y[index] ?? 0))}h0`;
    this.draw(`speck ${role} ${look}`, x.map(speck).join(""), name, { x, y });
  }

  /** A marked point, with its label if it is in view. */
  dot(at: Point, role: Role, label?: string, look: Look = "", side: Side = "right") {
    if (!this.x.contains(at[0]) || !this.y.contains(at[1])) return;
    this.dots(through(at), role, look, 4, label);
    this.points.push(...this.marks.splice(-1));
    if (label) this.label(at, label, role, side);
  }

  /** Bars from zero, each reaching from x + `from` to x + `to`. */
  bars(tops: Series, role: Role, [from, to]: Point, look: Look = "", name?: string) {
    const outline = (x: number, y: number) =>
      `${this.path(through([x + from, 0], [x + from, y], [x + to, y], [x + to, 0]), true)}Z`;
    this.draw(`bar ${role} ${look}`, tops.x.map((x, index) => outline(x, tops.y[index] ?? 0)).join(""), name, tops);
  }

  /** Nested regions. Their washes add up, so the innermost is the darkest. */
  bands(regions: readonly Pick<Region, "rings">[], role: Role, look: Look = "") {
    for (const { rings } of regions)
      this.draw(`band ${role} ${look}`, rings.map((ring) => `${this.path(ring)}Z`).join(""));
  }

  /** An image over the whole plot, `side` wide and bottom row first, with shades from 0 to 1. */
  image(shades: readonly number[], role: Role, side = Math.round(Math.sqrt(shades.length))) {
    const draw = this.isMoving ? paintedImage : tracedImage;
    this.marks.push(draw({ shades, side }, role, [this.x.range, this.y.range]));
  }

  label(at: Point, text: string, role: Role, side: Side = "above") {
    this.labels.add(this.pixel(at), text, role, side);
  }

  /** Labels a graph at x. */
  labelAt(curve: Series, x: number, text: string, role: Role, side: Side = "above") {
    const [low, high] = this.y.axis.domain;
    if (curve.x.length > 0) this.label([x, Math.max(low, Math.min(high, heightAt(curve, x)))], text, role, side);
  }

  /** Text at a point. It may be the user's, so subscripts are read only if `isRich`. */
  text(at: Point, text: string, role: Role, anchor: "start" | "middle" | "end" = "middle", isRich = false) {
    const [wanted, y] = this.pixel(at);
    const half = anchor === "middle" && this.frame ? widthOf(text) / 2 + 2 : 0;
    const [left, right] = [this.x.range[0] + half, this.x.range[1] - half];
    // The frame would cut it off.
    const x = half > 0 && left < right && this.x.contains(at[0]) ? Math.max(left, Math.min(right, wanted)) : wanted;
    this.marks.push(
      svg`<text class="label ${role}" text-anchor=${anchor} x=${x.toFixed(1)} y=${(y + 4.5).toFixed(1)}>${isRich ? richSvg(text) : text}</text>`,
    );
  }

  /** Names curves in a top corner, where they lie too close together for labels of their own. */
  legend(entries: readonly { name: string; role: Role; look: Look }[], side: "left" | "right") {
    const widest = Math.max(...entries.map(({ name }) => widthOf(name)));
    const left = side === "left" ? this.x.range[0] + 10 : this.x.range[1] - widest - 42;
    for (const [index, { name, role, look }] of entries.entries()) {
      const y = this.y.range[1] + 14 + 17 * index;
      this.labels.avoidBox({ left, right: left + 32 + widthOf(name), top: y - 8, bottom: y + 8 });
      this.points.push(
        svg`<path class="line ${role} ${look}" d="M${left},${y}h26" /><text class="label ${role}" x=${left + 32} y=${y + 4}>${name}</text>`,
      );
    }
  }

  /** A remark in the middle of a panel that has nothing else to show. */
  notice(text: string) {
    const middle = (scale: Scale) => scale.toValue((scale.range[0] + scale.range[1]) / 2);
    this.text([middle(this.x), middle(this.y)], text, "muted");
  }

  handle(handle: Handle) {
    this.handles.push(handle);
    this.labels.avoid(this.pixel(handle.at), 8);
  }

  render(): SVGTemplateResult {
    const [[left, right], [bottom, top]] = [this.x.range, this.y.range];
    const box = [left - 1, top - 1, right - left + 2, bottom - top + 2].map((length) => Math.max(length, 0));
    // An inner <svg> clips its content with no id that an export or a second figure could clash on.
    return svg`${guard([this.frame], () => this.frame)}
      <svg x=${box[0]} y=${box[1]} width=${box[2]} height=${box[3]} viewBox=${box.join(" ")}>${this.marks}</svg>
      ${this.cells.map((cell) => cell.render())}${this.points}${this.labels.render()}`;
  }
}
