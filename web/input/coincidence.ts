// How easily a row of data could match a statistic of other rows by accident: 1, 2, 3 adds up too.

import { deviation, extent, median, sum } from "d3-array";

/** For each statistic that a value equals, within rounding, the chance that data would. */
export type Matches = Map<string, number>;

/** A value far beyond its column is this much less likely to be data. */
const OUTLIER = 0.1;

function decimalsOf(value: number): number {
  const [digits = "", power] = value.toExponential().split("e");
  return Math.min(12, Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(power)));
}

const gcd = (a: number, b: number): number => (b < 0.5 ? a : gcd(b, a % b));

/** Whether a value merely carries on its column, as 6 does 2, 4 and 16 does 4, 8. */
function carriesOn(value: number, [older = Number.NaN, newer = Number.NaN]: number[]): boolean {
  return [2 * newer - older, (newer * newer) / older].some((next) => Math.abs(next - value) <= 1e-9 * Math.abs(value));
}

/** A row with no label is tried only as a sum and a mean, and gets less room for rounding. */
export function matchesOf(value: number, column: number[], isLabelled: boolean): Matches {
  const matches: Matches = new Map();
  const [size, sample, total] = [column.length, column.slice(-50), sum(column)];
  const [low = 0, high = 0] = extent(column);
  const step = 10 ** -Math.max(0, ...sample.map(decimalsOf));
  const finest = Math.min(step, 10 ** -decimalsOf(value));
  const grain =
    finest * [value, ...sample].map((each) => Math.round(Math.min(Math.abs(each) / finest, 1e15))).reduce(gcd);
  // A summary is rounded, and may come from more digits than its column shows. Small counts are exact.
  const isRounded = finest < 1 || (isLabelled && Math.abs(value) > 20);
  const rounding = isRounded ? 0.5 * (isLabelled ? 10 ** -decimalsOf(value) : finest) : 0;
  const hidden = step < 1 || (isLabelled && high > 100) ? step / 2 : 0;
  const isFar = isLabelled && size > 2 && Math.max(low - value, value - high) > (high - low) / 2;

  const compare = (name: string, statistic: number, slack: number, range: number) => {
    const error = Math.abs(value - statistic);
    if (!(error <= rounding + slack + 1e-12 * Math.abs(value))) return;
    const chance = Math.min(1, Math.max(grain, 2 * error) / range || 1) * (isFar ? OUTLIER : 1);
    matches.set(name, carriesOn(value, column.slice(-2)) ? 1 : chance);
  };
  compare("sum", total, hidden * Math.sqrt(2 * size), Math.max(Math.abs(total), high - low));
  compare("mean", total / size, hidden / 2, high - low);
  if (!isLabelled) return matches;
  const sd = deviation(column) ?? 0;
  const spreads = {
    sd,
    "population sd": sd * Math.sqrt(1 - 1 / size),
    "standard error": sd / Math.sqrt(size),
    variance: sd * sd,
  };
  for (const [name, spread] of Object.entries(spreads))
    compare(name, spread, hidden / 2, Math.max(high - low, spread) / 2);
  // Data repeat their own values too often for these to prove much.
  for (const [name, statistic] of Object.entries({ low, high, size, median: median(column) ?? 0 }))
    compare(name, statistic, 0, 2 * grain);
  return matches;
}
