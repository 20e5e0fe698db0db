import type { WeakCurves, WeakFigure } from "../../engine/generated/calls.js";
import { choice, formula, matrix, number, parameters, type StateOf, vector } from "../../framework/params.js";
import { type DrawContext, defineScene, readout } from "../../framework/scene.js";
import { fixed, rounded, significant } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import { extent, logExtent, type Point } from "../../plot/scale.js";
import { pointOf, summitOf } from "../../plot/shapes.js";
import { planeAxes } from "../common/density.js";
import { lookFor } from "../common/look.js";

const IN_PLANE = { when: { family: ["plane"] }, folded: true };

const params = {
  k: number("Index k = 1/γ", 4, { range: [1, 1000], limits: [1, 1e6], step: "log", playable: true, role: "posterior" }),
  family: choice("Sequence P_{k}", {
    uniform: "(1 − 1/k) U(0,1) + U(1,2)/k",
    gaussian: "N(μ, γ²)",
    plane: "N(μ + γη₀, γ²Γ₀) in the plane",
  }),
  g: formula("Test function g", "cos(2u)", { role: "moment" }),
  mu: number("μ", 0.5, {
    range: [-2, 2],
    limits: [-1e3, 1e3],
    step: 0.01,
    role: "truth",
    when: { family: ["gaussian"] },
  }),
  parameters: parameters(),
  centre: vector("μ", [0.5, 0.3], { size: 2, role: "truth", ...IN_PLANE }),
  drift: vector("η₀", [-1, 0.8], { size: 2, ...IN_PLANE }),
  spread: matrix(
    "Γ₀",
    [
      [1, 0.6],
      [0.6, 1],
    ],
    IN_PLANE,
  ),
};

type State = StateOf<typeof params>;
type Result = WeakFigure & { curves: WeakCurves };

const PLANE_G = "sin(u1)*cos(u2)";
/** The point that the measures close in on, or the middle of the uniform limit. */
const limitOf = ({ family, mu, centre }: State): Point =>
  family === "plane" ? pointOf(centre) : [family === "gaussian" ? mu : 0.5, 0];

function drawOnLine(plot: Plot, state: State, { view, measure, graph }: Result, context: DrawContext<State>) {
  const [low, high] = extent([0, 1, ...graph.y], 0.12);
  plot.axes(
    { domain: view[0], title: "u" },
    { domain: context.steady("heights", [low, Math.max(high, Math.min(1.1 * measure.top, 2.5 * high))]) },
  );
  plot.area(measure.curve, "posterior");
  plot.line(measure.curve, "posterior", "", "density of P_k");
  plot.line(graph, "moment", "solid", "g");
  plot.labelAt(
    measure.curve,
    summitOf(measure.curve)[0] + (state.family === "uniform" ? 0.6 : 0),
    "P_{k}",
    "posterior",
    state.family === "uniform" ? "below" : "right",
  );
  plot.labelAt(graph, view[0][1] - 0.3, "g", "moment");
  if (state.family === "uniform") {
    plot.line({ x: [0, 0, 1, 1], y: [0, 1, 1, 0] }, "truth");
    plot.label([0.7, 1], "limit", "truth");
  } else {
    plot.vertical(state.mu, "truth");
    plot.label([state.mu, low], "δ_{μ}", "truth", "right");
  }
}

function drawInPlane(plot: Plot, state: State, { view, measure, levels }: Result) {
  planeAxes(plot, view, false);
  plot.bands(levels, "moment", "faint");
  plot.bands(measure.bands, "posterior");
  plot.dot(limitOf(state), "truth", "μ", "", "left");
}

function drawErrors(plot: Plot, { k }: State, { curves, error, totalVariation }: Result, isSketch: boolean) {
  const heights = logExtent([1, ...curves.error.y, ...curves.bound.y], 9);
  plot.axes({ domain: [1, 1000], log: true, title: "k" }, { domain: heights, log: true });
  plot.vertical(k, "muted", "thin faint");
  plot.line(curves.bound, "muted", "thin dashed", "bound");
  plot.line(curves.totalVariation, "laplace", "", "total variation");
  plot.line(curves.error, "moment", "solid", "error");
  plot.dot([k, totalVariation], "laplace");
  plot.dot([k, error], "moment");
  plot.labelAt(curves.bound, 200, "2‖g‖∞ / k", "muted", "right");
  plot.labelAt(curves.totalVariation, 30, "d_{TV}", "laplace", "below");
  const rate = curves.slope === null ? "error: 0" : `error, slope ${rounded(curves.slope, 1)}`;
  plot.labelAt(curves.error, 100, isSketch ? "error" : rate, "moment", "below");
  plot.handle({
    name: "Index k",
    control: "k",
    at: [k, heights[0]],
    along: "x",
    role: "posterior",
    move: ([to]) => ({ k: to }),
  });
}

