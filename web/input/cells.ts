import Papa from "papaparse";
import { type DecimalMark, isNumeric } from "./number.js";

export interface Row {
  /** As the user counts it: blank rows and titles count too. */
  number: number;
  cells: string[];
}

export interface Cells {
  rows: Row[];
  /** What the layout says about the decimal mark, where the numbers themselves do not. */
  mark?: DecimalMark;
  /** Whether spaces set the cells apart, so that a title of several words looks like several cells. */
  spaced?: boolean;
}

const numbered = (rows: string[][]): Row[] =>
  rows
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));

const LITERAL = /^(?:[\w.]+\s*(?:=|<-)\s*)?(?:[\w.]+\(\s*)?\[([\s\S]*)\]\s*(?:,\s*dtype\s*=[^)]*)?\)?(\.?'|\.T)?\s*;?$/;

/** A MATLAB, NumPy or JSON matrix. */
function literalCells(body: string, transposed: boolean): Cells {
  const text = body.replace(/[%#].*$/gm, "").replace(/\.\.\.[ \t]*\n/g, " ");
  const nested = /^\s*\[([\s\S]*)\][\s,]*$/.exec(text)?.[1];
  const isList = !text.includes(";") && /,[ \t]*\n/.test(text);
  const lines = nested?.split(/\][\s,;]*\[/) ?? (isList ? [text] : text.split(/[;\n]/));
  const rows = lines
    .filter((line) => line.trim() !== "")
    .map((line) =>
      line
        .trim()
        .replace(/,$/, "")
        .split(/\s*,\s*|\s+/),
    );
  const even = rows.every((row) => row.length === rows[0]?.length);
  const turned = transposed && even ? rows[0]?.map((_, column) => rows.map((row) => row[column] ?? "")) : undefined;
  return { rows: numbered(turned ?? rows), mark: "." };
}

function split(text: string, delimiter: string, preview = 0): string[][] {
  if (delimiter !== " ") return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview }).data;
  return text
    .split("\n", preview || undefined)
    .map((line) => (line.match(/"[^"]*"|[^ \t]+/g) ?? []).map((cell) => cell.replace(/^"|"$/g, "")));
}

/** How well a delimiter explains the text: the share of its digits that end up inside numbers. */
function fitOf(text: string, delimiter: string): { share: number; width: number } {
  const rows = numbered(split(text, delimiter, 60)).map((row) => row.cells);
  const digitsIn = (cells: string[]) => cells.join("").replace(/\D/g, "").length;
  const share = digitsIn(rows.flat().filter(isNumeric)) / Math.max(digitsIn(rows.flat()), 1);
  const widths = rows.map((cells) => cells.length).sort((a, b) => a - b);
  return { share, width: widths[Math.floor(widths.length / 2)] ?? 0 };
}

function delimiterOf(text: string): string {
  const fits = ["\t", ";", "|", ",", " "]
    .map((delimiter) => ({ delimiter, ...fitOf(text, delimiter) }))
    .filter(({ width }) => width > 1);
  const best = Math.max(...fits.map(({ share }) => share));
  // Splitting 1,5;2,5 at its commas also leaves numbers, so the rarer delimiters get the benefit.
  const chosen = fits.find(({ delimiter, share }) => share >= best * (", ".includes(delimiter) ? 0.9 : 0.3));
  const whole = fitOf(text, "\t");
  const [first = "", ...rest] = text.trim().split("\n", 30);
  const oneHeading =
    !isNumeric(first) &&
    chosen !== undefined &&
    !first.includes(chosen.delimiter) &&
    rest.every((line) => !line.trim() || isNumeric(line));
  if (oneHeading && chosen.delimiter === "," && rest.every((line) => /^\s*(-?\d+(,\d+)?)?\s*$/.test(line))) return ";";
  return chosen && chosen.share >= whole.share ? chosen.delimiter : "\t";
}

/** Cuts text into cells, whatever program wrote it. */
export function cellsOf(source: string): Cells {
  if (source.includes("\0"))
    throw new Error(
      "This is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”, or copy the cells and paste them.",
    );
  const text = source
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^```\w*$/gm, "");
  const literal = /^[^[\n]{0,80}\[/.test(text.trimStart()) ? LITERAL.exec(text.trim()) : null;
  if (literal) return literalCells(literal[1] ?? "", literal[2] !== undefined);
  const line = text.trim();
  const tuple = /^c?\(([^()]*)\)$/.exec(line);
  if (tuple) return literalCells(tuple[1] ?? "", false);
  if (!line.includes("\n") && line.includes(";")) {
    if (line.includes(",") && line.split(";").every((part) => isNumeric(part))) {
      throw new Error(
        "These commas could be decimal commas or could separate columns. Use decimal points, with spaces between columns.",
      );
    }
    return literalCells(line, false);
  }
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  // A comment may be the header, as NumPy writes it, so only its mark is removed.
  const body = text.slice(declared ? declared[0].length - 1 : 0).replace(/^[#%] /gm, "");
  const delimiter = declared?.[1] ?? delimiterOf(body);
  return { rows: numbered(split(body, delimiter)), spaced: delimiter === " ", ...(delimiter === "," && { mark: "." }) };
}
