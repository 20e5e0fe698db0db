import { type DecimalMark, isNumeric, provenMark } from "./number.js";
import { isCounting, isText } from "./shape.js";

/** What a column holds. Only the first is of use without a second look. */
export type Kind = "numbers" | "half empty" | "row numbers" | "text" | "empty";

const INDEX_NAME = /^(#|n[or]\.?|n[°º]|№|id|idx|index|row|rownames?|obs|unnamed: 0|\.\.\.1)$/i;
const DAY_OR_MONTH =
  /^(\d\d?\.|([0-2]?\d|3[01])\.(0[1-9]|1[0-2])\.?|(0?[1-9]|1[0-2])\.(19|20)\d\d|(19|20)\d\d\.(0[1-9]|1[0-2]))$/;

/** R and pandas leave their index unnamed, and it has gaps once rows are filtered or sorted. */
export function isIndex(name: string | undefined, cells: string[]): boolean {
  if (name === "" || /^unnamed: 0$/i.test(name ?? ""))
    return cells.every((cell) => /^\d+$/.test(cell)) && new Set(cells).size === cells.length;
  return INDEX_NAME.test(name ?? "") && isCounting(cells);
}

export function kindOf(cells: string[]): Kind {
  const [numbers, texts] = [cells.filter(isNumeric).length, cells.filter(isText).length];
  if (texts > numbers) return "text";
  return 2 * numbers > cells.length ? "numbers" : numbers > 0 ? "half empty" : "empty";
}

/** The one mark in a list, if there is just one. */
export function agreed(marks: (DecimalMark | undefined)[]): DecimalMark | undefined {
  const distinct = new Set(marks.filter((mark) => mark !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

/** The decimal mark that a column proves. Dates such as 10.01 prove nothing. */
export const markOf = (cells: string[]) =>
  cells.every((cell) => cell === "" || DAY_OR_MONTH.test(cell)) ? undefined : agreed(cells.map(provenMark));
