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
    // The worked examples, by their closed forms.
    String(13 / 16),
    (Math.exp(-0.02) * Math.cos(1)).toFixed(5),
    (Math.cos(1) * (1 - Math.exp(-0.02))).toFixed(4),
    (24 / 33).toFixed(3),
    Math.sqrt(17 / 33).toFixed(3),
    `−${(16 / 17).toFixed(3)}`,
    "gives (1, 0)",
    "gives (1, 0.25)",
    (12.89 - 0.49).toFixed(2),
    (-Math.log(0.6)).toFixed(3),
    (-Math.log(0.4)).toFixed(3),
    // The right peak is 7 from the left one, in a variance of 0.64.
    ((0.4 * 49) / 1.28 + 0.6 * Math.log(0.6) + 0.4 * Math.log(0.4)).toFixed(1),
  ])
    ok(prose.includes(number), number);
  assert.doesNotMatch(prose, /\$|\{\{|:::|HOLDER/);
});

test("far figures draw nothing before the first is live, and none starts during a drag", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    const grab = ({ target }) => {
      const figures = [...document.querySelectorAll("posterior-lab")];
      window.drawnCount = () => figures.filter(({ shadowRoot }) => shadowRoot.querySelector(".frame")).length;
      window.drawnAtFirst = window.drawnCount();
      window.held = target.session;
      window.held.hold();
    };
    addEventListener("posterior-lab-render", grab, { once: true });
  });
  await page.goto(site.origin);
  await page.waitForFunction("window.drawnAtFirst");
  await page.waitForTimeout(2500);
  const [atFirst, inDrag] = await page.evaluate("[drawnAtFirst, drawnCount()]");
  ok(atFirst <= 3, `${atFirst} figures were drawn`);
  equal(inDrag, atFirst);
  await page.evaluate("held.release()");
  await page.locator("#kl-fit .axis").first().waitFor({ state: "attached", timeout: 100_000 });
});

test("a course's warning lies above a figure that stays in view", async () => {
  const page = await openLesson({ viewport: { width: 1366, height: 700 } });
  await page.locator("#coin").scrollIntoViewIfNeeded();
  const isOnTop = await page.locator("#progress-panel [role=status]").evaluate((status) => {
    status.className = "trouble";
    status.append("Not saved.");
    return document.elementFromPoint(1000, status.getBoundingClientRect().top + 5) === status;
  });
  ok(isOnTop);
});

test("the first figure takes a typed prior, which the starter engine has no code for", async () => {
  const coin = await new Figure(await openLesson()).settled();
  await coin.element.evaluate((figure) => figure.show("first", { prior: "u", panels: "" }));
  // Beta(2, 1) after three heads and a tail.
  assert.equal(await (await coin.settled()).readout("mean"), (5 / 7).toFixed(4));
});

