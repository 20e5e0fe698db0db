import { guard } from "lit/directives/guard.js";
import type { Session } from "./session.js";

/**
 * Part of a figure that, while a drag lasts, is drawn again only if one of `causes` has changed.
 * Walking all of its parts at each step would take longer than drawing the plots does.
 */
export const stillInDrag = (session: Session, causes: readonly unknown[], draw: () => unknown) =>
  guard([session.holding || {}, ...causes], draw);
