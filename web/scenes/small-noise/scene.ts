import type { SmallNoiseFigure } from "../../engine/generated/calls.js";
import { choice, number, type StateOf, vector } from "../../framework/params.js";
import { type DrawContext, defineScene, readout } from "../../framework/scene.js";
import { fixed, rounded, scientific, significant, tuple } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import type { Box, Point } from "../../plot/scale.js";
import { ellipse, numbered, pointOf, semiAxes, squareAround, through } from "../../plot/shapes.js";
import { planeAxes } from "../common/density.js";
import { drawEllipses, drawObservation, linearModel, modelOf, rowsOf } from "../common/gaussian.js";

const SIMULATED = { when: { data: ["simulated"] } };
const model = linearModel(true);

const params = {
  gamma: number("Noise level γ", 0.5, {
    range: [1e-10, 10],
    limits: [1e-10, 1e6],
    step: "log",
    zero: "limit",
    reversed: true,
    playable: true,
    role: "likelihood",
  }),
  ...model,
  y: { ...model.y, when: { data: ["fixed"] } },
  truth: vector("Truth u†", [1.5, -0.5], { size: 2, role: "truth", ...SIMULATED }),
  data: choice("As γ falls", { fixed: "y stays fixed", simulated: "y = Au† + γη†" }, { folded: true }),
  noise: vector("Noise pattern η†", [1.4, 1, -0.3], {
    folded: true,
    help: "Repeated or cut to one value for each row of A.",
    ...SIMULATED,
  }),
};

type State = StateOf<typeof params>;

const LIMIT_STOP = 1e-11;
const shifted = ([x, y]: Point, [dx, dy]: Point, times = 1): Point => [x + times * dx, y + times * dy];

/** The limit: a point, or two deviations of it along the null space. */
function drawLimit(plot: Plot, { limit }: SmallNoiseFigure, at: Point) {
  if (limit.rank === 2) return plot.dot(at, "own", "limit", "hollow", "below");
  plot.line(ellipse(at, limit.covariance, 2), "own", limit.rank === 1 ? "thick" : "thin");
  return plot.dot(at, "own", "limit", "hollow", "left");
}

function drawWhole(plot: Plot, state: State, figure: SmallNoiseFigure, context: DrawContext<State>) {
  const prior = { mean: state.priorMean, covariance: figure.priorCovariance };
  const limit = pointOf(figure.limit.mean);
  const marks = through(limit, ...(state.data === "simulated" ? [pointOf(state.truth)] : []));
  planeAxes(
    plot,
    context.frozen("whole", squareAround([ellipse(prior.mean, prior.covariance, 2.2), marks], 0.12)),
    false,
  );
  for (const [index, row] of state.A.entries()) drawObservation(plot, row, figure.y[index] ?? 0);
  plot.line(ellipse(prior.mean, prior.covariance, 2), "prior", "thin");
  plot.label(shifted(pointOf(prior.mean), semiAxes(prior.covariance)[0], -2), "prior", "prior");
  if (figure.nullDirection) {
    const reach = 2 * (plot.x.axis.domain[1] - plot.x.axis.domain[0]);
    plot.line(
      through(
        shifted(limit, pointOf(figure.nullDirection), -reach),
        shifted(limit, pointOf(figure.nullDirection), reach),
      ),
      "muted",
      "thin",
    );
    const solutions = figure.limit.rank === state.A.length ? "solutions of Au = y" : "least-squares solutions";
    const side =
      Math.sign(
        pointOf(figure.nullDirection)[1] * (state.priorMean[1] ?? 0) - pointOf(figure.nullDirection)[1] * limit[1],
      ) || 1;
    plot.label(shifted(limit, pointOf(figure.nullDirection), (side * reach) / 5), solutions, "muted", "right");
  }
  drawEllipses(plot, figure.posterior, "posterior");
  plot.line(
    { x: figure.path.x.map((x) => x + limit[0]), y: figure.path.y.map((y) => y + limit[1]) },
    "posterior",
    "thin",
    "path of the mean",
  );
  drawLimit(plot, figure, limit);
  plot.dot(pointOf(figure.posterior.mean), "posterior");
  if (state.data === "simulated") plot.dot(pointOf(state.truth), "truth", "u†");
}

