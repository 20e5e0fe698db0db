// Each scene, operated with the mouse and the keyboard, and read as a student reads it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Figure, numberIn } from "./support.mjs";

const { equal, deepEqual, ok, match } = assert;

test("coin", async () => {
  const coin = await Figure.open("scene=coin");
  equal(await coin.readout("P("), "0.9317");
  await coin.click("A poor prior");
  equal(await coin.readout("P("), "0.0692");
  await coin.drag("Lower end of the interval", -200, 0);
  equal(await coin.readout("P("), "1.0000");
  await coin.click("Classroom coin");
  await coin.press(coin.handle("Upper end of the interval"), "ArrowLeft", 5);
  ok(Math.abs((await coin.state()).interval[1] - 0.7) < 0.003);
  await coin.slide("tosses", "End");
  equal(await coin.field("heads").inputValue(), "1730");
  await coin.type("prior", "(1-u)^50");
  equal(await coin.readout("mean"), "0.67829");
  await coin.click("Reset");
  await coin.field("source").selectOption("typed");
  await coin.type("sequence", "H T H H T");
  equal(await coin.readout("MAP"), "0.6000");
  await coin.click("Hidden bias");
  await coin.click("Toss 100");
  equal((await coin.state()).tosses, 100);
  await coin.element.getByRole("button", { name: "Play through" }).click();
  await coin.page.waitForFunction(() => document.querySelector("posterior-lab").session.shown.state.tosses > 130);
});

test("prior-sensitivity", async () => {
  const figure = await Figure.open("scene=prior-sensitivity&preset=grid");
  deepEqual((await figure.row("uniform")).slice(0, 2), ["0.9317", "0.9320"]);
  deepEqual((await figure.row("poor")).slice(0, 2), ["0.0692", "0.0695"]);
  await figure.tab("Against n");
  await figure.drag("Number of tosses", 250, 0);
  await figure.tab("Table");
  ok(numberIn((await figure.row("poor"))[0]) > 0.999);
  await figure.click("Zero around the truth");
  await figure.slide("tosses", "End");
  deepEqual([(await figure.row("typed"))[0], (await figure.row("typed")).at(-1)], ["0.0000", "1.0000"]);
});

test("posterior", async () => {
  const figure = await Figure.open("scene=posterior&preset=cube&y=2");
  deepEqual(
    [await figure.readout("mean"), await figure.readout("log evidence"), await figure.readout("information")],
    ["1.208", "−3.187", "2.341"],
  );
  await figure.drag("Observation 1", 0, 90);
  ok(numberIn(await figure.readout("mean")) < 0);
  await figure.type("forward", "k·u₁² + u₂");
  match(await figure.complaint("forward"), /in the plane/);
  await figure.type("prior", "e^(−((u_1 − 0.5)² + u_2²)/2)");
  await figure.type("y", "2");
  await figure.type("noise", "0.02");
  equal(await figure.readout("MAP"), "(1.30, 0.308)");
  await figure.slide("parameters.k", "ArrowRight", 10);
  equal((await figure.state()).parameters.k, 1.1);
  await figure.click("Zoom in");
  const { view } = await figure.state();
  await figure.press(figure.element.getByRole("button", { name: "Zoom in" }).first(), "ArrowRight");
  ok((await figure.state()).view[0][0] > view[0][0]);
  await figure.click("Fit the view");
  equal((await figure.state()).view, null);
});

test("posterior: an event's probability and the credible interval are the Gaussian's", async () => {
  // The posterior is N(1.2, 0.2), and 1.96·√0.2 = 0.8765.
  const figure = await Figure.open("scene=posterior&preset=linear");
  deepEqual([await figure.readout("P(U > 0)"), await figure.readout("credible")], ["0.9964", "0.323 to 2.077"]);
  await figure.type("event", "-inf 1.2");
  equal(await figure.readout("P(U < 1.2)"), "0.5000");
  await figure.drag("Upper end of the event", 900, 0);
  deepEqual((await figure.state()).event, [null, null]);
  await figure.type("event", "inf 0");
  match(await figure.complaint("event"), /lower and then an upper/);
});

