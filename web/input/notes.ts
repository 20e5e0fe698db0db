// Rows that hold no data wherever they stand, and the notes beneath a table.

import type { Row } from "./cells.js";
import { INDEX_NAME } from "./columns.js";
import { isNumeric, quoted } from "./number.js";
import { cellAt, filled, isText, likeness, type Shape } from "./shape.js";
import type { Verdicts } from "./verdict.js";

const MOST_NOTES = 50;

/** Marks comments and ruled lines. Between commas, dashes among the data are missing values. */
export function markAsides(rows: Row[], delimiter: string | undefined, verdicts: Verdicts) {
  const isDrawn = delimiter === " " || delimiter === "|";
  const dashes = delimiter === "|" ? /^[-=:+]*$/ : isDrawn ? /^[-=+_*]{2,}$/ : /^([-=+_* ]{3,})?$/;
  let isAmongData = false;
  for (const row of rows) {
    if (row.comment) verdicts.set(row, { reason: "comment" });
    else if (!row.cells.every((cell) => dashes.test(cell))) isAmongData ||= row.cells.some(isNumeric);
    else if (!isAmongData || (row.cells.join("").length > 2 * filled(row) && (isDrawn || row.cells.length === 1)))
      verdicts.set(row, { reason: "rule" });
  }
}

/**
 * A # or % may start a label, as in #ff0000, % change or #1 under "no". The row stays a comment if the
 * rest of its label is like the others, or the same mark plainly starts a comment elsewhere.
 */
export function markLabels(rows: Row[], shape: Shape, firstName: string | undefined, verdicts: Verdicts) {
  const plain = rows.filter((row) => !row.comment);
  const comments = rows.filter((row) => row.comment);
  const proven = new Set(comments.filter((row) => !shape.isComplete(row)).map((row) => row.comment));
  const labels = plain
    .filter((row) => !verdicts.has(row))
    .slice(0, 50)
    .map((row) => cellAt(row, 0));
  for (const row of comments) {
    const [mark = "", label] = [row.comment, cellAt(row, 0)];
    if (!/^(#|% ?)$/.test(mark) || proven.has(mark) || row.number < (plain[0]?.number ?? 0)) continue;
    const like = likeness(label, labels);
    const isNumber = mark === "#" && /^\d+$/.test(label) && INDEX_NAME.test(firstName ?? "") && !labels.includes(label);
    if (shape.label !== 0 && !isNumber) continue;
    const isCode = /\d/.test(label) && !labels.some((other) => /\d/.test(other));
    if (mark === "#" ? isCode || (isNumber && /^n/i.test(firstName ?? "")) : /^\p{Ll}{3}/u.test(label))
      verdicts.delete(row);
    else if (isNumber || !(like === "like" || (!like && mark === "#" && /^\p{Lu}\p{Ll}/u.test(label))))
      verdicts.set(row, {
        doubt: `Row ${row.number} could be a comment, or data labelled ${quoted(mark + label)}.`,
        advice: "Delete the row if it is a comment, or else put its label in quotes.",
      });
  }
}

/** A row of data whose numbers are missing has words too, so a note must look like prose or stand apart. */
function isNote(row: Row, shape: Shape, isApart: boolean): boolean {
  const text = row.cells.join(" ");
  const words = text
    .split(/\s+/)
    .filter((word) => /\p{L}/u.test(word) && !/^[-+]?[\d.]/.test(word) && isText(word)).length;
  const isMarked = /^[*†‡(©]|\p{L} ?[:=]/u.test(text);
  const isLabelled = shape.label !== undefined;
  if (words === 0 || shape.isComplete(row)) return false;
  if (row.cells.length !== shape.width || shape.isSentence(row)) {
    const isProse = words > shape.numbersIn(row) && (isApart || words > (isLabelled ? 2 : 0));
    return isProse || (isMarked && shape.numbersIn(row) < shape.numeric.length) || shape.isSentence(row);
  }
  if (shape.numbersIn(row) > 0) return /:$|^[*†‡©]$/.test(row.cells[0] ?? "") && shape.values(row).some(isText);
  return isMarked || (words > 1 && (isApart || (filled(row) === 1 && !isLabelled && shape.width > 1)));
}

/** Marks the notes that follow the last row of data. */
export function markNotes(rows: Row[], shape: Shape, verdicts: Verdicts) {
  const last = rows.findLastIndex((row) => !verdicts.has(row) && shape.isComplete(row));
  if (last < 0 || rows.length - last > MOST_NOTES) return;
  let isApart = false;
  const standsApart = rows.slice(last + 1).map((row, index) => {
    isApart ||= row.number > (rows[last + index]?.number ?? 0) + 1 || verdicts.has(row);
    return { row, isApart };
  });
  for (const { row, isApart } of standsApart.reverse()) {
    if (verdicts.has(row)) continue;
    if (!isNote(row, shape, isApart)) return;
    verdicts.set(row, { reason: "note" });
  }
}