/** The same, about the limit and at the scale of what is left of the posterior. */
function drawZoom(plot: Plot, figure: SmallNoiseFigure) {
  const posterior = { mean: figure.excess.mean, covariance: figure.posterior.covariance };
  const reach = 1.15 * Math.hypot(...posterior.mean) + 2.5 * Math.hypot(...semiAxes(posterior.covariance)[0]);
  const power = reach > 0 && reach < 0.05 ? Math.floor(Math.log10(reach)) : 0;
  const unit = 10 ** power;
  const half = reach / unit || 1;
  const box: Box = [
    [-half, half],
    [-half, half],
  ];
  const title = (axis: string) => `${axis} − limit${power ? `, in units of ${scientific(unit, 1)}` : ""}`;
  plot.axes(
    { domain: box[0], title: title("u₁") },
    { domain: box[1], title: power ? "u₂ − limit, same units" : "u₂ − limit" },
  );
  const scaled = (values: readonly number[], by = unit) => values.map((value) => value / by);
  drawEllipses(
    plot,
    { mean: scaled(posterior.mean), covariance: posterior.covariance.map((row) => scaled(row, unit * unit)) },
    "posterior",
    reach > 0 ? "posterior" : undefined,
  );
  const inView = figure.path.x
    .map((x, index): Point => [x / unit, (figure.path.y[index] ?? 0) / unit])
    .filter((point) => Math.hypot(...point) < 30 * half);
  if (reach > 0) plot.line(through(...inView), "posterior", "thin");
  drawLimit(plot, figure, [0, 0]);
  plot.dot(pointOf(scaled(posterior.mean)), "posterior");
}

function drawErrors(plot: Plot, { gamma }: State, figure: SmallNoiseFigure) {
  plot.axes(
    {
      domain: [10, LIMIT_STOP],
      log: true,
      title: "γ",
      ticks: [
        [1, "1"],
        [1e-3, "10⁻³"],
        [1e-6, "10⁻⁶"],
        [1e-9, "10⁻⁹"],
        [LIMIT_STOP, "0"],
      ],
    },
    { domain: [1e-22, 100], log: true },
  );
  const at = gamma || LIMIT_STOP;
  plot.vertical(at, "muted", "thin faint");
  const lines = [
    [figure.meanError, figure.meanSlope, "mean", "posterior", 1e-4, "right"],
    [figure.covarianceError, figure.covarianceSlope, "covariance", "moment", 1e-7, "left"],
  ] as const;
  for (const [index, [curve, slope, name, role, labelAt, side]] of lines.entries()) {
    plot.line(curve, role, "", `error of the ${name}`);
    if (gamma > 0) plot.dot([gamma, figure.errors[index] ?? 0], role);
    const height = curve.y[curve.x.findIndex((x) => x <= labelAt)] ?? 0;
    plot.label(
      [labelAt, Math.max(height, 1e-20)],
      slope === null ? `${name}: exact` : `${name}, slope ${rounded(slope, 1)}`,
      role,
      side,
    );
  }
  plot.handle({
    name: "Noise level",
    control: "gamma",
    at: [at, 1e-22],
    along: "x",
    role: "likelihood",
    move: ([to]) => ({ gamma: to < 3e-11 ? 0 : Math.max(Number(to.toPrecision(2)), 1e-10) }),
  });
}

const LEANING = {
  priorMean: [-0.3, -0.3],
  priorCov: [
    [1, -0.3],
    [-0.3, 0.8],
  ],
};
const THREE_ROWS = [
  [1, 0.5],
  [1, 2],
  [1, -1],
];

