import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Param, State } from "../params.js";
import type { Session } from "../session.js";
import { applies, fieldName, paramsOf } from "../state.js";
import { stillInDrag } from "../unchanged.js";
import { complaintOn, type Field, idOf, labelled, message } from "./field.js";
import { fold } from "./fold.js";
import { matrixControl } from "./matrix.js";
import { modelControl } from "./model.js";
import { parameterControls, sliderControl } from "./slider.js";
import { textControl } from "./text.js";

type Offers = (control: string) => boolean;

function controlFor(field: Field, offers: Offers) {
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
    case "matrix":
      return matrixControl(field, control) ?? textControl(field, { kind: "text" }, offers);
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

/** All that a field's control shows. */
function causesOf({ name, param, session, reading }: Field) {
  const { wanted, drafts, shown } = session;
  const most = param.control.kind === "number" && param.control.most?.(wanted);
  return [
    wanted[name],
    drafts[name],
    shown?.state[name],
    complaintOn({ name, param, session })?.message,
    most,
    reading,
  ];
}

function actions(session: Session, offers: Offers) {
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

const applyingParams = ({ scene, wanted }: Session) =>
  paramsOf(scene).filter(([, param]) => applies(param, wanted) && param.control.kind !== "none");

/** How a field's text was read, where the scene shows that. */
export const readingOf = (session: Session, name: string, offers: Offers) =>
  session.scene.readings?.[name]?.(session.wanted, {
    offers,
    change: (patch: State) => session.change(patch),
    refresh: session.notify,
  });

/** The complaints that have no control to stand beside. */
export function homelessMessages(session: Session, offers: Offers) {
  const isPlaced = (field: string) =>
    field.startsWith("parameters.") ||
    applyingParams(session).some(
      ([name, { control }]) => name === field && offers(name) && control.kind !== "parameters",
    );
  const named = (field: string) => (field ? `${fieldName(session.scene, field)}: ` : "");
  return session.complaints
    .filter(({ field }) => !isPlaced(field))
    .map((complaint, index) =>
      message({ ...complaint, message: named(complaint.field) + complaint.message }, `message-${index}`),
    );
}

const isModel = ([, param]: [string, Param]) => param.control.kind === "model";

/** The model, if the scene has one now. */
export function editor(session: Session, offers: Offers) {
  const [name, param] = applyingParams(session).find(isModel) ?? [];
  if (!name || !param) return undefined;
  const field = { name, param, session };
  return stillInDrag(session, causesOf(field), () => modelControl(field, offers(name)));
}

interface Rail {
  offers: Offers;
  /** Off where the model has a place of its own. */
  holdsModel: boolean;
  /** Off where a lecturer has picked the controls one by one. */
  foldRare: boolean;
  /** Whether a field's reading has a panel of its own. */
  isOnStage(field: string): boolean;
}

export function controls(session: Session, { offers, holdsModel, foldRare, isOnStage }: Rail) {
  const applying = applyingParams(session).filter((entry) => holdsModel || !isModel(entry));
  const withReading = ([name, param]: [string, Param]) => {
    if (isModel([name, param])) return editor(session, offers);
    const reading = isOnStage(name) ? undefined : readingOf(session, name, offers);
    const field = { name, param, session, reading };
    return offers(name)
      ? stillInDrag(session, causesOf(field), () => controlFor(field, offers))
      : reading
        ? html`<div class="control wide">${reading}</div>`
        : nothing;
  };
  const isFolded = ([, param]: [string, Param]) => foldRare && param.folded === true;
  const grid = (entries: [string, Param][]) =>
    html`<div class="controls">${repeat(entries, ([name]) => name, withReading)}</div>`;
  const folded = applying.filter(isFolded);
  return html`${grid(applying.filter((entry) => !isFolded(entry)))}
    ${actions(session, offers)}
    ${fold(session, folded, grid(folded))}`;
}
