import { extent } from "d3-array";
import type { Row } from "./cells.js";
import { isNumeric, roughNumber } from "./number.js";
import { cellAt, isCounting, likeness, type Shape } from "./shape.js";
import { suffixed } from "./units.js";

const isYear = (value: number) => Number.isInteger(value) && value >= 1800 && value <= 2100;
const isRound = (value: number) => value % 10 === 0;
const stepsOf = (values: number[]) => values.slice(1).map((value, index) => value - (values[index] ?? 0));
const isEven = (values: number[]) =>
  values.length > 2 && stepsOf(values).every((step, _, [first = 0]) => Math.abs(step / first - 1) < 1e-9);

/**
 * Whether the numbers of a first row are names, such as years, doses or wavelengths. Names are in
 * order, and differ from the numbers beneath them: two signs of that make a doubt.
 */
export function numbersAsNames(cells: string[], below: Row[], shape: Shape): "names" | "either" | "data" {
  const first = shape.used[0] ?? 0;
  const [corner = "", labels] = [cells[first], below.map((row) => cellAt(row, first))];
  const places = shape.numeric.filter((place) => isNumeric(cells[place] ?? ""));
  const values = places.map((place) => roughNumber(cells[place] ?? ""));
  const steps = stepsOf(values);
  const isOrdered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  if (!isOrdered || below.length === 0 || values.length === 0 || cells.length !== shape.width) return "data";
  // pandas numbers its columns and its rows.
  if (corner === "" && values[0] === 0 && isCounting(cells.slice(first + 1)) && labels.every(Boolean)) return "names";

  const rows = below.map((row) => places.map((place) => roughNumber(cellAt(row, place))));
  const columns = places.map((_, index) => rows.map((row) => row[index] ?? 0).filter(Number.isFinite));
  const isForeign = columns.every((column, index) => {
    const [[low = 0, high = 0], value = 0] = [extent(column), values[index]];
    return column.length > 1 && Math.max(low - value, value - high) > 3 * (high - low);
  });
  const areYears = values.every(isYear) && steps.every((step) => Math.abs(step) <= 50) && !columns.flat().every(isYear);
  const isScale = isEven(values) && !rows.every(isEven);
  const isSeveral = values.length > 1;
  const isRegular = isScale || (isSeveral && values.every(isRound) && !columns.flat().every(isRound));
  const fractional = columns.filter((column) => !column.every(Number.isInteger));
  const signs = [
    isForeign,
    isSeveral && values.every(Number.isInteger) && fractional.length >= (isRegular ? 1 : columns.length),
    isRegular,
    isScale && steps[0] === 1 && (values[0] === 0 || (values[0] === 1 && !isNumeric(corner))),
    areYears,
    areYears && isSeveral,
  ].filter(Boolean).length;
  if (isNumeric(corner)) return isSeveral && (areYears || isScale) && signs > 2 ? "either" : "data";

  const isNoLabel = corner === "" || shape.label === undefined;
  const like = likeness(corner, labels);
  const total = signs + (isNoLabel ? 2 : like === "unlike" ? 1 : like === "like" ? -1 : 0);
  // A label may name a row as well as a column, and the largest row may come first.
  if (isSeveral && total >= (areYears || isNoLabel ? 3 : 4)) return "names";
  return total >= 2 && signs > Number(isForeign) ? "either" : "data";
}

/**
 * Whether a row of numbers with suffixes could be data. Names such as 10 mg and 20 mg rise in one
 * unit, and differ from what is beneath them.
 */
export function isSuffixedData(row: Row, beneath: (row: Row) => Row[], shape: Shape, spaced: boolean): boolean {
  const cells = spaced && row.cells.length > shape.width ? row.cells.join(" ").split(/(?<!±) (?=[-+]?\d)/) : row.cells;
  const parts = shape.values({ ...row, cells }).flatMap((cell) => suffixed(cell) ?? []);
  if (parts.length < Math.max(1, shape.numeric.length) || cells.length !== shape.width) return false;
  // Alone, "10 samples" is a name.
  if (parts.length === 1 && /^\p{L}{3}/u.test(parts[0]?.suffix ?? "")) return false;
  const [values, below] = [parts.map(({ value }) => value), beneath(row)];
  const isSeries =
    parts.length > 1 &&
    stepsOf(values).every((step) => step > 0) &&
    parts.every(({ suffix }) => /^\p{L}/u.test(suffix) && suffix === parts[0]?.suffix);
  const isNear = shape
    .values(below[0] ?? row)
    .some((cell, index) => Math.abs(Math.log2(roughNumber(cell) / (values[index] ?? 0))) < 1);
  const { label } = shape;
  const hasCorner =
    label !== undefined &&
    likeness(
      cellAt(row, label),
      below.map((other) => cellAt(other, label)),
    ) === "unlike";
  return !isSeries || (isNear && !hasCorner);
}
