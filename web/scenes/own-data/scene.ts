import type { AsyncLab } from "../../engine/client.js";
import type { CoefficientPaths, Design, RegressionFigure } from "../../engine/generated/calls.js";
import { followingEdit, NO_ROW_CHOICES, rowChoices } from "../../framework/grid/choices.js";
import { choice, number, type StateOf, text, toggle } from "../../framework/params.js";
import { cell, defineScene, readout } from "../../framework/scene.js";
import { evaluated } from "../../input/constants.js";
import { isAnotherText } from "../../input/edits.js";
import { beside, count, fixed, rounded, significant, superscript } from "../../plot/format.js";
import type { Plot } from "../../plot/plot.js";
import { extent } from "../../plot/scale.js";
import { numbered, through } from "../../plot/shapes.js";
import type { Role } from "../../plot/text.js";
import { drawPaths, heightsOf } from "../common/paths.js";
import { datasetOf, followingNames } from "./read.js";
import { passedOver, tableReading } from "./reading.js";
import { SAMPLES } from "./samples.js";

const TABLE = { when: { form: ["table"] }, private: true };
const MATRIX = { when: { form: ["matrix"] }, private: true, lines: 5, file: true };

const params = {
  A: text("Matrix A: paste it, or drop a file", SAMPLES.A, MATRIX),
  y: text("Data y", SAMPLES.y, MATRIX),
  form: choice("The data are", { table: "A table", matrix: "A matrix A and data y" }),
  degree: number("Polynomial degree", 1, { range: [1, 9], limits: [1, 20], step: 1, integer: true, when: TABLE.when }),
  intercept: toggle("With an intercept", true, { when: TABLE.when }),
  gamma: number("Noise level γ", 0, {
    range: [1e-4, 1e3],
    limits: [1e-100, 1e100],
    step: "log",
    zero: "auto",
    role: "likelihood",
    help: "auto is estimated from the residuals, and the intervals allow for that.",
  }),
  priorSd: number("Prior sd", 0, {
    range: [1e-3, 1e4],
    limits: [1e-100, 1e100],
    step: "log",
    zero: "auto",
    role: "prior",
    help: "auto is flat, which gives least squares, or vague if the rows are too few for that.",
  }),
  data: text("Your table: paste it, or drop a file here", SAMPLES.fall, {
    ...TABLE,
    lines: 5,
    wide: true,
    file: true,
    resets: { degree: 1, response: "", predictors: "", ...NO_ROW_CHOICES },
  }),
  response: text("Response column", "", {
    ...TABLE,
    folded: true,
    evident: true,
    placeholder: "the last",
    help: "A name, or a number from 1.",
  }),
  predictors: text("Predictor columns", "", {
    ...TABLE,
    folded: true,
    evident: true,
    placeholder: "all the others",
    help: "Names or numbers, separated by semicolons.",
  }),
  ...rowChoices(TABLE),
  level: number("Credible level", 0.95, {
    range: [0.5, 0.99],
    limits: [0.001, 0.999999],
    step: 0.01,
    folded: true,
    evident: true,
  }),
};

interface Result extends RegressionFigure {
  design: Design;
  paths: CoefficientPaths;
  names: string[];
  response: string;
  predictors: string[];
}

