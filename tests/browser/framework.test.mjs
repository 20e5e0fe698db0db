import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { importSource } from "../../scripts/bundle.mjs";
import { Figure, newPage, openHost, scenes, site } from "./support.mjs";

const { equal, deepEqual, ok, match, doesNotMatch } = assert;
const MARKUP = `"'><img src=x onerror="window.ran=1"></script><!--&amp;`;

test("attributes set the state, and each paint is announced", async () => {
  const page =
    await openHost(`<script>addEventListener("posterior-lab-render", (event) => (window.detail = event.detail))</script>
    <posterior-lab scene="coin" heads="66" tosses="100" controls="tosses" theme="dark"></posterior-lab>`);
  const coin = await new Figure(page).settled();
  deepEqual(await page.evaluate("[detail.state.heads, detail.result.summary.probability.toFixed(4)]"), [66, "0.5471"]);
  deepEqual([await coin.find(".control").count(), await coin.find(".handle, .presets button").count()], [1, 0]);
  equal(await coin.find(".shell").evaluate((shell) => getComputedStyle(shell).backgroundColor), "rgb(22, 23, 27)");
  await coin.element.evaluate((element) =>
    Object.entries({ heads: 1730, tosses: 2500 }).map((pair) => element.setAttribute(...pair)),
  );
  await coin.settled();
  equal(await coin.readout("mean"), "0.69185");
  await coin.slide("tosses", "ArrowLeft", 30);
  match(await coin.readout("mean"), /^0\.6[89]/);
  ok(!page.url().includes("?"), "the host's address is left alone");
});

test("a bad entry gets a message at its field, and the figure and the text both stay", async () => {
  const coin = await Figure.open("scene=coin");
  for (const [field, text, message] of [
    ["tosses", "many", /not a number/],
    ["heads", "600", /only 500 tosses/],
    ["prior", "1/2u", /ambiguous/],
    ["prior", "u-0.5", /negative/],
    ["interval", "0.9 0.1", /lower end/],
  ]) {
    await coin.type(field, text);
    match(await coin.complaint(field), message);
    deepEqual([await coin.field(field).inputValue(), await coin.readout("P(")], [text, "0.9317"]);
    await coin.click("Reset");
  }
  await coin.type("heads", "600");
  await coin.type("tosses", "1,000");
  deepEqual([await coin.find(".complaint").count(), await coin.readout("MAP")], [0, "0.6000"]);
});

test("undo takes back a whole drag, and then a preset", async () => {
  const coin = await Figure.open("scene=coin");
  await coin.click("A poor prior");
  await coin.drag("Lower end of the interval", -100, 0);
  await coin.click("Undo");
  equal(await coin.readout("P("), "0.0692");
  await coin.click("Undo");
  equal(await coin.readout("P("), "0.9317");
});

test("what changes nothing is no step of undo, and a bad entry comes back with its own picture", async () => {
  const figure = await Figure.open("scene=posterior&y=1.5");
  const mean = await figure.readout("mean");
  await figure.click("Reset");
  ok(await figure.element.getByRole("button", { name: "Undo" }).isDisabled());
  await figure.type("forward", "exp(");
  for (const button of ["sin u", "sin u", "Undo"]) await figure.click(button);
  deepEqual([await figure.field("forward").inputValue(), await figure.readout("mean")], ["exp(", mean]);
});

test("every preset of every scene survives being written as text", async () => {
  const { presetState, restore, store, paramsOf } = await importSource("web/framework/state.ts");
  for (const scene of scenes) {
    const [first] = Object.keys(scene.presets);
    for (const preset of Object.keys(scene.presets)) {
      const state = presetState(scene, preset);
      deepEqual(restore(scene, store(scene, first, state)).state, state);
      for (const [name, param] of paramsOf(scene)) deepEqual(param.parse(param.format(state[name])), state[name]);
    }
  }
});

