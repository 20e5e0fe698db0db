import { html, type TemplateResult } from "lit";
import { numberTable } from "../framework/numbers.js";
import { cell, type NumberTable } from "../framework/scene.js";
import type { Session } from "../framework/session.js";
import type { DrawnPanel, Stage } from "../framework/stage.js";
import { significant } from "../plot/format.js";
import type { NamedSeries } from "../plot/plot.js";
import { plain } from "../plot/text.js";

/** A curve as a table short enough to listen to. */
function sampled({ name, x, y }: NamedSeries): NumberTable["rows"] {
  const count = Math.min(x.length, 11);
  return Array.from({ length: count }, (_, step) => {
    const index = Math.round((step * (x.length - 1)) / Math.max(count - 1, 1));
    return { label: plain(name), cells: [cell(x[index], significant), cell(y[index], significant)] };
  });
}

/** A table for each pair of axes, since a series need not be drawn on its own. */
function tablesOf({ title, plot }: DrawnPanel) {
  const headOf = ({ axes }: NamedSeries) => axes ?? [plot.x.axis.title || "x", plot.y.axis.title || "value"];
  const series = plot.data.slice(0, 12);
  const heads = new Map(series.map((each) => [headOf(each).join(), headOf(each)]));
  return [...heads].map(([key, head]) =>
    numberTable(
      { columns: ["curve", ...head], rows: series.filter((each) => headOf(each).join() === key).flatMap(sampled) },
      heads.size > 1 ? `${title}: ${head.join(", ")}` : title,
    ),
  );
}

/** The figure in words and tables. `saving` is the dialog's offer of the CSV. */
export function numbersPage(session: Session | undefined, stage: Stage | undefined, saving: TemplateResult) {
  const panels = (stage?.drawn ?? []).filter(({ plot }) => plot.data.length > 0);
  return html`<p>${session?.shown && plain(session.scene.describe(session.shown.state, session.shown.result))}</p>
      ${saving}
      ${panels.map((panel) => html`<h3>${panel.title}</h3>${tablesOf(panel)}`)}`;
}
