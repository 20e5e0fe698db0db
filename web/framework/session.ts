import { lab } from "../engine/client.js";
import { evaluate, Unevaluated } from "../input/constants.js";
import { parseNumber } from "../input/number.js";
import type { Complaint } from "./complaint.js";
import { Drag } from "./drag.js";
import { type Earlier, History } from "./history.js";
import type { State } from "./params.js";
import { Runner } from "./runner.js";
import type { Scene } from "./scene.js";
import { isSame, restore, type Stored, store, type Texts, withChange } from "./state.js";

const TYPING_PAUSE_MS = 300;
const FREE_NAME = "parameters.";

/** What a figure's fields hold, whether or not it can be read or answered. */
export interface Entered extends Stored {
  /** Text as typed, where `values` has it in another spelling or cannot hold it. */
  drafts: Texts;
  /** The state of the picture, while that is not what the fields hold. */
  lastGood?: Stored;
}

/**
 * One figure's state. `wanted` is what the user has asked for, and `shown` the last state that the
 * engine could answer: a bad entry changes only the first, so the figure and the entry both stay.
 */
export class Session {
  preset = "";
  wanted: State = {};
  /** Text as typed, for fields whose value would be written differently or could not be read. */
  drafts: Texts = {};
  /** Whether the user has changed anything since the figure opened. */
  wasEdited = false;

  private typing: { timer: ReturnType<typeof setTimeout>; commit(): void; isHushed?: boolean } | undefined;
  private unreadable: Texts = {};
  /** Fields that wait for the engine to work out their formulas, and how to read each again. */
  private readonly waiting = new Map<string, { formulas: string[]; retry(): void }>();
  private readonly history = new History();
  private readonly drag = new Drag();
  private readonly runner: Runner;

  constructor(
    readonly scene: Scene,
    readonly opening: Stored,
    readonly notify: () => void,
  ) {
    this.runner = new Runner(scene, this.drag, {
      asked: () => ({ preset: this.preset, state: this.wanted }),
      prepare: () => (this.waiting.size > 0 ? this.readWaiting() : undefined),
      settle: (state) => this.settle(state),
      notify,
    });
    this.open(opening);
  }

  get shown() {
    return this.runner.shown;
  }

  get busySince() {
    return this.runner.busySince;
  }

  get progress() {
    return this.runner.progress;
  }

  get epoch() {
    return this.runner.epoch;
  }

  get computation() {
    return this.runner.computation;
  }

  get complaints(): Complaint[] {
    if (this.typing?.isHushed) return [];
    const unread = Object.entries(this.unreadable).map(([field, message]) => ({ field, message }));
    return this.runner.refusal ? [...unread, this.runner.refusal] : unread;
  }

  /** The state on show as text, or the state to come if none is shown yet. */
  get stored(): Stored {
    return this.shown
      ? store(this.scene, this.runner.shownPreset, this.shown.state)
      : store(this.scene, this.preset, this.wanted);
  }

  get entered(): Entered {
    const { preset, values } = store(this.scene, this.preset, this.wanted);
    const drafts: Texts = {};
    for (const [name, text] of Object.entries(this.drafts)) {
      const isUnread = name in this.unreadable || this.waiting.has(name);
      if (isUnread && name in this.scene.params) values[name] = text;
      else if (text !== values[name]) drafts[name] = text;
    }
    return { preset, values, drafts, ...(this.isBehind && { lastGood: this.stored }) };
  }

  /** Whether an error has left the picture at an earlier state, and it is time to say so. */
  get isOutdated() {
    return this.isBehind && !this.typing?.isHushed;
  }

  private get isBehind() {
    return (
      this.shown !== undefined && (this.runner.refusal !== undefined || Object.keys(this.unreadable).some(Boolean))
    );
  }

  /** Whether the last entry has had its answer, which may be a complaint. */
  get isSettled() {
    return !this.typing && !this.holding && this.runner.isIdle;
  }

  /** Whether the only complaint is of an earlier state, and a later one is being worked on. */
  get isRetrying() {
    return this.runner.refusal !== undefined && this.busySince !== undefined && this.complaints.length === 1;
  }

  get holding() {
    return this.drag.isHeld;
  }

  get canUndo() {
    return !this.history.isEmpty;
  }

  start() {
    this.runner.start();
  }

  stop() {
    this.runner.stop();
  }

  open(stored: Stored) {
    const { preset, state, errors, unevaluated } = restore(this.scene, stored);
    const drafts = Object.fromEntries(Object.entries(stored.values).filter(([name]) => name in errors));
    for (const name of Object.keys(drafts)) state[name] = (this.runner.lastGood ?? state)[name];
    this.replace(preset, state);
    this.unreadable = errors;
    this.drafts = drafts;
    for (const [name, { formulas }] of Object.entries(unevaluated)) {
      const retry = () => {
        // Read whole, so that nothing which the late value implies overrides what was stated.
        if (this.wanted !== state) return this.type(name, stored.values[name] ?? "");
        this.open(stored);
        this.drafts = { ...drafts };
      };
      this.wait(name, formulas, retry);
    }
  }

