import Papa from "papaparse";
import type { NumberTable, Readout } from "../framework/scene.js";
import type { DrawnPanel } from "../framework/stage.js";
import { plain } from "../plot/text.js";

/** Every number of a figure, one to a row, unrounded. */
export function csvOf(readouts: Readout[], table: NumberTable | undefined, panels: DrawnPanel[]): string {
  const data = [
    ...readouts.flatMap(({ label, value, exact }) =>
      (exact.length > 0 ? exact : [value]).map((number, index) => [
        "readout",
        plain(label),
        exact.length > 1 ? index + 1 : null,
        number,
      ]),
    ),
    ...(table?.rows ?? []).flatMap(({ label, cells }) =>
      cells.map(({ text, exact }, index) => [
        label,
        plain(table?.columns[index + 1] ?? ""),
        null,
        exact === undefined ? text : exact,
      ]),
    ),
    ...panels.flatMap(({ title, plot }) =>
      plot.data.flatMap(({ name, x, y }) => x.map((at, index) => [title, plain(name), at, y[index]])),
    ),
  ];
  // A spreadsheet would run text that starts like a formula, and misread UTF-8 without its mark.
  return `\uFEFF${Papa.unparse({ fields: ["group", "quantity", "x", "value"], data }, { escapeFormulae: /^\s*[=+\-@\t\r]/ })}\r\n`;
}