test("every scene and exercise is placed, and every link lands", async () => {
  const page = await openLesson();
  deepEqual(
    await page
      .locator("section .holder > posterior-lab")
      .evaluateAll((all) => [...new Set(all.map((figure) => figure.getAttribute("scene")))]),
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

/** Puts a phrase at a height in the window, clicks it, and says what is wrong afterwards. */
async function faultsOfClick(phrase, [place, isPinned]) {
  const figure = document.querySelector(phrase.hash);
  const frame = () => new Promise(requestAnimationFrame);
  const line = () => phrase.getClientRects()[0];
  // A pinned figure covers the upper half of the window.
  const [from, to] = [isPinned ? 0.52 * innerHeight : 4, innerHeight - 30];
  scrollBy(0, line().top - from - place * (to - from));
  await frame();
  const before = [scrollY, line().top].join();
  phrase.click();
  do await frame();
  while (!figure.session.isSettled || figure.isUpdatePending);

  const { preset, panels, tab, ...values } = Object.fromEntries(new URLSearchParams(phrase.dataset.state));
  const all = (selector) => [...figure.shadowRoot.querySelectorAll(selector)];
  const isSeen = (box, owner) =>
    box.top >= 0 &&
    box.bottom <= innerHeight &&
    owner.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  const stage = all(".stage")[0].getBoundingClientRect();
  return [
    [scrollY, line().top].join() !== before && "the reader moved",
    !isSeen(line(), phrase) && "the phrase is covered",
    !(isSeen(stage, figure) && stage.height > 230) && "the plot is not in view",
    tab && all(`[data-panel="${tab}"]`).length === 0 && `${tab} is not in front`,
    figure.session.preset !== preset && "the preset is not open",
    ...Object.keys(values).filter((name) => !(name in figure.session.wanted)),
    ...all(".complaint").map(({ textContent }) => textContent),
  ].filter(Boolean);
}

for (const [width, height, isPinned] of [
  [1366, 680, false],
  [360, 740, true],
]) {
  test(`at ${width}×${height} every phrase brings up its panel, in view, and the reader stays put`, async () => {
    const page = await openLesson({ viewport: { width, height } });
    const phrases = await page.locator("section a[data-state]").all();
    ok(phrases.length > 100);
    for (const phrase of phrases)
      for (const place of [0, 1])
        deepEqual(
          await phrase.evaluate(faultsOfClick, [place, isPinned]),
          [],
          `“${await phrase.textContent()}” at ${place}`,
        );
  });
}

test("a pinned figure's drawer opens over the text, and moves nothing", async () => {
  const page = await openLesson({ viewport: { width: 360, height: 740 } });
  const phrase = page.getByRole("link", { name: "a lot", exact: true });
  await phrase.click();
  const figure = await new Figure(page, page.locator("#linear-gaussian")).settled();
  const before = await phrase.boundingBox();
  await figure.click("Controls");
  await figure.type("y", "2 1");
  const stage = await figure.find(".stage").boundingBox();
  deepEqual([await phrase.boundingBox(), (await figure.state()).y, stage.y >= 0], [before, [2, 1], true]);
});

test("the opening and the first chapter's figures use no term before the text defines it", async () => {
  const page = await openLesson();
  for (const id of ["intro", "coin", "prior-sensitivity", "simulation"]) {
    const figure = new Figure(page, page.locator(`#${id}`));
    await figure.element.evaluate((element) => element.show(undefined, { panels: element.getAttribute("whole") }));
    assert.doesNotMatch(await (await figure.settled()).find(".frame").innerText(), /MAP|nats|information/, id);
  }
});

test("figures and statements are numbered in order, and each chapter has an example and a summary", async () => {
  const page = await openLesson();
  for (const [index, chapter] of (await page.locator("section").all()).slice(0, -1).entries()) {
    const labels = await chapter
      .locator(".holder > posterior-lab")
      .evaluateAll((all) => all.map((each) => each.getAttribute("label")));
    for (const names of [labels, await chapter.locator(".statement .heading b").allTextContents()])
      deepEqual(
        names.map((name) => name.split(/\s/)[1]),
        names.map((_, place) => `${index + 1}.${place + 1}`),
      );
    ok((await chapter.locator(".example").count()) > 0);
    equal(await chapter.getByRole("heading", { name: "Summary" }).count(), 1);
  }
});

test("the lesson keeps its figures in the address", async () => {
  const page = await openLesson();
  await page.getByRole("link", { name: "five times as many" }).click();
  await page.waitForURL(/coin\.tosses=2500/);
  await page.reload();
  await page.locator("#coin").scrollIntoViewIfNeeded();
  match(await (await new Figure(page, page.locator("#coin")).settled()).readout("mean"), /^0\.6918/);
  await page.getByRole("link", { name: "the naive inverse", exact: true }).click();
  await page.waitForURL(/signal\.tab=naive/);
  const copy = await newPage();
  await copy.goto(page.url());
  await copy.locator("#signal").scrollIntoViewIfNeeded();
  const signal = await new Figure(copy, copy.locator("#signal")).settled();
  deepEqual(await signal.element.getByRole("tab").allTextContents(), ["Truth and data", "Naive inverse"]);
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

test("the printed lesson has its proofs, whole figures and exercises, and printing is no attempt", async () => {
  const page = await openLesson({ viewport: { width: 640, height: 900 } });
  await page.waitForFunction(() =>
    [...document.querySelectorAll("posterior-exercise")].every(
      ({ forPaper }) => forPaper && (forPaper.figure?.session.shown ?? !forPaper.figure),
    ),
  );
  await page.waitForFunction(() =>
    [...document.querySelectorAll("posterior-lab")].every(({ session }) => session.shown),
  );
  await page.emulateMedia({ media: "print" });
  await page.evaluate("dispatchEvent(new Event('beforeprint'))");
  const count = (selector) => page.locator(selector).count();
  deepEqual([await count(".proof:not([open])"), await count(".control:visible"), await count(".complaint")], [0, 0, 0]);
  equal(await count(".prompt:visible"), await count("posterior-exercise"));
  equal(await count(".holder .settings:visible"), await count(".holder"));
  const overhang = await page
    .locator(".plot:visible, .equation math, .note:visible table")
    .evaluateAll((all) =>
      all.map((each) => each.getBoundingClientRect()).filter(({ left, right }) => left < 0 || right > innerWidth + 1),
    );
  deepEqual(overhang, []);
  await page.evaluate("dispatchEvent(new Event('afterprint'))");
  deepEqual([await count("details[open]"), await page.evaluate("localStorage.length")], [0, 0]);
});

test("a figure has its room before it starts", async () => {
  const page = await openLesson({ viewport: { width: 360, height: 740 } });
  const growth = await page.locator("posterior-lab").evaluateAll(async (figures) => {
    const growthOf = async (figure) => {
      const before = figure.offsetHeight;
      const painted = new Promise((resolve) => figure.addEventListener("posterior-lab-render", resolve));
      figure.start();
      await painted;
      return [figure.id, figure.offsetHeight - before];
    };
    return Promise.all(figures.filter(({ session }) => !session.shown).map(growthOf));
  });
  ok(growth.length > 10);
  for (const [id, pixels] of growth) equal(pixels, 0, id);
});
