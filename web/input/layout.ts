import type { Cells, Row } from "./cells.js";
import { namesIn, readHeading } from "./heading.js";
import { markAsides, markLabels, markNotes } from "./notes.js";
import type { DecimalMark } from "./number.js";
import { cellAt, isCounting, Shape } from "./shape.js";
import type { Verdicts } from "./verdict.js";

/** What the user says about a table, with rows by their numbers. It beats every guess. */
export interface Overrulings {
  /** The header's row, or 0 if there is none. */
  header?: number | undefined;
  keep?: readonly number[];
  skip?: readonly number[];
  /** For numbers that could be read with either mark. */
  decimal?: DecimalMark | undefined;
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
export function layoutOf(
  { rows, delimiter, hasRowNames }: Cells,
  guessing: Guessing,
  header: number | undefined,
): Layout {
  const verdicts: Verdicts = new Map();
  const spaced = delimiter === " ";
  markAsides(rows, delimiter, verdicts);
  const chosen: Row | null | undefined = header === 0 ? null : rows.find(({ number }) => number === header);
  const shape = new Shape(rows.filter((row) => !verdicts.has(row) && row.number > (chosen?.number ?? 0)));
  if (guessing === "none") return { shape, names: undefined, verdicts };
  const found = readHeading(rows, shape, { spaced, numbered: guessing === "table", chosen }, verdicts);
  markNotes(rows, shape, verdicts);
  const names = found && namesIn(found, shape, spaced);
  if (guessing !== "table") return { shape, names, verdicts };
  markLabels(rows, shape, names?.[0], verdicts);
  // A header may be one cell short only over row names: labels, a count from 0 or 1, or cells that are set off.
  if (
    found &&
    !chosen &&
    names?.[0] === "" &&
    names.length > found.cells.length &&
    shape.numeric[0] === 0 &&
    !hasRowNames
  ) {
    const firsts = rows.filter((row) => !verdicts.has(row) && shape.isComplete(row)).map((row) => cellAt(row, 0));
    if (!isCounting(firsts) || Number(firsts[0]) > 1) {
      const doubt = `Row ${found.number} has ${found.cells.length} names, but the rows have ${shape.width} cells. The first cell could be a row name, or a number such as ${spaced ? "1 250" : "1,250"} could be cut in two.`;
      verdicts.set(found, { doubt, mayHead: true, advice: "Name every column, or put such numbers in quotes." });
      return { shape, names: undefined, verdicts };
    }
  }
  return { shape, names, verdicts };
}
