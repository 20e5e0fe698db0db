import type { Row } from "./cells.js";

/** Why a row is not data. */
export type Reason = "header" | "title" | "units" | "comment" | "rule" | "note" | "summary" | "left out";

export interface Doubt {
  /** Names each reading. */
  doubt: string;
  /** Whether the header is one of them. */
  mayHead?: boolean;
  /** How to settle it in the text, if deleting the row or labelling it would not. */
  advice?: string;
}

/** What a row is taken for. A row in doubt stays among the data, and stops them from being read. */
export type Verdict = { reason: Reason } | Doubt;

export type Verdicts = Map<Row, Verdict>;
