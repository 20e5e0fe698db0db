// ./dev bench [peers] [calls] [figures] [lesson] [typing] [sizes]: with no word, all six. --slow throttles the CPU four times.

import { bundle } from "../../scripts/bundle.mjs";
import { launchChromium } from "../../scripts/chromium.mjs";
import { at } from "../../scripts/paths.mjs";
import { serve } from "../../scripts/serve.mjs";
import { transferToFirstFigure } from "../browser/transfer.mjs";
import { BARE_PAGE } from "./bare-page.mjs";
import { timeFigures, timeLesson } from "./figures.mjs";
import { timeTyping } from "./typing.mjs";

const words = process.argv.slice(2);
const parts = words.filter((word) => !word.startsWith("--"));
const wants = (part) => parts.length === 0 || parts.includes(part);
const slowdown = words.includes("--slow") ? 4 : 1;

const browser = await launchChromium();
const isolated = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const pages = { "/bench.html": "<!doctype html><title>Benchmark</title>", "/bare.html": BARE_PAGE };
const server = await serve(at(), { pages, headers: () => isolated });

async function open(path) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 1000 } });
  page.on("pageerror", (error) => console.error(error.message));
  // Chromium does not throttle workers, so a slow run refuses them and computes on the main thread.
  if (slowdown > 1) await page.addInitScript("delete window.Worker");
  await page.goto(server.origin + path);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  return page;
}

async function inPage(title, entry) {
  console.log(`\n${title}`);
  pages["/entry.js"] = await bundle(entry, { format: "esm", external: ["node:*", "/tests/*", "/dist/*"] });
  const page = await open("/bench.html");
  await page.exposeFunction("report", (line) => console.log(line));
  await page.evaluate(async () => (await import("/entry.js")).run());
  await page.close();
}

console.log(`Chromium ${browser.version()}${slowdown > 1 ? `, CPU throttled ${slowdown}×` : ""}`);
if (wants("peers") && slowdown === 1)
  await inPage("Beside the peers: median milliseconds, and how many times faster we are", "tests/bench/peers.mjs");
if (wants("calls")) await inPage("Every kind of call, small and large: median milliseconds", "tests/bench/calls.mjs");
if (wants("figures"))
  await timeFigures(
    open,
    words.filter((word) => word.startsWith("--only=")).map((word) => word.slice(7)),
  );
if (wants("lesson")) await timeLesson(open);
if (wants("typing")) await timeTyping(open);
if (wants("sizes"))
  console.log(
    `\nGzipped transfer up to the lesson's first live figure: ${Math.round((await transferToFirstFigure(browser)) / 1000)} kB`,
  );
await browser.close();
server.close();
