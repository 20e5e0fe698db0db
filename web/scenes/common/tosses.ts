import type { TossSource } from "../../engine/generated/calls.js";
import { choice, number, type StateOf, seed, typed, vector } from "../../framework/params.js";
import { parseTosses } from "../../input/tosses.js";
import type { Plot } from "../../plot/plot.js";
import { pointOf } from "../../plot/shapes.js";

const COUNT = { limits: [0, 1e12], step: "log", integer: true } as const;

export const tossParams = (most: number) => ({
  tosses: number("Tosses n", 500, { range: [0, most], playable: true, role: "posterior", ...COUNT }),
  heads: number("Heads h", 341, { range: [0, most], ...COUNT, help: "Setting it makes the data these counts." }),
  source: choice("Data", {
    classroom: "The classroom sequence",
    coin: "A coin of known bias",
    secret: "A coin of hidden bias",
    share: "A fixed share of heads",
    counts: "Typed counts",
    typed: "A pasted sequence",
  }),
  bias: number("Bias, or share of heads", 0.7, {
    range: [0, 1],
    step: 0.01,
    role: "truth",
    when: { source: ["coin", "share"] },
  }),
  sequence: typed(
    "Sequence",
    "1011",
    { parse: parseTosses, format: String, accepts: "1 and 0, or H and T" },
    { when: { source: ["typed"] }, wide: true, lines: 2 },
  ),
});

export const tossExtras = () => ({
  interval: vector("Interval", [0.65, 0.75], { size: 2, folded: true, evident: true }),
  seed: seed({ when: { source: ["classroom", "coin", "secret"] } }),
});

type TossState = StateOf<ReturnType<typeof tossParams> & ReturnType<typeof tossExtras>>;

const shareOf = (heads: number, tosses: number) => (tosses > 0 ? Math.min(heads / tosses, 1) : 0.5);

export function dataOf({ source, bias, seed: seeded, sequence, tosses, heads }: TossState) {
  // Counts stand for a run that keeps their share of heads.
  const share = source === "counts" ? shareOf(heads, tosses) : bias;
  const data: TossSource = { source: source === "share" ? "counts" : source, bias: share, seed: seeded, sequence };
  return { data, tosses, heads: source === "counts" ? heads : null };
}

export function implyTosses(patch: Partial<TossState>, state: TossState, via: "gesture" | "entry"): Partial<TossState> {
  const next = { ...state, ...patch };
  if (patch.heads !== undefined && patch.source === undefined)
    return { source: "counts", ...(via === "gesture" && { tosses: Math.max(next.tosses, patch.heads) }) };
  if (patch.sequence !== undefined || patch.source === "typed")
    return { source: "typed", tosses: next.sequence.length };
  // Rounded counts would lose their share on the way through a few tosses, so it becomes a control.
  if (patch.tosses !== undefined && via === "gesture" && next.source === "counts")
    return { source: "share", bias: shareOf(state.heads, state.tosses) };
  return patch.bias !== undefined && next.source === "classroom" ? { source: "coin" } : {};
}

export const BIAS_AXIS = "bias u, the probability of heads";

/** Two handles on the axis, which cannot cross. */
export function intervalHandles(plot: Plot, interval: number[], latest: () => { interval: number[] }) {
  for (const [end, at] of pointOf(interval).entries()) {
    plot.vertical(at, "muted", "thin faint");
    plot.handle({
      name: `${end ? "Upper" : "Lower"} end of the interval`,
      control: "interval",
      at: [at, 0],
      along: "x",
      role: "own",
      move: ([to]) => {
        const [low, high] = pointOf(latest().interval);
        return { interval: end ? [low, Math.max(low, to)] : [Math.min(to, high), high] };
      },
    });
  }
}
