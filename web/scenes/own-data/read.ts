import { InputError } from "../../engine/errors.js";
import { type RowChoices, sheetOf } from "../../framework/grid/choices.js";
import { isSame } from "../../framework/state.js";
import { Unevaluated } from "../../input/constants.js";
import { isAnotherText } from "../../input/edits.js";
import { type Matrix, readMatrix, readVector } from "../../input/matrix.js";
import type { Column, Sheet } from "../../input/sheet.js";

export interface Source extends RowChoices {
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
}

function blaming<Value>(field: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Unevaluated ? error : new InputError(field, (error as Error).message);
  }
}

const namesIn = (list: string) => list.split(";").filter((name) => name.trim() !== "");
const find = (sheet: Sheet, name: string) => sheet.find(/^\s*\d+\s*$/.test(name) ? Number(name) : name);

/** The last column that holds numbers, however few: to pass over it would be to fit the wrong thing. */
export const responseIn = (sheet: Sheet, name: string): Column | undefined =>
  name.trim()
    ? find(sheet, name)
    : sheet.columns.findLast(({ kind }) => ["numbers", "half empty", "with a suffix"].includes(kind));

/** Row numbers are a predictor only where there is no other. */
export function predictorsIn(sheet: Sheet, list: string, response: Column | undefined): Column[] {
  const named = namesIn(list).map((name) => find(sheet, name));
  if (named.length > 0) return named.filter((column) => column !== response);
  const ofKind = (wanted: Column["kind"]) =>
    sheet.columns.filter((column) => column.kind === wanted && column !== response);
  return [ofKind("numbers"), ofKind("half empty"), ofKind("row numbers")].find((found) => found.length > 0) ?? [];
}

/** The chosen columns after an edit, which may have renamed them. */
export function followingNames(before: Source, after: Source): Pick<Source, "response" | "predictors"> {
  const none = { response: "", predictors: "" };
  if (before.response + before.predictors === "" || isAnotherText(before.data, after.data)) return none;
  try {
    const [old, now] = [sheetOf(before.data, before), sheetOf(after.data, after)];
    const follow = (name: string) => {
      const column = find(old, name);
      const same = now.columns.find((each) => each.name === column.name) ?? now.columns[old.columns.indexOf(column)];
      return same ? now.keyOf(same) : name;
    };
    return {
      response: before.response.trim() && follow(before.response),
      predictors: namesIn(before.predictors).map(follow).join("; "),
    };
  } catch {
    // A name that found no column before the edit may find one now.
    return { response: before.response, predictors: before.predictors };
  }
}

function fromTable(source: Source): Dataset {
  if (source.data.trim() === "") throw new InputError("data", "Paste a table here, or open a file.");
  const sheet = blaming("data", () => sheetOf(source.data, source));
  if (source.header && !sheet.rows.some(({ number }) => number === source.header))
    throw new InputError("header", `Row ${source.header} is blank, or beyond the table.`);
  blaming("data", () => sheet.assertSettled());
  const response = blaming("response", () => responseIn(sheet, source.response));
  const predictors = blaming("predictors", () => predictorsIn(sheet, source.predictors, response));
  if (predictors.length === 0 && source.predictors.trim() !== "")
    throw new InputError("predictors", "Choose a predictor other than the response.");
  if (!response || predictors.length === 0) {
    blaming("data", () => sheet.numbers());
    throw new InputError("data", "The table needs two columns of numbers: a predictor and a response.");
  }
  const rows = blaming("data", () => sheet.numbers([...predictors, response]));
  return {
    y: rows.map((row) => row.pop() ?? 0),
    A: rows,
    response: response.name,
    predictors: predictors.map(({ name }) => name),
  };
}

const lastMatrices: Partial<Record<"A" | "y", { text: string; matrix: Matrix }>> = {};

/** A and y come from files, so they may have names above their numbers. The figure says when they do. */
export function matrixIn(source: Source, field: "A" | "y"): Matrix {
  const [text, known] = [source[field], lastMatrices[field]];
  const matrix =
    known?.text === text
      ? known.matrix
      : blaming(field, () => (field === "A" ? readMatrix : readVector)(text, "words"));
  lastMatrices[field] = { text, matrix };
  return matrix;
}

function fromMatrix(source: Source): Dataset {
  const { names, rows } = matrixIn(source, "A");
  const predictors = names ?? rows[0]?.map((_, column) => `u${column + 1}`) ?? [];
  return { A: rows, y: matrixIn(source, "y").rows.flat(), response: "y", predictors };
}

let last: { key: unknown[]; dataset: Dataset } | undefined;

/** The same object for the same source, so that a drag neither reads the data again nor sends them. */
export function datasetOf(source: Source): Dataset {
  const { form, data, response, predictors, header, keep, skip, decimal, A, y } = source;
  const key = form === "table" ? [data, response, predictors, header, keep, skip, decimal] : [A, y];
  if (!last || !isSame(key, last.key))
    last = { key, dataset: form === "table" ? fromTable(source) : fromMatrix(source) };
  return last.dataset;
}
