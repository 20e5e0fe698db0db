import type { CoefficientPaths, LpPath, RegularizationFigure } from "../../engine/generated/calls.js";
import { choice, matrix, number, type StateOf, seed, vector, view } from "../../framework/params.js";
import {
  type DrawContext,
  defineScene,
  type Parts,
  type PlotPanel,
  type Readout,
  readout,
  vectorReadout,
} from "../../framework/scene.js";
import { count, fixed, tuple } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import { pointOf, through } from "../../plot/shapes.js";
import { planeAxes } from "../common/density.js";
import { labelOutline } from "../common/gaussian.js";
import { drawPaths, heightsOf } from "../common/paths.js";

const PLANE = { when: { mode: ["plane"] } };

const params = {
  lambda: number("Weight λ", 1.5, {
    range: [0.01, 50],
    limits: [1e-6, 1e6],
    step: "log",
    role: "prior",
    playable: true,
  }),
  p: number("Exponent p", 1, { range: [0.5, 4], step: 0.05, role: "prior", ...PLANE }),
  mode: choice("Unknowns", { plane: "Two", sparse: "Forty" }),
  A: matrix(
    "Forward matrix A",
    [
      [1.4, 0.5],
      [0.1, 1],
    ],
    { role: "likelihood", folded: true, grows: ["row"], ...PLANE },
  ),
  y: vector("Data y", [3.1, 0.8], { role: "likelihood", folded: true, ...PLANE }),
  seed: seed({ when: { mode: ["sparse"] } }),
  view: view(),
};

type State = StateOf<typeof params>;

interface Result {
  plane?: RegularizationFigure & LpPath;
  sparse?: CoefficientPaths & { truth: number[] };
}

type Plane = NonNullable<Result["plane"]>;
type Sparse = NonNullable<Result["sparse"]>;

function drawTerms(plot: Plot, state: State, plane: Plane, { shows }: DrawContext<State>) {
  planeAxes(plot, plane.view);
  for (const [layer, [touching, ...others], role, name] of [
    ["loss-levels", plane.lossLevels, "likelihood", "L"],
    ["prior-levels", plane.regularizerLevels, "prior", "R"],
  ] as const) {
    if (!shows(layer)) continue;
    plot.bands(others, role, "faint");
    if (touching) plot.bands([touching], role, "strong");
    if (touching?.rings[0]) labelOutline(plot, touching.rings[0], name, role);
  }
  if (shows("map")) plot.dot(plane.estimate.map, "posterior", "MAP", "", "below");
  const data = (to: readonly number[]) =>
    state.A.map(([a = 0, b = 0]) => Number((a * (to[0] ?? 0) + b * (to[1] ?? 0)).toPrecision(4)));
  plot.handle({
    name: "Least-squares point",
    control: "y",
    at: plane.leastSquares,
    role: "likelihood",
    move: (to) => ({ y: data(to) }),
  });
}

function drawObjective(plot: Plot, plane: Plane) {
  planeAxes(plot, plane.view);
  plot.bands(plane.objectiveLevels, "posterior");
  for (const [index, piece] of plane.pieces.entries()) {
    plot.line(piece, "own", "thin", "path of the MAP");
    const before = plane.pieces[index - 1];
    if (before)
      plot.line(
        through([before.x.at(-1) ?? 0, before.y.at(-1) ?? 0], [piece.x[0] ?? 0, piece.y[0] ?? 0]),
        "own",
        "thin dashed",
      );
  }
  plot.dot(plane.estimate.map, "own", "MAP", "", "below");
  plot.dot(pointOf(plane.posteriorMean), "own", "mean", "hollow", "above");
}

