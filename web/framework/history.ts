import type { State } from "./params.js";
import { isSame } from "./state.js";

/** Changes to the same parameters within this time are one step of undo. */
const ONE_EDIT_MS = 800;
const MOST_STEPS = 100;

export interface Earlier {
  preset: string;
  state: State;
  /** The state of the picture, if a fault had left that behind. */
  lastGood: State | undefined;
}

/** The states that undo goes back to. */
export class History {
  private readonly steps: Earlier[] = [];
  private lastEdit: { names: string[]; time: number } | undefined;

  get isEmpty() {
    return this.steps.length === 0;
  }

  /** Notes the state from before a change to `names`, unless that change carries on the last one. */
  remember(earlier: Earlier, names: string[], isHeld: boolean) {
    const time = performance.now();
    const last = this.lastEdit;
    const continues =
      last && names.length > 0 && isSame(names, last.names) && (isHeld || time - last.time < ONE_EDIT_MS);
    if (!continues) this.steps.push(earlier);
    if (this.steps.length > MOST_STEPS) this.steps.shift();
    this.lastEdit = { names, time };
  }

  /** The next change is a step by itself, however soon it comes. */
  endEdit() {
    this.lastEdit = undefined;
  }

  takeLast(): Earlier | undefined {
    this.endEdit();
    return this.steps.pop();
  }
}
