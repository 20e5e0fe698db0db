import type { Scene } from "../framework/scene.js";
import type { Stored } from "../framework/state.js";
import { supply } from "../supply.js";
import { type Entry, entriesOf, writeAddress } from "./address.js";

const scriptAddress = (document.currentScript as HTMLScriptElement | null)?.src;
const isOwnPage = document.currentScript?.dataset.page !== undefined;
/** The folder that holds embed.html and the script: where this script came from, unless its tag says. */
const site = document.currentScript?.dataset.site ?? (scriptAddress || location.href);
const beside = (file: string) => (URL.canParse(file, site) ? new URL(file, site).href : file);

/** Whether this copy of the script is inside its page, and so has no address that others could use. */
export const isSelfContained = !scriptAddress && !document.currentScript?.dataset.site;

/** A figure in a state, as it is to be passed on. */
export interface Shared {
  scene: Scene;
  stored: Stored;
  controls: string[] | undefined;
  theme: string | undefined;
}

function entries({ scene, stored, controls, theme }: Shared): Entry[] {
  const all: (Entry | undefined)[] = [
    ["scene", scene.id],
    ...entriesOf(scene, stored),
    controls && ["controls", controls.join(",")],
    theme ? ["theme", theme] : undefined,
  ];
  return all.filter((entry) => entry !== undefined);
}

// Line breaks are escaped too: a blank line would end the element in Markdown.
const escapeHtml = (text: string) =>
  text.replace(/[&<>"\r\n]/g, (letter) => (letter === "&" ? "&amp;" : `&#${letter.charCodeAt(0)};`));

export const linkTo = async (shared: Shared) => beside("embed.html") + (await writeAddress(entries(shared)));

export async function iframeFor(shared: Shared, height: number): Promise<string> {
  return `<iframe src="${escapeHtml(await linkTo(shared))}" title="${escapeHtml(shared.scene.title)}" width="100%" height="${Math.ceil(height)}" style="border:0" allow="clipboard-write; fullscreen" loading="lazy"></iframe>`;
}

const tagFor = (shared: Shared) =>
  `<posterior-lab ${entries(shared)
    .map(([key, value]) => `${key}="${escapeHtml(value)}"`)
    .join(" ")}></posterior-lab>`;

export const elementFor = (shared: Shared) =>
  `<script src="${escapeHtml((!isOwnPage && scriptAddress) || beside("posterior-lab.js"))}"></script>\n${tagFor(shared)}`;

/** One file that opens offline in this state. */
export async function pageFor(shared: Shared): Promise<string> {
  const scheme = shared.theme === "light" || shared.theme === "dark" ? shared.theme : "light dark";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(shared.scene.title)}</title>
<style>html{color-scheme:${scheme};background:light-dark(#fffefc,#16171b)}body{max-width:960px;margin:24px auto}</style>
<main>${tagFor(shared)}</main>
<script>${(await supply.payload()).source()}</script>
</html>
`;
}
