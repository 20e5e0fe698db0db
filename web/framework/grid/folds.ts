// Which rows of a long table the grid shows, and which it folds into a count.

import type { Row } from "../../input/cells.js";

/** A row, and why it is more than plain data, if it is. */
export interface Line {
  row: Row;
  tag: string | undefined;
}

export interface Fold {
  /** The position of its first line. */
  start: number;
  lines: Line[];
}

const [HEAD, TAIL] = [3, 1];
/** Beyond this many, tagged rows are folded too, and counted by their tags. */
const MOST_TAGGED = 40;
const UNFOLDED = 50;

/** The first and last rows of data, both ends of each run of tagged rows, and the folds that were opened. */
export function folded(lines: Line[], opened: ReadonlySet<number>): (Line | Fold)[] {
  const plain = lines.flatMap(({ tag }, index) => (tag ? [] : [index]));
  const ends = lines.flatMap(({ tag }, index) =>
    tag && (lines[index - 1]?.tag !== tag || lines[index + 1]?.tag !== tag) ? [index] : [],
  );
  const shown = new Set([
    ...plain.slice(0, HEAD),
    ...plain.slice(-TAIL),
    ...ends.slice(0, MOST_TAGGED),
    ...ends.slice(-TAIL),
  ]);
  for (const start of opened) for (let index = start; index < start + UNFOLDED; index++) shown.add(index);

  const items: (Line | Fold)[] = [];
  let next = 0;
  for (const index of [...[...shown].filter((each) => each < lines.length).sort((a, b) => a - b), lines.length]) {
    const hidden = lines.slice(next, index);
    // A fold of one row would take as much room as the row.
    items.push(...(hidden.length > 1 ? [{ start: next, lines: hidden }] : hidden), ...lines.slice(index, index + 1));
    next = index + 1;
  }
  return items;
}
