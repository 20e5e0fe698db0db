import type { Plot } from "../../plot/plot.js";
import type { Role } from "../../plot/text.js";

/** Probabilities with one of them set, and the rest scaled to keep the total. */
function withShare(probabilities: readonly number[], index: number, wanted: number): number[] {
  const share = Math.max(0, Math.min(1, wanted));
  const others = 1 - (probabilities[index] ?? 0);
  const rest = (each: number) => (others > 1e-9 ? each / others : 1 / (probabilities.length - 1)) * (1 - share);
  return probabilities.map((each, at) => Number((at === index ? share : rest(each)).toPrecision(3)));
}

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
export const letterOf = (index: number) => LETTERS[index] ?? String(index + 1);

export function outcomeAxis(count: number, title: string) {
  const ticks =
    count <= 26 ? Array.from({ length: count }, (_, index) => [index + 1, letterOf(index)] as const) : undefined;
  return { domain: [0.5, count + 0.5] as const, title, ...(ticks && { ticks }) };
}

/** One distribution as bars at 1, 2, …, in its slot among several, each bar with a handle. */
export function draggableBars(
  plot: Plot,
  probabilities: readonly number[],
  role: Role,
  control: string,
  name: string,
  [slot, slots]: [number, number],
) {
  const width = Math.min(0.8 / slots, 0.4);
  const from = (slot - slots / 2) * width;
  plot.bars(
    { x: probabilities.map((_, index) => index + 1), y: probabilities },
    role,
    [from + 0.02, from + width - 0.02],
    slot ? "hollow" : "",
    name,
  );
  if (slots > 1) plot.label([1 + from + width / 2, probabilities[0] ?? 0], name, role);
  if (probabilities.length < 2 || probabilities.length > 12) return;
  for (const [index, probability] of probabilities.entries()) {
    const move = ([, to]: readonly [number, number]) => ({ [control]: withShare(probabilities, index, to) });
    plot.handle({
      name: `${name} of ${letterOf(index)}`,
      control,
      at: [index + 1 + from + width / 2, probability],
      along: "y",
      role,
      move,
    });
  }
}