function drawPriors(plot: Plot, { p }: State, { priors: [own, gaussian, laplace] }: Plane) {
  plot.axes({ domain: [-4, 4], title: "u" }, { domain: [0, p < 0.9 ? 1.1 : 0.6], title: "density" });
  plot.area(own, "prior");
  plot.line(gaussian, "muted", "thin", "Gaussian");
  plot.line(laplace, "muted", "thin dashed", "Laplace");
  plot.line(own, "prior", "solid", "prior");
  plot.labelAt(own, 0, `p = ${p}`, "prior");
  if (p !== 2) plot.labelAt(gaussian, 1, "exp(−u²/2)", "muted", "right");
  if (p !== 1) plot.labelAt(laplace, -2.8, "exp(−|u|)", "muted");
}

function drawSparsePath(plot: Plot, { lambda }: State, sparse: Sparse, kind: keyof CoefficientPaths) {
  const heights = heightsOf(sparse.tikhonov, sparse.lasso);
  drawPaths(plot, sparse[kind], heights, (index) => [
    sparse.truth[index] ? (kind === "lasso" ? "posterior" : "moment") : "muted",
  ]);
  plot.vertical(lambda, "prior", "thin solid");
  plot.handle({
    name: "Weight λ",
    control: "lambda",
    at: [lambda, heights[0]],
    along: "x",
    role: "prior",
    move: ([to]) => ({ lambda: to }),
  });
}

function drawEstimates(plot: Plot, { truth, lasso, tikhonov }: Sparse) {
  const x = truth.map((_, index) => index + 1);
  plot.axes({ domain: [0.3, truth.length + 0.7], title: "unknown" }, { domain: [-3.4, 3.9] });
  plot.bars({ x, y: tikhonov.estimate }, "moment", [-0.35, 0], "hollow", "Tikhonov");
  plot.bars({ x, y: lasso.estimate }, "posterior", [0, 0.35], "", "lasso");
  const active = x.filter((at) => truth[at - 1]);
  plot.dots({ x: active, y: active.map((at) => truth[at - 1] ?? 0) }, "truth", "hollow", 4, "truth");
  const first = active[0] ?? 1;
  plot.label([first, truth[first - 1] ?? 0], "truth", "truth", "right");
  plot.label([first + 0.3, (lasso.estimate[first - 1] ?? 0) * 0.7], "lasso", "posterior", "right");
  plot.label([first - 0.3, -1], "Tikhonov", "moment", "below");
}

const inPlane =
  (draw: (plot: Plot, plane: Plane) => void) =>
  (plot: Plot, { plane }: Result, _: DrawContext<State>) =>
    plane && draw(plot, plane);
const ofSparse =
  (draw: (plot: Plot, sparse: Sparse) => void) =>
  (plot: Plot, { sparse }: Result) =>
    sparse && draw(plot, sparse);

