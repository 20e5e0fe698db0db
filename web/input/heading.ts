// The rows above the data: titles, the header and units.

import type { Row } from "./cells.js";
import { isNumeric, quoted } from "./number.js";
import { isSuffixedData, numbersAsNames } from "./numeric-header.js";
import { cellAt, filled, isMissing, isPhrase, isText, type Shape } from "./shape.js";
import { UNITS } from "./units.js";
import type { Verdicts } from "./verdict.js";

/** A formula, or a number with a slip in it. */
const NO_NAME = /^[-+]?(?:(?:sqrt|exp|log|ln|a?sin|a?cos|a?tan)\([-\d.]|[\d.]\P{L}*(?:\p{L}\P{L}*)?$)/u;

/** Letters such as h and t are names as often as units, so they need a plainer unit beside them. */
function isUnits(row: Row, shape: Shape): boolean {
  const cells = shape.values(row).filter((cell) => !/^[-–1]?$/.test(cell));
  const label = shape.label === undefined ? "" : cellAt(row, shape.label);
  const isUnlabelled = /^([-–]?|units?:?|[([].*[)\]])$/i.test(label) || cells.every((cell) => /^[([<]/.test(cell));
  return (
    isUnlabelled &&
    cells.some((cell) => UNITS.test(cell)) &&
    cells.every((cell) => UNITS.test(cell) || /^[hdtCF]$/.test(cell))
  );
}

/** A row's cells, each above its column. */
export function namesIn({ cells, comment }: Row, shape: Shape, spaced: boolean): string[] {
  const [first = "", ...rest] = cells;
  if (cells.length === shape.width + 1 && first.endsWith(":")) return rest;
  // R and pandas leave out the name of their column of row names.
  if (cells.length === shape.width - 1 && shape.used.at(-1) === cells.length) return [comment?.trim() ?? "", ...cells];
  const isPartOfName = comment && !spaced && (comment === "%" || rest.some((cell) => cell.startsWith(comment)));
  return isPartOfName ? [comment + first, ...rest] : cells;
}

/** Whether a row has a name for nearly every column, and no numbers where the data have. */
function isNames(row: Row, shape: Shape, spaced: boolean): boolean {
  const names = { ...row, cells: namesIn(row, shape, spaced) };
  const values = shape.values(names);
  const [count, columns] = [filled(names), shape.used.length];
  const hasCorner =
    columns === 2 &&
    row.cells.length === shape.width &&
    cellAt(names, shape.used[0] ?? 0) === "" &&
    !values.slice(-1).includes("");
  const spans =
    count > 1
      ? count >= columns - 1 && count <= Math.max(columns, shape.width) + (spaced ? 0 : 1)
      : columns === 1 || hasCorner;
  const texts = values.filter(isText);
  // Dates and "1st" are names too, where they differ.
  const isWorded =
    texts.some((cell) => !NO_NAME.test(cell)) || (new Set(texts).size > 1 && texts.every((cell) => /^\d/.test(cell)));
  return spans && isWorded && !values.some(isNumeric);
}

/** Whether the upper of two rows of words is a title, and so no rival to the lower as the header. */
function isTitleOver(upper: Row, lower: Row, shape: Shape, spaced: boolean): boolean {
  const isDistinct = (row: Row) => new Set(row.cells.filter(Boolean)).size === filled(row);
  if (upper.cells.some((cell) => /:(\s|$)|=/.test(cell)) || !isDistinct(upper) || (upper.loose && !lower.loose))
    return true;
  if (isUnits(lower, shape)) return false;
  if (!isDistinct(lower)) return filled(upper) < filled(lower);
  const isProse = spaced || filled(upper) === 1 || (upper.loose && upper.cells.some((cell) => cell.includes(" ")));
  const isDated = upper.cells.some((cell) => /(^|\s)\d/.test(cell));
  return isProse || isDated || filled(upper) < filled(lower) || lower.number > upper.number + 1;
}

/** A phrase with no number where the data have one, or too few or too many cells to be data. */
function isTitle(row: Row, shape: Shape): boolean {
  const words = row.cells.filter((cell) => isText(cell) && !NO_NAME.test(cell));
  if (row.cells.length !== shape.width || shape.isSentence(row)) return words.length > 0;
  const isLabel = shape.label !== undefined && !cellAt(row, shape.label).includes(" ");
  return (
    words.length > 0 &&
    !row.cells.some(isNumeric) &&
    !shape.values(row).some((cell) => cell !== "" && isMissing(cell)) &&
    !isLabel
  );
}

/** The header among rows of words. Of two that could be it, the lower one is put in doubt. */
function wordedHeader(rows: Row[], shape: Shape, spaced: boolean, verdicts: Verdicts): Row | undefined {
  const candidates = rows.filter(
    (row) => isNames(row, shape, spaced) && !shape.values(row).every((cell) => /^[([].*[)\]]$/.test(cell)),
  );
  let header = candidates.pop();
  // Lines such as "Operator,Jane Doe" come several at a time.
  const isPreamble =
    candidates.length > 1 && candidates.at(-1)?.cells.some((cell) => cell.includes(" ")) && shape.label === undefined;
  for (const upper of candidates.reverse()) {
    if (
      !header ||
      isTitleOver(upper, header, shape, spaced) ||
      ((header.comment || isPreamble) && !isUnits(header, shape))
    )
      break;
    const place = shape.numeric.find((each) => header && isText(cellAt(header, each))) ?? 0;
    const doubt = `Row ${header.number}, column ${place + 1}: ${quoted(cellAt(header, place))} is not a number. The row could be units, or data under the header in row ${upper.number}, or the header under a title.`;
    if (!isUnits(header, shape)) verdicts.set(header, { doubt, mayHead: true });
    header = upper;
  }
  return header;
}

export interface HeadingOptions {
  spaced: boolean;
  /** Whether numbers may be names. */
  numbered: boolean;
  /** The header that the user has named, or null if they say that there is none. */
  chosen: Row | null | undefined;
}

/** Judges the rows above the first that is plainly data, and returns the header. */
export function readHeading(
  rows: Row[],
  shape: Shape,
  { spaced, numbered, chosen }: HeadingOptions,
  verdicts: Verdicts,
): Row | undefined {
  const open = rows.slice(0, 1000).filter((row) => !verdicts.has(row));
  const start = open.find((row) => row.number > (chosen?.number ?? 0) && shape.isComplete(row))?.number ?? 0;
  const beneath = (top: Row) =>
    open
      .filter((row) => row.number > top.number)
      .slice(0, 50)
      .filter(shape.isComplete);
  const annotated = open.filter((row) => row.number < start && isSuffixedData(row, beneath, shape, spaced));
  const above = open.filter((row) => row.number < start && !annotated.includes(row));
  let header = chosen === undefined ? wordedHeader(above, shape, spaced, verdicts) : (chosen ?? undefined);
  if (!header && chosen === undefined) {
    // NumPy and gnuplot write the header as a comment.
    header = wordedHeader(
      rows.filter((row) => row.comment && row.number < start),
      shape,
      spaced,
      verdicts,
    );
    const top = open.find((row) => row.number >= start || annotated.includes(row) || !isTitle(row, shape));
    const reading =
      top &&
      !header &&
      (annotated.includes(top)
        ? "either"
        : numbered && numbersAsNames(namesIn(top, shape, spaced), beneath(top), shape));
    if (reading === "names") header = top;
    else if (reading === "either" && top)
      verdicts.set(top, {
        doubt: `Row ${top.number} could be the columns’ names, or the first row of data.`,
        mayHead: true,
      });
  }
  for (const row of open.filter(({ number }) => number < Math.max(start, header?.number ?? 0))) {
    if (verdicts.has(row)) continue;
    const isBelow = header !== undefined && row.number > header.number && !header.comment;
    const isRemark = filled(row) === 1 && shape.label === undefined && shape.width > 1 && isPhrase(row.cells.join(""));
    if (row.number < (header?.number ?? 0)) verdicts.set(row, { reason: "title" });
    else if (annotated.includes(row)) continue;
    else if (isUnits(row, shape) && chosen !== null) verdicts.set(row, { reason: "units" });
    else if (isBelow ? isRemark : isTitle(row, shape)) verdicts.set(row, { reason: isBelow ? "note" : "title" });
  }
  if (header) verdicts.set(header, { reason: "header" });
  return header;
}
