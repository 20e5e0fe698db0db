import { importSource } from "../../scripts/bundle.mjs";
import { dragBarePage } from "./bare-page.mjs";
import { median } from "./timing.mjs";

const STEPS = 24;

/** Runs in the page. The time when the next paint ends, less the wait for the display's frame, which is not work. */
function endOfPaint() {
  // Chromium would otherwise lay the page out during that wait, to see what is under the mouse.
  document.body.getBoundingClientRect();
  const drawn = performance.now();
  return new Promise((resolve) =>
    requestAnimationFrame(() => {
      const waited = performance.now() - drawn;
      scheduler.postTask(() => resolve(performance.now() - waited), { priority: "user-blocking" });
    }),
  );
}

/** The 95th percentile, without the first steps, which run code that the browser has not optimised yet. */
function slowStepOf(times) {
  const steady = times.slice(times.length > 4 ? 4 : 0).sort((a, b) => a - b);
  return steady[Math.ceil(0.95 * steady.length) - 1];
}

/** Runs in the page. Drags each slider on show and the first handles, and times every step to its paint. */
async function dragEverything(figure, steps) {
  const painted = (limit) =>
    new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), limit);
      const drawn = () => clearTimeout(timer) ?? resolve(window.endOfPaint());
      figure.addEventListener("posterior-lab-render", drawn, { once: true });
    });
  const pointer = (target, type, clientX = 0, clientY = 0) =>
    target.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true, composed: true }));
  Element.prototype.setPointerCapture = () => {};
  if (!figure.session.shown) await painted(60_000);
  // A slow figure shows before its last numbers have come.
  while (figure.session.busySince !== undefined) await new Promise((resolve) => setTimeout(resolve, 10));
  const controls = () => [
    ...[...figure.shadowRoot.querySelectorAll(".handle")].slice(0, 2),
    ...figure.shadowRoot.querySelectorAll(".rail > .controls [type=range]"),
  ];
  const drags = [];
  for (let index = 0; index < controls().length; index++) {
    const control = controls()[index];
    const [start, times] = [Number(control.value), []];
    pointer(control, "pointerdown");
    for (let step = 1; step <= steps && !(times[0] > 200); step++) {
      const offset = step <= steps / 2 ? step : steps + 0.5 - step;
      const [began, done] = [performance.now(), painted(30_000)];
      if (control.type === "range") {
        control.value = start + Math.ceil((offset * control.max) / 120) * (start > control.max / 2 ? -1 : 1);
        control.dispatchEvent(new Event("input"));
      } else {
        pointer(control, "pointermove", 3 * offset, -2 * offset);
      }
      const ended = await done;
      if (ended) times.push(ended - began);
    }
    const name = control.ariaLabel ?? control.closest(".control").dataset.control;
    const settled = painted(30_000);
    pointer(control, "pointerup");
    figure.session.reset();
    await settled;
    do await new Promise((resolve) => setTimeout(resolve, 30));
    while (figure.session.busySince !== undefined);
    drags.push({ name, times });
  }
  return drags;
}

async function opened(open, path) {
  const page = await open(path);
  await page.evaluate(`window.endOfPaint = ${endOfPaint}`);
  return page;
}

const dragsOf = async (figure) =>
  (await figure.evaluate(dragEverything, STEPS)).map(({ name, times }) => ({ name, time: slowStepOf(times) }));

const printDrags = (title, drags) =>
  console.log(title.padEnd(32), drags.map(({ name, time }) => `${name} ${time.toFixed(1)}`).join(", "));

function printShares(times, what) {
  const within = (limit) => times.filter((time) => time <= limit).length;
  console.log(
    `${times.length} ${what}: ${within(16)} within 16 ms, ${within(33)} within 33 ms, median ${median(times).toFixed(1)} ms`,
  );
}

export async function timeFigures(open, only) {
  console.log("\nInput to paint in a drag: 95th percentile in milliseconds, for each control");
  const { scenes } = await importSource("web/scenes/index.ts");
  const [all, bare, ratios] = [[], [], []];
  for (const { id, presets } of scenes.filter((scene) => only.length === 0 || only.includes(scene.id))) {
    const yardstick = await opened(open, "/bare.html");
    for (let round = 0; round < 3; round++) bare.push(slowStepOf(await yardstick.evaluate(dragBarePage, STEPS)));
    await yardstick.close();
    const page = await opened(open, `/dist/site/embed.html?scene=${id}`);
    await page.waitForSelector(".plot .axis, .plot .line", { state: "attached" });
    for (const preset of Object.keys(presets)) {
      await page.evaluate((name) => document.querySelector("posterior-lab").setAttribute("preset", name), preset);
      const drags = await dragsOf(page.locator("posterior-lab"));
      ratios.push(...drags.map(({ time }) => time / median(bare.slice(-3))));
      all.push(...drags.map(({ time }) => time));
      printDrags(`${id}/${preset}`, drags);
    }
    await page.close();
  }
  printShares(all, "drags");
  printShares(bare, "drags of a bare page");
  console.log(`In the median a drag takes ${median(ratios).toFixed(1)} times as long as the bare page's`);
}

/** Students meet the figures in a long page, whose text costs time that an embedded figure does not pay. */
export async function timeLesson(open) {
  console.log("\nThe lesson: milliseconds to its first live figure, and then its drags");
  const page = await opened(open, "/dist/site/index.html");
  await page.addInitScript(`window.endOfPaint = ${endOfPaint}`);
  await page.addInitScript(() => addEventListener("posterior-lab-render", () => (window.liveAt ??= performance.now())));
  const openings = [];
  for (let round = 0; round < 5; round++) {
    await page.reload();
    openings.push(await (await page.waitForFunction("window.liveAt")).jsonValue());
  }
  console.log("first live figure".padEnd(32), median(openings).toFixed(0));
  await page.waitForFunction(
    () => [...document.querySelectorAll("posterior-exercise")].every((each) => each.forPaper),
    null,
    { timeout: 0 },
  );
  const all = [];
  for (const figure of await page.locator(".holder > posterior-lab").all()) {
    await figure.evaluate((each) => each.closest(".spread").scrollIntoView({ behavior: "instant" }));
    const drags = await dragsOf(figure);
    all.push(...drags.map(({ time }) => time));
    printDrags(await figure.getAttribute("id"), drags);
  }
  printShares(all, "drags in the lesson");
  await page.close();
}
