// A table as it was read: every row and column that is left out, why, and a way to say otherwise.

import { rollups } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Row } from "../../input/cells.js";
import { isNumeric } from "../../input/number.js";
import { cellAt } from "../../input/shape.js";
import type { Column, Sheet } from "../../input/sheet.js";
import { count } from "../../plot/format.js";
import type { ReadingContext } from "../scene.js";
import { type RowChoices, withRows } from "./choices.js";
import { type Fold, folded, type Line } from "./folds.js";

/** What a scene does with a column. */
export interface ColumnUse {
  /** Whether it is used, and if so whether each of its cells must be a number. */
  use: "numbers" | "text" | undefined;
  /** Its role, or why it is left out. */
  caption: string;
  isMain?: boolean;
  /** Takes it into use or out of it. Absent if that is locked. */
  toggle?: (() => void) | undefined;
}

export interface Grid {
  sheet: Sheet;
  choices: RowChoices;
  uses: ColumnUse[];
  /** A role that one column has, such as the response, and how to give it to another. */
  main?: { name: string; choose: ((column: Column) => void) | undefined };
}

type Context = ReadingContext<RowChoices>;

const [DOUBT, FAULT, KEPT] = ["data?", "faulty", "kept"];
const LONGEST_CELL = 22;
const short = (text: string, most = LONGEST_CELL) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const rowsIn = (size: number) => `${count(size)} ${size === 1 ? "row" : "rows"}`;

/** The folds that were opened, for each text. */
const opened = new WeakMap<Row[], Set<number>>();
const seen = new WeakMap<
  Sheet,
  { key: string; lines: Line[]; faulty: number[]; needsMark: boolean; items: (Line | Fold)[] }
>();

/** Checks every cell in use, so it is not done again on each frame of a drag. */
function survey({ sheet, choices, uses }: Grid) {
  const columns = sheet.columns.filter((_, index) => uses[index]?.use === "numbers");
  const places = columns.map(({ place }) => place);
  const folds = opened.get(sheet.rows) ?? new Set();
  const key = `${places} ${folds.size}`;
  const known = seen.get(sheet);
  if (known?.key === key) return known;
  const kept = new Set(choices.keep);
  const tagOf = (row: Row) => {
    const verdict = sheet.verdicts.get(row);
    if (verdict) return "reason" in verdict ? verdict.reason : DOUBT;
    if (sheet.isTooLong(row) || !places.every((place) => isNumeric(cellAt(row, place)))) return FAULT;
    return kept.has(row.number) ? KEPT : undefined;
  };
  const lines = sheet.rows.map((row) => ({ row, tag: tagOf(row) }));
  const faulty = lines.filter(({ tag }) => tag === FAULT).map(({ row }) => row.number);
  const found = { key, lines, faulty, needsMark: sheet.needsMark(columns), items: folded(lines, folds) };
  seen.set(sheet, found);
  return found;
}

function head({ sheet, uses, main }: Grid, context: Context) {
  const canHead = context.offers("header");
  const each = (cell: (column: Column, use: ColumnUse, look: string) => TemplateResult) =>
    sheet.columns.map((column, index) => {
      const use = uses[index] ?? { use: undefined, caption: "" };
      return cell(column, use, use.isMain ? "main" : use.use ? "" : "out");
    });
  const name = ({ name }: Column, { use, caption, toggle }: ColumnUse, look: string) =>
    html`<th scope="col" class=${look}><label><input type="checkbox" aria-label="Use ${name}" .checked=${live(use !== undefined)} ?disabled=${!toggle} @change=${toggle} /><bdi>${short(name)}</bdi></label><small>${caption}</small></th>`;
  const radio = (column: Column, { isMain }: ColumnUse, look: string) =>
    html`<td class=${look}><label><input type="radio" name="main-column" aria-label="${main?.name}: ${column.name}" .checked=${live(isMain === true)} @change=${() => main?.choose?.(column)} /></label></td>`;
  return html`<thead><tr><th scope="col" class="gutter"><small>Row</small></th>${each(name)}${canHead ? html`<th scope="col" class="heads" rowspan=${main?.choose ? 2 : 1}><small>Header</small></th>` : nothing}</tr>
    ${main?.choose ? html`<tr class="chooser"><th scope="row" class="gutter"><small>${main.name}</small></th>${each(radio)}</tr>` : nothing}</thead>`;
}

function cells({ sheet, uses }: Grid, { row, tag }: Line) {
  const isProse = tag === "title" || tag === "note" || tag === "comment" || tag === "rule";
  if (isProse || (tag === FAULT && sheet.isTooLong(row)) || sheet.columns.length === 0) {
    const text = (row.comment ?? "") + row.cells.filter(Boolean).join(`${sheet.cells.delimiter?.trim() ?? ""} `);
    return html`<td class="prose" colspan=${Math.max(1, sheet.columns.length)}><div>${short(text, 200)}</div></td>`;
  }
  return sheet.columns.map(({ place, name }, index) => {
    const mark = place === 0 ? (row.comment ?? "") : "";
    const text = tag === "header" ? name.replace(`column ${index + 1}`, "") : mark + cellAt(row, place);
    const { use, isMain } = uses[index] ?? {};
    const isBad = tag === FAULT && use === "numbers" && !isNumeric(cellAt(row, place));
    return html`<td class=${isBad ? "bad" : isMain ? "main" : use ? "" : "out"}>${short(text) || (isBad ? "empty" : "")}</td>`;
  });
}