export default defineScene<typeof params, SmallNoiseFigure>({
  id: "small-noise",
  title: "The posterior as the noise vanishes",
  caption:
    "The [posterior|posterior] of a linear problem as its noise level γ falls, with the [observations|likelihood] as lines and the [prior|prior] as an ellipse.",
  params,
  free: ["gamma"],
  presets: {
    determined: {
      label: "Determined",
      state: {
        A: [
          [2, 1],
          [1, 3],
        ],
        y: [1, 4],
        ...LEANING,
        gamma: 1,
      },
      caption:
        "Play γ down to the limit. The [posterior|posterior] shrinks onto the crossing of the [two lines|likelihood] and forgets the [prior|prior]. In the zoom it settles into one shape, centred on the limit.",
    },
    overdetermined: {
      label: "Overdetermined",
      state: { A: THREE_ROWS, y: [1, 3, 0.5], noiseCov: [[2, 1, 0.5]], ...LEANING, gamma: 1 },
      caption:
        "No point lies on all [three lines|likelihood]. The [posterior|posterior] becomes certain of the weighted least-squares fit, although that fits no observation.",
    },
    underdetermined: {
      label: "Underdetermined",
      state: {
        A: [[1, 0]],
        y: [1],
        priorCov: [
          [1, 0.8],
          [0.8, 1],
        ],
      },
      caption:
        "Only u₁ is observed, so the [posterior|posterior] collapses onto a line and not a point. The [prior|prior] correlates the unknowns, so u₂ is corrected too.",
    },
    independent: {
      label: "Independent",
      state: { A: [[1, 0]], y: [1] },
      caption:
        "With no correlation in the [prior|prior], the observed u₁ goes to a point mass and the unobserved u₂ keeps its prior exactly.",
    },
    deficient: {
      label: "Rank-deficient",
      state: {
        A: [
          [1, 1],
          [2, 2],
        ],
        y: [1, 3],
        ...LEANING,
      },
      caption:
        "Two [parallel lines|likelihood] disagree. The limit is the [prior|prior], conditioned on the line of least-squares solutions between them.",
    },
    consistent: {
      label: "Consistent",
      state: { A: THREE_ROWS, y: [1, 3, 0.5], data: "simulated", ...LEANING, gamma: 1 },
      caption:
        "The data now come from a [truth u†|truth], with noise that shrinks too. The limit is the truth, but the [mean|posterior] reaches it only like γ: in the zoom it stays a fixed share of the ellipse away.",
    },
    inconsistent: {
      label: "Inconsistent",
      state: { A: [[1, 0.5]], data: "simulated", ...LEANING },
      caption:
        "With one observation of two unknowns the limit is not the [truth|truth], however good the data. Among the solutions of Au = y only the [prior|prior] chooses.",
    },
  },

  compute(state, { lab }) {
    const noise = state.A.map((_, index) => state.noise[index % state.noise.length] ?? 0);
    return lab.smallNoiseFigure({
      ...modelOf(state),
      gamma: state.gamma,
      simulated: state.data === "simulated" ? { truth: state.truth, noise } : null,
    });
  },

  panels: (state) => [
    [
      {
        title: "The mean’s path",
        height: "square",
        draw: (plot, figure, context) => drawWhole(plot, state, figure, context),
      },
      { title: "Zoom on the limit", height: "square", draw: drawZoom },
      { title: "Distance from the limit", height: "square", draw: (plot, figure) => drawErrors(plot, state, figure) },
    ],
  ],

  readouts(_, figure) {
    const variances = figure?.limit.covariance.map((row, axis) => row[axis] ?? 0);
    return [
      { label: "regime", value: figure ? `${figure.limit.regime}, rank ${figure.limit.rank}` : "–", exact: [] },
      {
        label: "limit: mean",
        value: tuple(figure?.limit.mean, (value) => fixed(value, 4)),
        exact: figure?.limit.mean ?? [],
      },
      { label: "limit: variances", value: tuple(variances, (value) => fixed(value, 4)), exact: variances ?? [] },
      readout("|m(γ) − limit|", figure?.errors[0], significant, "posterior"),
      readout("‖C(γ) − limit‖", figure?.errors[1], significant, "moment"),
    ];
  },

  moreNumbers: (_, { posterior, limit, y }) => [
    { name: "data y", ...numbered(y) },
    { name: "posterior mean", ...numbered(posterior.mean) },
    ...rowsOf("posterior covariance", posterior.covariance),
    ...rowsOf("limit: covariance", limit.covariance),
  ],

  describe: (_, { limit, errors }) =>
    `The problem is ${limit.regime}. The limit is ${limit.rank === 2 ? "the point mass" : "a Gaussian on the least-squares solutions, centred"} at ${tuple(limit.mean)}, and the mean is now ${significant(errors[0])} from it.`,
});
