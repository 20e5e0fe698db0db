import type { PosteriorFigure } from "../../engine/generated/calls.js";
import type { StateOf } from "../../framework/params.js";
import { type DrawContext, defineScene, type PlotPanel, readout } from "../../framework/scene.js";
import { beside, fixed, significant, tuple } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import { extent } from "../../plot/scale.js";
import { heightAt, pointOf, type Series, summitOf, through } from "../../plot/shapes.js";
import {
  densityExtras,
  dimensionOf,
  drawDensity,
  inverseProblem,
  lineAxes,
  PLANE_PRIOR,
  planeAxes,
  posteriorOf,
} from "../common/density.js";
import { rowsOf } from "../common/gaussian.js";
import { LOOK } from "../common/look.js";

const params = { ...inverseProblem(), ...densityExtras() };
type State = StateOf<typeof params>;
type Part = "prior" | "likelihood" | "posterior";

const TITLES = { prior: "Prior", likelihood: "× Likelihood", posterior: "∝ Posterior" };

function drawForward(plot: Plot, state: State, figure: PosteriorFigure, context: DrawContext<State>) {
  const data = state.y.slice(0, figure.forward.length);
  const [low, high] = extent(
    figure.forward.flatMap((curve) => curve.y),
    0.08,
  );
  const reach = 2 * Math.max(...data.map(Math.abs), 3 * state.noise);
  const heights = extent([
    Math.max(low, -reach),
    Math.min(high, reach),
    ...data.flatMap((y) => [y - 2 * state.noise, y + 2 * state.noise]),
  ]);
  const [left, right] = figure.view[0];
  plot.axes({ domain: figure.view[0], title: "u" }, { domain: context.frozen("forward", heights), title: "G(u)" });
  for (const [index, curve] of figure.forward.entries()) {
    const y = data[index] ?? 0;
    const suffix = data.length > 1 ? `_{${index + 1}}` : "";
    plot.fill(
      through([left, y - state.noise], [right, y - state.noise], [right, y + state.noise], [left, y + state.noise]),
      "likelihood",
    );
    plot.horizontal(y, "likelihood");
    plot.line(curve, "own", "", `G${suffix}`);
    const at = left + (0.06 + 0.08 * index) * (right - left);
    plot.handle({
      name: `Observation ${index + 1}`,
      control: "y",
      at: [at, y],
      along: "y",
      role: "likelihood",
      move: ([, to]) => ({ y: context.latest().y.with(index, to) }),
    });
    plot.label([at, y], `y${suffix} ± γ`, "likelihood");
  }
}

/** A marginal as a low ridge along one edge of the plane. */
function drawMarginal(plot: Plot, marginal: Series, axis: 0 | 1, figure: PosteriorFigure) {
  const [edge, far] = figure.view[axis ? 0 : 1];
  const scale = (0.13 * (far - edge)) / (summitOf(marginal)[1] || 1);
  const along = [marginal.x[0] ?? 0, ...marginal.x, marginal.x.at(-1) ?? 0];
  const across = [0, ...marginal.y, 0].map((density) => edge + scale * density);
  const outline = axis ? { x: across, y: along } : { x: along, y: across };
  plot.fill(outline, "posterior");
  plot.line(outline, "posterior", "thin");
  plot.data.push({ name: `marginal of u${axis + 1}`, axes: [axis ? "u₂" : "u₁", "density"], ...marginal });
}

function drawPart(plot: Plot, part: Part, figure: PosteriorFigure, context: DrawContext<State>) {
  const { map, mean } = figure.summary;
  if (figure.dimension === 1)
    lineAxes(
      plot,
      figure.view,
      figure[part].top,
      context,
      part === "likelihood" ? "relative likelihood" : `${part} density`,
    );
  else planeAxes(plot, figure.view);
  drawDensity(plot, figure[part], part, part, false);
  if (part !== "posterior") return;
  for (const [axis, marginal] of figure.marginals.entries()) drawMarginal(plot, marginal, axis ? 1 : 0, figure);
  if (figure.dimension === 1) plot.line(figure.prior.curve, "prior", "thin faint");
  const height = (u: number) => Math.min(heightAt(figure.posterior.curve, u), plot.y.axis.domain[1]);
  if (map) plot.dot(figure.dimension === 1 ? [pointOf(map)[0], height(pointOf(map)[0])] : pointOf(map), "own", "MAP");
  if (mean?.every(Number.isFinite)) plot.dot(pointOf(mean), "own", "mean", "hollow", "above");
}

