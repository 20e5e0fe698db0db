import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { plain } from "../../plot/text.js";
import type { Param, State } from "../params.js";
import type { Session } from "../session.js";
import { applies, paramsOf } from "../state.js";
import { type Field, idOf, labelled, message } from "./field.js";
import { fold } from "./fold.js";
import { parameterControls, sliderControl } from "./slider.js";
import { textControl } from "./text.js";

function controlFor(field: Field, offers: (control: string) => boolean) {
  const { name, param, session } = field;
  const { control } = param;
  const value = session.wanted[name];
  const input = (event: Event) => event.target as HTMLInputElement;
  switch (control.kind) {
    case "number":
      return sliderControl(field, control, value as number);
    case "text":
    case "formula":
      return textControl(field, control, offers);
    case "parameters":
      return parameterControls(session);
    case "toggle":
      return labelled(
        field,
        "toggle",
        html`<input type="checkbox" id=${idOf(field)} .checked=${live(value === true)} @change=${(event: Event) => session.change({ [name]: input(event).checked })} />`,
      );
    case "choice":
      return labelled(
        field,
        "choice",
        html`<select id=${idOf(field)} @change=${(event: Event) => session.change({ [name]: input(event).value })}>
        ${Object.entries(control.options).map(([key, label]) => html`<option value=${key} .selected=${live(key === value)}>${label}</option>`)}</select>`,
      );
    default:
      return nothing;
  }
}

function actions(session: Session, offers: (control: string) => boolean) {
  const patchOf = (action: NonNullable<Session["scene"]["actions"]>[number]) =>
    action.patch(session.wanted, session.shown?.result);
  const available = (session.scene.actions ?? []).filter((action) => offers(action.control) && patchOf(action));
  if (available.length === 0) return nothing;
  return html`<div class="actions">${repeat(
    available,
    (action) => action.label,
    (action) => html`<button @click=${() => session.change(patchOf(action) ?? {})}>${action.label}</button>`,
  )}</div>`;
}

/** A figure's controls. `foldRare` is off where a lecturer has picked the controls one by one. */
export function controls(session: Session, offers: (control: string) => boolean, foldRare: boolean) {
  const { readings = {} } = session.scene;
  const applying = paramsOf(session.scene).filter(
    ([, param]) => applies(param, session.wanted) && param.control.kind !== "none",
  );
  const visible = applying.filter(([name]) => offers(name));
  const context = { offers, change: (patch: State) => session.change(patch), refresh: session.notify };
  const withReading = ([name, param]: [string, Param]) => {
    const reading = readings[name]?.(session.wanted, context);
    return offers(name)
      ? controlFor({ name, param, session, reading }, offers)
      : reading
        ? html`<div class="control wide">${reading}</div>`
        : nothing;
  };
  const isFolded = ([, param]: [string, Param]) => foldRare && param.folded === true;
  const grid = (entries: [string, Param][]) =>
    html`<div class="controls">${repeat(entries, ([name]) => name, withReading)}</div>`;
  const folded = visible.filter(isFolded);
  const complaints = session.complaints;
  const isPlaced = (field: string) =>
    field.startsWith("parameters.") ||
    visible.some(([name, { control }]) => name === field && control.kind !== "parameters");
  const homeless = complaints.filter(({ field }) => !isPlaced(field));
  const labelOf = (field: string) => (field ? `${plain(session.scene.params[field]?.label ?? field)}: ` : "");
  return html`
    ${homeless.map((complaint, index) => message({ ...complaint, message: labelOf(complaint.field) + complaint.message }, `message-${index}`))}
    ${grid(applying.filter((entry) => !isFolded(entry)))}
    ${actions(session, offers)}
    ${fold(session, folded, grid(folded))}`;
}
