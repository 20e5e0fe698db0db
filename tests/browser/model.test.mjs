// A model is typed, and its data pasted, as a student would.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "../../scripts/bundle.mjs";
import { Figure, numberIn } from "./support.mjs";

const { DISTRIBUTIONS } = await importSource("web/framework/controls/distributions.ts");
const resultOf = (figure) => figure.element.evaluate((element) => element.session.shown.result);
const near = (got, expected, allowed = 1e-4) => ok(Math.abs(got - expected) <= allowed, `${got} is not ${expected}`);

async function posed(model, data, questions = "") {
  const figure = await Figure.open("scene=model&preset=counts", { viewport: { width: 1280, height: 720 } });
  await figure.type("questions", questions);
  // Playwright takes seconds to fill in a thousand lines.
  await figure.element.evaluate(({ session }, text) => session.type("data", text), data);
  await figure.type("model", model);
  return figure;
}

test("each line is typeset level with itself, with what its arguments were taken for", async () => {
  const figure = await posed("# my prior\ntheta ~ N(1, 4)\n\ny ~ Normal(theta, 0.5)", "y\n2");
  const lines = figure.find(".understood li");
  deepEqual(
    (await lines.allTextContents()).map((text) => text.match(/variance|sd/)?.[0]),
    [undefined, "variance", undefined, "sd"],
  );
  const [typeset, number] = await Promise.all(
    [lines, figure.find(".numbers span")].map((each) => each.last().boundingBox()),
  );
  near(typeset.y, number.y, 1);
  near((await resultOf(figure)).summary.mean[0], 33 / 17, 1e-9);
});

test("a nested fraction is typeset whole, and clear of the line above", async () => {
  const figure = await posed("b ~ Normal(9, 1) on (6, 12)\ny ~ Normal(b/(1 + (b/5 - 1)*exp(-x)), 1)", "x,y\n1,7\n2,8");
  const [list, above, fraction] = await Promise.all(
    [".understood", ".understood li", ".understood mfrac"].map((each) => figure.find(each).first().boundingBox()),
  );
  ok(fraction.y >= above.y + above.height - 1);
  ok(fraction.y + fraction.height <= list.y + list.height);
});

test("a response of 0 or 1 is drawn with its chance, and a ratio with no mean says so", async () => {
  const figure = await posed(
    "a ~ Normal(0, 3)\nb ~ Normal(0, 3)\ny ~ Bernoulli(sigmoid(a + b*x))",
    "x,y\n-2,0\n-1,1\n0,0\n1,1\n2,0\n3,1",
  );
  await figure.type("questions", "-a/b");
  equal(await figure.readout("-a/b"), "has no mean");
  deepEqual(await figure.find("[data-panel=data] .label").allTextContents(), ["chance of a 1"]);
  equal(await figure.find("[data-panel=data] .area").count(), 0);
});

test("a fault shows its line and the table's own row, and the last good figure stays", async () => {
  const figure = await posed("r ~ Gamma(2, 1)\nn ~ Poisson(r)", "Counts, Monday\n\nn\n1\n3");
  const mean = await figure.readout("r:");
  await figure.type("data", "Counts, Monday\n\nn\n1\n2.5");
  match(await figure.complaint("model"), /Line 2.*whole number.*2\.5 in row 5 of n/);
  deepEqual([await figure.find(".numbers .faulty").textContent(), await figure.readout("r:")], ["2", mean]);
  const lineOf = (each) => getComputedStyle(each).textDecorationLine;
  equal(await figure.find(".readouts dd").first().evaluate(lineOf), "line-through");
  await figure.page.getByLabel("Use row 5").uncheck();
  await figure.type("model", "r ~ Gama(2, 1)\nn ~ Poisson(r)");
  match(await figure.complaint("model"), /Line 1, character 5.*Did you mean Gamma/);
  await figure.page.reload();
  await figure.settled();
  equal(await figure.field("model").inputValue(), "r ~ Gama(2, 1)\nn ~ Poisson(r)");
  near((await resultOf(figure)).summary.mean[0], 3 / 2, 1e-9);
});

