// released/version-1.json is what the first release wrote, with the origin taken off. It is never written anew.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "../../scripts/paths.mjs";
import { Figure, newPage, openHost, site } from "./support.mjs";

const { deepEqual, equal } = assert;
const { links, embedded, lesson } = JSON.parse(read("tests/browser/released/version-1.json"));

async function assertOpensWhole(figure, { scene, preset, state }) {
  await figure.element.evaluate((element) => element.start());
  const opened = await (await figure.settled()).state();
  deepEqual(await figure.find(".complaint").allTextContents(), []);
  deepEqual(await figure.element.evaluate(({ session }) => [session.scene.id, session.preset]), [scene, preset]);
  deepEqual(Object.fromEntries(Object.keys(state).map((name) => [name, opened[name]])), state);
}

for (const link of links) {
  test(`a version 1 link to ${link.scene}${link.address.includes(".z=") ? " with packed data" : ""} opens whole`, async () => {
    const page = await newPage();
    await page.goto(site.origin + link.address);
    await assertOpensWhole(new Figure(page), link);
  });
}

test("a version 1 address of the lesson opens whole", async () => {
  const page = await newPage();
  await page.goto(site.origin + lesson.address);
  await page.waitForFunction(() => document.querySelector("#own-data").hasAttribute("degree"));
  for (const [id, expected] of Object.entries(lesson.figures))
    await assertOpensWhole(new Figure(page, page.locator(`#${id}`)), expected);
});

test("version 1 embed code and the figure of a saved page open whole", async () => {
  const framed = await openHost(embedded.iframe, { script: "" });
  for (const figure of [
    new Figure(framed, framed.frameLocator("iframe").locator("posterior-lab")),
    new Figure(await openHost(embedded.element, { script: "" })),
    new Figure(await openHost(embedded.savedPageWithoutScript)),
  ]) {
    await assertOpensWhole(figure, embedded);
    const controls = await figure.find("[data-control]").evaluateAll((all) => all.map((each) => each.dataset.control));
    deepEqual(controls, embedded.controls);
    equal(await figure.find(".shell").getAttribute("data-theme"), embedded.theme);
  }
});