test("posterior: each crossing of G with the data stands straight above a peak", async () => {
  const figure = await Figure.open("scene=posterior&y=4000000&forward=1e6u^2&noise=1e5");
  const guides = (panel) =>
    figure
      .find(`[data-panel=${panel}] .line.likelihood.faint`)
      .evaluateAll((all) => all.map((line) => Math.round(line.getBoundingClientRect().x)));
  equal((await guides("forward")).length, 2);
  deepEqual(await guides("forward"), await guides("density"));
  const peak = await figure.find("[data-panel=density] .dot.own:not(.hollow)").boundingBox();
  ok(Math.abs(peak.x + peak.width / 2 - (await guides("density"))[1]) < 3);
});

test("simulation", async () => {
  const figure = await Figure.open("scene=simulation&preset=linear&draws=0");
  deepEqual([await figure.readout("kept"), await figure.readout("their mean")], ["0", "none"]);
  await figure.slide("draws", "End");
  // Y is N(0, 1.25), which lies within 0.25 of 1.5 with probability 0.0730.
  ok(Math.abs(numberIn(await figure.readout("kept")) - 730) < 3 * Math.sqrt(730));
  await figure.type("prior", "exp(-u1^2-u2^2)");
  match(await figure.complaint("prior"), /one unknown|in the plane/);
});

test("a handle that snaps moves at every press of an arrow key", async () => {
  const figure = await Figure.open("scene=small-noise&gamma=limit&tab=rate");
  const visited = [0];
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]) {
    await figure.press(figure.handle("Noise level"), key);
    await figure.page.waitForTimeout(170);
    visited.push((await figure.state()).gamma);
  }
  ok(visited[1] === 1e-10 && visited[2] > 1e-10 && visited[3] < visited[2], String(visited));
  equal(visited[4], 0);
});

test("stability", async () => {
  const figure = await Figure.open("scene=stability&tab=rate");
  const slopes = () => figure.find(".readouts div").filter({ hasText: "slope" }).locator("dd").allTextContents();
  deepEqual(await slopes(), ["1.00", "1.00"]);
  const before = numberIn(await figure.readout("Hellinger"));
  await figure.drag("Size of the error", -60, 0);
  await figure.slide("delta", "ArrowRight", 3);
  ok(numberIn(await figure.readout("Hellinger")) < before / 3);
  await figure.click("A misplaced jump");
  deepEqual(await slopes(), ["1.00", "0.50"]);
});

test("weak-convergence", async () => {
  const figure = await Figure.open("scene=weak-convergence&tab=rate&k=10&g=cos(u)");
  deepEqual(
    [await figure.readout("∫g dP"), await figure.readout("total variation"), await figure.readout("bound")],
    ["0.76411", "0.100", "0.200"],
  );
  await figure.click("A jump at μ");
  await figure.slide("k", "End");
  deepEqual([await figure.readout("error"), await figure.readout("total variation")], ["0.500", "1.00"]);
  await figure.click("In the plane");
  await figure.drag("Index k", 200, 0);
  ok(numberIn(await figure.readout("error")) < 0.02);
});

test("linear-gaussian", async () => {
  const figure = await Figure.open("scene=linear-gaussian&preset=tikhonov");
  deepEqual([await figure.readout("mean m"), await figure.readout("Tikhonov")], ["(1.063, 0.829)", "0.0625"]);
  const spread = await figure.readout("standard dev");
  const ticks = () => figure.find(".tick").evaluateAll((all) => all.map((tick) => tick.getAttribute("x")));
  const still = await ticks();
  await figure.drag("Slide observation 3", 40, 40, async () => deepEqual(await ticks(), still));
  equal(await figure.readout("standard dev"), spread);
  assert.notEqual(await figure.readout("mean m"), "(1.063, 0.829)");
  await figure.press(figure.handle("First axis of the prior"), "Shift+ArrowLeft", 3);
  assert.notEqual(await figure.readout("standard dev"), spread);
  await figure.click("Remove the last");
  equal((await figure.state()).A.length, 2);
  await figure.type("A", "1\t0\n0\t1");
  deepEqual((await figure.state()).A, [
    [1, 0],
    [0, 1],
  ]);
});

