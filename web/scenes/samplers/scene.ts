import type { Density } from "../../engine/generated/calls.js";
import { type ComputeContext, defineScene, readout } from "../../framework/scene.js";
import { count, rounded, significant } from "../../plot/format.js";
import { pointOf } from "../../plot/shapes.js";
import { densityOf, followingErrors, posteriorOf } from "../common/density.js";
import { lookFor } from "../common/look.js";
import { followingTable, modelTableReading, withModel } from "../common/model.js";
import { drawAcceptance, drawErrors, drawPlane, MOST_SPECKS } from "./draw.js";
import { MOST_DRAWS, params, type Result, type State } from "./params.js";

const BLUR_NOISE = 0.2;

async function sample(
  state: State,
  target: Density,
  { lab, held, isOnScreen, ...context }: ComputeContext<State, Result>,
): Promise<Result> {
  const { method, draws, step, leaps, seed } = state;
  const maySketch = context.maySketch();
  const look = { ...lookFor(held), planePadding: 0.16 };
  const exact = await lab.samplerTarget({ target, view: state.view ?? held?.exact.view, look, maySketch });
  const { moments, reference } = exact;
  const [x, y] = pointOf(state.start.length > 0 ? state.start : exact.summit);
  const start: Result["start"] = [x, y];
  const mostKept = held ? MOST_SPECKS : undefined;
  const kept = held && !isOnScreen("acceptance") ? held.curves : null;
  return {
    ...(await lab.samplerRun({
      target,
      moments,
      reference,
      method,
      draws,
      step,
      leaps,
      start,
      seed,
      mostKept,
      hurried: maySketch,
    })),
    exact,
    start,
    curves: state.dimension ? (kept ?? (await lab.acceptanceCurves({ step, noise: BLUR_NOISE, seed }))) : null,
  };
}

const percent = (share: number | null | undefined) =>
  typeof share === "number" ? `${rounded(100 * share, 0)}%` : count(share);
const roughly = (value: number | null | undefined) =>
  value && value >= 10 && value < 1e6 ? count(Math.round(value)) : significant(value, 2);

export default defineScene<typeof params, Result>({
  id: "samplers",
  title: "Four samplers",
  caption: "A sampler’s draws over the exact [target|posterior], and the true error of [their mean|truth].",
  params,
  free: ["draws", "seed", "dimension"],
  presets: {
    walk: {
      label: "Random walk",
      state: {},
      free: ["step"],
      caption:
        "Play through the draws. Short steps are nearly all accepted and go nowhere, and long ones are nearly all rejected. Find the step that gives the most effective draws.",
    },
    importance: {
      label: "Importance",
      state: { method: "importance" },
      free: ["noise"],
      caption:
        "Each draw comes from the [prior|prior], and its area shows its weight. Lower the noise level, and ever fewer of them carry the [posterior|posterior].",
    },
    hamiltonian: {
      label: "Hamiltonian",
      state: { method: "hamiltonian", step: 0.1, draws: 12 },
      caption:
        "Each proposal slides along the [posterior’s|posterior] ridge, so it goes far and is still accepted. Step through the draws.",
    },
    missed: {
      label: "A missed peak",
      state: { forward: "u1^2; u2", y: [4, 0], prior: "N(0, 4)", noise: 0.7, step: 0.25, draws: 20_000 },
      caption:
        "R̂ is near 1 and the effective sample size is in the hundreds, yet the chain has seen only half of the [posterior|posterior]. The error of [its mean|truth] has stopped falling.",
    },
    dimension: {
      label: "Many unknowns",
      state: { method: "pcn", step: 0.2, dimension: true },
      free: ["step"],
      caption:
        "A blurred signal, written in its first d sines. At any fixed step the [random walk|reverse] is accepted less and less as d grows, while [pCN|posterior] levels off.",
    },
  },
  fields: { target: "forward", noiseSd: "noise", headers: "data" },
  imply: (patch, state) => ({
    ...followingErrors(patch, state),
    ...followingTable(patch, state),
    ...((patch.method ?? state.method) === "pcn" && (patch.step ?? state.step) > 1 && { step: 1 }),
    ...(patch.target && !patch.start && { start: [] }),
  }),
  readings: { data: modelTableReading },

  compute(state, context) {
    if (state.target === "model") return withModel(state, context.lab, (target) => sample(state, target, context));
    return sample(
      state,
      state.target === "density" ? densityOf(state.density, state.support, state.parameters) : posteriorOf(state),
      context,
    );
  },

  panels: (state) => ({
    plane: {
      tab: "Draws",
      title: "The draws, over the exact target",
      ...(state.target !== "model" && { shape: "plane" as const }),
      layers: { exact: "the exact target", means: "the two means" },
      draw: (plot, result, context) => drawPlane(plot, state, result, context),
    },
    acceptance: state.dimension && {
      tab: "Against d",
      title: "Deblurring with d unknowns",
      draw: (plot, { curves }) => curves && drawAcceptance(plot, curves),
    },
    error: { tab: "Error", title: "The true error of the running mean", draw: drawErrors },
    columns: state.target === "model" && { tab: "Your table", reading: "data" },
  }),

  readouts: ({ method }, result) => ({
    accepted: method !== "importance" && readout("accepted", result?.acceptance ?? undefined, percent),
    ess: readout("effective sample size", result?.ess ?? undefined, roughly),
    rhat:
      method !== "importance" &&
      readout("R̂ of the two halves", result?.rhat ?? undefined, (value) => rounded(value, 2)),
    needed:
      method === "importance" && readout("exp KL(posterior ‖ prior)", result?.exact.neededDraws, roughly, "prior"),
    "true-error": readout(
      "true error, in sds",
      result && (result.errors.y.at(-1) ?? null),
      (value) => significant(value, 2),
      "truth",
    ),
  }),

  actions: [
    { label: "One step", control: "draws", patch: ({ draws }) => ({ draws: Math.min(draws + 1, MOST_DRAWS) }) },
    { label: "New draws", control: "seed", patch: ({ seed }) => ({ seed: (seed + 1) % 1e9 }) },
  ],

  describe: ({ draws }, { ess, errors }) =>
    `After ${count(draws)} draws ${ess === null ? "" : `the effective sample size is ${roughly(ess)}, and `}the mean is off by ${significant(errors.y.at(-1) ?? null, 2)} standard deviations.`,
});
