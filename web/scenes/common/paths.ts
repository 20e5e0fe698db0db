import type { CoefficientPath } from "../../engine/generated/calls.js";
import type { Plot } from "../../plot/plot.js";
import { extent, type Span } from "../../plot/scale.js";
import type { Role } from "../../plot/text.js";

export const heightsOf = (...paths: CoefficientPath[]) =>
  extent([0, ...paths.flatMap((path) => path.curves.flatMap((curve) => extent(curve.y, 0)))]);

/** Each coefficient against λ. `style` gives a curve's role and its name, if it is to have one. */
export function drawPaths(
  plot: Plot,
  { curves }: CoefficientPath,
  heights: Span,
  style: (index: number) => [Role, string?],
  title = "coefficient",
) {
  plot.axes({ domain: extent(curves[0]?.x ?? [], 0), log: true, title: "λ" }, { domain: heights, title });
  plot.horizontal(0, "muted");
  for (const [index, curve] of curves.entries()) {
    const [role, name] = style(index);
    plot.line(curve, role, role === "muted" ? "thin faint" : "solid", name ?? `u${index + 1}`);
  }
}
