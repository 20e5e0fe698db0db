import { delimiterOf, split } from "./delimiter.js";
import { type DecimalMark, isNumeric } from "./number.js";

export interface Row {
  /** As the user counts it: blank rows and titles count too. */
  number: number;
  /** A comment's cells are without its mark. */
  cells: string[];
  /** The mark that makes this row a comment, with the space after it. */
  comment?: string;
  /** Whether a space follows each delimiter, as in a sentence. */
  loose?: boolean;
}

export interface Cells {
  rows: Row[];
  /** A space stands for any run of spaces. A matrix written as code has none. */
  delimiter?: string;
  /** What the layout says about the decimal mark, where the numbers themselves do not. */
  mark?: DecimalMark;
  /** The header's row, where the format leaves no doubt of it. */
  header?: number;
  /** Whether a first column is set off as R and pandas set off row names: by quotes, or an indented header. */
  hasRowNames?: boolean;
}

const MOST_CHARACTERS = 2.5e8;

/** A comment's mark, unless it is a cell of its own or starts a spreadsheet's error, such as #N/A. */
const COMMENT = /^ *(?!#(?:N\/A|[A-Z/0]+[!?])|[#%]+ *[,;|\t]|[#%] of )(?:#+>?|%+|\/\/+|!|;+(?![^\n]*;)|--(?= \w)) */gm;
/** Stands before a comment while the text is split. No text that gets this far holds one. */
const FLAG = "\0";

function rowOf(raw: string[], index: number): Row {
  const row: Row = { number: index + 1, cells: raw.map((cell) => cell.trim()) };
  if (raw.length > 1 && raw.every((cell, place) => place === 0 || cell.startsWith(" "))) row.loose = true;
  // A remark may follow a row's last number.
  const last = row.cells.at(-1) ?? "";
  if (/\d\s+(#|\/\/)/.test(last)) row.cells[raw.length - 1] = last.replace(/(?<=\d)\s+(#|\/\/).*/, "");
  return row;
}

const isFilled = ({ cells }: Row) => cells.some((cell) => cell !== "");
const numbered = (rows: string[][]) => rows.map(rowOf).filter(isFilled);

/** Marks that most rows have are no comments: they belong to labels such as #12, or to pasted output. */
function delimitedCells(text: string, declared: string | undefined): Cells {
  const plain = text.replace(COMMENT, FLAG).replace(/^\0.*/gm, "");
  const areLabels =
    !/^ *[-+.\d]/m.test(plain) &&
    (text.match(/^#\w+[,;\t].*\d/gm)?.length ?? 0) > (plain.match(/^.*\d/gm)?.length ?? 0);
  const hasComments = !areLabels && /\d/.test(plain);
  const unmarked = areLabels ? text : text.replace(COMMENT, "");
  const delimiter = declared ?? delimiterOf(hasComments ? plain : unmarked);
  const marks: string[] = [];
  const flag = (mark: string) =>
    delimiter === ";" && mark.includes(";") ? mark : `${FLAG}${marks.push(mark.trimStart()) - 1}${FLAG}`;
  const rows = split(hasComments ? text.replace(COMMENT, flag) : unmarked, delimiter).map((raw, index) => {
    if (!raw[0]?.startsWith(FLAG)) return rowOf(raw, index);
    const [, key, first = ""] = raw[0].split(FLAG);
    return { ...rowOf([first, ...raw.slice(1)], index), comment: marks[Number(key)] ?? "" };
  });
  const hasRowNames = (delimiter === " " ? /^(?:"\d+" +[^ ]| {2,}\p{L})/mu : /^"\d+"[,;\t]/m).test(
    text.slice(0, 10_000),
  );
  return { rows: rows.filter(isFilled), delimiter, hasRowNames, ...(delimiter === "," && { mark: "." }) };
}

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

/** JSON records, whose keys are the header. */
function recordCells(text: string): Cells {
  try {
    const records = (JSON.parse(text) as object[]).map((record) => new Map(Object.entries(record)));
    const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
    const cellOf = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value ?? null));
    const rows = records.map((record) => names.map((name) => cellOf(record.get(name))));
    return { rows: numbered([names, ...rows]), mark: ".", header: 1 };
  } catch {
    throw new Error('JSON must be a valid list of rows or of records, such as [{"x": 1, "y": 2}].');
  }
}

/** Cuts text into cells, whatever program wrote it. */
export function cellsOf(source: string): Cells {
  if (source.length > MOST_CHARACTERS) throw new Error("The text is too long; the limit is 250 million characters.");
  // UTF-16 without a byte-order mark is valid UTF-8, but for these.
  if (source.includes(FLAG))
    throw new Error(
      "This holds characters that are not text. Save it as “CSV UTF-8”, or copy the cells and paste them.",
    );
  const text = source
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^```\w*$/gm, "");
  const line = text.trim();
  if (/^(\[\s*)?\{\s*["']/.test(line) && /[\]}]$/.test(line)) return recordCells(line);
  const literal = /^[^[\n]{0,80}\[/.test(line) ? LITERAL.exec(line) : null;
  if (literal) return literalCells(literal[1] ?? "", literal[2] !== undefined);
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
  return delimitedCells(text.slice(declared ? declared[0].length - 1 : 0), declared?.[1]);
}