test("a link, an iframe, element code and a saved page each open the state on show", async () => {
  const figure = await Figure.open("scene=posterior&preset=sine");
  await figure.type("forward", "sin(a*u)+u/9");
  await figure.slide("parameters.a", "ArrowRight", 7);
  const state = await figure.state();
  await figure.click("Share, embed or export");
  await figure.find("dialog").getByLabel("Prior density").uncheck();
  const link = await figure.snippet("Link");
  match(
    link,
    /embed\.html\?scene=posterior&preset=sine&forward=sin\(a\*u\)%2Bu\/9&parameters=a=1\.07&controls=.*&v=1$/,
  );

  const linked = await newPage();
  await linked.goto(link);
  const framed = await openHost(await figure.snippet("Iframe"), { script: "" });
  const saved = await newPage({ offline: true });
  await saved.goto(pathToFileURL(await figure.save("HTML page for offline use")).href);
  const copies = [
    new Figure(linked),
    new Figure(framed, framed.frameLocator("iframe").locator("posterior-lab")),
    new Figure(await openHost(await figure.snippet("Element"), { script: "" })),
    new Figure(saved),
  ];
  for (const copy of copies) {
    deepEqual(await (await copy.settled()).state(), state);
    deepEqual([await copy.field("prior").count(), await copy.field("forward").count()], [0, 1]);
  }
  await figure.page.waitForURL(/a=1\.07/);
  await figure.page.reload();
  deepEqual(await (await figure.settled()).state(), state);
});

