import { blame, type Complaint } from "./complaint.js";
import { Computation, type Shown } from "./computation.js";
import type { Drag } from "./drag.js";
import type { State } from "./params.js";
import type { Scene } from "./scene.js";
import { presetState } from "./state.js";

const FRAME_MS = 16;
/** Ending a call means starting its worker again, which a short one is not worth. */
const STOP_GRACE_MS = 500;

/** Whoever asks for the pictures. */
export interface Asker {
  asked(): { preset: string; state: State };
  /** Finishes reading the fields, where some wait for the engine. */
  prepare(): Promise<void> | undefined;
  /** Takes the values that the computation derived. */
  settle(state: State): void;
  notify(): void;
}

/** Keeps the picture up with what is asked. One computation runs, and at most one waits. */
export class Runner {
  readonly computation: Computation;
  shown: Shown | undefined;
  shownPreset = "";
  refusal: Complaint | undefined;
  /** The picture of an earlier visit, to show if the state that is resumed cannot be. */
  lastGood: State | undefined;
  /** When the computation that is running began, if one is. */
  busySince: number | undefined;
  /** How far that computation has come, if it says. */
  progress: string | undefined;
  /** Counts the changes after which axes should forget where they were. */
  epoch = 0;

  private finished: { shown: Shown; preset: string } | undefined;
  private running: { state: State; abort: AbortController } | undefined;
  private stale = true;
  private started = false;
  private lateNotice: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly drag: Drag,
    private readonly asker: Asker,
  ) {
    this.computation = new Computation(scene);
  }

  get isIdle() {
    return !this.stale && this.busySince === undefined;
  }

  start() {
    this.started = true;
    void this.work();
  }

  /** Gives up work that is under way, until the next start. */
  stop() {
    this.started = false;
    const { running } = this;
    if (!running) return;
    this.stale = true;
    setTimeout(() => this.started || running.abort.abort(), STOP_GRACE_MS);
  }

  recompute() {
    this.stale = true;
    this.curtail();
    void this.work();
    // In a drag the result is about to come, and one render can then show both it and the control.
    if (this.drag.isHeld) this.lateNotice ??= setTimeout(() => this.notifyNow(), FRAME_MS);
    else queueMicrotask(this.asker.notify);
  }

  private curtail() {
    const { running } = this;
    const grace = (running && this.scene.grace?.(this.asker.asked().state, running.state)) ?? Infinity;
    if (grace === 0) running?.abort.abort();
    // A drag would show nothing if each of its steps were dropped for the next.
    else if (grace < Infinity && !this.drag.isHeld) setTimeout(() => running?.abort.abort(), grace);
  }

  private notifyNow() {
    clearTimeout(this.lateNotice);
    this.lateNotice = undefined;
    this.asker.notify();
  }

  /** Each computation that finishes is shown, or a drag would freeze. */
  private async work() {
    if (this.busySince !== undefined || !this.started) return;
    while (this.stale && this.started) {
      this.busySince = performance.now();
      const preparing = this.asker.prepare();
      if (preparing) await preparing;
      this.stale = false;
      const { preset, state } = this.asker.asked();
      this.running = { state, abort: new AbortController() };
      await this.compute(preset, state, this.running.abort);
      this.notifyNow();
    }
    this.running = this.busySince = undefined;
    if (this.shown?.isSketch) this.drag.whenPaused(() => this.recompute());
  }

  private async compute(preset: string, state: State, abort: AbortController) {
    const { lastGood, drag } = this;
    this.lastGood = undefined;
    let hasPicture = false;
    const listener = (progress: string, partial?: Shown) => {
      if (partial) this.show(partial, preset);
      if (partial) this.refusal = undefined;
      hasPicture ||= partial !== undefined;
      // A drag would show nothing if each of its steps were dropped for the next.
      if (this.stale && (hasPicture || !drag.isHeld)) abort.abort();
      abort.signal.throwIfAborted();
      this.progress = progress;
      this.asker.notify();
    };
    try {
      const step = drag.isHeld ? { held: this.shown?.result, patience: drag.patience } : undefined;
      const shown = await this.computation.run(state, step, abort.signal, listener);
      this.finish(shown, preset);
      if (this.asker.asked().state === state) this.asker.settle(shown.state);
      this.refusal = undefined;
    } catch (error) {
      if (abort.signal.aborted) return;
      // What a run showed on its way to failing is not to be trusted.
      this.shown = this.finished?.shown;
      this.shownPreset = this.finished?.preset ?? "";
      this.refusal = blame(error as Error, this.scene, state, this.shown?.state);
      // A figure that opens on a bad state has nothing to keep, so it shows its preset.
      const kept = lastGood ?? (this.shown ? undefined : presetState(this.scene, preset));
      const fallback = kept && (await this.computation.run(kept).catch(() => undefined));
      if (fallback) this.finish(fallback, preset);
    } finally {
      this.progress = undefined;
    }
  }

  private finish(shown: Shown, preset: string) {
    this.finished = { shown, preset };
    this.show(shown, preset);
  }

  private show(shown: Shown, preset: string) {
    if (preset !== this.shownPreset) this.epoch++;
    this.shownPreset = preset;
    this.shown = shown;
  }
}
