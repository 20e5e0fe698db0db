import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../framework/session.js";
import { applies, paramsOf } from "../framework/state.js";
import { plain } from "../plot/text.js";

/** Every name that `controls` can hold, so that none stays on unseen. */
function choicesOf({ scene, wanted }: Session) {
  const params = paramsOf(scene);
  const choices = params.map(([name, param]) => {
    const isNow = applies(param, wanted);
    const isAmbiguous = !isNow && params.some(([other, { label }]) => other !== name && label === param.label);
    const label = plain(param.label).replace(/: paste.*/, "") || name;
    return { name: name.toLowerCase(), label: isAmbiguous ? `${label} (${name})` : label, isNow };
  });
  return [{ name: "presets", label: "Examples", isNow: true }, ...choices];
}

/** Tick boxes for the `controls` attribute. `undefined` stands for all of them. */
export function controlPicker(session: Session, picked: string[] | undefined, pick: (names?: string[]) => void) {
  const choices = choicesOf(session);
  const isTicked = (name: string) => picked?.includes(name) ?? true;
  const flip = (flipped: string) => {
    const next = choices.map(({ name }) => name).filter((name) => isTicked(name) !== (name === flipped));
    pick(next.length === choices.length ? undefined : next);
  };
  const group = (title: string, members: typeof choices) =>
    html`<div class="picks" role="group" aria-label=${title}>
      ${members.map(({ name, label }) => html`<label><input type="checkbox" value=${name} .checked=${live(isTicked(name))} @change=${() => flip(name)} />${label}</label>`)}</div>`;
  const later = choices.filter(({ isNow }) => !isNow);
  return html`<div class="heading"><h3>Controls that students get</h3>
      <button @click=${() => pick()}>All</button><button @click=${() => pick([])}>None</button></div>
    ${group(
      "Controls that students get",
      choices.filter(({ isNow }) => isNow),
    )}
    ${later.length > 0 ? html`<p>Shown only with other examples or settings:</p>${group("Shown only with other examples or settings", later)}` : nothing}`;
}
