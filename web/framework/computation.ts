import { sum } from "d3-array";
import { type AsyncLab, labOver, laneFor } from "../engine/client.js";
import { InputError } from "../engine/errors.js";
import type { FormulaReading } from "../engine/generated/calls.js";
import { formulasIn, type Param, type State } from "./params.js";
import type { Scene } from "./scene.js";
import { applies, isSame, paramsOf } from "./state.js";
import { StepTimes } from "./step-times.js";

export interface Shown {
  state: State;
  result: unknown;
  /** Each formula field's formulas, and each line of a model, as MathML, as they were understood. */
  typeset: Record<string, string[]>;
  /** Whether the result's numbers are too rough to show. */
  isSketch: boolean;
}

interface Answered {
  name: string;
  input: unknown;
  result: unknown;
  /** In milliseconds. */
  time: number;
}

/** A step of a drag. */
export interface Step {
  /** The result on show. */
  held: unknown;
  /** In milliseconds: a scene that takes longer may sketch. */
  patience: number;
}

/**
 * A field with free names and no unknown is a constant, where the writer meant one of the names as
 * the unknown. A plain number is meant as it stands, and so is a constant among other formulas.
 */
function assertUsesUnknown(field: string, readings: FormulaReading[], given: readonly string[]) {
  const names = [...new Set(readings.flatMap(({ parameters }) => parameters))].filter((name) => !given.includes(name));
  if (names.length === 0 || readings.some(({ dimension, isNamed }) => dimension > 0 || isNamed)) return;
  const advice =
    names.length === 1
      ? `Type u in place of ${names[0]}.`
      : `Type u in place of the one of ${names.join(", ")} that is unknown.`;
  throw new InputError(
    field,
    `This has no unknown, so it is a constant. The unknown is called u, or u1 and u2 in the plane. ${advice}`,
  );
}

/** How a formula or a model was understood, and its free names. */
async function readField(name: string, { control }: Param, state: State, lab: AsyncLab) {
  const text = String(state[name]);
  const blamed = (error: Error): never => {
    const isOwn = error instanceof InputError && ["formula", "model"].includes(error.field);
    throw isOwn ? new InputError(name, error.message, error.place) : error;
  };
  if (control.kind === "model") {
    const { statements, parameters } = await control.read(state, lab).catch(blamed);
    const markup = text.split("\n").map((_, index) => statements.find(({ line }) => line === index + 1)?.mathml ?? "");
    return { markup, free: parameters };
  }
  if (control.kind !== "formula" || (control.optional && text.trim() === "")) return undefined;
  const { isDensity, given = [] } = control;
  const formulas = control.list ? formulasIn(text) : [text];
  const readings = await Promise.all(formulas.map((formula) => lab.readFormula({ formula, isDensity }))).catch(blamed);
  assertUsesUnknown(name, readings, given);
  const free = readings.flatMap((reading) => reading.parameters).filter((each) => !given.includes(each));
  return { markup: readings.map((reading) => reading.mathml), free };
}

/** Takes a scene from a state to a result, making only the calls whose input has changed. */
export class Computation {
  private answered: Answered[] = [];
  /** The last value of every free name, so that a slider survives a slip in the formula. */
  private readonly remembered = new Map<string, number>();

  private readonly stepTimes = new StepTimes();

  /** The panels that were last drawn. */
  onScreen: readonly string[] = [];

  constructor(private readonly scene: Scene) {}

  async run(
    wanted: State,
    step?: Step,
    signal?: AbortSignal,
    listener?: (progress: string, partial?: Shown) => void,
  ): Promise<Shown> {
    const answered: Answered[] = [];
    const lab = labOver(async (name, input) => {
      const known = this.answered.find((call) => call.name === name && isSame(call.input, input));
      const call = known ?? (await this.call(name, input, signal));
      answered.push(call);
      return call.result;
    });
    const state = { ...wanted };
    const typeset = await this.readFormulas(state, lab);
    // These first calls may have waited for the engine to load.
    const readings = answered.length;
    const expected = this.stepTimes.expectedFor(state);
    let isSketch = false;
    const result = await this.scene.compute(state, {
      lab,
      held: step?.held,
      maySketch: () => {
        isSketch = step !== undefined && expected > step.patience;
        return isSketch;
      },
      isOnScreen: (...panels) => panels.some((panel) => this.onScreen.includes(panel)),
      settle: (patch) => Object.assign(state, patch),
      report: (progress, partial) =>
        listener?.(progress, partial ? { state, result: partial, typeset, isSketch: false } : undefined),
    });
    const fresh = answered.filter((call) => !this.answered.includes(call));
    this.answered = answered;
    if (!step) this.stepTimes.addWhole(sum(answered.slice(readings), ({ time }) => time));
    else if (!isSketch && fresh.length > 0) this.stepTimes.addStep(sum(fresh, ({ time }) => time));
    return { state, result, typeset, isSketch };
  }

  private async call(name: string, input: unknown, signal?: AbortSignal): Promise<Answered> {
    const began = performance.now();
    const result = await laneFor(name, input, this.scene.grace !== undefined).call(name, input, signal);
    return { name, input, result, time: performance.now() - began };
  }

  /** Typesets the formulas in use, and gives each of their free names a value. */
  private async readFormulas(state: State, lab: AsyncLab): Promise<Shown["typeset"]> {
    const typeset: Shown["typeset"] = {};
    const free = new Set<string>();
    for (const [name, param] of paramsOf(this.scene)) {
      const read = applies(param, state) && (await readField(name, param, state, lab));
      if (!read) continue;
      typeset[name] = read.markup;
      for (const each of read.free) free.add(each);
      if (free.size > 12)
        throw new InputError(name, "The formulas have more than 12 free names, and each would need a slider.");
    }
    if (!("parameters" in state)) return typeset;
    for (const [name, value] of Object.entries(state.parameters as Record<string, number>))
      this.remembered.set(name, value);
    state.parameters = Object.fromEntries([...free].map((name) => [name, this.remembered.get(name) ?? 1]));
    return typeset;
  }
}
