import assert from "node:assert/strict";
import { test } from "node:test";
import { Figure, openHost, scenes, startServer } from "./support.mjs";

const { ok } = assert;
const inFrame = (page) => new Figure(page, page.frameLocator("iframe").locator("posterior-lab"));
const HOST_STYLE = "<style>body { margin: 0 }</style>";

/** Stands in for Canvas, whose ui/shared/lti/jquery/subjects/lti.frameResize.ts sizes the frame that sent the message. */
function resizeAsCanvas() {
  addEventListener("message", ({ data, source }) => {
    const frame = [...document.querySelectorAll("iframe")].find(({ contentWindow }) => contentWindow === source);
    if (frame && data.subject === "lti.frameResize") frame.style.height = `${data.height}px`;
  });
}

/** The frame's room beyond its content, once the figure has taken up the frame's width. */
async function spareRoom(figure, width) {
  await figure.page.setViewportSize({ width, height: 800 });
  await figure.page.waitForTimeout(120);
  await figure.settled();
  return figure.element.evaluate(() => ({
    below: innerHeight - Math.ceil(document.body.getBoundingClientRect().height),
    beside: innerWidth - document.documentElement.scrollWidth,
  }));
}

test("Canvas fits the copied iframe to its figure, as that grows and shrinks", async () => {
  const line = await (await Figure.open("scene=linear-gaussian")).snippet("Iframe");
  const script = `${HOST_STYLE}<script>(${resizeAsCanvas})()</script>`;
  const figure = await inFrame(await openHost(line, { script, server: await startServer() })).settled();
  for (const width of [1000, 360, 1000]) {
    await figure.page.setViewportSize({ width, height: 800 });
    await figure.page.frames()[1].waitForFunction((wanted) => {
      const { height } = document.body.getBoundingClientRect();
      return innerWidth === wanted && innerHeight === Math.ceil(height);
    }, width);
    ok((await spareRoom(figure, width)).below < 1);
  }
});

for (const { id } of scenes) {
  test(`${id}: where nothing resizes the frame, the copied line shows the whole figure`, async (context) => {
    const lecturer = await Figure.open(`scene=${id}`);
    const figure = await inFrame(await openHost(await lecturer.snippet("Iframe"), { script: HOST_STYLE })).settled();
    const spare = [];
    for (const width of [1000, 640, 484, 360]) {
      const { below, beside } = await spareRoom(figure, width);
      ok(below >= 0 && beside >= 0, `at ${width} px: ${below} px below and ${beside} px beside`);
      spare.push(below);
    }
    context.diagnostic(`${id} has ${spare.join(", ")} px to spare`);
    ok(Math.min(...spare) < 200, "the frame is not much taller than it must be");
    await figure.click("Share, embed or export");
    ok((await figure.find("dialog").evaluate((dialog) => dialog.getBoundingClientRect().top)) < 20);
  });
}
