// The user's say about a table's rows, as parameters that any scene with a table can take up.

import { cellsOf } from "../../input/cells.js";
import { isAnotherText, lineMoves } from "../../input/edits.js";
import type { DecimalMark } from "../../input/number.js";
import { Sheet } from "../../input/sheet.js";
import { type Param, typed } from "../params.js";
import { isSame } from "../state.js";

export interface RowChoices {
  /** The header's row, 0 for none, or null to leave it to the reader. */
  header: number | null;
  keep: number[];
  skip: number[];
  /** The decimal mark, or null to leave it to the reader. */
  decimal: DecimalMark | null;
}

export const NO_ROW_CHOICES: RowChoices = { header: null, keep: [], skip: [], decimal: null };

const MOST_ROWS = 1e6;

const sorted = (rows: number[]) => [...new Set(rows)].sort((a, b) => a - b);

function parseRows(text: string): number[] {
  const rows: number[] = [];
  for (const part of text
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean)) {
    const [from = 0, to = from] = /^\d+(-\d+)?$/.test(part) ? part.split("-").map(Number) : [];
    if (from < 1 || to < from || rows.length + to - from > MOST_ROWS || !Number.isSafeInteger(to))
      throw new Error("Write row numbers from 1, such as 3, 7-9.");
    for (let row = from; row <= to; row++) rows.push(row);
  }
  return sorted(rows);
}

export function formatRows(rows: number[]): string {
  const starts = rows.filter((row, index) => rows[index - 1] !== row - 1);
  const ends = rows.filter((row, index) => rows[index + 1] !== row + 1);
  return starts.map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`)).join(", ");
}

function parseHeader(text: string): number | null {
  const word = text.trim().toLowerCase();
  if (!/^(\d{0,9}|auto|none)$/.test(word)) throw new Error("This must be a row number, or none.");
  return word === "none" ? 0 : word === "" || word === "auto" ? null : Number(word);
}

function parseMark(text: string): DecimalMark | null {
  const word = text.trim().toLowerCase();
  if (!/^(point|comma|auto|)$/.test(word)) throw new Error("This must be point or comma.");
  return word === "point" ? "." : word === "comma" ? "," : null;
}

const formatMark = (mark: DecimalMark | null) => (mark === "." ? "point" : mark === "," ? "comma" : "");

export function rowChoices(common: Pick<Param, "when" | "private">) {
  const rows = { parse: parseRows, format: formatRows, accepts: "row numbers, as 3, 7-9" };
  const format = (row: number | null) => (row === 0 ? "none" : String(row ?? ""));
  const options = { ...common, folded: true, evident: true };
  return {
    header: typed(
      "Header row",
      null,
      { parse: parseHeader, format, accepts: "a row number, or none" },
      { ...options, placeholder: "as found" },
    ),
    keep: typed<number[]>("Rows that are data", [], rows, {
      ...options,
      placeholder: "such as 12",
      help: "They are used, whatever they look like.",
    }),
    skip: typed<number[]>("Rows to leave out", [], rows, { ...options, placeholder: "such as 3, 7-9" }),
    decimal: typed(
      "Decimal mark",
      null,
      { parse: parseMark, format: formatMark, accepts: "point or comma" },
      { ...options, placeholder: "as found" },
    ),
  };
}

/** The choices once these rows are used, or are left out. */
export function withRows({ keep, skip }: RowChoices, rows: number[], used: boolean): Pick<RowChoices, "keep" | "skip"> {
  const named = new Set(rows);
  const without = (list: number[]) => list.filter((row) => !named.has(row));
  return used
    ? { keep: sorted([...keep, ...rows]), skip: without(skip) }
    : { keep: without(keep), skip: sorted([...skip, ...rows]) };
}

/** The choices after an edit: they stay with their rows, and do not pass to another table. */
export function followingEdit(choices: RowChoices, before: string, after: string): Partial<RowChoices> {
  const { header, keep, skip, decimal } = choices;
  if ((header === null && !decimal && keep.length + skip.length === 0) || isAnotherText(before, after))
    return { header: null, keep: [], skip: [], ...(decimal && { decimal: null }) };
  const moved = lineMoves(before, after);
  const follow = (rows: number[]) => sorted(rows.flatMap((row) => moved(row) ?? []));
  return { header: header && (moved(header) ?? null), keep: follow(keep), skip: follow(skip) };
}

const RECENT_SHEETS = 3;
let recent: { text: string; choices: RowChoices; sheet: Sheet }[] = [];

/** A text as it is read under these choices. The grid asks on every frame, so the last few are kept. */
export function sheetOf(text: string, { header, keep, skip, decimal }: RowChoices): Sheet {
  const choices = { header, keep, skip, decimal };
  const alike = recent.filter((entry) => entry.text === text);
  const known = alike.find((entry) => isSame(entry.choices, choices));
  if (known) return known.sheet;
  const sheet = new Sheet(alike[0]?.sheet.cells ?? cellsOf(text), {
    header: header ?? undefined,
    keep,
    skip,
    decimal: decimal ?? undefined,
  });
  recent = [{ text, choices, sheet }, ...recent].slice(0, RECENT_SHEETS);
  return sheet;
}
