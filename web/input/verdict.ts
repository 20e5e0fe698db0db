import type { Row } from "./cells.js";

/** Why a row is not data. */
export type Reason = "header" | "title" | "units" | "comment" | "rule" | "note" | "summary" | "left out";

/** What a row is taken for. A row in doubt stays among the data, and stops them from being read. */
export type Verdict = { reason: Reason } | { doubt: string };

export type Verdicts = Map<Row, Verdict>;
