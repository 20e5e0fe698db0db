// How the figure shows what it made of the user's text.

import { html } from "lit";
import { formatRows, sheetOf } from "../../framework/grid/choices.js";
import { type ColumnUse, grid } from "../../framework/grid/grid.js";
import type { ReadingContext } from "../../framework/scene.js";
import { quoted } from "../../input/number.js";
import type { Column } from "../../input/sheet.js";
import { matrixIn, predictorsIn, responseIn, type Source } from "./read.js";

/** The computation reports each fault beside its field. Here the rest is shown without the faulty part. */
function unlessFaulty<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function tableReading(source: Source, context: ReadingContext<Source>) {
  const sheet = unlessFaulty(() => sheetOf(source.data, source));
  if (!sheet?.rows.length) return undefined;
  const response = unlessFaulty(() => responseIn(sheet, source.response));
  const predictors = unlessFaulty(() => predictorsIn(sheet, source.predictors, response)) ?? [];
  // An empty list would mean all the columns, so the response stands for none.
  const listOf = (columns: Column[], instead = response) =>
    sheet.columns
      .filter((column) => columns.includes(column))
      .map((column) => sheet.keyOf(column))
      .join("; ") || (instead ? sheet.keyOf(instead) : "");

  const useOf = (column: Column): ColumnUse => {
    if (column === response) return { use: "numbers", caption: "response", isMain: true };
    const isUsed = predictors.includes(column);
    const toggled = isUsed ? predictors.filter((other) => other !== column) : [...predictors, column];
    return {
      use: isUsed ? "numbers" : undefined,
      caption: isUsed ? "predictor" : column.kind === "numbers" ? "left out" : column.kind,
      toggle: context.offers("predictors") ? () => context.change({ predictors: listOf(toggled) }) : undefined,
    };
  };
  const choose = (column: Column) => {
    // Where the predictors were picked by hand, a predictor and the response trade places.
    const trades = context.offers("predictors") && source.predictors.trim() !== "" && predictors.includes(column);
    const traded = predictors.map((other) => (other === column ? (response ?? other) : other));
    context.change({ response: sheet.keyOf(column), ...(trades && { predictors: listOf(traded, column) }) });
  };
  const main = { name: "Response", choose: context.offers("response") ? choose : undefined };
  return grid({ sheet, choices: source, uses: sheet.columns.map(useOf), main }, context);
}

export function passedOver(source: Source, field: "A" | "y") {
  const passed = unlessFaulty(() => matrixIn(source, field).passed) ?? [];
  if (passed.length === 0) return undefined;
  const rows = `${passed.length > 1 ? "rows" : "row"} ${formatRows(passed.map(({ number }) => number))}`;
  const excerpts = passed.slice(0, 3).map(({ cells }) => quoted(cells.join(" ").trim()));
  return html`<p class="reading">Left out of ${field} as words: ${rows}, ${excerpts.join(", ")}${passed.length > 3 ? ", …" : "."}</p>`;
}
