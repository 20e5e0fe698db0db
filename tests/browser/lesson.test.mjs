import assert from "node:assert/strict";
import { test } from "node:test";
import { Figure, newPage, scenes, site } from "./support.mjs";

const { equal, deepEqual, ok, match } = assert;

async function openLesson(options) {
  const page = await newPage({ reducedMotion: "reduce", ...options });
  await page.goto(site.origin);
  await new Figure(page).settled();
  return page;
}

test("the first screen has a live figure, and the prose has the engine's numbers", async () => {
  const page = await openLesson({ viewport: { width: 360, height: 740 } });
  const { y, height } = await page.locator(".plot").first().boundingBox();
  ok(y + height < 740);
  const prose = await page.locator("main").textContent();
  for (const number of [
    "0.93170",
    "0.06916",
    "0.9320",
    "0.0695",
    "0.0959",
    "0.0872",
    "0.19269",
    "0.9611",
    "1.7166",
    "2.412",
    "2.800",
    "17.101",
  ])
    ok(prose.includes(number), number);
  assert.doesNotMatch(prose, /\$|\{\{|:::|MATHHOLDER/);
});

test("the first figure takes a typed prior, which the starter engine has no code for", async () => {
  const coin = await new Figure(await openLesson()).settled();
  await coin.element.evaluate((figure) => figure.show("first", { prior: "u" }));
  // Beta(2, 1) after three heads and a tail.
  assert.equal(await (await coin.settled()).readout("mean"), (5 / 7).toFixed(4));
});

test("every scene and exercise is placed, and every link lands", async () => {
  const page = await openLesson();
  deepEqual(
    await page.locator("section > posterior-lab").evaluateAll((all) => all.map((figure) => figure.id)),
    scenes.map(({ id }) => id),
  );
  await page.getByText(`0 of ${await page.locator("posterior-exercise").count()} exercises`).waitFor();
  const { ids, targets } = await page.evaluate(() => ({
    ids: [...document.querySelectorAll("[id]")].map(({ id }) => id),
    targets: [...document.querySelectorAll('a[href^="#"]')].map(({ hash }) => hash.slice(1)),
  }));
  equal(new Set(ids).size, ids.length);
  deepEqual(
    targets.filter((target) => !ids.includes(target)),
    [],
  );
});

test("every phrase sets its figure to a state that works", async () => {
  const page = await openLesson();
  for (const phrase of await page.locator("a[data-state]").all()) {
    await phrase.dispatchEvent("click");
    const figure = await new Figure(page, page.locator(await phrase.getAttribute("href"))).settled();
    const { preset, ...values } = Object.fromEntries(new URLSearchParams(await phrase.getAttribute("data-state")));
    const state = await figure.state();
    deepEqual(
      [await figure.find(".complaint").allTextContents(), Object.keys(values).filter((name) => !(name in state))],
      [[], []],
      `${preset} ${JSON.stringify(values)}`,
    );
  }
});

test("the lesson keeps its figures in the address", async () => {
  const page = await openLesson();
  await page.getByRole("link", { name: "five times as many" }).click();
  await page.waitForURL(/coin\.tosses=2500/);
  await page.reload();
  await page.locator("#coin").scrollIntoViewIfNeeded();
  match(await (await new Figure(page, page.locator("#coin")).settled()).readout("mean"), /^0\.6918/);
});

for (const width of [360, 1280]) {
  test(`at ${width} px nothing overflows, and figures start without moving the text in view`, async () => {
    const page = await openLesson({ viewport: { width, height: 800 } });
    equal(await page.locator("#kl-fit").evaluate((figure) => figure.session.shown), undefined);
    const shift = await page.evaluate(async () => {
      let total = 0;
      new PerformanceObserver(
        (list) => (total += list.getEntries().reduce((sum, entry) => sum + entry.value, 0)),
      ).observe({ type: "layout-shift" });
      while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
        scrollBy(0, 400);
        do await new Promise((resolve) => setTimeout(resolve, 40));
        while ([...document.querySelectorAll("posterior-lab")].some(({ session }) => session.busySince !== undefined));
      }
      return total;
    });
    ok(shift < 0.01, `layout shift ${shift}`);
    equal(await page.evaluate("document.documentElement.scrollWidth"), width);
  });
}

test("in print the proofs are open and the controls gone", async () => {
  const page = await openLesson();
  await page.emulateMedia({ media: "print" });
  await page.evaluate("dispatchEvent(new Event('beforeprint'))");
  deepEqual([await page.locator(".proof:not([open])").count(), await page.locator(".control:visible").count()], [0, 0]);
});

test("a figure has its room before it starts, to within a line of text", async () => {
  const page = await openLesson({ viewport: { width: 360, height: 740 } });
  const growth = await page.locator("posterior-lab").evaluateAll(async (figures) => {
    const grown = {};
    for (const figure of figures.filter(({ session }) => !session.shown)) {
      const before = figure.offsetHeight;
      const painted = new Promise((resolve) => figure.addEventListener("posterior-lab-render", resolve));
      figure.start();
      await painted;
      grown[figure.id] = figure.offsetHeight - before;
    }
    return Object.entries(grown);
  });
  ok(growth.length > 10);
  for (const [id, pixels] of growth) ok(Math.abs(pixels) < 24, `${id} grew by ${pixels} px`);
});
