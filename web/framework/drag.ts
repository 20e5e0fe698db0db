/** The engine's share of a frame, in milliseconds. */
const STEP_MS = 7;
/** A drag that pauses this long gets the numbers that its sketch lacks. */
const REST_MS = 200;

/** The pace of a drag: whether one lasts, how long its steps may take, and when it pauses or ends. */
export class Drag {
  isHeld = false;

  private allowed = STEP_MS;
  private isAtRest = false;
  private releasing: ReturnType<typeof setTimeout> | undefined;
  private resting: ReturnType<typeof setTimeout> | undefined;

  /** How many milliseconds a step may take before it is only sketched. */
  get patience() {
    return this.isAtRest ? Infinity : this.allowed;
  }

  hold(patience = STEP_MS) {
    clearTimeout(this.releasing);
    this.allowed = patience;
    this.isHeld = true;
  }

  release(delay: number, ended: () => void) {
    clearTimeout(this.releasing);
    this.releasing = setTimeout(() => {
      if (!this.isHeld) return;
      this.isHeld = false;
      ended();
    }, delay);
  }

  move() {
    clearTimeout(this.resting);
    this.isAtRest = false;
  }

  /** Calls back once, unless it moves first. */
  whenPaused(paused: () => void) {
    if (!this.isHeld || this.isAtRest) return;
    this.resting = setTimeout(() => {
      this.isAtRest = true;
      paused();
    }, REST_MS);
  }
}
