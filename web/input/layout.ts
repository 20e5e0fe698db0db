import type { Cells, Row } from "./cells.js";
import { namesIn, readHeading } from "./heading.js";
import { markAsides, markNotes } from "./notes.js";
import { Shape } from "./shape.js";
import type { Verdicts } from "./verdict.js";

/** What the user says about rows, by their numbers. It beats every guess. */
export interface Overrulings {
  /** The header's row, or 0 if there is none. */
  header?: number | undefined;
  keep?: readonly number[];
  skip?: readonly number[];
}

/** Which rows may be something other than data: any, only rows of words, or none but comments. */
export type Guessing = "table" | "words" | "none";

export interface Layout {
  shape: Shape;
  /** The header's cells, each at its column's place. */
  names: string[] | undefined;
  verdicts: Verdicts;
}

/** Tells the data from the rows around them, apart from summaries, which need the numbers. */
export function layoutOf({ rows, delimiter }: Cells, guessing: Guessing, header: number | undefined): Layout {
  const verdicts: Verdicts = new Map();
  const spaced = delimiter === " ";
  markAsides(rows, delimiter, verdicts);
  const chosen: Row | null | undefined = header === 0 ? null : rows.find(({ number }) => number === header);
  const shape = new Shape(rows.filter((row) => !verdicts.has(row) && row.number > (chosen?.number ?? 0)));
  if (guessing === "none") return { shape, names: undefined, verdicts };
  const found = readHeading(rows, shape, { spaced, numbered: guessing === "table", chosen }, verdicts);
  markNotes(rows, shape, verdicts);
  return { shape, names: found && namesIn(found, shape, spaced), verdicts };
}