test("a large state is compressed after the #, and a damaged link opens the rest", async () => {
  const figure = await Figure.open("scene=own-data");
  const data = `x,y\n${Array.from({ length: 500 }, (_, row) => `${row},${(row * row) % 17}`).join("\n")}`;
  await figure.type("data", data);
  await figure.type("degree", "3");
  const link = await figure.snippet("Link");
  ok(/\?[^#]*degree=3[^#]*#data\.z=/.test(link) && link.length < data.length);
  const page = await newPage();
  await page.goto(link);
  equal((await (await new Figure(page).settled()).state()).data, data);

  const cut = await newPage();
  await cut.goto(link.slice(0, -20).replace("v=1", "level=high&colour=red&v=2"));
  const damaged = await new Figure(cut).settled();
  equal((await damaged.state()).degree, 3);
  match(
    (await damaged.find(".complaint").allTextContents()).join(),
    /“data” is cut short.*version 2.*“colour”.*“high” is not a number/,
  );
});

test("the plot exports as SVG and PNG, and the numbers as CSV", async () => {
  const coin = await Figure.open("scene=coin");
  const svg = await newPage();
  await svg.goto(pathToFileURL(await coin.save("SVG")).href);
  equal(await svg.locator("parsererror, [class]").count(), 0);
  ok((await svg.locator('path[stroke="rgb(179, 37, 105)"]').count()) > 1);
  equal(
    readFileSync(await coin.save("PNG"))
      .subarray(1, 4)
      .toString(),
    "PNG",
  );
  const inked = await coin
    .find("dialog canvas")
    .evaluate(
      (canvas) =>
        new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).filter(
          (pixel) => pixel === 0xff6925b3,
        ).length,
    );
  ok(inked > 5000);
  match(
    readFileSync(await coin.save("CSV"), "utf8"),
    /^\uFEFFgroup,quantity,x,value\r\nreadout,P\(0\.65 < U < 0\.75\),,0\.93170207908/,
  );
});

test("users' text stays text on the page and in everything that leaves it", async () => {
  const name = `=cmd|${MARKUP}`;
  const data = `"${name.replaceAll('"', '""')}",y\n1,2\n2,4\n3,7`;
  for (const [scene, key, text] of [
    ["own-data", "data", data],
    ["coding", "message", MARKUP],
    ["posterior", "forward", MARKUP],
  ]) {
    const figure = await Figure.open(
      new URLSearchParams({ scene, [key]: text, ...(scene === "coding" && { preset: "text" }), [MARKUP]: MARKUP }),
    );
    equal(await figure.field(key).inputValue(), text);
    if (scene === "posterior") {
      await figure.click("Share, embed or export");
      deepEqual([await figure.find("dialog .complaint").count(), await figure.find("img").count()], [1, 0]);
      continue;
    }
    const pages = [
      figure.page,
      await openHost(await figure.snippet("Element"), { script: "" }),
      await openHost(await figure.snippet("Iframe"), { script: "" }),
    ];
    for (const button of ["HTML page for offline use", "SVG"]) {
      pages.push(await newPage());
      await pages.at(-1).goto(pathToFileURL(await figure.save(button)).href);
    }
    equal((await (await new Figure(pages[3]).settled()).state())[key], text);
    for (const page of pages)
      deepEqual([await page.locator("img, parsererror").count(), await page.evaluate("window.ran")], [0, undefined]);
    doesNotMatch(readFileSync(await figure.save("CSV"), "utf8"), /(^|,)"?=/m);
  }
});

test("projector mode fills the screen, and handles still follow the pointer", async () => {
  const coin = await Figure.open("scene=coin", { viewport: { width: 1920, height: 1080 } });
  await coin.click("Projector mode");
  await coin.page.waitForTimeout(200);
  ok((await coin.find(".frame").boundingBox()).height > 950);
  const before = await coin.handle("Lower end of the interval").boundingBox();
  await coin.drag("Lower end of the interval", -300, 0);
  ok(Math.abs((await coin.handle("Lower end of the interval").boundingBox()).x - before.x + 300) < 3);
  await coin.click("Leave projector mode");
  equal(await coin.find(".projector").count(), 0);
});

test("a worker that dies is replaced, and the figure comes back", async () => {
  const page = await newPage();
  await page.goto(`${site.origin}/embed.html?scene=coin`);
  const coin = await new Figure(page).settled();
  for (const fault of ["throw new Error('killed')", "postMessage({ crashed: 'out of memory' })"]) {
    await page
      .workers()
      .at(-1)
      .evaluate(
        `{ const send = postMessage.bind(self); self.postMessage = () => setTimeout(() => { self.postMessage = send; ${fault} }) }`,
      );
    await coin.click("Toss once");
    equal(await coin.find(".complaint").count(), 0);
  }
  equal((await coin.state()).tosses, 502);
});

test("a slow formula leaves the page responsive, and the figure says that it is working", async () => {
  const figure = await Figure.open("scene=posterior&preset=parabola&y=0+0&noise=0.05&forward=u1;u2");
  await figure.field("forward").fill("sin(2(u1+u2)); sin(3(u1-u2))");
  await figure.find(".working").waitFor({ state: "visible" });
  await figure.field("y").fill("typing goes on");
  equal(await figure.field("y").inputValue(), "typing goes on");
});

test("a long drag leaves the page's memory flat", async () => {
  const figure = await Figure.open("scene=linear-gaussian");
  const { page } = figure;
  const session = await page.context().newCDPSession(page);
  const usedAfter = async (steps) => {
    await figure.element.evaluate(async (element, count) => {
      const slider = element.shadowRoot.querySelector("[type=range]");
      for (let step = 0; step < count; step++) {
        const painted = new Promise((done) => element.addEventListener("posterior-lab-render", done, { once: true }));
        slider.value = Number(slider.value) + (step % 40 < 20 ? 1 : -1);
        slider.dispatchEvent(new Event("input"));
        await painted;
      }
    }, steps);
    await session.send("HeapProfiler.collectGarbage");
    return [(await session.send("Runtime.getHeapUsage")).usedSize, (await session.send("Memory.getDOMCounters")).nodes];
  };
  const [heap, nodes] = await usedAfter(400);
  const [laterHeap, laterNodes] = await usedAfter(800);
  ok(laterHeap - heap < 400_000, `the heap grew by ${laterHeap - heap} bytes`);
  ok(laterNodes - nodes < 50, `${laterNodes - nodes} more nodes`);
});
