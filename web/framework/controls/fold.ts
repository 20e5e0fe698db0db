import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { rich } from "../../plot/text.js";
import { isCaptionTrue } from "../caption.js";
import type { Param } from "../params.js";
import type { Session } from "../session.js";
import { isSame } from "../state.js";

const LONGEST_VALUE = 40;
const open = (fold?: Element) => fold?.setAttribute("open", "");

/**
 * The rare controls, under "More". Those that are not at their defaults are named on the fold, and
 * open it once no preset's caption accounts for them.
 */
export function fold(session: Session, folded: [string, Param][], content: TemplateResult) {
  if (folded.length === 0) return nothing;
  const { scene, preset, wanted, complaints } = session;
  const inForce = folded.filter(([name, param]) => !param.evident && !isSame(wanted[name], param.initial));
  const hidesComplaint = complaints.some(({ field }) => folded.some(([name]) => name === field));
  const mustOpen = inForce.length > 0 && !isCaptionTrue(scene, preset, wanted);
  // Lit calls a new function at each render, and the same one only once, so the user can close that fold.
  const opener = hidesComplaint ? (element?: Element) => open(element) : mustOpen ? open : undefined;
  const setting = ([name, param]: [string, Param]) => {
    const value = param.format(wanted[name]);
    return html`<span>${rich(param.label)}: ${value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value}</span>`;
  };
  return html`<details class="more" ${ref(opener)}><summary>More${inForce.map(setting)}</summary>${content}</details>`;
}