function rowLine(grid: Grid, line: Line, context: Context) {
  const { sheet, choices } = grid;
  const { row, tag } = line;
  const isUsed = tag === undefined || tag === FAULT || tag === KEPT;
  const canUse = context.offers("keep") && context.offers("skip");
  const use = (used: boolean) => context.change(withRows(choices, [row.number], used));
  const isHeader = tag === "header";
  const toggleHeader = () => context.change({ header: isHeader ? 0 : row.number });
  // The header can be any row down to the second of the data.
  const canHead = row.number <= (sheet.data[1]?.number ?? Infinity) && tag !== "rule";
  const heads = html`<label><input type="checkbox" aria-label="Row ${row.number} is the header" .checked=${live(isHeader)} @change=${toggleHeader} /></label>`;
  const look = isHeader ? "names" : tag === DOUBT || tag === FAULT ? "open" : isUsed ? "" : "out";
  const box = html`<input type="checkbox" aria-label="Use row ${row.number}" .checked=${live(isUsed)} .indeterminate=${live(tag === DOUBT)}
    ?disabled=${!canUse || isHeader} @change=${() => use(!isUsed)} />`;
  return html`<tr class=${look}><th scope="row" class="gutter"><div><label>${box}${row.number}</label>
    ${tag ? html`<span class="tag">${tag}</span>` : nothing}</div></th>${cells(grid, line)}
    ${context.offers("header") ? html`<td class="heads">${canHead ? heads : nothing}</td>` : nothing}</tr>`;
}

function foldLine({ sheet }: Grid, { start, lines }: Fold, context: Context) {
  const unfold = () => {
    opened.set(sheet.rows, new Set(opened.get(sheet.rows)).add(start));
    context.refresh();
  };
  const tags = rollups(
    lines,
    (group) => group.length,
    ({ tag }) => tag,
  );
  const detail = tags
    .flatMap(([tag, size]) => (tag ? [tags.length > 1 ? `${tag} ${count(size)}` : tag] : []))
    .join(", ");
  return html`<tr class="fold"><td colspan=${sheet.columns.length + 1 + Number(context.offers("header"))}><button @click=${unfold}>⋮ ${rowsIn(lines.length)} more${detail && ` (${detail})`}</button></td></tr>`;
}

/** One click for what would otherwise take many, or could not be said with a tick. */
function remedies(table: Grid, context: Context) {
  const { sheet, choices } = table;
  const { lines, faulty, needsMark } = survey(table);
  const offer = (label: string, change: Partial<RowChoices>) =>
    html`<button @click=${() => context.change(change)}>${label}</button>`;
  if (needsMark && context.offers("decimal"))
    return html`${offer("The decimal mark is a point", { decimal: "." })}${offer("The decimal mark is a comma", { decimal: "," })}`;
  if (!context.offers("keep") || !context.offers("skip")) return nothing;
  const doubtful = lines.find(({ tag }) => tag === DOUBT)?.row;
  const button = (label: string, rows: number[], used: boolean) => offer(label, withRows(choices, rows, used));
  if (doubtful) {
    const [row, verdict] = [doubtful.number, sheet.verdicts.get(doubtful)];
    const mayHead = verdict && "doubt" in verdict && verdict.mayHead && context.offers("header");
    // Words where numbers belong would only be a fault.
    const mayBeData = !mayHead || doubtful.cells.some(isNumeric);
    return html`${mayBeData ? button(`Use row ${row} as data`, [row], true) : nothing}${button(`Leave row ${row} out`, [row], false)}${mayHead ? offer(`Use row ${row} as the header`, { header: row }) : nothing}`;
  }
  if (faulty.length === 0 || faulty.length === lines.filter(({ tag }) => !tag || tag === FAULT || tag === KEPT).length)
    return nothing;
  return button(
    faulty.length === 1 ? `Leave row ${faulty[0]} out` : `Leave out the ${count(faulty.length)} faulty rows`,
    faulty,
    false,
  );
}

/** On a phone, what is left out may lie beyond the edge of the grid. */
function summary({ sheet, uses }: Grid): string {
  const rows = sheet.rows.length - sheet.data.length - Number(sheet.hasHeader);
  const columns = uses.filter(({ use }) => !use).length;
  const left = [rows > 0 && rowsIn(rows), columns > 0 && `${columns} ${columns === 1 ? "column" : "columns"}`].filter(
    Boolean,
  );
  return `Read as ${rowsIn(sheet.data.length)} of data${left.length > 0 ? `, leaving out ${left.join(" and ")}` : ""}.`;
}

export function grid(table: Grid, context: Context) {
  const { items } = survey(table);
  return html`<div class="reading">
    <div class="actions"><span>${summary(table)}</span>${remedies(table, context)}</div>
    <div class="sheet" role="group" aria-label="The table as it was read" tabindex="0"><table>${head(table, context)}<tbody>${repeat(
      items,
      (item) => ("row" in item ? item.row.number : -item.start),
      (item) => ("row" in item ? rowLine(table, item, context) : foldLine(table, item, context)),
    )}</tbody></table></div></div>`;
}
