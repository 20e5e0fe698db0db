import type { State } from "./params.js";
import { isSame } from "./state.js";

/** A figure that takes longer than this would stall a drag at its first step, so that is not tried. */
const STALL_MS = 100;

/** What the engine has lately taken over an unsketched step, in milliseconds, for each thing that is dragged. */
export class StepTimes {
  private readonly times = new Map<string, number>();
  private last: State = {};
  private dragged = "";
  private untried = 0;

  /** Notes which parameters this state moves, and returns their time. */
  expectedFor(state: State): number {
    const moved = Object.keys(state).filter((name) => !isSame(state[name], this.last[name]));
    this.last = state;
    if (moved.length > 0) this.dragged = moved.join();
    return this.times.get(this.dragged) ?? this.untried;
  }

  /** One slow step may be only a busy moment, so it counts for a third. */
  addStep(time: number) {
    this.times.set(this.dragged, (2 * (this.times.get(this.dragged) ?? 0) + time) / 3);
  }

  /** No step takes longer than the whole figure does. */
  addWhole(time: number) {
    this.untried = time > STALL_MS ? time : 0;
    for (const [dragged, known] of this.times) this.times.set(dragged, Math.min(known, time));
  }
}
