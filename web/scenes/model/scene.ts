import { InputError } from "../../engine/errors.js";
import type { Density } from "../../engine/generated/calls.js";
import { type ComputeContext, defineScene, type PlotPanel } from "../../framework/scene.js";
import { placed } from "../../plot/format.js";
import { rowsOf } from "../common/gaussian.js";
import { lookFor } from "../common/look.js";
import { followingTable, modelTableReading, withModel } from "../common/model.js";
import { drawCorner, drawGroups, drawTraces, groupOf } from "./draw-corner.js";
import { drawPrediction } from "./draw-data.js";
import { drawHistory, drawPosterior } from "./draw-posterior.js";
import { readoutsOf, tableOf } from "./numbers.js";
import { isSampled, params, questionsIn, type Result, type State } from "./params.js";
import { presets } from "./presets.js";
import { quantitiesIn } from "./quantities.js";
import { diagnosisOf, sampledReadouts, sampledTable } from "./sampled-numbers.js";
import { drawsTable, sampled } from "./sampling.js";

function dataPanel(state: State, result: Result | undefined, index: number): PlotPanel<State, Result> | false {
  const count = result?.predictions.length ?? 1;
  const names = result?.predictions.map(({ response }) => response.slice(0, 14)) ?? [];
  const response = new Set(names).size < names.length ? `no. ${index + 1}` : names[index];
  return (
    index < count && {
      tab: count > 1 ? `Data: ${response}` : "Data",
      title: "Data and predictions",
      ...(index === 0 && { layers: { draws: "curves from the posterior", predictive: "the predictions" } }),
      draw(plot, { predictions }, context) {
        if (predictions[index]) drawPrediction(plot, predictions[index], state.level, context);
      },
    }
  );
}

/** Nothing if the model must be sampled. */
async function exact(state: State, target: Density, { lab, held, maySketch, report }: ComputeContext<State, Result>) {
  if (isSampled(held)) return undefined;
  const { level } = state;
  const problem = { target, rows: state.rows };
  const asked = {
    problem,
    questions: questionsIn(state),
    level,
    view: state.view,
    lastView: held?.view,
    maySketch: held?.summary.names.length === 2 && maySketch(),
    look: { ...lookFor(held), planePadding: 0.22 },
  };
  let figure = await lab.modelFigure({ ...asked, hurried: held ? true : undefined });
  if (figure?.credible.length === 0 && !held) {
    report("Working out the intervals…", { ...figure, fits: null, history: null });
    figure = await lab.modelFigure({ ...asked, hurried: false });
  }
  if (!figure) return undefined;
  return {
    ...figure,
    fits: state.fits && figure.credible.length > 0 ? await lab.modelFits(problem) : null,
    history: state.history ? await lab.modelHistory({ target, level }) : null,
  };
}

/** An example's question goes once the model is the user's own and cannot answer it. */
async function answered(state: State, target: Density, context: ComputeContext<State, Result>): Promise<Result> {
  try {
    return (await exact(state, target, context)) ?? (await sampled(state, target, context));
  } catch (error) {
    const isLeftOver = Object.values(presets).some(
      (preset) => preset.state.questions === state.questions && preset.state.model !== state.model,
    );
    if (!(error instanceof InputError && error.field === "questions" && isLeftOver)) throw error;
    context.settle({ questions: "" });
    return answered(state, target, context);
  }
}

const anyTable = (state: State, result: Result) =>
  isSampled(result) ? sampledTable(state, result) : tableOf(state, result);

export default defineScene<typeof params, Result>({
  id: "model",
  title: "Your own model",
  caption: "The [posterior|posterior] of the model above, and what it predicts beside the [data|likelihood].",
  params,
  free: ["questions", "level", "history", "corner", "seed"],
  presets,
  fields: { target: "model", problem: "model", headers: "data" },
  imply: followingTable,
  readings: { data: modelTableReading },
  // Stopping a call means starting its engine again.
  grace: () => 500,

  compute: (state, context) => withModel(state, context.lab, (target) => answered(state, target, context)),

  panels: (state, result) => ({
    posterior: {
      tab: "Posterior",
      title: isSampled(result) ? "The posterior, by its draws" : "The posterior",
      isTall: isSampled(result),
      layers: { prior: "the prior", event: "the first event", credible: "the credible interval", map: "the MAP" },
      draw: (plot, shown, context) =>
        isSampled(shown) ? drawCorner(plot, shown, context) : drawPosterior(plot, state, shown, context),
    },
    data: dataPanel(state, result, 0),
    "data-2": dataPanel(state, result, 1),
    "data-3": dataPanel(state, result, 2),
    "data-4": dataPanel(state, result, 3),
    groups: isSampled(result) &&
      groupOf(result).members.length > 1 && {
        tab: "Groups",
        title: "Each group’s unknown",
        draw: (plot, shown) => isSampled(shown) && drawGroups(plot, shown, state.level),
      },
    history: state.history &&
      !isSampled(result) && {
        tab: "Against rows",
        title: "As the rows come in",
        draw: (plot, shown) =>
          !isSampled(shown) && shown.history && drawHistory(plot, state, shown.history, shown.summary.names[0] ?? ""),
      },
    table: { tab: "Estimates", rows: result ? anyTable(state, result).rows.length : 3 },
    traces: isSampled(result) && {
      tab: "Traces",
      title: "Four chains, which should look alike",
      draw: (plot, shown) => isSampled(shown) && drawTraces(plot, shown),
    },
    columns: { tab: "Your table", reading: "data" },
  }),

  readouts: (state, result) => (isSampled(result) ? sampledReadouts(result) : readoutsOf(state, result)),
  remark: (result) => (isSampled(result) ? diagnosisOf(result) : undefined),
  quantities: (_, result) => quantitiesIn(result),
  table: anyTable,
  moreNumbers: (_, result) =>
    isSampled(result) ? [] : rowsOf("posterior covariance", result.summary.covariance ?? []),
  draws: (state, result) => (isSampled(result) ? (lab) => drawsTable(state, lab) : undefined),

  describe(_, result) {
    if (isSampled(result))
      return `The posterior of ${result.unknowns.length} unknowns is shown by its draws. ${diagnosisOf(result)}`;
    const { names, mean, map } = result.summary;
    return `The posterior of ${names.join(" and ")} has ${placed("mean", mean)} and ${placed("MAP", map)}.`;
  },
});