test("tables as they come: a list, no header, units, text, and samples of two sizes", async () => {
  const figure = await posed("m ~ Flat\nx ~ Normal(m, 1)", "1.5, 2.5, 5");
  const cases = [
    ["m ~ Flat\nx ~ Normal(m, 1)", "1.5, 2.5, 5", [3]],
    ["m ~ Flat\ny ~ Normal(m, 1)", "1 2 3 4 5\n6 7 8 9 10\n11 12 13", [7]],
    ["m ~ Flat\nh ~ Normal(m, 1)", "h <- c(1.5,2,\n4)", [2.5]],
    ["m ~ Flat\ny ~ Normal(m, 1)", "{1.5, 2, 4}", [2.5]],
    ["p ~ U(0, 1)\ny ~ Bernoulli(p)", "H T H H", [2 / 3]],
    ["p[s] ~ U(0, 1)\ny ~ Bernoulli(p[s])", "y,s\n1,Re\n0,Re\n1,Re\n1,Re\n0,Tony\n0,Tony\n1,Tony", [2 / 3, 0.4]],
    ["b ~ Flat\ny ~ Normal(b*x, 1)", "1 2\n2 4.5", [2.2]],
    ["m ~ Flat\nbody_mass ~ Normal(m, 1)", "name;body mass (kg)\nann;1,5\nbo;2,5", [2]],
    ["m[arm] ~ Flat\ny ~ Normal(m[arm], 1)", "arm,y\ndrug,4\nplacebo,1\ndrug,6", [5, 1]],
    ["a ~ Flat\nb ~ Flat\nold ~ Normal(a, 1)\nnew ~ Normal(b, 1)", "old,new\n1,7\n2,9\n4,\n9,", [4, 8]],
  ];
  for (const [model, data, means] of cases) {
    await figure.show("counts", { model, data, questions: "" });
    equal(await figure.find(".complaint").allTextContents().then(String), "");
    for (const [index, mean] of (await resultOf(figure)).summary.mean.entries()) near(mean, means[index]);
  }
});

test("the model, the data, the questions and the rows seen travel in a link", async () => {
  const figure = await posed("p ~ Beta(a, 1)\nhit ~ Bernoulli(p)", "hit\n1\n1\n0", "P(p > 0.5); 1/p");
  await figure.slide("rows", "ArrowLeft");
  const link = await figure.snippet("Link");
  ok(!link.split("#")[0].includes("Bernoulli"));
  await figure.page.goto(link);
  await figure.settled();
  deepEqual([await figure.field("rows").inputValue(), await figure.readout("P(p > 0.5)")], ["2", "0.8750"]);
  near(numberIn(await figure.readout("1/p")), 1.5, 0.01);
});

test("every distribution of the menu can be inserted and is understood", async () => {
  const figure = await posed("", "");
  for (const [group, examples] of Object.entries(DISTRIBUTIONS)) {
    for (const example of Object.keys(examples)) {
      const isCount = group === "Observed counts";
      await figure.type("model", isCount ? "p ~ U(0, 1)\nrate = p\n1 ~ " : "0.4 ~ Normal(x, 1)\nx ~ ");
      await figure.element.getByLabel("Insert a distribution").selectOption(example);
      await figure.settled();
      deepEqual([example, await figure.find(".complaint").allTextContents()], [example, []]);
    }
  }
});

test("posterior takes a named prior, a flat one and error bars", async () => {
  const figure = await Figure.open("scene=posterior&preset=linear");
  await figure.type("prior", "N(0,4)");
  near(numberIn(await figure.readout("mean")), (1.5 * 4) / 4.25, 1e-3);
  await figure.type("prior", "flat");
  await figure.type("y", "1 4");
  await figure.type("errors", "1 2");
  deepEqual([await figure.readout("mean"), await figure.readout("log evidence")], ["1.600", "none"]);
});

test("three unknowns and a prior of one's own reach the limit, in both figures", async () => {
  const values = { A: "1 1 0; 0 1 1", y: "1 2", priorMean: "1 0 0", priorCov: "1 2 4" };
  const open = (query, more) => Figure.open(`${query}&${new URLSearchParams({ ...values, ...more })}`);
  for (const figure of [
    await open("scene=small-noise", { gamma: "limit" }),
    await open("scene=own-data&preset=matrix"),
  ]) {
    for (const [index, mean] of (await resultOf(figure)).limit.mean.entries())
      near(mean, [5 / 7, 2 / 7, 12 / 7][index], 1e-9);
  }
});

test("columns with no header are not taken for a sample of the last alone", async () => {
  const figure = await posed("m ~ Flat\ny ~ Normal(m, 1)", "1 2 3\n4 5 7");
  match(await figure.complaint("data"), /3 columns with no header.*“y =”/);
  await figure.type("data", "y = 1 2 3\n4 5 7");
  near((await resultOf(figure)).summary.mean[0], 22 / 6, 1e-9);
});

