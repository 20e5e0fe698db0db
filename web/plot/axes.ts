import { svg } from "lit";
import type { Scale, Tick } from "./scale.js";
import { richSvg, widthOf } from "./text.js";

/** The pixels at the left that the vertical axis's title takes. */
const TITLE_COLUMN = 11;

export function drawAxes(x: Scale, y: Scale, xTicks: Tick[], yTicks: Tick[], form: "open" | "box" | "cell") {
  const boxed = form !== "open";
  const [left, right] = x.range;
  const [bottom, top] = y.range;
  const across = yTicks.map(({ at }) => `M${left},${y.toPixel(at).toFixed(1)}H${right}`);
  const up = boxed ? xTicks.map(({ at }) => `M${x.toPixel(at).toFixed(1)},${top}V${bottom}`) : [];
  const marks = xTicks.map(({ at }) => `M${x.toPixel(at).toFixed(1)},${bottom}v4`);
  const outline = boxed ? `M${left},${top}H${right}V${bottom}H${left}Z` : `M${left},${bottom}H${right}`;
  // A plot of a fixed shape cannot make room for long numbers, so those beside the title give way.
  const isClear = ({ at, label }: Tick) =>
    !y.axis.title ||
    left - 6 - widthOf(label, 11.5) >= TITLE_COLUMN ||
    Math.abs(y.toPixel(at) - (top + bottom) / 2) > widthOf(y.axis.title) / 2 + 8;
  return svg`
    <path class="grid" d=${form === "cell" ? "" : [...across, ...up].join("")} />
    <path class="axis" d=${outline + marks.join("")} />
    ${xTicks.map((tick) => svg`<text class="tick" text-anchor="middle" x=${x.labelPixel(tick).toFixed(1)} y=${bottom + 17}>${tick.label}</text>`)}
    ${yTicks.filter(isClear).map(({ at, label }) => svg`<text class="tick" text-anchor="end" x=${left - 6} y=${(y.toPixel(at) + 4).toFixed(1)}>${label}</text>`)}
    <text class="axis-title" text-anchor="middle" x=${(left + right) / 2} y=${bottom + 34}>${richSvg(x.axis.title ?? "")}</text>
    <text class="axis-title" text-anchor="middle" transform="translate(11 ${(top + bottom) / 2}) rotate(-90)">${richSvg(y.axis.title ?? "")}</text>`;
}
