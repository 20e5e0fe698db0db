import { svg } from "lit";
import type { Point } from "./scale.js";
import { type Role, richSvg, widthOf } from "./text.js";

export type Side = "above" | "below" | "left" | "right";

interface Rectangle {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const HEIGHT = 15;
const INK_SPACING = 4;
const SIDES = ["above", "below", "left", "right"] as const;
/** In lines of text, the nearest first. */
const SHIFTS = [0, -1, 1, -2, 2, -3, 3];
const overlap = (a: Rectangle, b: Rectangle) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** Puts each label near its point: inside the plot, clear of other labels, and off the curves. */
export class Labels {
  private readonly wanted: { at: Point; text: string; role: Role; side: Side }[] = [];
  private readonly taken: Rectangle[] = [];
  private readonly strokes: [Point, Point][] = [];

  constructor(private readonly frame: Rectangle) {}

  add(at: Point, text: string, role: Role, side: Side) {
    this.wanted.push({ at, text, role, side });
  }

  avoid([x, y]: Point, radius: number) {
    this.avoidBox({ left: x - radius, right: x + radius, top: y - radius, bottom: y + radius });
  }

  avoidBox(box: Rectangle) {
    this.taken.push(box);
  }

  avoidStroke(from: Point, to: Point) {
    this.strokes.push([from, to]);
  }

  /** Points every few pixels along the curves, where they pass through a region. */
  private inkIn({ left, right, top, bottom }: Rectangle): Point[] {
    const ink: Point[] = [];
    for (const stroke of this.strokes) {
      const x0 = stroke[0][0];
      const y0 = stroke[0][1];
      const x1 = stroke[1][0];
      const y1 = stroke[1][1];
      if (Math.max(x0, x1) < left || Math.min(x0, x1) > right || Math.max(y0, y1) < top || Math.min(y0, y1) > bottom)
        continue;
      const steps = Math.min(300, Math.ceil(Math.hypot(x1 - x0, y1 - y0) / INK_SPACING));
      for (let step = 1; step <= steps; step++) {
        const x = x0 + ((x1 - x0) * step) / steps;
        const y = y0 + ((y1 - y0) * step) / steps;
        if (x > left && x < right && y > top && y < bottom) ink.push([x, y]);
      }
    }
    return ink;
  }

  private place([x, y]: Point, width: number, side: Side): Rectangle {
    const { frame } = this;
    const offsets: Record<Side, Point> = {
      above: [-width / 2, -HEIGHT - 6],
      below: [-width / 2, 7],
      left: [-width - 10, -HEIGHT / 2],
      right: [10, -HEIGHT / 2],
    };
    const ink = this.inkIn({ left: x - width - 20, right: x + width + 20, top: y - 90, bottom: y + 90 });
    let best = { box: frame, cost: Infinity };
    for (const each of SIDES) {
      for (const lines of SHIFTS) {
        let cost = (each === side ? 0 : 3) + 2.5 * Math.abs(lines);
        if (cost >= best.cost) break;
        const left = Math.max(frame.left + 2, Math.min(frame.right - width - 2, x + offsets[each][0]));
        const top = Math.max(
          frame.top - 4,
          Math.min(frame.bottom - HEIGHT - 2, y + offsets[each][1] + lines * (HEIGHT - 2)),
        );
        const box = { left, right: left + width, top, bottom: top + HEIGHT };
        for (const other of this.taken) cost += overlap(box, other) > 0 ? 25 + overlap(box, other) / 20 : 0;
        let crossings = 0;
        for (const at of ink) if (at[0] > left && at[0] < box.right && at[1] > top && at[1] < box.bottom) crossings++;
        cost += Math.min(2 * crossings, 14);
        if (cost < best.cost) best = { box, cost };
      }
    }
    this.taken.push(best.box);
    return best.box;
  }

  render() {
    return this.wanted.map(({ at, text, role, side }) => {
      const box = this.place(at, widthOf(text), side);
      return svg`<text class="label ${role}" text-anchor="middle" x=${((box.left + box.right) / 2).toFixed(1)} y=${(box.bottom - 3.5).toFixed(1)}>${richSvg(text)}</text>`;
    });
  }
}
