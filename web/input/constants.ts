// Cells such as sqrt(2)/2. The engine works them out, and answers later, while fields are read at
// once: so a reading that meets new formulas throws them, and is tried again when they are known.

import type { AsyncLab } from "../engine/client.js";
import { isNumeric } from "./number.js";

const MOST_FORMULAS = 5000;
const DATE = /^\d+([-/.])\d+\1\d+$/;

const brackets = (inner: string) => `\\((?:[^()[\\]\\n]${inner && `|${inner}`})*\\)`;
const PIECE = `(?:[^\\s,;|()[\\]"=]|${brackets(brackets(brackets(brackets(""))))})+`;
/** As in MATLAB, "1 - 2" is one cell and "1 -2" is two. */
const CELL = new RegExp(`${PIECE}(?: +[-+*/^×−] +${PIECE})*`, "g");

/** The value of each formula met so far, or null if it has none. */
const known = new Map<string, number | null>();

export class Unevaluated extends Error {
  constructor(readonly formulas: string[]) {
    super("The formulas in this field have not been worked out.");
  }
}

export async function evaluate(formulas: string[], lab: AsyncLab) {
  const workOut = async (formula: string) => {
    try {
      const { value } = await lab.readFormula({ formula });
      known.set(formula, Number.isFinite(value) ? value : null);
    } catch (error) {
      if ((error as Error).name !== "InputError") throw error;
      known.set(formula, null);
    }
  };
  await Promise.all(formulas.filter((formula) => !known.has(formula)).map(workOut));
}

/** The result of a reading, once the engine has worked out the formulas that it meets. */
export async function evaluated<Value>(read: () => Value, lab: AsyncLab): Promise<Value> {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Unevaluated)) throw error;
    await evaluate(error.formulas, lab);
    return evaluated(read, lab);
  }
}

/** Writes each constant formula in a text as a number. */
export function withValues(text: string): string {
  if (!/[^-\d\s.,;[\]]|\d-| - /.test(text)) return text;
  const formulas = [...new Set(text.match(CELL))].filter((cell) => !isNumeric(cell) && !DATE.test(cell));
  if (formulas.length > MOST_FORMULAS) throw new Error(`More than ${MOST_FORMULAS} different cells are not numbers.`);
  const unknown = formulas.filter((formula) => !known.has(formula));
  if (unknown.length > 0) throw new Unevaluated(unknown);
  if (formulas.every((formula) => known.get(formula) === null)) return text;
  return text.replace(/.+/g, (line) => {
    // Among other names, e is a name.
    const isNames = !/\d/.test(line) && line.match(CELL)?.some((cell) => known.get(cell) === null);
    return line.replace(CELL, (cell) => {
      const value = isNames && cell === "e" ? null : known.get(cell);
      // With a sign and an exponent, it cannot merge with a neighbour or be read with a decimal comma.
      return typeof value === "number" ? `${value < 0 ? "" : "+"}${value.toExponential()}` : cell;
    });
  });
}