/** `formulaOf` gets the first unknown less its value in the limit. */
const picking = (label: string, formulaOf: (offset: string, state: State) => string) => ({
  label,
  control: "g",
  patch: (state: State) => ({ g: formulaOf(`${state.family === "plane" ? "u1" : "u"}-(${limitOf(state)[0]})`, state) }),
});

export default defineScene<typeof params, Result>({
  id: "weak-convergence",
  title: "Convergence as test functions see it",
  caption:
    "A [sequence of measures|posterior], its [limit|truth], and the [error|moment] in the integral of a test function g.",
  params,
  free: ["k"],
  presets: {
    uniform: {
      label: "Leaking mass",
      state: {},
      free: ["g", "parameters"],
      caption:
        "A share 1/k of [the mass|posterior] lies where the [limit|truth] has none. The [error in ∫g|moment] stays under its bound for every bounded g, and the [total variation|laplace] goes to zero as well.",
    },
    gaussian: {
      label: "Shrinking Gaussian",
      state: { family: "gaussian", k: 2 },
      free: ["mu"],
      caption:
        "The [Gaussians|posterior] close in on the [point mass|truth], and the [error|moment] falls like γ². Yet the [total variation|laplace] stays at 1: none of them gives the point μ any probability.",
    },
    plane: {
      label: "In the plane",
      state: { family: "plane", g: PLANE_G, k: 2 },
      caption:
        "The centre of [the Gaussian|posterior] is off by γη₀, so the [error|moment] falls only like γ. The pale bands are the levels of [g|moment].",
    },
    jump: {
      label: "A jump at μ",
      state: { family: "gaussian", g: "step(u-c)", parameters: { c: 0.5 }, k: 2 },
      caption:
        "Half of every [Gaussian|posterior] lies on each side of the jump in [g|moment], so the error stays at ½. Move the jump away from μ, by however little, and convergence returns.",
    },
  },
  fields: { mean: "centre" },
  imply: ({ family }, state) =>
    family && (family === "plane") !== (state.family === "plane")
      ? { g: family === "plane" ? PLANE_G : params.g.initial }
      : {},

  async compute(state, { lab, held, maySketch }) {
    const sequence = {
      family: state.family,
      g: state.g,
      parameters: state.parameters,
      mean: limitOf(state),
      drift: pointOf(state.drift),
      spread: state.spread,
    };
    const around = (centre: number) => [centre - 2.5, centre + 2.5] as const;
    const figure = await lab.weakFigure({
      sequence,
      k: state.k,
      view: [state.family === "uniform" ? [-0.25, 2.25] : around(sequence.mean[0]), around(sequence.mean[1])],
      levels: [1, 2, 3, 4, 5, 6, 7].map((step) => step / 8),
      look: { ...lookFor(held), planePadding: 0.22 },
    });
    return { ...figure, curves: await lab.weakCurves({ ...sequence, fewPoints: maySketch() }) };
  },

  panels: (state) => ({
    measure: {
      tab: "Measure",
      title: "The measure and the test function",
      ...(state.family === "plane" && { shape: "square" }),
      draw: (plot, result, context) =>
        state.family === "plane" ? drawInPlane(plot, state, result) : drawOnLine(plot, state, result, context),
    },
    rate: {
      tab: "Error against k",
      title: "How far from the limit",
      draw: (plot, result, { isSketch }) => drawErrors(plot, state, result, isSketch),
    },
  }),

  readouts: ({ family }, result) => ({
    integral: readout("∫g dP_{k}", result?.integral, (value) => fixed(value, 5)),
    limit: readout("∫g dP", result?.limit, (value) => fixed(value, 5)),
    error: readout("error", result?.error, significant, "moment"),
    bound: family === "uniform" && readout("bound 2‖g‖∞/k", result?.bound, significant),
    tv: readout("total variation", result?.totalVariation, significant, "laplace"),
  }),

  exactInSketch: ["integral", "limit", "error", "bound", "tv"],

  actions: [
    picking("g smooth", (_, { family }) => (family === "plane" ? PLANE_G : "cos(2u)")),
    picking("g with a kink", (offset) => `min(1, |${offset}|)`),
    picking("g with a jump", (offset) => `step(${offset})`),
  ],

  describe: ({ k }, { error, totalVariation }) =>
    `At k = ${k} the integral of g is ${significant(error)} from its limit, and the total variation distance is ${significant(totalVariation)}.`,
});
