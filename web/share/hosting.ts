const script = document.currentScript as HTMLScriptElement | null;
const scriptAddress = script?.src;
const isOwnPage = script?.dataset.page !== undefined;
const statedSite = script?.dataset.site;
/** The folder that holds embed.html and the script: where this script came from, unless its tag says. */
const site = statedSite ?? (scriptAddress || location.href);

function beside(file: string) {
  const folder = URL.canParse(site, location.href) ? new URL(site, location.href).href : site;
  return URL.canParse(file, folder) ? new URL(file, folder).href : file;
}

export const embedAddress = beside("embed.html");
export const scriptForOthers = (!isOwnPage && scriptAddress) || beside("posterior-lab.js");

/** Whether this copy of the script is inside its page, and so has no address that others could use. */
export const isSelfContained = !scriptAddress && !statedSite;

export type Presence = "present" | "absent" | "unknown";

/** Whether links will open. Only the page's own site is ever asked. */
export async function embedPresence(): Promise<Presence> {
  if (statedSite || (isOwnPage && scriptAddress)) return "present";
  if (!/^https?:/.test(embedAddress) || !embedAddress.startsWith(`${origin}/`)) return "unknown";
  try {
    const response = await fetch(embedAddress, { mode: "same-origin", signal: AbortSignal.timeout(5000) });
    // Some servers answer every address with their front page.
    return response.ok && /data-page="?embed/.test(await response.text()) ? "present" : "absent";
  } catch {
    return "unknown";
  }
}
