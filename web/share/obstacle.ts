import type { Session } from "../framework/session.js";
import { plain } from "../plot/text.js";

/** Why the result on show does not answer what the fields hold, if an error is the reason. */
export function obstacleIn({ scene, complaints: [first] }: Session): string | undefined {
  if (!first) return undefined;
  const label = plain(scene.params[first.field]?.label ?? "") || first.field.replace("parameters.", "");
  return `${label ? `The field “${label}”` : "The figure"} has an error. ${first.message}`;
}