  /** Puts back what the fields held before the page was left. */
  resume({ drafts, lastGood, ...stored }: Entered) {
    this.remember([]);
    this.runner.lastGood = lastGood && restore(this.scene, lastGood).state;
    this.open(stored);
    for (const [name, text] of Object.entries(drafts)) {
      const withFreeName = () => ({
        parameters: { ...(this.wanted.parameters as object), [name.slice(FREE_NAME.length)]: parseNumber(text) },
      });
      if (name.startsWith(FREE_NAME)) this.type(name, text, withFreeName);
      else this.drafts[name] = text;
    }
  }

  choosePreset(preset: string, values: Texts = {}) {
    this.reopen({ preset, values });
  }

  reset() {
    this.reopen(this.opening);
  }

  undo() {
    const earlier = this.history.takeLast();
    if (!earlier) return;
    this.runner.lastGood = earlier.lastGood;
    this.replace(earlier.preset, earlier.state);
  }

  /** The next change is a step of undo by itself, however soon it comes. */
  endEdit() {
    this.history.endEdit();
  }

  change(patch: State, via: "gesture" | "entry" = "entry") {
    this.remember([via, ...Object.keys(patch)]);
    const next = withChange(this.scene, this.wanted, patch, via);
    for (const name of Object.keys(next)) {
      if (name in patch || next[name] !== this.wanted[name]) this.forgetDraft(name);
    }
    delete this.unreadable[""];
    this.wanted = next;
    this.invalidate();
  }

  /** Takes a field's text, which stays as it was typed whether or not it can be read. */
  type(name: string, text: string, read = (): State => ({ [name]: this.scene.params[name]?.parse(text) })) {
    this.waiting.delete(name);
    this.wasEdited = true;
    try {
      this.change(read());
      delete this.unreadable[name];
    } catch (error) {
      if (error instanceof Unevaluated) this.wait(name, error.formulas, () => this.type(name, text, read));
      else this.unreadable[name] = (error as Error).message;
    }
    this.drafts[name] = text;
    this.notify();
  }

  /** Shows a message beside a field, and leaves its text alone. */
  complain(name: string, message: string) {
    this.unreadable[name] = message;
    this.notify();
  }

  /** Keeps each keystroke, and takes the text once the typing pauses. */
  draft(name: string, text: string, read?: () => State) {
    clearTimeout(this.typing?.timer);
    this.drafts[name] = text;
    // By then a preset or a slider may have replaced the text.
    const commit = () => this.drafts[name] === text && this.type(name, text, read);
    this.typing = { commit, timer: setTimeout(() => this.flushTyping(), TYPING_PAUSE_MS) };
  }

  /** Takes each keystroke at once. A new fault waits for a pause, since most lines are wrong until they are whole. */
  draftEagerly(name: string, text: string) {
    clearTimeout(this.typing?.timer);
    const isHushed = this.complaints.length === 0;
    this.typing = { commit: this.notify, isHushed, timer: setTimeout(() => this.flushTyping(), TYPING_PAUSE_MS) };
    this.type(name, text);
  }

  flushTyping() {
    const { typing } = this;
    this.typing = undefined;
    clearTimeout(typing?.timer);
    typing?.commit();
  }

  /** Drops a field's own spelling, once its text has been read. */
  tidy(name: string) {
    const waiting = this.waiting.get(name);
    if (waiting) {
      const { retry } = waiting;
      waiting.retry = () => {
        retry();
        this.tidy(name);
      };
    } else if (!(name in this.unreadable)) delete this.drafts[name];
    this.notify();
  }

  forgetDraft(name: string) {
    delete this.drafts[name];
    delete this.unreadable[name];
    this.waiting.delete(name);
  }

  hold(patience?: number) {
    this.drag.hold(patience);
  }

  release(delay = 0) {
    this.drag.release(delay, () => {
      if (delay === 0) this.endEdit();
      this.invalidate();
    });
  }

  private replace(preset: string, state: State) {
    Object.assign(this, { preset, wanted: state, drafts: {}, unreadable: {} });
    this.drag.isHeld = false;
    this.waiting.clear();
    this.invalidate();
  }

  private wait(name: string, formulas: string[], retry: () => void) {
    delete this.unreadable[name];
    this.waiting.set(name, { formulas, retry });
    this.invalidate();
  }

  private async readWaiting() {
    for (const [name, entry] of this.waiting) {
      const all = [...this.waiting.values()].flatMap(({ formulas }) => formulas);
      const fault = await evaluate(all, lab).catch((error: Error) => error);
      if (this.waiting.get(name) !== entry) continue;
      this.waiting.delete(name);
      if (fault) this.unreadable[name] = fault.message;
      else entry.retry();
    }
  }

  private get present(): Earlier {
    return { preset: this.preset, state: this.wanted, lastGood: this.isBehind ? this.shown?.state : undefined };
  }

  private remember(names: string[], earlier = this.present) {
    this.wasEdited = true;
    this.history.remember(earlier, names, this.holding);
  }

  /** Opens a state as a step of undo, unless the fields hold it already. */
  private reopen(stored: Stored) {
    const [earlier, entered] = [this.present, this.entered];
    this.wasEdited = true;
    this.open(stored);
    if (!isSame(entered, this.entered)) this.remember([], earlier);
  }

  private invalidate() {
    this.drag.move();
    this.runner.recompute();
  }

  /** Derived values take the place of what their fields held. */
  private settle(state: State) {
    for (const name of Object.keys(state)) if (!isSame(state[name], this.wanted[name])) this.forgetDraft(name);
    this.wanted = state;
  }
}
