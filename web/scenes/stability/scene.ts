import type { StabilityCurves, StabilityFigure } from "../../engine/generated/calls.js";
import { choice, formula, number, type StateOf } from "../../framework/params.js";
import { type DrawContext, defineScene, readout } from "../../framework/scene.js";
import { rounded, significant } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import { logExtent } from "../../plot/scale.js";
import { summitOf } from "../../plot/shapes.js";
import {
  densityExtras,
  dimensionOf,
  drawDensity,
  followingErrors,
  forwardOf,
  inverseProblem,
  lineAxes,
  planeAxes,
  posteriorOf,
} from "../common/density.js";
import { lookFor } from "../common/look.js";

const params = {
  delta: number("Size of the error δ", 0.3, {
    range: [1e-4, 1],
    limits: [1e-9, 100],
    step: "log",
    role: "reverse",
    playable: true,
    reversed: true,
  }),
  perturb: choice("What is wrong", { model: "The model", data: "The data, by δ" }),
  perturbed: formula("Perturbed map G_{δ}", "u^3+delta*sin(3u)", {
    list: true,
    given: ["delta", "δ"],
    role: "reverse",
    when: { perturb: ["model"] },
    help: "It may use delta.",
  }),
  ...inverseProblem(),
  ...densityExtras(),
};

type State = StateOf<typeof params>;
type Result = StabilityFigure & { curves: StabilityCurves };

function drawPosteriors(plot: Plot, { dimension, view, exact, perturbed }: Result, context: DrawContext<State>) {
  if (dimension === 1) lineAxes(plot, view, Math.max(exact.top, perturbed.top), context);
  else planeAxes(plot, view);
  drawDensity(plot, exact, "posterior", "exact");
  plot.bands(perturbed.bands, "reverse", "hollow");
  if (dimension === 2) return;
  plot.area(perturbed.curve, "reverse", "", exact.curve);
  plot.line(perturbed.curve, "reverse", "dashed", "perturbed");
  plot.labelAt(perturbed.curve, summitOf(perturbed.curve)[0], "perturbed", "reverse", "left");
}

function drawRates(plot: Plot, { delta }: State, { curves, distances }: Result, isSketch: boolean) {
  const heights = logExtent([...curves.hellinger.y, ...curves.totalVariation.y], 9);
  plot.axes({ domain: [1e-4, 1], log: true, title: "δ" }, { domain: heights, log: true, title: "distance" });
  plot.vertical(delta, "muted", "thin faint");
  for (const [key, name, role, at, side] of [
    ["hellinger", "d_{H}", "moment", 3e-2, "right"],
    ["totalVariation", "d_{TV}", "laplace", 3e-3, "left"],
  ] as const) {
    const slope = isSketch ? null : curves[`${key}Slope`];
    plot.line(curves[key], role, "", name);
    plot.dot([delta, distances[key]], role);
    plot.labelAt(curves[key], at, slope === null ? name : `${name}, slope ${rounded(slope, 2)}`, role, side);
  }
  plot.handle({
    name: "Size of the error",
    control: "delta",
    at: [delta, heights[0]],
    along: "x",
    role: "reverse",
    move: ([to]) => ({ delta: to }),
  });
}

export default defineScene<typeof params, Result>({
  id: "stability",
  title: "A small error moves the posterior a little",
  caption: "The [exact|posterior] and the [perturbed|reverse] posterior, and their distance as the error δ shrinks.",
  params,
  free: ["delta"],
  presets: {
    model: {
      label: "Error in the model",
      state: { forward: "u^3", y: [1] },
      caption:
        "The [perturbed|reverse] model differs from the [exact|posterior] one by at most δ. Shrink δ: both distances fall along a straight line, whose slope is the exponent p in O(δᵖ).",
    },
    data: {
      label: "Error in the data",
      state: { perturb: "data", forward: "u^2", y: [1.5], noise: 0.4 },
      free: ["noise"],
      caption:
        "Now the model is right and y is off by δ. Lower the noise level: the slopes stay, but the lines rise, because a sharper posterior is easier to move.",
    },
    jump: {
      label: "A misplaced jump",
      state: { forward: "step(u)", perturbed: "step(u-delta)", y: [1] },
      caption:
        "The two maps differ by 1 on a stretch of length δ, so they are close only on average. The [total variation|laplace] still falls like δ, but the [Hellinger distance|moment] only like √δ.",
    },
  },
  fields: { target: "prior" },

  imply: followingErrors,

  async compute(state, { lab, held, maySketch }) {
    const ofModel = state.perturb === "model";
    const problem = {
      target: posteriorOf(state),
      perturbed: forwardOf({ ...state, forward: ofModel ? state.perturbed : state.forward }),
      dataShift: ofModel ? 0 : 1,
    };
    const figure = await lab.stabilityFigure({
      problem,
      delta: state.delta,
      view: state.view ?? held?.view,
      look: { ...lookFor(held), linePadding: 0.23 },
    });
    return { ...figure, curves: await lab.stabilityCurves({ ...problem, fewPoints: maySketch() }) };
  },

  panels: (state, result) => ({
    densities: {
      tab: "Posteriors",
      title: "The two posteriors",
      ...((result?.dimension ?? dimensionOf(state.prior + state.forward)) === 2 && { shape: "square" }),
      draw: drawPosteriors,
    },
    rate: {
      tab: "Distance against δ",
      title: "Their distance",
      draw: (plot, shown, { isSketch }) => drawRates(plot, state, shown, isSketch),
    },
  }),

  readouts: (_, result) => ({
    tv: readout("total variation d_{TV}", result?.distances.totalVariation, significant, "laplace"),
    "tv-slope": readout("slope of d_{TV}", result?.curves.totalVariationSlope, (slope) => rounded(slope, 2)),
    hellinger: readout("Hellinger d_{H}", result?.distances.hellinger, significant, "moment"),
    "hellinger-slope": readout("slope of d_{H}", result?.curves.hellingerSlope, (slope) => rounded(slope, 2)),
  }),

  exactInSketch: ["tv", "hellinger"],

  describe: ({ delta }, { distances, curves }) =>
    `An error of ${delta} moves the posterior by ${significant(distances.totalVariation)} in total variation and ${significant(distances.hellinger)} in Hellinger distance. Their slopes are ${rounded(curves.totalVariationSlope, 2)} and ${rounded(curves.hellingerSlope, 2)}.`,
});