export default defineScene<typeof params, Result>({
  id: "regularization",
  title: "The MAP estimate as regularised least squares",
  caption: "The MAP estimate balances the [loss|likelihood] against the [regulariser|prior], whose weight is λ.",
  params,
  presets: {
    lasso: {
      label: "Lasso, p = 1",
      state: {},
      free: ["lambda", "y"],
      caption:
        "The MAP is where a level of the [loss L|likelihood] touches a level of the [regulariser R|prior], here R = λ|u|ₚᵖ/p. A diamond is usually touched at a corner, where a coordinate is exactly zero. The posterior mean has no such zero. Play λ to follow the path.",
    },
    tikhonov: {
      label: "Tikhonov, p = 2",
      state: { p: 2 },
      free: ["lambda", "y"],
      caption:
        "A Gaussian [prior|prior] has round levels. The MAP shrinks smoothly toward the origin, no coordinate ever vanishes, and the mean is the same point.",
    },
    half: {
      label: "p = ½",
      state: { p: 0.5, lambda: 0.6, y: [3.3, 1.3] },
      free: ["lambda"],
      caption:
        "Below p = 1 the [objective|posterior] is not convex and has a valley along each axis. As λ grows the MAP jumps (dashed) into one valley, and later to the origin.",
    },
    quartic: {
      label: "p = 4",
      state: { p: 4, lambda: 0.6 },
      free: ["lambda", "y"],
      caption:
        "A large p makes the [prior|prior] nearly a box. It punishes the large coordinate far more than the small one, and so draws the two toward a common size.",
    },
    sparse: {
      label: "Many unknowns",
      state: { mode: "sparse", lambda: 0.2 },
      caption:
        "Four of forty unknowns are not zero, and there are only twenty observations. The [lasso|posterior] finds them, and a tiny fifth that a larger λ removes; [Tikhonov|moment] spreads their weight over all forty.",
    },
  },

  async compute({ mode, A, y, lambda, p, ...state }, { lab, held, maySketch }) {
    if (mode === "sparse") {
      const { truth, ...problem } = await lab.sparseProblem({ seed: state.seed });
      return { sparse: { truth, ...(await lab.coefficientPaths({ ...problem, lambda })) } };
    }
    const figure = await lab.regularizationFigure({
      problem: { A, y, lambda, p },
      view: state.view ?? held?.plane?.view,
      look: {
        centre: 0.4,
        reach: 1.35,
        deviations: [3, 2.5, 2, 1.5, 1, 0.5],
        radii: [1 / 2, 1 / 3, 1 / 6],
        priorReach: 4,
      },
      maySketch: maySketch(),
    });
    return { plane: { ...figure, ...(await lab.lpPath({ A, y, p, fewPoints: maySketch() })) } };
  },

  panels: (state): Parts<PlotPanel<State, Result>> =>
    state.mode === "plane"
      ? {
          levels: {
            tab: "L and R",
            title: "Loss and regulariser",
            shape: "square",
            layers: { "loss-levels": "levels of the loss", "prior-levels": "levels of the regulariser" },
            draw: (plot, { plane }, context) => plane && drawTerms(plot, state, plane, context),
          },
          sum: { tab: "Their sum J", title: "J = L + R", shape: "square", draw: inPlane(drawObjective) },
          prior: {
            tab: "Prior",
            title: "The prior exp(−|u|ᵖ/p)",
            draw: inPlane((plot, plane) => drawPriors(plot, state, plane)),
          },
        }
      : {
          estimates: { tab: "Estimates", title: "Both estimates at this λ", draw: ofSparse(drawEstimates) },
          lasso: {
            tab: "Lasso path",
            title: "Lasso path",
            draw: ofSparse((plot, sparse) => drawSparsePath(plot, state, sparse, "lasso")),
          },
          tikhonov: {
            tab: "Tikhonov path",
            title: "Tikhonov path",
            draw: ofSparse((plot, sparse) => drawSparsePath(plot, state, sparse, "tikhonov")),
          },
        },

  readouts({ mode }, result): Parts<Readout> {
    const { plane, sparse } = result ?? {};
    if (mode === "sparse")
      return {
        "lasso-count": readout("non-zeros of the lasso", sparse?.lasso.nonZero, count, "posterior"),
        "tikhonov-count": readout("non-zeros of Tikhonov", sparse?.tikhonov.nonZero, count, "moment"),
      };
    return {
      map: vectorReadout("MAP", plane?.estimate.map, (value) => (value === 0 ? "0" : fixed(value))),
      mean: vectorReadout("posterior mean", plane?.posteriorMean),
      loss: readout("loss L", plane?.loss, fixed, "likelihood"),
      regularizer: readout("regulariser R", plane?.regularizer, fixed, "prior"),
      objective: readout("J", plane?.estimate.objective, fixed, "posterior"),
    };
  },

  exactInSketch: ["map", "loss", "regularizer", "objective"],

  describe: ({ lambda, p }, { plane, sparse }) =>
    plane
      ? `With p = ${p} and λ = ${lambda} the MAP is ${tuple(plane.estimate.map)} and the posterior mean is ${tuple(plane.posteriorMean)}.`
      : `At λ = ${lambda} the lasso keeps ${sparse?.lasso.nonZero} of 40 unknowns, and Tikhonov keeps ${sparse?.tikhonov.nonZero}.`,
});