test("past two unknowns it samples, shows only the digits that hold, and saves the draws", async () => {
  const figure = await posed(
    "z[g] ~ Normal(0, 1)\ny ~ Normal(z[g], 1)\ngap = z[c] - z[a]",
    "g,y\na,-2\n=b,0\nc,4",
    "z[c] > 20",
  );
  await figure.tab("Estimates");
  const [mean, sd] = await figure.row("gap");
  match(mean, /^\d\.\d\d?$/);
  near(numberIn(mean), 3, 0.15);
  near(numberIn(sd), 1, 0.1);
  match(await figure.readout("P(z[c] > 20)"), /^under 0\.00\d$/);
  match(await figure.readout("Diagnostics"), /chains agree/);
  const { draws, derived } = await resultOf(figure);
  const [header, ...rows] = readFileSync(await figure.save("Draws as CSV"), "utf8")
    .trim()
    .split("\r\n");
  deepEqual([header, rows.length], ["chain,draw,z[a],z[=b],z[c],gap", draws]);
  near(rows.reduce((sum, row) => sum + Number(row.split(",")[5]), 0) / draws, derived[0].mean.value, 1e-9);
  await figure.page.reload();
  await figure.settled();
  deepEqual((await resultOf(figure)).derived, derived);
});

test("a long run paints on its way, is dropped for the next model, and leaves nothing if it fails", async () => {
  const figure = await posed("m ~ Flat\ny ~ Normal(m, 1)", "y\n3");
  await figure.field("model").fill("a ~ Normal(0, 3)\nb ~ Normal(0, 3)\nc ~ Exp(1)\ny ~ Normal(a*b + c, 0.03)");
  // This ridge is slow to tune to, which is what makes the run long.
  await figure.find(".working").filter({ hasText: "Drawing" }).waitFor({ timeout: 200_000 });
  await figure.find(".remark").filter({ hasText: "still running" }).waitFor();
  await figure.type("model", "a ~ Flat\nb ~ Flat\nc ~ Exp(1)\ny ~ Normal(a + b, c)");
  match(await figure.complaint("model"), /cannot be normalised/);
  near((await resultOf(figure)).summary.mean[0], 3, 1e-9);
});

test("an example's question gives way to a model that cannot answer it, and the user's own does not", async () => {
  const figure = await Figure.open("scene=model");
  await figure.type("model", "m ~ Normal(3, 2)");
  deepEqual([await figure.find(".complaint").count(), await figure.field("questions").inputValue()], [0, ""]);
  await figure.type("questions", "m > 3");
  equal(await figure.readout("P(m > 3)"), "0.5000");
  await figure.type("model", "k ~ Normal(3, 2)");
  match(await figure.complaint("questions"), /“m” is not known/);
});

test("a model is answered at each key, and a new fault waits for a pause", async () => {
  const figure = await Figure.open("scene=model");
  // The timer that writes the address is already running, and the fake clock would not hold it.
  await figure.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  await figure.page.clock.install();
  await figure.page.clock.pauseAt(Date.now() + 1000);
  const enter = async (text) => {
    await figure.field("model").fill(text);
    while (await figure.element.evaluate(({ session }) => session.busySince !== undefined));
  };
  await enter("b ~ Normal(2, 1)");
  equal(await figure.readout("P(b > 2)"), "0.5000");
  await enter("b ~ Normal(2, 1");
  equal(await figure.find(".complaint, .behind").count(), 0);
  await figure.page.clock.runFor(400);
  match(await figure.complaint("model"), /never closed/);
});

test("a sketched step shows no number, and a pause in the drag brings the right ones", async () => {
  const figure = await posed("a ~ Flat\nb ~ Flat\ny ~ Normal(a + b*x, 1)", "x,y\n-1,-1\n1,3\n0,1\n0,7");
  const steps = await figure.element.evaluate(async (element) => {
    const seen = [];
    const rested = new Promise((resolve) =>
      element.addEventListener("posterior-lab-render", ({ detail }) => {
        const readouts = [...element.shadowRoot.querySelectorAll(".readouts dd")].map((each) => each.textContent);
        seen.push([detail.isSketch, ...readouts.slice(0, 2)]);
        if (!detail.isSketch) resolve();
      }),
    );
    element.session.hold(-1);
    element.session.change({ rows: 3 }, "gesture");
    await rested;
    return seen;
  });
  deepEqual(steps, [
    [true, "–", "–"],
    [false, "1.00 ± 0.58", "2.00 ± 0.71"],
  ]);
});

