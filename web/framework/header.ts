import { html, nothing } from "lit";
import { isPresetsProblem } from "./caption.js";
import { iconButton } from "./icons.js";
import type { Session } from "./session.js";
import { stillInDrag } from "./unchanged.js";

export interface Tools {
  offersPresets: boolean;
  /** Missing while the figure's numbers are concealed. */
  openDialog: ((page: "numbers" | "share") => void) | undefined;
  isProjected: boolean;
  toggleProjector(): void;
}

/** The examples, and the buttons that act on the whole figure. */
export function header(session: Session, { offersPresets, openDialog, isProjected, toggleProjector }: Tools) {
  const pressed = isPresetsProblem(session.scene, session.preset, session.wanted) && session.preset;
  const presets = offersPresets ? Object.entries(session.scene.presets) : [];
  const draw = () => html`<div class="header">
    <div class="presets" role="group" aria-label="Examples">
      ${presets.map(([id, { label }]) => html`<button aria-pressed=${id === pressed} @click=${() => session.choosePreset(id)}>${label}</button>`)}
    </div>
    <div class="tools" role="group" aria-label="Figure tools">
      ${iconButton("undo", "Undo", () => session.undo(), !session.canUndo)}
      ${iconButton("reset", "Reset", () => session.reset())}
      ${
        openDialog
          ? html`${iconButton("numbers", "Numbers", () => openDialog("numbers"), !session.shown)}
      ${iconButton("share", "Share, embed or export", () => openDialog("share"), !session.shown)}`
          : nothing
      }
      ${iconButton(isProjected ? "close" : "projector", isProjected ? "Leave projector mode" : "Projector mode", toggleProjector)}
    </div></div>`;
  return stillInDrag(session, [pressed, session.canUndo, offersPresets, isProjected, !openDialog], draw);
}
