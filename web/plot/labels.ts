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
const overlap = (a: Rectangle, b: Rectangle) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** Puts each label near its point: inside the plot, clear of other labels, and off the curves. */
export class Labels {
  private readonly wanted: { at: Point; text: string; role: Role; side: Side }[] = [];
  private readonly taken: Rectangle[] = [];
  private readonly ink: Point[] = [];

  constructor(private readonly frame: Rectangle) {}

  add(at: Point, text: string, role: Role, side: Side) {
    this.wanted.push({ at, text, role, side });
  }

  avoid([x, y]: Point, radius: number) {
    this.taken.push({ left: x - radius, right: x + radius, top: y - radius, bottom: y + radius });
  }

  /** Notes a stretch of a curve, every few pixels. */
  avoidStroke([x0, y0]: Point, [x1, y1]: Point) {
    const steps = Math.min(100, Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 8));
    for (let step = 1; step <= steps; step++)
      this.ink.push([x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps]);
  }

  private place([x, y]: Point, width: number, side: Side): Rectangle {
    const { frame } = this;
    const offsets: Record<Side, Point> = {
      above: [-width / 2, -HEIGHT - 6],
      below: [-width / 2, 7],
      left: [-width - 10, -HEIGHT / 2],
      right: [10, -HEIGHT / 2],
    };
    const candidates = Object.entries(offsets).flatMap(([each, [dx, dy]]) =>
      [0, -1, 1, -2, 2, -3, 3].map((lines) => {
        const left = Math.max(frame.left + 2, Math.min(frame.right - width - 2, x + dx));
        const top = Math.max(frame.top - 4, Math.min(frame.bottom - HEIGHT - 2, y + dy + lines * (HEIGHT - 2)));
        return {
          box: { left, right: left + width, top, bottom: top + HEIGHT },
          cost: (each === side ? 0 : 3) + 2.5 * Math.abs(lines),
        };
      }),
    );
    const nearby = this.ink.filter(([inkX, inkY]) => Math.abs(inkX - x) < width + 20 && Math.abs(inkY - y) < 90);
    for (const candidate of candidates) {
      const { box } = candidate;
      for (const other of this.taken) candidate.cost += overlap(box, other) > 0 ? 25 + overlap(box, other) / 20 : 0;
      const crossings = nearby.filter(
        ([inkX, inkY]) => inkX > box.left && inkX < box.right && inkY > box.top && inkY < box.bottom,
      ).length;
      candidate.cost += Math.min(2 * crossings, 14);
    }
    const { box } = candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best));
    this.taken.push(box);
    return box;
  }

  render() {
    return this.wanted.map(({ at, text, role, side }) => {
      const box = this.place(at, widthOf(text), side);
      return svg`<text class="label ${role}" text-anchor="middle" x=${((box.left + box.right) / 2).toFixed(1)} y=${(box.bottom - 3.5).toFixed(1)}>${richSvg(text)}</text>`;
    });
  }
}
