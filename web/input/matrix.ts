import { cellsOf, type Row } from "./cells.js";
import { withValues } from "./constants.js";
import type { Guessing } from "./layout.js";
import { Sheet } from "./sheet.js";

export interface Matrix {
  rows: number[][];
  /** The names above the columns, where those are allowed. */
  names: string[] | undefined;
  /** The rows of words that were passed over. Whoever allows them must show them. */
  passed: Row[];
}

/** (1, 2) and R's c(1, 2) are lists, and not formulas. */
function unwrapped(text: string): string {
  const inner = /^c?\((.*)\)$/s.exec(text.trim())?.[1];
  let depth = 0;
  const isOnePair = [...(inner?.match(/[()]/g) ?? [])].every((bracket) => {
    depth += bracket === "(" ? 1 : -1;
    return depth >= 0;
  });
  return inner !== undefined && isOnePair ? `[${inner}]` : text;
}

function read(text: string, guessing: Guessing): Matrix {
  const sheet = new Sheet(cellsOf(text), {}, guessing);
  const word = sheet.columns.length === 0 && sheet.data[0]?.cells.find(Boolean);
  if (word) throw new Error(`“${word.slice(0, 30)}” is not a number or a constant formula.`);
  const names = sheet.hasHeader ? sheet.columns.map(({ name }) => name) : undefined;
  return { rows: sheet.numbers(), names, passed: sheet.rows.filter((row) => sheet.verdicts.has(row)) };
}

/** Rows of numbers and constant formulas. Throws `Unevaluated` for formulas that are new. */
export const readMatrix = (text: string, guessing: Guessing = "none") => read(withValues(unwrapped(text)), guessing);

/** One row or one column, as a matrix of one row. */
export function readVector(text: string, guessing: Guessing = "none"): Matrix {
  const valued = withValues(unwrapped(text));
  const column = /[\r\n]/.test(valued.trim()) ? valued : valued.replaceAll(";", "\n");
  const lines = column.trim().split(/[\r\n]+/);
  // In a single column a comma can only be a decimal comma.
  const isColumn = lines.length > 1 && lines.every((line) => /^\s*(-?\d+(,\d+)?|[-+][\d.]+e[-+]\d+)\s*$/.test(line));
  const { rows, ...rest } = read(isColumn ? `sep=;\n${column}` : column, guessing);
  if (rows.length > 1 && rows[0]?.length !== 1) {
    throw new Error(`This needs one row or one column of numbers, but has ${rows.length} rows of ${rows[0]?.length}.`);
  }
  return { ...rest, rows: [rows.flat()] };
}

export const parseMatrix = (text: string) => readMatrix(text).rows;
export const parseVector = (text: string) => readVector(text).rows.flat();