const ROLES: Role[] = ["posterior", "moment", "reverse", "laplace", "prior", "likelihood"];
const short = (name: string, most = 14) =>
  [...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name;
const dotSize = (points: number) => (points > 100 ? 2 : 3.5);

function drawFit(plot: Plot, { design, band, fitted, response, predictors }: Result) {
  const hasCurve = design.grid.length > 0;
  const x = hasCurve ? design.shownPredictor : fitted;
  const heights = extent([...design.shownData, ...fitted], 0.12);
  plot.axes(
    {
      domain: hasCurve ? extent(design.grid, 0) : heights,
      title: hasCurve ? short(predictors[0] ?? "", 40) : "fitted",
    },
    { domain: heights, title: short(response, 24) },
  );
  if (hasCurve) plot.area({ x: design.grid, y: band[2] }, "posterior", "strong", { x: design.grid, y: band[1] });
  plot.line(
    hasCurve ? { x: design.grid, y: band[0] } : { x: heights, y: heights },
    "posterior",
    hasCurve ? "" : "thin",
    hasCurve ? "fit" : undefined,
  );
  if (hasCurve)
    plot.data.push(
      { name: "band, lower", x: design.grid, y: band[1] },
      { name: "band, upper", x: design.grid, y: band[2] },
    );
  plot.dots({ x, y: design.shownData }, "likelihood", x.length > 100 ? "faint" : "", dotSize(x.length), "data");
}

function drawResiduals(plot: Plot, { design, fitted, residuals, gamma, predictors }: Result) {
  const hasCurve = design.grid.length > 0;
  const x = hasCurve ? design.shownPredictor : fitted;
  const reach = 1.15 * Math.max(...residuals.map(Math.abs)) || 1;
  const [left, right] = extent(x);
  plot.axes(
    { domain: [left, right], title: hasCurve ? short(predictors[0] ?? "", 40) : "fitted" },
    { domain: [-reach, reach] },
  );
  plot.fill(through([left, -gamma], [right, -gamma], [right, gamma], [left, gamma]), "likelihood", "faint");
  plot.horizontal(0, "muted");
  plot.dots({ x, y: residuals }, "likelihood", x.length > 100 ? "faint" : "", dotSize(x.length), "residual");
}

function drawCorrelations(plot: Plot, { correlations, names }: Result) {
  const size = names.length;
  const shown = size <= 7;
  plot.bare({ domain: [shown ? -0.45 * size : 0, size] }, { domain: [size, 0] });
  const cellAt = (row: number, column: number) =>
    through(
      [column + 0.04, row + 0.04],
      [column + 0.96, row + 0.04],
      [column + 0.96, row + 0.96],
      [column + 0.04, row + 0.96],
    );
  if (!shown) {
    for (const [sign, role] of [
      [1, "posterior"],
      [-1, "prior"],
    ] as const)
      plot.image(
        correlations
          .toReversed()
          .flat()
          .map((value) => sign * value),
        role,
      );
  }
  for (const [row, values] of correlations.entries()) {
    plot.data.push({
      name: `correlation with ${names[row]}`,
      axes: ["coefficient", "correlation"],
      ...numbered(values),
    });
    if (!shown) continue;
    plot.text([-0.1, row + 0.5], short(names[row] ?? "", Math.floor((plot.x.toPixel(0) - 6) / 7)), "muted", "end");
    for (const [column, value] of values.slice(0, row + 1).entries()) {
      plot.fill(
        cellAt(row, column),
        value < 0 ? "prior" : "posterior",
        ["faint", "", "strong"][Math.min(2, Math.floor(3 * Math.abs(value)))],
      );
      plot.text([column + 0.5, row + 0.5], rounded(value, size > 4 ? 1 : 2), "own");
    }
  }
}

function drawPath(plot: Plot, { paths, names, design }: Result, kind: keyof CoefficientPaths) {
  // An intercept is not penalised, so it has no path to show.
  const first = design.standardization.intercept ? 1 : 0;
  const path = { ...paths[kind], curves: paths[kind].curves.slice(first) };
  const nameOf = (index: number) => names[first + index] ?? "";
  const roleOf = (index: number) => ROLES[index] ?? "muted";
  drawPaths(
    plot,
    path,
    heightsOf(paths.tikhonov, paths.lasso),
    (index) => [roleOf(index), nameOf(index)],
    "standardised coefficient",
  );
  for (const [index, curve] of path.curves.slice(0, ROLES.length).entries())
    plot.labelAt(curve, curve.x[10] ?? 1, short(nameOf(index)), roleOf(index));
}

const MOST_DRAWN = 600;

async function fitOf(state: StateOf<typeof params>, lab: AsyncLab, mostShown?: number) {
  const { A, y, ...labels } = await evaluated(() => datasetOf(state), lab);
  const [intercept, degree] = state.form === "table" ? [state.intercept, state.degree] : [false, 1];
  const design = await lab.regressionDesign({ A, y, intercept, degree, padding: 0.06, mostShown });
  const figure = await lab.regressionFigure({
    design,
    gamma: state.gamma || null,
    priorSd: state.priorSd || null,
    level: state.level,
  });
  return { design, figure, labels, intercept, degree };
}

const MADE_UP = "The sample is made up. Paste or drop your own: it stays in your browser.";

export default defineScene<typeof params, Result>({
  id: "own-data",
  title: "Your own data",
  caption:
    "The [posterior|posterior] of a linear model for these [data|likelihood], with its credible intervals, residuals and coefficient paths.",
  params,
  free: ["level"],
  presets: {
    polynomial: {
      label: "A polynomial fit",
      state: { degree: 2 },
      free: ["degree"],
      caption: `The [fit|posterior] and its credible band, through the [heights of a thrown ball|likelihood]. Try degree 1 and look at the residuals; try degree 9 and look at the evidence. ${MADE_UP}`,
    },
    predictors: {
      label: "Several predictors",
      state: { data: SAMPLES.reaction },
      caption: `Temperature and pressure rise together, so their coefficients are strongly correlated; stirring does nothing, and the lasso drops it first. The paths are for columns that are centred and scaled to one size. ${MADE_UP}`,
    },
    matrix: {
      label: "A and y",
      state: { form: "matrix", gamma: 0.1, priorSd: 1 },
      caption:
        "Any linear problem y = Au + η, as rows of numbers or as a MATLAB or NumPy literal. This one has fewer observations than unknowns, so the small-noise limit keeps some variance.",
    },
  },
  fields: { design: "data", A: "data" },
  imply({ data, A }, state) {
    if (data === undefined) return A === undefined ? {} : { form: "matrix" };
    const isSameTop = data.startsWith(state.data.split("\n", 1)[0] ?? "");
    const rows = followingEdit(state, state.data, data);
    // Other rows under the same header have the same columns.
    const columns =
      isSameTop && isAnotherText(state.data, data) ? {} : followingNames(state, { ...state, ...rows, data });
    return { ...rows, ...columns, ...(!isSameTop && { form: "table" }) };
  },
  readings: { data: tableReading, A: (state) => passedOver(state, "A"), y: (state) => passedOver(state, "y") },
  supersedes: () => false,

  async compute(state, { lab }) {
    const { design, figure, labels, intercept, degree } = await fitOf(state, lab, MOST_DRAWN);
    const powers = (name: string) =>
      Array.from({ length: degree }, (_, power) => name + (power ? superscript(power + 1) : ""));
    return {
      ...figure,
      ...labels,
      design,
      paths: await lab.regressionPaths(design),
      names: [...(intercept ? ["intercept"] : []), ...labels.predictors.flatMap(powers)],
    };
  },

  panels: (_, result) => [
    [
      {
        title:
          result && result.design.rows > result.fitted.length
            ? `The fit (${result.fitted.length} rows drawn)`
            : "The fit",
        height: 250,
        weight: 1.3,
        draw: drawFit,
      },
      { title: "Residuals, and ±γ", height: 250, draw: drawResiduals },
    ],
    [
      { title: "Posterior correlations", height: 220, draw: drawCorrelations },
      { title: "Tikhonov path", height: 220, draw: (plot, shown) => drawPath(plot, shown, "tikhonov") },
      { title: "Lasso path", height: 220, draw: (plot, shown) => drawPath(plot, shown, "lasso") },
    ],
  ],

  readouts: (_, result) => [
    readout("rows", result?.design.rows, count),
    { label: "regime", value: result ? `${result.limit.regime}, rank ${result.limit.rank}` : "–", exact: [] },
    readout("noise level γ", result?.gamma, significant, "likelihood"),
    readout("RMS residual", result?.rmsResidual, significant),
    readout("log evidence", result?.posterior.logEvidence, (value) => fixed(value, 2)),
  ],

  tableRows: 3,
  table: ({ level, gamma }, { names, posterior, sds, lower, upper, limit, limitSds }) => ({
    columns: [
      "coefficient",
      "mean",
      gamma ? "sd" : "std. error",
      `${Number((100 * level).toPrecision(8))}% from`,
      "to",
      "limit γ ↓ 0",
      "its sd",
    ],
    rows: names.map((label, index) => {
      const located = (values: number[]) => cell(values[index], (value) => beside(value, sds[index]));
      return {
        label,
        cells: [
          located(posterior.mean),
          cell(sds[index], significant),
          located(lower),
          located(upper),
          located(limit.mean),
          cell(limitSds[index], significant),
        ],
      };
    }),
  }),

  async moreNumbers(state, { names, posterior }, lab) {
    const { design, figure } = await fitOf(state, lab);
    const x = design.grid.length > 0 ? design.shownPredictor : figure.fitted;
    return [
      { name: "data", x, y: design.shownData },
      { name: "residual", x, y: figure.residuals },
      { name: "fitted, by row used", ...numbered(figure.fitted) },
      ...posterior.covariance.map((row, index) => ({ name: `covariance with ${names[index]}`, ...numbered(row) })),
    ];
  },

  describe: (_, { design, names, limit, rmsResidual }) =>
    `A fit of ${names.length} coefficients to ${count(design.rows)} rows. The problem is ${limit.regime}, and the typical residual is ${significant(rmsResidual)}.`,
});
