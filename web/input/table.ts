import { InputError } from "../engine/errors.js";
import { cellsOf } from "./cells.js";
import { DoubtError, Sheet } from "./sheet.js";

export interface Table {
  /** The columns' names, or null if the text has no header. */
  header: string[] | null;
  rows: number[][];
}

/**
 * Reads numbers as people save, paste or type them. `columns` picks some by name or by number from
 * 1, and the others may then hold anything.
 */
export function parseTable(text: string, options: { columns?: readonly (string | number)[] } = {}): Table {
  if (typeof text !== "string") throw new InputError("text", "parseTable takes the table as a string.");
  try {
    const sheet = new Sheet(cellsOf(text));
    const columns = options.columns?.map((column) => sheet.find(column)) ?? sheet.columns;
    return { header: sheet.hasHeader ? columns.map(({ name }) => name) : null, rows: sheet.numbers(columns) };
  } catch (error) {
    const advice =
      error instanceof DoubtError
        ? ` ${error.verdict.advice ?? "Delete the row if it is not data, or else label it like the others, under one header of words."}`
        : "";
    throw new InputError("text", (error as Error).message + advice);
  }
}
