import type { Density, ScoredFit } from "../../engine/generated/calls.js";
import { type ComputeContext, cell, defineScene, vectorCell } from "../../framework/scene.js";
import { beside, fixed, significant, tuple } from "../../plot/format.js";
import { followingErrors, PLANE_PRIOR } from "../common/density.js";
import { rowsOf } from "../common/gaussian.js";
import { lookFor } from "../common/look.js";
import { followingTable, modelTableReading, withModel } from "../common/model.js";
import { drawInPlane, drawMap, drawOnLine } from "./draw.js";
import { fitsIn, guessedDimension, ownGaussian, params, type Result, type State, targetOf } from "./model.js";

const MEASURES: Record<string, (fit: ScoredFit) => number | undefined> = {
  "KL(π‖p)": (fit) => fit.kl,
  "KL(p‖π)": (fit) => fit.reverseKl,
  "d_{H}": (fit) => fit.distances?.hellinger,
  "d_{TV}": (fit) => fit.distances?.totalVariation,
};

const LINE_FIT = {
  model: "a ~ Flat\nb ~ Flat\ny ~ Normal(a + b*x, 0.5)",
  data: "x,y\n1,1.9\n2,2.3\n3,3.6\n4,3.8\n5,5.1",
};

async function fitsOf(
  target: Density,
  state: State,
  { lab, held, isOnScreen, ...context }: ComputeContext<State, Result>,
): Promise<Result> {
  // In the plane, the two distances wait for the end of a drag.
  const hurried = held?.dimension === 2;
  const maySketch = hurried && context.maySketch();
  // A model's unknowns have units of their own.
  const look = { ...lookFor(held), ...(state.target === "model" && { squareUpTo: 1 }) };
  const asked = { target, view: state.view ?? held?.view, look, fitReach: 2.3, meanField: state.meanField, maySketch };
  let figure = await lab.fitsFigure({ ...asked, hurried: hurried || undefined });
  const early = { ...figure, own: null, landscape: null, descents: null };
  if (!hurried && fitsIn(early).some(({ distances }) => !distances)) {
    context.report("Measuring the distances…", early);
    figure = await lab.fitsFigure({ ...asked, hurried });
  }
  const own = state.own
    ? await lab.scoreFit({ target, ...ownGaussian(state, figure), view: figure.view, hurried, maySketch })
    : null;
  if (figure.dimension === 2) return { ...figure, own, landscape: null, descents: null };
  if (held?.landscape && !isOnScreen("forward-map", "reverse-map")) return { ...held, ...figure, own };
  const [left, right] = figure.view[0];
  const landscape = await lab.fitLandscape({ target, means: figure.view[0], sds: held?.landscape?.sds, levels: 12 });
  const [mean = left + 0.8 * (right - left), sd = 2 * landscape.sds[0]] = state.start;
  return { ...figure, own, landscape, descents: await lab.fitDescents({ target, mean, sd }) };
}

