// Finding a course system, and getting values through to it.

/** The run-time interface of SCORM 1.2. Every argument and every answer is a string. */
export interface Lms {
  LMSInitialize(empty: ""): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

type Values = Record<string, string>;

/** The nearest object named API among the frames above this one, and then above its opener. */
export function findLms(): Lms | undefined {
  for (const start of [window, window.opener, window.top?.opener] as (Window | null)[]) {
    for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
      try {
        const { API } = frame as Window & { API?: Lms };
        if (API) return API;
      } catch {
        // A frame of another origin cannot be read, but one above it may.
      }
    }
  }
  return undefined;
}

/** A run-time may throw when its request fails. */
export function succeeds(call: () => unknown): boolean {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}

/** Moodle reads a score as a number, so "5.0" would not do for 5. */
const nearScore = (score: string) => Math.abs(Number(score) - 0.01).toFixed(2);

/** For each element, a value that differs from the true one and does least harm if it is the last to arrive. */
const NEAR_MISSES: Record<string, (value: string) => string> = {
  "cmi.core.score.min": nearScore,
  "cmi.core.score.max": nearScore,
  "cmi.core.score.raw": nearScore,
  "cmi.core.lesson_status": (status) => (status === "incomplete" ? "browsed" : "incomplete"),
  "cmi.core.exit": () => "",
  "cmi.suspend_data": (json) => `${json} `,
};

/** The ends of the scale are optional in SCORM 1.2, so an LMS may refuse them. */
const isOptional = (element: string) => /\.(min|max)$/.test(element);

/** The values that a course system holds for this student. */
export class CourseRecord {
  /** What the course is known to hold: what it gave at the start, and each commit that it confirmed. */
  private readonly confirmed: Values = {};

  constructor(private readonly lms: Lms) {}

  read(element: string): string {
    const value = String(this.lms.LMSGetValue(element) ?? "");
    this.confirmed[element] = value;
    return value;
  }

  /** Whether the course confirmed all the values. */
  save(values: Values): boolean {
    const accepted = this.set(values);
    if (!this.commit()) {
      this.markUnsent(accepted);
      return false;
    }
    Object.assign(this.confirmed, accepted);
    return Object.keys(values).every((element) => element in accepted || isOptional(element));
  }

  /** Returns the values that the run-time took. */
  private set(values: Values): Values {
    return Object.fromEntries(
      Object.entries(values).filter(([element, value]) => succeeds(() => this.lms.LMSSetValue(element, value))),
    );
  }

  private commit() {
    return succeeds(() => this.lms.LMSCommit(""));
  }

  /**
   * Moodle sends only what differs from its last commit, even one that failed, and confirms an empty one.
   * After a commit of near misses the true values differ again, so the next commit or LMSFinish sends them.
   */
  private markUnsent(values: Values) {
    const misses = Object.entries(values).flatMap(([element, value]) => {
      const miss = NEAR_MISSES[element];
      return miss && value !== this.confirmed[element] ? [[element, miss(value)]] : [];
    });
    if (misses.length === 0) return;
    this.set(Object.fromEntries(misses));
    this.commit();
    this.set(values);
  }
}
