import { type DecimalMark, isNumeric, provenMark, roughNumber } from "./number.js";
import { isCounting, isText } from "./shape.js";
import { suffixed } from "./units.js";

/** What a column holds. Only the first is of use without a second look. */
export type Kind = "numbers" | "half empty" | "with a suffix" | "row numbers" | "text" | "empty";

export const INDEX_NAME = /^(#|n[or]\.?|n[°º]|№|id|idx|index|row|rownames?|obs|unnamed: 0|\.\.\.1)$/i;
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
  if (texts > numbers)
    return 2 * (numbers + cells.filter(suffixed).length) > texts + numbers ? "with a suffix" : "text";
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

/** Whether points may set thousands apart: three digits follow each, and whole numbers fit that better, as in 980, 1.020. */
export function mayBeThousands(cells: string[]): boolean {
  const numbers = cells.filter(isNumeric);
  if (!numbers.every((cell) => /^[-+−]?(\d{1,3}|[1-9]\d{0,2}\.\d{3})$/.test(cell))) return false;
  const sizeOf = (cell: string) => Math.abs(roughNumber(cell));
  const pointed = numbers.filter((cell) => cell.includes("."));
  const whole = Math.max(0, ...numbers.filter((cell) => !cell.includes(".")).map(sizeOf));
  // Whoever writes 2 for 2.000 would hardly write 1.020 for 1.02.
  const isPadded = pointed.some((cell) => cell.endsWith("0"));
  return (
    pointed.some((cell) => whole > 10 * sizeOf(cell)) && (isPadded || pointed.every((cell) => whole > sizeOf(cell)))
  );
}