export default defineScene<typeof params, Result>({
  id: "kl-fit",
  title: "The best Gaussian, in two senses",
  caption:
    "A [target|posterior] and the Gaussians that fit it best: the [moment match|moment], the minima of the [reverse KL|reverse], and [Laplace’s|laplace].",
  params,
  free: ["start", "meanField", "own", "ownMean", "ownCov"],
  presets: {
    spike: {
      label: "Slab and spike",
      state: { start: [2.5, 0.4] },
      caption:
        "The [moment match|moment] stretches to cover everything. The [reverse KL|reverse] settles on one part, and prefers the slab; [Laplace|laplace] sees only the spike. Click anywhere on a map to start the optimiser there: the first always ends at the same place.",
    },
    apart: {
      label: "Two separate peaks",
      state: {
        peaks: [
          [0.6, -3.5, 0.8],
          [0.4, 3.5, 0.8],
        ],
        start: [1.5, 0.5],
      },
      caption:
        "The [moment match|moment] covers both [peaks|posterior], and is highest in the empty valley between them. The [reverse KL|reverse] hides in one peak and ignores the other. Drag a peak to move it or to change its weight.",
    },
    pair: {
      label: "Two equal peaks",
      state: {
        target: "density",
        density: "exp(-(u+a)^2/2)+exp(-(u-a)^2/2)",
        parameters: { a: 2.6 },
        start: [3.5, 0.4],
      },
      free: ["parameters"],
      caption:
        "Slide a. Near 2.41 two one-peak minima of the [reverse KL|reverse] are born, and near 2.80 they become the best. The wide fit stays a local minimum.",
    },
    mixture: {
      label: "Three peaks",
      state: {
        peaks: [
          [0.3, -5, 0.8],
          [0.45, 0, 1],
          [0.25, 6, 0.6],
        ],
      },
      free: ["peaks"],
      caption: "Drag the [peaks|posterior] together and apart, and count the minima of the [reverse KL|reverse].",
    },
    posterior: {
      label: "A posterior",
      state: { target: "posterior", forward: "u^3", y: [0.6], noise: 0.4 },
      caption:
        "A skewed [posterior|posterior] with a peak and a shoulder: three different Gaussians are each the best in their own sense. Try to beat them with one of your own.",
    },
    banana: {
      label: "Banana",
      state: { target: "density", density: "exp(-(u1-0.5)^2/2-2(u2-b*u1^2)^2)", parameters: { b: 1 } },
      caption:
        "Ellipses are at two standard deviations. The [moment match|moment] puts much of its mass where the [target|posterior] has none; the [reverse KL|reverse] hides inside it. Straighten the banana with b.",
    },
    ring: {
      label: "Ring",
      state: { target: "density", density: "exp(-(sqrt(u1^2+u2^2)-2)^2/(2s^2)+u2/2)", parameters: { s: 0.35 } },
      caption:
        "The mean of a [ring|posterior] lies in its hole, and so the [moment match|moment] is highest where the target is nearly zero. The [reverse KL|reverse] settles for one arc.",
    },
    peaks: {
      label: "Two hills",
      state: {
        peaks: [
          [0.6, -2, -1, 0.8],
          [0.4, 2.2, 1.5, 0.5],
        ],
      },
      caption:
        "Each [peak|posterior] has a [reverse-KL|reverse] minimum of its own, which costs about −log of its weight. Drag them together until the two become one.",
    },
    ridge: {
      label: "Ridge",
      state: { target: "posterior", forward: "u1+u2+u1^3/5", prior: PLANE_PRIOR, y: [1], noise: 0.2 },
      caption:
        "One observation of two unknowns leaves a [ridge|posterior]. A slight bend is enough to make the [reverse KL|reverse] a fifth too short along it.",
    },
    model: {
      label: "A model",
      state: { target: "model", ...LINE_FIT, meanField: true },
      caption:
        "The intercept and the slope of a line are correlated. The [mean-field fit|reverse] cannot slant, so it hides in the middle of the [posterior|posterior] and is far too narrow. Subtract 3 from x and it is exact.",
    },
  },
  fields: { target: "density", mean: "ownMean", covariance: "ownCov", sd: "start" },

  imply: (patch, state) => ({
    ...followingErrors(patch, state),
    ...followingTable(patch, state),
    ...(guessedDimension({ ...state, ...patch }) !== guessedDimension(state) && { ownMean: [], ownCov: [], start: [] }),
  }),
  readings: { data: modelTableReading },
  // Stopping a call means starting its engine again.
  grace: () => 500,

  compute: (state, context) =>
    state.target === "model"
      ? withModel(state, context.lab, (target) => fitsOf(target, state, context))
      : fitsOf(targetOf(state), state, context),

  panels(state, result) {
    const onLine = (result?.dimension ?? guessedDimension(state)) === 1;
    return {
      fits: {
        tab: "Fits",
        title: "The target π and its fits",
        layers: {
          target: "the target",
          moment: "the moment match",
          reverse: "the best reverse fit",
          local: "the other reverse fits",
          "mean-field": "the mean-field fit",
          laplace: "Laplace’s fit",
        },
        ...(!onLine && { shape: "square" }),
        draw: (plot, shown, context) => (onLine ? drawOnLine : drawInPlane)(plot, state, shown, context),
      },
      table: { tab: "Table", rows: result ? fitsIn(result).length : 4 },
      columns: state.target === "model" && { tab: "Your table", reading: "data" },
      "forward-map": onLine && {
        tab: "Map of KL(π‖p)",
        isLong: true,
        title: "KL(π‖p) over Gaussians p",
        draw: (plot, shown) => drawMap(plot, shown, "forward"),
      },
      "reverse-map": onLine && {
        tab: "Map of KL(p‖π)",
        isLong: true,
        title: "KL(p‖π) over Gaussians p",
        draw: (plot, shown) => drawMap(plot, shown, "reverse"),
      },
    };
  },

  table(_, result) {
    const fits = fitsIn(result);
    const onLine = result.dimension === 1;
    return {
      columns: ["Gaussian p", "mean", onLine ? "variance" : "variances", ...Object.keys(MEASURES)],
      rows: fits.map((fit) => ({
        label: fit.name,
        role: fit.role,
        cells: [
          vectorCell(fit.mean, (value, axis) => beside(value, Math.min(fit.sds[axis] ?? 1, 9), onLine ? 5 : 3)),
          vectorCell(
            fit.covariance.map((row, axis) => row[axis] ?? 0),
            (value) => significant(value, onLine ? 5 : 3),
          ),
          ...Object.values(MEASURES).map((measure) => {
            const value = measure(fit) ?? Number.NaN;
            const best = value < Infinity && fits.every((other) => (measure(other) ?? 0) >= value - 1e-9);
            return { ...cell(measure(fit), (each) => fixed(each, (onLine ? 4 : 3) - (value >= 100 ? 2 : 0))), best };
          }),
        ],
      })),
    };
  },

  moreNumbers: (_, result) =>
    result.dimension === 1
      ? []
      : fitsIn(result).flatMap(({ name, covariance }) => rowsOf(`${name}: covariance`, covariance)),

  actions: [
    {
      label: "Add a peak",
      control: "peaks",
      patch: ({ target, peaks }) =>
        target === "mixture" && peaks.length < 6
          ? { peaks: [...peaks, [0.3, ...(peaks[0]?.length === 4 ? [peaks.length - 3, 2] : [2 * peaks.length]), 0.8]] }
          : undefined,
    },
    {
      label: "Remove the last",
      control: "peaks",
      patch: ({ target, peaks }) =>
        target === "mixture" && peaks.length > 1 ? { peaks: peaks.slice(0, -1) } : undefined,
    },
  ],

  describe: (_, { momentMatched, reverseKl }) =>
    `${momentMatched ? `The moment match has mean ${tuple(momentMatched.mean)}.` : "There is no moment match."} ${reverseKl[0] ? `The reverse KL has ${reverseKl.length} local ${reverseKl.length > 1 ? "minima" : "minimum"}, the best with mean ${tuple(reverseKl[0].mean)}.` : "The reverse KL is infinite for every Gaussian."}`,
});
