import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The headless shell comes first, because it opens a page with a third of the work. */
const findChromium = () =>
  process.env.CHROMIUM ??
  findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome") ??
  [chromium.executablePath()].find(existsSync);

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-quic", "--disable-component-update"] });

if (import.meta.main) process.exitCode = findChromium() ? 0 : 1;