test("small-noise", async () => {
  const figure = await Figure.open("scene=small-noise&tab=rate");
  const limits = {
    Determined: ["determined, rank 2", "(−0.2000, 1.4000)", "(0.0000, 0.0000)"],
    Overdetermined: ["overdetermined, rank 2", "(1.2281, 0.8070)", "(0.0000, 0.0000)"],
    Underdetermined: ["underdetermined, rank 1", "(1.0000, 0.8000)", "(0.0000, 0.3600)"],
    "Rank-deficient": ["rank-deficient, rank 1", "(0.8667, 0.5333)", "(0.5917, 0.5917)"],
    Consistent: ["overdetermined, rank 2", "(1.5000, −0.5000)", "(0.0000, 0.0000)"],
  };
  for (const [preset, expected] of Object.entries(limits)) {
    await figure.click(preset);
    await figure.slide("gamma", "End");
    equal(await figure.field("gamma").inputValue(), "limit");
    deepEqual(
      [await figure.readout("regime"), await figure.readout("limit: mean"), await figure.readout("limit: var")],
      expected,
    );
  }
  await figure.drag("Noise level", 100, 0);
  ok((await figure.state()).gamma > 1e-8);
  match(await figure.find(".stage").textContent(), /mean, slope 1\.0/);
});

test("signal", async () => {
  const figure = await Figure.open("scene=signal");
  match(await figure.readout("naive"), /×10/);
  await figure.slide("gamma", "Home");
  ok(numberIn(await figure.readout("error of the mean")) > 100);
  await figure.click("Use the evidence’s γ");
  ok(numberIn(await figure.readout("error of the mean")) < 30);
  await figure
    .find(".surface.press")
    .dragTo(figure.find(".surface.press"), { sourcePosition: { x: 20, y: 10 }, targetPosition: { x: 200, y: 10 } });
  await figure.settled();
  const { truth, drawing } = await figure.state();
  ok(truth === "drawn" && drawing[30] > 1.1);
});

test("a factorisation shows that it is working, and gives way to a newer request", async () => {
  const figure = await Figure.open("scene=signal");
  await figure.element.evaluate((element) => {
    window.painted = [];
    element.addEventListener("posterior-lab-render", ({ detail }) => window.painted.push(detail.state.angles));
    element.show("tomography", { angles: "32" });
  });
  await figure.find(".working").waitFor({ state: "visible" });
  await figure.type("angles", "4");
  deepEqual(await figure.page.evaluate("window.painted"), [4]);
});

test("own-data", async () => {
  const figure = await Figure.open("scene=own-data&degree=1");
  const table = "Messung\n\nOrt;x;y;z\nA;0,5;2;1\nB;1,5;4;0\n\nC;2,5;6;5\nD;4;9;2\n";
  await figure
    .find("input[type=file]")
    .setInputFiles({ name: "data.csv", mimeType: "text/csv", buffer: Buffer.from(table) });
  await figure.element.getByLabel("Response: y", { exact: true }).check();
  await figure.settled();
  await figure.element.getByLabel("Use z", { exact: true }).uncheck();
  await figure.type("gamma", "0.1");
  await figure.tab("Coefficients");
  deepEqual(
    [(await figure.row("intercept"))[4], (await figure.row(/^\s*x/))[4], await figure.readout("rows")],
    ["1.0000", "2.0000", "4"],
  );
  await figure.type("data", table.replace("6;5", ";5"));
  equal(await figure.complaint("data"), "Row 7, column 3 (y): the cell is empty.");
  await figure.click("A and y");
  await figure.slide("gamma", "ArrowLeft");
  equal(await figure.readout("regime"), "underdetermined, rank 3");
});