export default defineScene<typeof params, PosteriorFigure>({
  id: "posterior",
  title: "Prior, likelihood and posterior",
  caption: "The [prior|prior] times the [likelihood|likelihood] of Y = G(U) + η gives the [posterior|posterior].",
  params,
  presets: {
    square: {
      label: "u²",
      state: { forward: "u^2", prior: "exp(-(u-m)^2/2)", parameters: { m: 0.3 }, y: [2] },
      caption:
        "The [data|likelihood] cannot tell u from −u, so the [posterior|posterior] has two peaks and its mean lies where it has almost no mass. Drag y below zero, or move the [prior|prior] with m. Any name that you type becomes a slider.",
    },
    linear: {
      label: "u",
      state: { y: [1.5] },
      free: ["y", "noise"],
      caption:
        "With a linear map and a Gaussian [prior|prior], the [posterior|posterior] is a Gaussian between the prior and the [data|likelihood]. Lower the noise and it moves over to the data.",
    },
    cube: {
      label: "u³",
      state: { forward: "u^3", y: [2] },
      free: ["y"],
      caption:
        "Where G is steep the [data|likelihood] say a lot, and where it is flat very little. Drag y to 0 and watch the [posterior|posterior] widen at the same noise level.",
    },
    sine: {
      label: "sin u",
      state: { forward: "sin(u)", prior: "exp(-u^2/32)", y: [0.6], noise: 0.15 },
      free: ["y", "noise"],
      caption:
        "The [likelihood|likelihood] repeats for ever and has no integral. It is the [prior|prior] that makes a [posterior|posterior] out of it.",
    },
    parabola: {
      label: "u₁² + u₂",
      state: { forward: "u1^2+u2", prior: "exp(-((u1-0.5)^2+u2^2)/2)", y: [2], noise: 0.3 },
      free: ["noise", "y"],
      caption:
        "One number cannot fix two unknowns: the [likelihood|likelihood] is a ridge along a parabola, and the [prior|prior] picks a stretch of it. The curves on the edges are the marginals. Lower the noise.",
    },
    distances: {
      label: "Two distances",
      state: {
        forward: "sqrt((u1+1)^2+u2^2); sqrt((u1-1)^2+(u2-b)^2)",
        prior: PLANE_PRIOR.replace("/2", "/4"),
        parameters: { b: 0.5 },
        y: [2, 1.6],
        noise: 0.2,
      },
      caption:
        "A position is measured by its distances from two beacons. Two circles meet twice, so the [posterior|posterior] has two peaks. Delete the second formula and its datum to get a ring.",
    },
  },
  fields: { target: "prior" },

  compute: (state, { lab, held }) =>
    lab.posteriorFigure({ target: posteriorOf(state), view: state.view ?? held?.view, look: LOOK }),

  panels(state, figure) {
    const onLine = (figure?.dimension ?? dimensionOf(state.prior)) === 1;
    const parts = (["prior", "likelihood", "posterior"] as const).map(
      (part): PlotPanel<State, PosteriorFigure> => ({
        title: TITLES[part],
        height: onLine ? 210 : "square",
        draw: (plot, result, context) => drawPart(plot, part, result, context),
      }),
    );
    if (!onLine) return [parts];
    return [
      [
        {
          title: "The forward map and the data",
          height: 190,
          draw: (plot, result, context) => drawForward(plot, state, result, context),
        },
      ],
      parts,
    ];
  },

  readouts(_, figure) {
    const located = (values: number[] | null | undefined) =>
      tuple(values, (value, axis) => beside(value, figure?.sds?.[axis], 3));
    const summary = figure?.summary;
    return [
      { label: "MAP", value: located(summary?.map), exact: summary?.map ?? [] },
      { label: "mean", value: located(summary?.mean), exact: summary?.mean ?? [] },
      { label: "standard deviation", value: tuple(figure?.sds, (sd) => significant(sd)), exact: figure?.sds ?? [] },
      readout("log evidence", summary?.logNormalizer, fixed),
      readout("information gain, nats", summary?.informationGain, fixed, "posterior"),
    ];
  },

  moreNumbers: (_, { summary }) => rowsOf("posterior covariance", summary.covariance ?? []),

  describe: (_, { summary }) =>
    `The posterior has its MAP at ${tuple(summary.map)} and its mean at ${tuple(summary.mean)}. The data gave ${fixed(summary.informationGain, 2)} nats of information.`,
});
