import { median, mode } from "d3-array";
import type { Row } from "./cells.js";
import { isNumeric } from "./number.js";

/** Case matters in the first few: Na is sodium. */
const MISSING = /^(?:NA|na|NaN|nan|NAN|N\/?[AD]|n\/?[ad]|[nN]\.[adAD]\.?|#N\/A|#[A-Z/0]+[!?]|##+|[-–—?.]{1,2})$/;
const MISSING_WORD = /^(?:null|none|[-+]?inf|missing|absent|unknown|pending|tbd)$/i;
const [SAMPLED_ROWS, SAMPLED_CELLS] = [400, 40_000];

export const isMissing = (cell: string) => cell === "" || MISSING.test(cell) || MISSING_WORD.test(cell);
export const isText = (cell: string) => !isMissing(cell) && !isNumeric(cell);
export const isPhrase = (cell: string) => cell.includes(" ") && /\p{L}/u.test(cell);
export const filled = ({ cells }: Row) => cells.filter((cell) => cell !== "").length;
export const cellAt = (row: Row, place: number) => row.cells[place] ?? "";

/** Titles and notes hold numbers too, but fewer than rows of data do, and they have no header over them. */
function widthOf(top: Row[], sample: Row[]): number {
  const numbersIn = (row: Row) => row.cells.filter(isNumeric);
  const votes = sample.flatMap((row) =>
    numbersIn(row)
      .slice(0, 2)
      .map(() => row.cells.length),
  );
  const headed = top.slice(1).find((row, index) => {
    const above = top[index] as Row;
    return (
      filled(above) === row.cells.length &&
      numbersIn(above).length === 0 &&
      2 * numbersIn(row).length > row.cells.length
    );
  });
  return Math.max(votes.length > 0 ? mode(votes) : 0, headed?.cells.length ?? 0);
}

/** What the rows of data look like, which is how every other row is told from them. */
export class Shape {
  /** How many cells a row has. */
  readonly width: number;
  /** The places of the cells that are not blank throughout. */
  readonly used: number[];
  /** The places that hold numbers, where they hold anything. */
  readonly numeric: number[];
  /** The first place, if it holds the rows' names. */
  readonly label: number | undefined;
  /** Whether a space follows each delimiter. */
  readonly loose: boolean;
  /** How many numbers a row usually has. */
  private readonly usual: number;

  constructor(rows: Row[]) {
    const size = Math.max(20, Math.min(SAMPLED_ROWS, SAMPLED_CELLS / (rows[rows.length >> 1]?.cells.length ?? 1)));
    const step = Math.ceil(rows.length / size);
    const sample = rows.filter((row, index) => index % step === 0 && row.cells.some(isNumeric));
    this.width = widthOf(rows.slice(0, size), sample);
    const body = sample.filter(({ cells }) => cells.length === this.width);
    const count = (place: number, test: (cell: string) => boolean) =>
      body.filter((row) => test(cellAt(row, place))).length;
    this.used = Array.from({ length: this.width }, (_, place) => place).filter((place) => count(place, Boolean) > 0);
    this.numeric = this.used.filter((place) => count(place, isNumeric) >= Math.max(1, count(place, isText)));
    this.label = this.used[0] === this.numeric[0] ? undefined : this.used[0];
    this.loose = 2 * body.filter((row) => row.loose).length > body.length;
    this.usual = Math.max(1, Math.floor(median(body, (row) => this.numbersIn(row)) ?? 0));
  }

  /** A row's cells in the columns of numbers. */
  values = (row: Row) => this.numeric.map((place) => cellAt(row, place));
  numbersIn = (row: Row) => this.values(row).filter(isNumeric).length;

  /** Whether a row is plainly data. */
  isComplete = (row: Row) =>
    this.numbersIn(row) >= this.usual &&
    !this.values(row).some(isText) &&
    !row.cells.slice(this.width).some(Boolean) &&
    !this.isSentence(row);

  /** Whether a row was cut at the commas of a sentence, such as "Source: Smith, 2020". */
  isSentence = (row: Row) => row.loose === true && !this.loose && isPhrase(cellAt(row, 0));
}

/** What a label looks like: "S1" and "S12" are alike, and so are "Jan" and "Feb". */
const patternOf = (label: string) => (/\d/.test(label) ? label.replace(/\d+/g, "0") : label.length);

/** Whether a label follows the pattern of the others, or breaks it. Most labels have none. */
export function likeness(label: string, others: string[]): "like" | "unlike" | undefined {
  if (label === "") return others.every(Boolean) ? "unlike" : undefined;
  const patterns = new Set(others.map(patternOf));
  if (patterns.size === 1 && others.length > 1) return patterns.has(patternOf(label)) ? "like" : "unlike";
  const caseOf = (text: string) =>
    /^\p{Ll}/u.test(text) ? "lower" : /^\P{Ll}{4,}$/u.test(text) ? "capitals" : "title";
  const cases = new Set(others.map(caseOf));
  return cases.size === 1 && !cases.has(caseOf(label)) ? "unlike" : undefined;
}

/** Whether cells count up by one. */
export const isCounting = (cells: string[]) =>
  cells.every((cell, index) => /^\d+$/.test(cell) && Number(cell) === Number(cells[0]) + index);
