// A quantity of a figure's result, and how closely an answer must match it.

import type { MarkInput } from "../engine/generated/calls.js";

type Margin = Pick<MarkInput, "tolerance" | "relative">;

const nodeAt = (result: unknown, keys: string[]) =>
  keys.reduce((node, key) => (node as Record<string, unknown> | null | undefined)?.[key], result);

/** The number at a dotted path in a result. */
export function numberAt(result: unknown, path: string): number | undefined {
  const found = nodeAt(result, path.split("."));
  return typeof found === "number" ? found : undefined;
}

/** The engine's error in a quantity that is truly zero, as a share of the sizes that it was worked out from. */
const RESOLUTION = 1e-12;
/** These keep their digits however small they are. */
const NEVER_ZERO = /^(sds?|probability|mass|gamma|errors?)$/;
const LOCATION = /^(mean|map|median|at|lower|upper)$/;
/** A location comes from a search or an integral, and so has fewer digits than its spread. */
const SPREADS = 1000;

const largestIn = (node: unknown) =>
  [node]
    .flat(3)
    .reduce<number>((most, size) => (Number.isFinite(size) ? Math.max(most, Math.abs(size as number)) : most), 0);

/** The size beside which a quantity may be a zero: its neighbours', and for a location the spread about it. */
function scaleOf(result: unknown, path: string): number {
  const keys = path.replace(/(\.\d+)+$/, "").split(".");
  const name = keys.at(-1) ?? "";
  if (NEVER_ZERO.test(name)) return 0;
  const node = nodeAt(result, keys);
  if (!LOCATION.test(name)) return Array.isArray(node) ? largestIn(node) : 1;
  const spread = nodeAt(result, ["sds"]) ?? nodeAt(result, ["view", "0"]) ?? 1;
  return Math.max(largestIn(node), SPREADS * largestIn(spread));
}

/** What to mark against. No share of a zero is wide enough for its rounding, so a zero gets a margin of its own. */
export function targetAt(result: unknown, path: string, margin: Margin): Margin & { answer: number } {
  const answer = numberAt(result, path) ?? Number.NaN;
  const rounding = RESOLUTION * scaleOf(result, path);
  const isZero = margin.relative && Math.abs(answer) <= rounding;
  return isZero ? { answer: 0, tolerance: rounding, relative: false } : { answer, ...margin };
}

/** For a goal of zero, a relative margin is a share of the distance from which the student starts. */
export function targetOfGoal(goal: number, start: number, margin: Margin): Margin & { answer: number } {
  if (goal !== 0 || !margin.relative) return { answer: goal, ...margin };
  const distance = Number.isFinite(start) ? Math.abs(start) : 1;
  return { answer: 0, tolerance: Math.max(margin.tolerance * distance, RESOLUTION), relative: false };
}
