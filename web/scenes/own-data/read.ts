import { InputError } from "../../engine/errors.js";
import { parseTable, parseVector, Sheet } from "../../input/table.js";

export interface Source {
  form: "table" | "matrix";
  data: string;
  response: string;
  predictors: string;
  A: string;
  y: string;
}

export interface Dataset {
  A: number[][];
  y: number[];
  response: string;
  predictors: string[];
  /** Every column of numbers in a table, by the name that picks it. */
  columns: string[];
}

function blaming<Value>(field: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(field, (error as Error).message);
  }
}

let lastSheet: { text: string; sheet: Sheet } | undefined;

function fromTable({ data, response, predictors }: Source): Dataset {
  if (lastSheet?.text !== data) lastSheet = { text: data, sheet: blaming("data", () => new Sheet(data)) };
  const { sheet } = lastSheet;
  const numeric = sheet.names.flatMap((_, column) => (sheet.numeric[column] ? [column] : []));
  if (numeric.length < 2) {
    blaming("data", () => sheet.numbers());
    throw new InputError("data", "The table needs two columns of numbers: a predictor and a response.");
  }
  const target = response.trim() ? blaming("response", () => sheet.find(response)) : (numeric.at(-1) ?? 0);
  const named = predictors.split(";").filter((name) => name.trim() !== "");
  const chosen = (
    named.length > 0 ? blaming("predictors", () => named.map((name) => sheet.find(name))) : numeric
  ).filter((column) => column !== target);
  if (chosen.length === 0) throw new InputError("predictors", "Choose a predictor other than the response.");
  const rows = blaming("data", () => sheet.numbers([...chosen, target]));
  // A name that is repeated, or that holds the separator, is replaced by its number.
  const keyOf = (column: number, name = sheet.names[column] ?? "") =>
    name.includes(";") || sheet.names.filter((each) => each === name).length > 1 ? String(column + 1) : name;
  return {
    y: rows.map((row) => row.pop() ?? 0),
    A: rows,
    response: keyOf(target),
    predictors: chosen.map((column) => keyOf(column)),
    columns: numeric.map((column) => keyOf(column)),
  };
}

function fromMatrix(source: Source): Dataset {
  const { header, rows } = blaming("A", () => parseTable(source.A));
  const predictors = header ?? rows[0]?.map((_, column) => `u${column + 1}`) ?? [];
  return { A: rows, y: blaming("y", () => parseVector(source.y)), response: "y", predictors, columns: [] };
}

let last: { key: string[]; dataset: Dataset } | undefined;

/** The same object for the same source, so that a drag neither reads the data again nor sends them. */
export function datasetOf(source: Source): Dataset {
  const key =
    source.form === "table"
      ? [source.form, source.data, source.response, source.predictors]
      : [source.form, source.A, source.y];
  if (!last || key.some((part, index) => part !== last?.key[index]))
    last = { key, dataset: source.form === "table" ? fromTable(source) : fromMatrix(source) };
  return last.dataset;
}
