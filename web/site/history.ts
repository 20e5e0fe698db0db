import { type Entry, writeAddress } from "../share/address.js";

/** Browsers refuse more than a few changes of address a second, and very long addresses. */
const PAUSE_MS = 400;
const LONGEST = 1.5e6;

/** Rewrites the address once the figures have settled, unless `entries` has nothing to say. */
export function keepInAddress(entries: () => Entry[] | undefined) {
  let pause: ReturnType<typeof setTimeout> | undefined;
  const write = async () => {
    const current = entries();
    if (!current || current.some(([, value]) => value.length > 2 * LONGEST)) return;
    const address = current.length > 0 ? await writeAddress(current) : "";
    const heading = address.includes("#") || location.hash.includes("=") ? "" : location.hash;
    try {
      if (address.length < LONGEST)
        history.replaceState(null, "", location.href.replace(/[?#].*/, "") + address + heading);
    } catch {
      // A sandboxed frame may not change its address.
    }
  };
  const schedule = () => {
    clearTimeout(pause);
    pause = setTimeout(write, PAUSE_MS);
  };
  addEventListener("posterior-lab-render", schedule);
  addEventListener("hashchange", schedule);
}
