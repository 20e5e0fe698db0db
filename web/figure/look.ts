import { unsafeCSS } from "lit";
import mathFont from "../engine/generated/math.woff2";
import plotStyles from "../plot/plot.css";
import controlStyles from "./controls/controls.css";
import figureStyles from "./figure.css";
import tokens from "./tokens.css";

export const sharedStyles = [tokens, plotStyles, controlStyles, figureStyles].map((text) => unsafeCSS(text));

/** From memory, because a shadow root ignores @font-face and a strict policy forbids data: fonts. */
export function installMathFont() {
  document.fonts.add(new FontFace("Posterior Lab Math", mathFont));
}

const WIDGET_KEYS = /^(Arrow|Home|End|Page| $|.$|Enter|Backspace)/;

/** Keeps keys that operate a control from also turning the slides around it. */
export function keepKeys(event: KeyboardEvent) {
  const isButton = event.composedPath()[0] instanceof HTMLButtonElement;
  const used = isButton ? event.defaultPrevented || event.key === " " || event.key === "Enter" : WIDGET_KEYS.test(event.key);
  if (used) event.stopPropagation();
}
