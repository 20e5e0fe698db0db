import type { TemplateResult } from "lit";
import type { AsyncLab } from "../engine/client.js";
import { tuple } from "../plot/format.js";
import type { NamedSeries, Plot, Shape } from "../plot/plot.js";
import type { Span } from "../plot/scale.js";
import type { Role } from "../plot/text.js";
import type { Params, State, StateOf } from "./params.js";

export interface Preset<S> {
  label: string;
  state: Partial<S>;
  /** What to try and what to notice. [Words|role] take the colour of their curve. */
  caption: string;
  /** The parameters that may change while the caption stays true. */
  free?: readonly (keyof S & string)[];
}

export interface ComputeContext<S, Result> {
  /** A call whose input is unchanged since the last computation is not made again. */
  lab: AsyncLab;
  /** The result on show while a drag lasts, for views that must hold still. */
  held: Result | undefined;
  /** Whether any of these panels is on screen. The others can wait for the end of a drag. */
  isOnScreen(...panels: string[]): boolean;
  /**
   * Whether this is a step of a drag that has proved too slow, and may be answered with a rough picture.
   * If so, its readouts and table are withheld, and it is computed again when the drag pauses.
   */
  maySketch(): boolean;
  /** Sets parameters that follow from the others, such as the heads in a sequence. */
  settle(patch: Partial<S>): void;
  /** For work in slices: says how far it is, and shows a result so far. It throws once the work is no longer wanted. */
  report(progress: string, partial?: Result): void;
}

export interface DrawContext<S> {
  /** An axis that holds still in a drag unless its curves outgrow it. */
  steady(name: string, wanted: Span): Span;
  /** An axis that holds still in a drag whatever happens. */
  frozen<Value>(name: string, wanted: Value): Value;
  /** The state that the next change will be made to, which may be ahead of the one drawn. */
  latest(): S;
  change(patch: Partial<S>): void;
  /** Whether the `panels` attribute leaves this layer or readout on show. */
  shows(part: string): boolean;
  /** Whether the result is a sketch, whose numbers must not be printed. */
  isSketch: boolean;
}

export interface ReadingContext<S> {
  /** Whether the `controls` attribute leaves this parameter to the user. */
  offers(name: keyof S & string): boolean;
  change(patch: Partial<S>): void;
  /** Draws again, after a change that is no part of the state. */
  refresh(): void;
}

interface PanelBase {
  /** A word or two. */
  tab: string;
}

export interface PlotPanel<S, Result> extends PanelBase {
  title: string;
  /** Without one, the plot takes the shape of its room. */
  shape?: Shape;
  /** It needs width more than height, and so goes beneath the main plot and not beside it. */
  isLong?: true;
  /** It needs the whole height, so nothing goes beneath it. */
  isTall?: boolean;
  /** Curves that the `panels` attribute can hold back, with their names in words. */
  layers?: Record<string, string>;
  /** A strip has no tab. It lies above the main plot and shares its horizontal axis, or lies beneath it. */
  strip?: { share: number } | { beneath: number };
  draw(plot: Plot, result: Result, context: DrawContext<S>): void;
}

export interface NotePanel<S, Result> extends PanelBase {
  title: string;
  /** Whether it prints no number of the result, and so may stand beside a question. */
  isGiven?: boolean;
  note(result: Result, context: DrawContext<S>): TemplateResult;
}

/** The scene's `table`. */
export interface TablePanel extends PanelBase {
  /** How many to keep room for. It holds still in a drag, and more rows scroll. */
  rows: number;
}

/** One of the scene's `readings`, which is too large for the rail of controls. */
export interface ReadingPanel extends PanelBase {
  reading: string;
}

export type Panel<S, Result> = PlotPanel<S, Result> | NotePanel<S, Result> | TablePanel | ReadingPanel;

/** Parts of a figure by their names in the `panels` attribute. One that does not apply now is false. */
export type Parts<Part> = Record<string, Part | false>;

export interface Readout {
  label: string;
  value: string;
  /** The numbers that `value` rounds, for the CSV. */
  exact: readonly (number | null | undefined)[];
  role?: Role;
}

export interface Cell {
  text: string;
  /** The number or numbers that `text` rounds, for the CSV. */
  exact?: Maybe | readonly Maybe[];
  /** Their Monte Carlo standard error. */
  error?: number;
  best?: boolean;
}