test("regularization", async () => {
  const figure = await Figure.open("scene=regularization");
  equal(await figure.readout("MAP"), "(1.482, 0)");
  match(await figure.readout("posterior mean"), /0\.43\d\)/);
  await figure.drag("Least-squares point", -130, -100);
  match(await figure.readout("MAP"), /^\(0, /);
  await figure.click("Many unknowns");
  await figure.slide("lambda", "End");
  deepEqual([await figure.readout("lasso"), await figure.readout("Tikhonov")], ["0", "40"]);
});

test("map-pitfalls", async () => {
  const figure = await Figure.open("scene=map-pitfalls");
  deepEqual([await figure.row("MAP"), (await figure.row("mean"))[0]], [["1.3×10⁻⁵", "0.1011"], "9.000"]);
  await figure.click("Two nearly equal peaks");
  equal((await figure.row("MAP"))[0], "2.000");
  await figure.slide("parameters.h", "ArrowLeft", 3);
  equal((await figure.row("MAP"))[0], "−2.000");
  await figure.click("A rough objective");
  const [map] = await figure.row("MAP");
  await figure.click("New seed");
  assert.notEqual((await figure.row("MAP"))[0], map);
  await figure.click("No minimiser");
  equal((await figure.row("MAP"))[0], "none");
});

test("divergences", async () => {
  const figure = await Figure.open("scene=divergences");
  deepEqual([await figure.readout("KL(P‖Q)"), await figure.readout("KL(Q‖P)")], ["0.0959", "0.0872"]);
  await figure.field("unit").selectOption("bits");
  await figure.settled();
  equal(await figure.readout("KL(P‖Q)"), "0.1383");
  await figure.press(figure.handle("P of a"), "ArrowUp", 3);
  await figure.drag("Q of c", 0, 200);
  equal(await figure.readout("KL(P‖Q)"), "∞");
  await figure.click("Infinite, from the tails");
  deepEqual([await figure.readout("KL(P‖Q)"), await figure.readout("KL(Q‖P)")], ["∞", "0.1927"]);
});

test("coding", async () => {
  const figure = await Figure.open("scene=coding");
  deepEqual([await figure.readout("entropy"), await figure.readout("mean length")], ["1.7394", "1.8500"]);
  await figure.click("Start over");
  await figure.click("Merge the two rarest");
  match(await figure.find(".stage").textContent(), /0\.25/);
  await figure.click("Coding for Q₂");
  equal(await figure.readout("extra"), "1.7166");
  await figure.click("Coding for Q₁");
  equal(await figure.readout("extra"), "0.9611");
  await figure.drag("Q of e", 0, 240);
  await figure.press(figure.handle("Q of e"), "ArrowDown", 2);
  ok(numberIn(await figure.readout("extra")) < 0.3);
  await figure.click("Too short to read");
  equal(await figure.readout("uniquely"), "no");
  await figure.type("codes", "0 01 011 111");
  deepEqual([await figure.readout("uniquely"), await figure.readout("prefix")], ["yes", "no"]);
  await figure.click("Your text");
  await figure.type("message", "🙂🙂数学");
  equal(await figure.readout("bits in all"), "6");
});

test("variational-bayes", async () => {
  const figure = await Figure.open("scene=variational-bayes");
  const gap = numberIn(await figure.readout("gap"));
  await figure.drag("Mean of the candidate", 80, 0);
  ok(numberIn(await figure.readout("gap")) < gap / 3);
  await figure.slide("blend", "End");
  deepEqual(
    [await figure.readout("gap"), await figure.readout("objective"), await figure.readout("KL(p‖prior)")],
    ["0.000", await figure.readout("floor"), await figure.readout("information")],
  );
});

