// The entry point of posterior-lab.js, which holds everything.

import packedEngine from "./engine/generated/engine.wasm.xz";
import mathFont from "./engine/generated/math.woff2";
import { start } from "./start.js";
import { PAYLOAD, type Payload, supply } from "./supply.js";

/** The build wraps the whole script in this function, so that it can copy itself without a request. */
declare const posteriorLab: () => void;

const MATH_FAMILY = "Posterior Lab Math";

if (!(PAYLOAD in window)) {
  const payload: Payload = { packedEngine, source: () => `(${posteriorLab})()` };
  Object.assign(window, { [PAYLOAD]: payload });
  supply.payload = async () => payload;
  // From memory, because a shadow root ignores @font-face and a strict policy forbids data: fonts.
  // The site has it in its style sheet, since adding a font lays out the whole page again.
  if (![...document.fonts].some(({ family }) => family.includes(MATH_FAMILY)))
    document.fonts.add(new FontFace(MATH_FAMILY, mathFont));
  start();
}
