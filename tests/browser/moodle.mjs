/**
 * Runs in the page. A stand-in for Moodle's SCORM 1.2 run-time, written from the behaviour of
 * mod/scorm/datamodels/scorm_12.js: scores are kept as numbers, a commit sends only what has changed,
 * it marks that as sent before the request, and the server confirms a request with nothing in it.
 *
 * `moodle.database` is what the server holds. Each request takes its fate from `moodle.fates`, and then from
 * `moodle.otherwise`: "saved", "refused", "thrown" (no network) or "unanswered" (saved, but the answer is lost).
 */
export function installMoodle(database = {}, given = {}) {
  const moodle = { database, fates: [], otherwise: "saved", requests: 0, ...given };
  const values = { "cmi.core.lesson_mode": "normal", "cmi.core.credit": "credit", ...database };
  const sent = { ...values };
  values["cmi.core.lesson_status"] ||= "not attempted";
  const score = (text) => /^\d{0,3}(\.\d*)?$/.test(text) && Number(text) <= 100;
  const writable = {
    "cmi.core.score.raw": score,
    "cmi.core.score.min": score,
    "cmi.core.score.max": score,
    "cmi.core.lesson_status": (text) => ["passed", "completed", "failed", "incomplete", "browsed"].includes(text),
    "cmi.core.exit": (text) => ["time-out", "suspend", "logout", ""].includes(text),
    "cmi.core.session_time": (text) => /^\d{2,4}:\d\d:\d\d$/.test(text),
    "cmi.suspend_data": (text) => text.length <= 4096,
  };
  let isOpen = false;

  function request() {
    const changes = Object.entries(values).filter(
      ([element, value]) => element !== "cmi.core.session_time" && value !== (sent[element] ?? ""),
    );
    Object.assign(sent, values);
    moodle.requests++;
    const fate = moodle.fates.shift() ?? moodle.otherwise;
    if (fate === "thrown") throw new DOMException("The request failed.", "NetworkError");
    if (fate !== "refused") for (const [element, value] of changes) database[element] = String(value);
    return String(fate === "saved");
  }

  window.moodle = moodle;
  window.API = {
    LMSInitialize() {
      const wasOpen = isOpen;
      isOpen = true;
      return String(!wasOpen);
    },
    LMSGetValue: (element) => (isOpen ? (values[element] ?? "") : ""),
    LMSSetValue(element, text) {
      if (!isOpen || !writable[element]?.(text)) return "false";
      values[element] = writable[element] === score ? Number(text) : text;
      return "true";
    },
    LMSCommit: () => (isOpen ? request() : "false"),
    LMSFinish() {
      if (!isOpen) return "false";
      isOpen = false;
      moodle.finished = true;
      return request();
    },
  };
}
