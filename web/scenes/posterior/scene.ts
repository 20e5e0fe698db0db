import type { PosteriorFigure } from "../../engine/generated/calls.js";
import { defineScene, type Parts, type PlotPanel, readout, vectorReadout } from "../../framework/scene.js";
import { isSame } from "../../framework/state.js";
import { beside, fixed, placed, probability, significant } from "../../plot/format.js";
import { credibleReadout } from "../common/credible.js";
import { dimensionOf, followingErrors, PLANE_PRIOR, posteriorOf } from "../common/density.js";
import { rowsOf } from "../common/gaussian.js";
import { lookFor } from "../common/look.js";
import { drawFactor, drawForward, drawInPlane, drawOnLine } from "./draw.js";
import { params, type State } from "./model.js";

const isOnLine = (state: State, figure?: PosteriorFigure) =>
  (figure?.dimension ?? dimensionOf(state.prior + state.forward)) === 1;

function eventLabel([low, high]: State["event"], unknown: string) {
  const text = (end: number) => String(end).replace("-", "−");
  if (high === null) return `P(${unknown} > ${low === null ? "−∞" : text(low)})`;
  return `P(${low === null ? "" : `${text(low)} < `}${unknown} < ${text(high)})`;
}

export default defineScene<typeof params, PosteriorFigure & Pick<State, "event">>({
  id: "posterior",
  title: "Prior, likelihood and posterior",
  caption: "The [prior|prior] times the [likelihood|likelihood] of Y = G(U) + η gives the [posterior|posterior].",
  params,
  free: ["event", "level"],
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
  imply: followingErrors,

  async compute(state, { lab, held, maySketch }) {
    const { event, level } = state;
    const target = posteriorOf(state);
    const problem = { target, view: state.view ?? held?.view, look: lookFor(held) };
    if (held?.dimension !== 2) return { ...(await lab.posteriorFigure({ ...problem, event, level })), event };
    // In the plane both questions take long, so they wait for the end of a drag that is not the event's own.
    const [hasMoved, wasAsked] = [!isSame(held.event, event), held.probability !== null];
    const figure = await lab.posteriorFigure({ ...problem, maySketch: !hasMoved && !wasAsked && maySketch() });
    const isAsked = hasMoved || (wasAsked && figure.summary === held.summary);
    return { ...figure, ...(isAsked && (await lab.eventProbability({ target, event }))), event };
  },

  panels: (state, figure): Parts<PlotPanel<State, PosteriorFigure>> =>
    isOnLine(state, figure)
      ? {
          density: {
            tab: "Densities",
            title: "Prior × likelihood ∝ posterior",
            layers: { prior: "the prior", likelihood: "the likelihood", posterior: "the posterior" },
            draw: (plot, shown, context) => drawOnLine(plot, state, shown, context),
          },
          forward: {
            tab: "Forward map",
            title: "The forward map and the data",
            strip: { share: 0.33 },
            draw: (plot, shown, context) => drawForward(plot, state, shown, context),
          },
        }
      : {
          posterior: {
            tab: "Posterior",
            title: "Posterior",
            shape: "square",
            draw: (plot, shown, context) => drawInPlane(plot, state, shown, context),
          },
          likelihood: {
            tab: "Likelihood",
            title: "Likelihood",
            shape: "square",
            draw: (plot, shown) => drawFactor(plot, "likelihood", shown),
          },
          prior: {
            tab: "Prior",
            title: "Prior",
            shape: "square",
            draw: (plot, shown) => drawFactor(plot, "prior", shown),
          },
        },

  readouts(state, figure) {
    const located = (value: number, axis = 0) => beside(value, figure?.sds?.[axis], 3);
    const summary = figure?.summary;
    const onLine = isOnLine(state, figure);
    return {
      probability: readout(
        eventLabel(state.event, onLine ? "U" : "U₁"),
        figure?.probability ?? undefined,
        probability,
        "posterior",
      ),
      credible: credibleReadout(state.level, figure?.credible, (end) => located(end), onLine ? "" : " of U₁"),
      mean: vectorReadout("mean", summary?.mean, located),
      sd: vectorReadout("standard deviation", figure?.sds, (sd) => significant(sd)),
      map: vectorReadout("MAP", summary?.map, located),
      evidence: readout("log evidence", summary?.logNormalizer, fixed),
      gain: readout("information gain, nats", summary?.informationGain, fixed),
    };
  },

  moreNumbers: (_, { summary }) => rowsOf("posterior covariance", summary.covariance ?? []),

  quantities: (_, { summary }) => ({ covariance: { label: "posterior covariance", value: summary.covariance } }),

  describe: (_, { summary }) =>
    `The posterior has ${placed("MAP", summary.map)} and ${placed("mean", summary.mean)}.${summary.informationGain === null ? "" : ` The data gave ${fixed(summary.informationGain, 2)} nats of information.`}`,
});
