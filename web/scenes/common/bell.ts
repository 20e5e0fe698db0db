import type { Patch } from "../../plot/gestures.js";
import type { Plot } from "../../plot/plot.js";
import type { Role } from "../../plot/text.js";

interface Bell {
  mean: number;
  sd: number;
  /** The heights at which the two handles sit. */
  heights: [atMean: number, atSd: number];
}

/** A Gaussian on the line: one handle on its peak, and one a deviation to the right. */
export function bellHandles(
  plot: Plot,
  { mean, sd, heights }: Bell,
  role: Role,
  name: string,
  controls: [mean: string, sd: string],
  patch: (mean: number, sd: number) => Patch,
) {
  const least = Math.abs(plot.x.toValue(1) - plot.x.toValue(0));
  plot.handle({
    name: `Mean of ${name}`,
    control: controls[0],
    at: [mean, heights[0]],
    along: "x",
    role,
    move: ([to]) => patch(to, sd),
  });
  plot.handle({
    name: `Width of ${name}`,
    control: controls[1],
    at: [mean + sd, heights[1]],
    along: "x",
    role,
    move: ([to]) => patch(mean, Number(Math.max(to - mean, least).toPrecision(3))),
  });
}
