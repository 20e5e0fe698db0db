import { InputError } from "../engine/errors.js";
import { cellsOf, type Row } from "./cells.js";
import { type DecimalMark, isNumeric, parseNumber, provenMark } from "./number.js";

export interface Table {
  /** The columns' names, or null if the text has no header. */
  header: string[] | null;
  rows: number[][];
}

const MOST_CHARACTERS = 2.5e8;
const MISSING = /^(na|nan|n\/a|#.*|null|none|-?inf|[-–?.])$/i;
const filled = (row: Row) => row.cells.filter((cell) => cell !== "").length;
const isWord = (cell: string) => !isNumeric(cell) && !MISSING.test(cell) && !/^[+-]?[\d.]/.test(cell);

/** A table whose layout is known. Its columns become numbers only when they are asked for. */
export class Sheet {
  readonly header: string[] | null;
  /** A name for each column, also where there is no header. */
  readonly names: string[];
  /** Whether each column holds mostly numbers, and not labels or dates. */
  readonly numeric: boolean[];
  private readonly rows: Row[];
  /** Where each column is in a row: columns that are blank throughout are margins. */
  private readonly places: number[];
  private readonly mark: DecimalMark | undefined;

  constructor(text: string) {
    if (text.length > MOST_CHARACTERS) throw new Error("The text is too long; the limit is 250 million characters.");
    const { rows, mark, spaced = false } = cellsOf(text);
    const start = startOfData(rows);
    this.rows = rows.slice(start);
    if (this.rows.length === 0) throw new Error("There are no numbers here.");

    const counts = this.rows
      .slice(0, 101)
      .map((row) => row.cells.length)
      .sort((a, b) => a - b);
    const width = counts[Math.floor((counts.length - 1) / 2)] ?? 0;
    const names = headerAmong(rows.slice(0, start), this.rows[0], spaced);
    const all = Array.from({ length: width }, (_, place) => place);
    const used = all.filter((place) => names?.[place] || this.rows.some((row) => row.cells[place]));
    // Only a header can show that a blank column between others is a gap, and not missing numbers.
    this.places = names ? used : all.slice(used[0], (used.at(-1) ?? -1) + 1);
    const long = this.rows.find((row) => row.cells.length > width && row.cells.slice(width).some(Boolean));
    if (long) throw new Error(`Row ${long.number} has ${long.cells.length} cells, but other rows have ${width}.`);

    this.names = this.places.map((place, column) => names?.[place] || `column ${column + 1}`);
    this.header = names ? this.names : null;
    const sample = this.rows.slice(0, 200);
    this.numeric = this.places.map(
      (place) => 2 * sample.filter((row) => isNumeric(row.cells[place] ?? "")).length > sample.length,
    );
    this.mark = markOf(sample.flatMap((row) => row.cells)) ?? mark;
    const last = this.rows.at(-1);
    if (last?.cells.some((cell) => /^(grand )?(total|sum|mean|average):?$/i.test(cell))) {
      throw new Error(
        `Row ${last.number} looks like a summary of the rows above it. Delete it, or rename it if it is data.`,
      );
    }
  }

  /** A column's position, from its name in any letter case or its number counted from 1. */
  find(name: string): number {
    const wanted = name.trim();
    for (const same of [
      (each: string) => each === wanted,
      (each: string) => each.toLowerCase() === wanted.toLowerCase(),
    ]) {
      const matches = this.names.filter(same).length;
      if (matches > 1) throw new Error(`${matches} columns are called “${wanted}”. Rename one, or give its number.`);
      if (matches === 1) return this.names.findIndex(same);
    }
    if (/^\d+$/.test(wanted) && this.names[Number(wanted) - 1] !== undefined) return Number(wanted) - 1;
    throw new Error(`There is no column “${wanted}”. The columns are ${this.names.slice(0, 30).join(", ")}.`);
  }

  /** The rows of these columns. No row is ever left out: a cell that is not a number is an error. */
  numbers(columns = this.places.map((_, column) => column)): number[][] {
    const places = columns.map((column) => this.places[column] ?? 0);
    const marks = places.map(
      (place) => markOf(this.rows.slice(0, 2000).map((row) => row.cells[place] ?? "")) ?? this.mark,
    );
    return this.rows.map((row) =>
      places.map((place, index) => {
        const cell = row.cells[place] ?? "";
        try {
          return parseNumber(cell, marks[index]);
        } catch (error) {
          const name = this.header ? ` (${this.header[columns[index] ?? 0]})` : "";
          throw new Error(
            `Row ${row.number}, column ${place + 1}${name}: ${cell === "" ? "the cell is empty." : (error as Error).message}`,
          );
        }
      }),
    );
  }
}

function markOf(cells: string[]): DecimalMark | undefined {
  const marks = new Set(cells.map(provenMark).filter((mark) => mark !== undefined));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** Titles and headers end at the last leading row of words. Rows of numbers are never among them. */
function startOfData(rows: Row[]): number {
  const usual = Math.max(...rows.slice(-20).map((row) => row.cells.filter(isNumeric).length));
  let start = 0;
  for (const [index, { cells }] of rows.slice(0, 60).entries()) {
    const given = cells.filter((cell) => cell !== "");
    const numbers = given.filter(isNumeric).length;
    const words = given.filter(isWord).length;
    const opensWithWords = given.slice(0, 2).every(isWord) && words > numbers;
    if (numbers === 0 && words > 0 && !given.some((cell) => MISSING.test(cell))) start = index + 1;
    else if (
      words === 0 ||
      (numbers >= usual && !opensWithWords && given.length === filled(rows.at(-1) ?? { number: 0, cells }))
    )
      break;
    else if (
      numbers >= usual &&
      given.length === filled(rows[index + 1] ?? { number: 0, cells }) &&
      rows[index + 1]?.cells.some(isNumeric)
    )
      break;
  }
  return start;
}

/** The row above the data that names its columns, past any title and before any row of units. */
function headerAmong(above: Row[], first: Row | undefined, spaced: boolean): string[] | undefined {
  if (!first) return undefined;
  const isUnits = (row: Row) => row.cells.every((cell) => /^([([].*[)\]]|[-:=]*)$/.test(cell));
  const spans = (row: Row) => Math.abs(filled(row) - filled(first)) <= (filled(row) > 1 ? 1 : 0);
  const [upper, lower = upper] = above.filter((row) => spans(row) && !isUnits(row)).slice(-2);
  const names = lower?.cells;
  // A title is a phrase, or stands apart. Two bare rows of words could be a header and a bad row.
  if (
    upper &&
    !spaced &&
    lower?.number === upper.number + 1 &&
    filled(upper) > 1 &&
    filled(upper) === filled(lower) &&
    !upper.cells.some((cell) => /\s/.test(cell))
  ) {
    throw new Error(
      `Row ${lower.number}, column 1: “${lower.cells[0]}” is not a number, and row ${upper.number} is already a header. Delete one of the two rows.`,
    );
  }
  // R leaves out the name of its column of row names.
  return names && names.length === first.cells.length - 1 && first.cells.at(-1) ? ["", ...names] : names;
}

/**
 * Reads numbers as people save, paste or type them. `columns` picks some by name or by number from
 * 1, and the others may then hold anything.
 */
export function parseTable(text: string, options: { columns?: readonly (string | number)[] } = {}): Table {
  if (typeof text !== "string") throw new InputError("text", "parseTable takes the table as a string.");
  try {
    const sheet = new Sheet(text);
    const columns = options.columns?.map((column) => sheet.find(String(column)));
    const header = sheet.header && (columns?.map((column) => sheet.names[column] ?? "") ?? sheet.header);
    return { header, rows: sheet.numbers(columns) };
  } catch (error) {
    throw new InputError("text", (error as Error).message);
  }
}

/** One row or one column. */
export function parseVector(text: string): number[] {
  const column = /[\r\n]/.test(text.trim()) ? text : text.replaceAll(";", "\n");
  const lines = column.trim().split(/[\r\n]+/);
  // In a single column a comma can only be a decimal comma.
  const isColumn = lines.length > 1 && lines.every((line) => /^\s*-?\d+(,\d+)?\s*$/.test(line));
  const { rows } = parseTable(isColumn ? `sep=;\n${column}` : text);
  if (rows.length > 1 && rows[0]?.length !== 1) {
    throw new Error(`This needs one row or one column of numbers, but has ${rows.length} rows of ${rows[0]?.length}.`);
  }
  return rows.flat();
}