test("a median regression with too many kinks to integrate is sampled", async () => {
  // Each row has its mirror image in the line 1 + 2x, so the posterior is symmetric about (1, 2).
  const rows = Array.from({ length: 1000 }, (_, row) => {
    const [x, gap] = [Math.floor(row / 2) / 100, Math.sin(Math.floor(row / 2))];
    return `${x},${1 + 2 * x + (row % 2 ? gap : -gap)}`;
  });
  const figure = await posed("a ~ Flat\nb ~ Flat\ny ~ Laplace(a + b*x, 1)", `x,y\n${rows.join("\n")}`);
  match(await figure.find("[data-panel=posterior] .title").textContent(), /by its draws/);
  await figure.tab("Estimates");
  near(numberIn((await figure.row(/^\s*a/))[0]), 1, 0.015);
  near(numberIn((await figure.row(/^\s*b/))[0]), 2, 0.005);
});

test("a slow posterior shows before its intervals, and gives way to the next model", async () => {
  const rows = Array.from({ length: 200 }, (_, t) => `${t + 1},${Number(t >= 120) + Math.sin(t * t)}`);
  const figure = await posed("d ~ Normal(0, 3)\ny ~ Normal(d, 1)", `t,y\n${rows.join("\n")}`);
  await figure.type("model", "");
  await figure.field("model").fill("c ~ Uniform(0, 200)\nd ~ Normal(0, 3)\ny ~ Normal(d*(t > c), 1)");
  await figure.find(".complaint").waitFor({ state: "hidden" });
  await figure.find(".working").filter({ hasText: "intervals" }).waitFor();
  near(numberIn(await figure.readout("c: mean")), 120, 5);
  await figure.element.evaluate((element) => {
    window.shown = [];
    element.addEventListener("posterior-lab-render", ({ detail }) => window.shown.push(detail.result.summary.names));
  });
  await figure.type("model", "e ~ Normal(0, 3)\ny ~ Normal(e, 1)");
  deepEqual(await figure.page.evaluate("window.shown"), [["e"]]);
});

test("a figure that leaves the page gives up its run, and takes it up when it is back", async () => {
  const figure = await Figure.open("scene=model&preset=counts");
  const [whileAway, afterwards] = await figure.element.evaluate(async (element) => {
    const { session, parentNode } = element;
    const until = async (isTrue) => {
      while (!isTrue()) await new Promise((resolve) => setTimeout(resolve));
    };
    element.show("lynx");
    await until(() => session.progress);
    element.remove();
    await until(() => session.busySince === undefined);
    const wasSettled = session.isSettled;
    parentNode.append(element);
    await until(() => session.isSettled);
    return [wasSettled, session.stored.preset];
  });
  deepEqual([whileAway, afterwards], [false, "lynx"]);
});

test("the fits of a slow target show before their distances", async () => {
  const figure = await Figure.open("scene=kl-fit&preset=model");
  const rows = Array.from({ length: 3000 }, (_, row) => `${row / 600},${Math.sin(row / 200) + Math.sin(row * row)}`);
  await figure.element.evaluate(
    (element, data) => {
      window.shown = [];
      element.addEventListener("posterior-lab-render", ({ detail }) =>
        window.shown.push(detail.result.momentMatched.distances !== null),
      );
      element.show("model", { data, model: "a ~ Normal(1, 1)\nw ~ Normal(3, 0.1)\ny ~ Normal(a*sin(w*x), 0.7)" });
    },
    `x,y\n${rows.join("\n")}`,
  );
  await figure.settled();
  deepEqual(await figure.page.evaluate("window.shown"), [false, true]);
  near((await resultOf(figure)).momentMatched.mean[1], 3, 0.02);
});

test("in a drag the axes follow a posterior that outgrows them, or is lost in them", async () => {
  const rows = Array.from({ length: 2500 }, (_, row) => `${(row % 2) * 2 - 1},${Math.sin(row)}`);
  const figure = await posed("a ~ Flat\nb ~ Flat\ny ~ Normal(a + b*x, 1)", `x,y\n${rows.join("\n")}`);
  for (const count of [4, 2500]) {
    await figure.element.evaluate(({ session }, seen) => {
      session.hold(Infinity);
      session.change({ rows: seen }, "gesture");
    }, count);
    const [low, high] = (await resultOf(await figure.settled())).view[0];
    const sds = (high - low) * Math.sqrt(count);
    ok(sds > 5 && sds < 30, `${count} rows: the view is ${sds} sds wide`);
  }
});

test("a number that is known to its units has no power of ten", async () => {
  const figure = await posed("m ~ Flat\ny ~ Normal(m, 0.04)", "y\n1000003.01\n1000003.01\n1000003.02\n1000003.02");
  equal(await figure.readout("m: mean"), "1000003.015 ± 0.020");
  match(await figure.find("[data-panel=posterior] .tick").first().textContent(), /^100000[23]\.\d+$/);
});
