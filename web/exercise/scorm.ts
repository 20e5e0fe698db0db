import { exercises } from "./bank/index.js";
import { progress } from "./progress.js";

/** The run-time interface of SCORM 1.2. Every argument and every answer is a string. */
interface Lms {
  LMSInitialize(empty: ""): string;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

type Tell = (message: string, isTrouble: boolean) => void;

const RETRY_MS = 10_000;

/** The nearest object named API among the frames above this one, and then above its opener. */
function findLms(): Lms | undefined {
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

function timespan(milliseconds: number): string {
  const seconds = Math.min(Math.round(milliseconds / 1000), 9999 * 3600);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
}

const succeeded = (answer: unknown) => String(answer) === "true";

class Attempt {
  private best: number;
  private status: string;
  /** False if the saved record is one that this copy cannot read, and so must not replace. */
  private ownsRecord = true;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private finished = false;
  private readonly isReview: boolean;

  constructor(
    private readonly lms: Lms,
    private readonly tell: Tell,
  ) {
    this.best = Number(lms.LMSGetValue("cmi.core.score.raw")) || 0;
    this.status = lms.LMSGetValue("cmi.core.lesson_status");
    this.isReview = lms.LMSGetValue("cmi.core.lesson_mode") === "review";
    const saved = lms.LMSGetValue("cmi.suspend_data");
    progress.leaveStorage();
    try {
      if (saved) progress.import(saved);
    } catch {
      this.ownsRecord = false;
    }
  }

  report() {
    clearTimeout(this.retry);
    if (this.finished) return;
    if (this.isReview)
      return this.tell("Your course has opened this lesson for review, so new answers are not recorded.", true);
    const solved = [...exercises.keys()].filter((name) => progress.of(name).solved).length;
    this.best = Math.max(this.best, Math.round((100 * solved) / exercises.size));
    if (this.status !== "passed" && this.status !== "completed")
      this.status = solved === exercises.size ? "completed" : "incomplete";
    const values = {
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(this.best),
      "cmi.core.lesson_status": this.status,
      "cmi.core.exit": "suspend",
      "cmi.core.session_time": timespan(performance.now()),
      ...(this.ownsRecord && { "cmi.suspend_data": progress.export() }),
    };
    // The ends of the scale are optional in SCORM 1.2, so an LMS may refuse them.
    const refused = Object.entries(values).filter(
      ([element, value]) => !succeeded(this.lms.LMSSetValue(element, value)) && !/min|max/.test(element),
    );
    if (succeeded(this.lms.LMSCommit("")) && refused.length === 0)
      return this.tell(`Your course has recorded a score of ${this.best}%.`, false);
    this.retry = setTimeout(() => this.report(), RETRY_MS);
    return this.tell(
      "Your course could not save your progress just now. Keep this page open: it is trying again.",
      true,
    );
  }

  finish() {
    if (this.finished) return;
    this.report();
    this.finished = true;
    this.lms.LMSFinish("");
  }
}

/** Reports progress to the course system that opened the page, and says how that is going. */
export function connectToCourse(tell: Tell) {
  const lms = findLms();
  if (!lms || !succeeded(lms.LMSInitialize(""))) {
    tell(
      "No course system answered, so your score is not being reported. Open the lesson from your course page to have it count.",
      true,
    );
    return;
  }
  const attempt = new Attempt(lms, tell);
  attempt.report();
  progress.addEventListener("change", () => attempt.report());
  addEventListener("pagehide", () => attempt.finish());
}