export interface NumberTable {
  columns: string[];
  rows: { label: string; role?: Role; cells: Cell[] }[];
}

/** Something that an exercise can ask for. */
export interface Quantity {
  label: string;
  value: Maybe | readonly Maybe[] | readonly (readonly number[])[];
  /** Its Monte Carlo standard error, which a mark must allow for. */
  error?: number;
}

export interface Action<S, Result> {
  label: string;
  /** The control that it stands for: it is shown only if that is. */
  control: string;
  /** Nothing if the action does not apply now. */
  patch(state: S, result: Result | undefined): Partial<S> | undefined;
}

/** A figure: parameters, presets, an engine call, and how to draw its result. */
export interface Scene<S = State, Result = unknown> {
  id: string;
  title: string;
  params: Params;
  /** The first is the one that the figure opens on. */
  presets: Record<string, Preset<S>>;
  /** Says what is drawn, whatever the problem. It is shown once the problem is no preset's. */
  caption?: string;
  /** The parameters that explore a problem and do not change it, such as the limit that is taken. */
  free?: readonly (keyof S & string)[];
  /** The parameter to blame for each engine field that has another name. */
  fields?: Record<string, string>;
  /** What else a change implies. A gesture is a drag or a slider; anything else is typed or set. */
  imply?(patch: Partial<S>, state: S, via: "gesture" | "entry"): Partial<S>;
  /** Shows how a field's text was read, beneath it. It gets the wanted state, so it shows beside an error too. */
  readings?: { [Name in keyof S]?: (state: S, context: ReadingContext<S>) => TemplateResult | undefined };
  /** For work of seconds: how many more milliseconds the running computation gets, once a new state is wanted. */
  grace?(next: S, running: S): number;
  compute(state: S, context: ComputeContext<S, Result>): Promise<Result>;
  /** The first is the main one, and the second stands beside it where there is room. */
  panels(state: S, result: Result | undefined): Parts<Panel<S, Result>>;
  readouts?(state: S, result: Result | undefined): Parts<Readout>;
  /** The readouts that stay right in a sketch. */
  exactInSketch?: readonly string[];
  /** A sentence beneath the readouts on how far the result can be trusted. */
  remark?(result: Result): string | undefined;
  /** Beyond the readouts and the table. One that has a readout's name takes its place. */
  quantities?(state: S, result: Result): Record<string, Quantity>;
  table?(state: S, result: Result): NumberTable | undefined;
  /** For the CSV: numbers that are not drawn, and the whole of any series that is drawn only in part. */
  moreNumbers?(state: S, result: Result, lab: AsyncLab): NamedSeries[] | Promise<NamedSeries[]>;
  /** Random draws for a file of their own, with a header and then a row for each. Nothing if there are none. */
  draws?(state: S, result: Result): ((lab: AsyncLab) => Promise<(string | number)[][]>) | undefined;
  actions?: Action<S, Result>[];
  /** One sentence on what the figure shows now, for those who cannot see it. */
  describe(state: S, result: Result): string;
}

/** Checks a scene against its parameters and its result, and then lets the framework forget both. */
export function defineScene<P extends Params, Result>(scene: Scene<StateOf<P>, Result> & { params: P }): Scene {
  return scene as unknown as Scene;
}

export const sceneAmong = (scenes: readonly Scene[], id: string | null | undefined) =>
  scenes.find((scene) => scene.id === id?.trim().toLowerCase());

type Maybe = number | null | undefined;

export const readout = (label: string, value: Maybe, show: (value: Maybe) => string, role?: Role): Readout => ({
  label,
  value: show(value),
  exact: [value],
  ...(role && { role }),
});

export const vectorReadout = (
  label: string,
  values: readonly number[] | null | undefined,
  show?: (value: number, index: number) => string,
  role?: Role,
): Readout => ({ label, value: tuple(values, show), exact: values ?? [], ...(role && { role }) });

export const cell = (exact: Maybe, show: (value: Maybe) => string): Cell => ({ text: show(exact), exact });

export const vectorCell = (exact: readonly number[] | null, show?: (value: number, index: number) => string): Cell => ({
  text: tuple(exact, show),
  exact,
});
