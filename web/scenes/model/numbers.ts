import type { Answer, DerivedQuantity } from "../../engine/generated/calls.js";
import { type Cell, cell, type NumberTable, type Parts, type Readout, readout } from "../../framework/scene.js";
import { beside, fixed, probability, significant } from "../../plot/format.js";
import { percentOf } from "../common/credible.js";
import { symbolOf } from "../common/symbols.js";
import { type Exact, questionsIn, type State } from "./params.js";

const BLANK: Cell = { text: "" };

const questionLabel = ({ isEvent, moments }: Answer) => (isEvent ? `P(${moments.name})` : moments.name);

function estimate(label: string, { mean, sd }: Pick<DerivedQuantity, "mean" | "sd">): Readout {
  if (mean === null) return { label, value: "has no mean", exact: [mean, sd] };
  const value = sd === null ? beside(mean, sd) : `${beside(mean, sd, 2)} ± ${significant(sd, 2)}`;
  return { label: `${label}: mean ± sd`, value, exact: [mean, sd] };
}

export function readoutsOf(state: State, result: Exact | undefined): Parts<Readout> {
  const unknown = (index: number) => {
    const name = result?.summary.names[index];
    return (
      name !== undefined &&
      estimate(symbolOf(name), { mean: result?.summary.mean?.[index] ?? null, sd: result?.sds?.[index] ?? null })
    );
  };
  const answer = (index: number): Readout | false => {
    const found = result?.answers[index];
    if (!found) return index < questionsIn(state).length && readout(questionsIn(state)[index] ?? "", undefined, fixed);
    // In the plane an answer waits for the end of a drag, as the intervals do.
    if (result?.credible.length === 0) return readout(questionLabel(found), undefined, fixed, "posterior");
    if (found.isEvent) return readout(questionLabel(found), found.moments.mean, probability, "posterior");
    return { ...estimate(found.moments.name, found.moments), role: "posterior" };
  };
  return {
    first: unknown(0),
    second: unknown(1),
    answer: answer(0),
    "answer-2": answer(1),
    "answer-3": answer(2),
    evidence: readout("log evidence", result?.summary.logNormalizer, fixed),
  };
}

export function tableOf({ level }: State, { summary, sds, credible, answers }: Exact): NumberTable {
  const moments = (mean: number | null, sd: number | null) => [
    cell(mean, (value) => beside(value, sd)),
    cell(sd, significant),
  ];
  const unknowns = summary.names.map((label, index) => {
    const sd = sds?.[index] ?? null;
    const located = (value: number | null | undefined) => cell(value, (each) => beside(each, sd));
    const [low, high] = credible[index] ?? [];
    return {
      label,
      cells: [
        ...moments(summary.mean?.[index] ?? null, sd),
        located(low),
        located(high),
        located(summary.map?.[index] ?? null),
      ],
    };
  });
  const others = [
    ...summary.derived.map((each) => ({ isEvent: false, moments: each })),
    ...(credible.length > 0 ? answers : []),
  ].map((answer) => {
    const { mean, sd } = answer.moments;
    return {
      label: questionLabel(answer),
      cells: [...(answer.isEvent ? [cell(mean, probability), BLANK] : moments(mean, sd)), BLANK, BLANK, BLANK],
    };
  });
  return {
    columns: ["quantity", "mean", "sd", `${percentOf(level)} from`, "to", "MAP"],
    rows: [...unknowns, ...others],
  };
}
