import { mode } from "d3-array";
import Papa from "papaparse";
import { isNumeric } from "./number.js";

const [SAMPLED_LINES, SAMPLED_CHARACTERS] = [200, 100_000];

/** Between spaces, a lone currency sign belongs to its amount, and a unit in brackets to its name. */
function words(line: string): string[] {
  const found =
    line.replace(/(?<=\d)\s+(#|\/\/).*/, "").match(/"[^"]*"|\p{L}[^ \t]* [([][^ \t]*[)\]](?!\S)|[^ \t]+/gu) ?? [];
  return found.filter((word) => !/^\p{Sc}$/u.test(word) || !/\d/.test(line)).map((word) => word.replace(/^"|"$/g, ""));
}

export function split(text: string, delimiter: string, preview = 0): string[][] {
  if (delimiter !== " ") return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview }).data;
  return text.split("\n", preview || undefined).map(words);
}

/** How well a delimiter explains a text. */
interface Fit {
  delimiter: string;
  width: number;
  /** The rows that have that width and hold a number. */
  body: string[][];
  /** The share of the text's digits that end up inside numbers. */
  share: number;
  /** Whether a row without numbers has that width too. */
  headed: boolean;
}

function fitOf(text: string, delimiter: string): Fit {
  const rows = split(text, delimiter, SAMPLED_LINES).filter((cells) => cells.some((cell) => cell.trim() !== ""));
  const counted = /\d/.test(text) ? rows.filter((cells) => cells.some(isNumeric)) : rows;
  const width = counted.length > 0 ? mode(counted.toReversed(), (cells) => cells.length) : 0;
  const digitsIn = (cells: string[]) => cells.join("").replace(/\D/g, "").length;
  return {
    delimiter,
    width,
    body: counted.filter((cells) => cells.length === width),
    share: digitsIn(rows.flat().filter(isNumeric)) / Math.max(digitsIn(rows.flat()), 1),
    headed: rows.some((cells) => cells.length === width && !cells.some(isNumeric)),
  };
}

/** Whether spaces lie inside this fit's cells, as in an address, however many numbers they would cut out. */
function holdsSpaces({ delimiter, body, headed }: Fit, spaced: Fit | undefined): boolean {
  const strandsDelimiter = (cells: string[]) =>
    delimiter === "\t"
      ? cells.some((cell) => /\p{L}/u.test(cell))
      : words(cells.join(delimiter)).some(
          (word) => word.endsWith(delimiter) || (word.includes(delimiter) && !isNumeric(word)),
        );
  return (headed && !spaced?.headed) || 2 * body.filter(strandsDelimiter).length > body.length;
}

/** What sets the cells apart. A single column gets one that does not occur in it. */
export function delimiterOf(whole: string): string {
  const text = whole.replace(/^\n+/, "").slice(0, SAMPLED_CHARACTERS);
  const all = ["\t", ";", "|", ",", " "].map((delimiter) => fitOf(text, delimiter));
  const mostRows = Math.max(...all.map(({ body }) => body.length));
  const wide = all.filter(({ width, body }) => width > 1 && 2 * body.length >= mostRows);
  const spaced = all.at(-1);
  const fits = wide.some((fit) => fit !== spaced && holdsSpaces(fit, spaced))
    ? wide.filter((fit) => fit !== spaced)
    : wide;
  const best = Math.max(...fits.map(({ share }) => share));
  // Splitting 1,5;2,5 at its commas also leaves numbers, so the rarer delimiters get the benefit.
  const chosen = fits.find(({ delimiter, share }) => share >= best * (", ".includes(delimiter) ? 0.9 : 0.3));
  if (!chosen || chosen.share < (all[0]?.share ?? 0)) return "\t";
  // Under a single name, a comma between digits is a decimal comma.
  const [first = "", ...rest] = text.trim().split("\n", 30);
  const isColumn =
    !isNumeric(first) && !first.includes(",") && rest.every((line) => /^(-?\d+(,\d+)?)?$/.test(line.trim()));
  return isColumn && chosen.delimiter === "," ? ";" : chosen.delimiter;
}