test("kl-fit", async () => {
  const figure = await Figure.open("scene=kl-fit");
  deepEqual((await figure.row("moment match")).slice(0, 3), ["9.0000", "17.101", "0.3379"]);
  deepEqual((await figure.row("best")).toSpliced(2, 1).slice(0, 3), ["9.9807", "9.1749", "0.1035"]);
  deepEqual((await figure.row("local")).toSpliced(2, 1).slice(0, 3), ["0.00019", "0.010173", "2.2988"]);
  await figure.tab("Map of KL(p‖π)");
  const map = figure.find(".surface.press").last();
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: 0.075 * width, y: 0.88 * height } });
  await figure.settled();
  ok(
    Math.abs(await figure.element.evaluate((element) => element.session.shown.result.descents.reverse.x.at(-1))) <
      0.001,
  );
  await figure.tab("Table");
  await figure.drag("Peak 2", 120, 0);
  ok(numberIn((await figure.row("moment match"))[0]) > 11);
  await figure.field("own").check();
  await figure.settled();
  const [before] = await figure.row("yours");
  await figure.press(figure.handle("Mean of your Gaussian"), "ArrowRight", 4);
  ok(numberIn((await figure.row("yours"))[0]) > numberIn(before));
  await figure.click("Banana");
  deepEqual([(await figure.row("moment match"))[2], (await figure.row("best"))[3]], ["1.099", "0.561"]);
});

test("posterior: in the plane, an event's probability follows its handle", async () => {
  // U₁ is N(0, 1) whatever the data say of U₂.
  const figure = await Figure.open(
    "scene=posterior&preset=parabola&prior=exp(-(u1^2%2Bu2^2)/2)&forward=u2&event=0+inf",
  );
  await figure.drag("Lower end of the event", 40, 0, async () => {
    const [low] = (await figure.state()).event;
    const steps = Array.from({ length: 1000 }, (_, index) => ((index + 0.5) * low) / 1000);
    const body = steps.reduce((sum, u) => sum + (Math.exp(-(u * u) / 2) * low) / 1000, 0) / Math.sqrt(2 * Math.PI);
    ok(low > 0.1 && Math.abs(numberIn(await figure.readout("P(")) - (0.5 - body)) < 1e-4);
  });
});

test("in a drag, each control follows what the drag changes", async () => {
  const figure = await Figure.open("scene=coin");
  await figure.type("heads", "12");
  await figure.type("tosses", "40");
  const slider = figure.find('[data-control="tosses"] [type=range]');
  await slider.dispatchEvent("pointerdown");
  for (const key of ["Home", "End"])
    await slider
      .evaluate((input, end) => {
        input.value = end === "End" ? input.max : "0";
        input.dispatchEvent(new Event("input"));
      }, key)
      .then(() => figure.settled());
  deepEqual([await figure.field("tosses").inputValue(), await figure.field("heads").inputValue()], ["2500", "750"]);
  ok(await figure.element.evaluate(({ session }) => session.holding));
});

test("a sketch prints no slope on its curves", async () => {
  for (const [scene, patch] of [
    ["stability", { noise: 0.21 }],
    ["weak-convergence&preset=gaussian", { g: "cos(3u)" }],
  ]) {
    const figure = await Figure.open(`scene=${scene}`);
    const printed = await figure.element.evaluate(
      (element, patch) =>
        new Promise((resolve) => {
          const seen = [];
          element.addEventListener("posterior-lab-render", ({ detail }) => {
            seen.push([...element.shadowRoot.querySelectorAll(".plot")].some((plot) => /slope/.test(plot.textContent)));
            if (!detail.isSketch) resolve(seen);
          });
          element.session.hold(-1);
          element.session.change(patch, "gesture");
        }),
      patch,
    );
    deepEqual(printed, [false, true]);
  }
});
