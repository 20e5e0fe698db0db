import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "../../scripts/paths.mjs";
import { Exercise, named } from "./exercise.mjs";
import { Figure, newPage, openHost, site } from "./support.mjs";

const { equal, deepEqual, notDeepEqual, ok, match } = assert;

test("a computed answer is marked, with slips named, and a shown solution earns nothing", async () => {
  const page = await newPage();
  await page.goto(`${site.origin}/embed.html?exercise=coin-spread&seed=5`);
  const exercise = new Exercise(page);
  const first = await exercise.problem();
  match(await exercise.answer(`${first.marking.answer}^2`), /That is the variance/);
  match(await exercise.answer("0,1+"), /decimal comma/);
  await exercise.press("Solution");
  await page.reload();
  deepEqual(await exercise.problem(), first);
  match(await exercise.answer(first.marking.answer), /try another/);
  ok(!(await exercise.isSolved()));
  await exercise.press("Another");
  await exercise.element.locator(".verdict").waitFor({ state: "detached" });
  await exercise.solve();
  ok(await exercise.isSolved());
});

test("a prediction is dragged and then revealed", async () => {
  const page = await openHost('<posterior-exercise name="limit-predict" seed="3"></posterior-exercise>');
  const exercise = new Exercise(page);
  const [, mean, sd] = /\(u-\((.*)\)\)\/([\d.]+)/.exec((await exercise.problem()).truth.density.logDensity);
  const figure = await new Figure(page).settled();
  await figure.drag("Mean of your curve", 60, 0);
  ok((await figure.state()).mean > -2);
  equal(await figure.find(".line.posterior").count(), 0);
  await figure.type("mean", mean);
  await figure.type("sd", sd);
  match(await exercise.verdict("Reveal"), /Well judged.*0\.00/);
  await figure.find(".line.posterior").waitFor();
});

test("a goal is reached on the figure", async () => {
  const page = await openHost('<posterior-exercise name="undo-prior" seed="7"></posterior-exercise>');
  const exercise = new Exercise(page);
  const { reached, figure: setup } = await exercise.problem();
  const figure = await new Figure(page).settled();
  match(await exercise.verdict(), /too few/);
  await figure.type("tosses", String(reached.tosses));
  const mean = (1 + Math.round(0.7 * reached.tosses)) / (1 + Number(setup.values.beta) + reached.tosses);
  equal(await figure.readout("mean"), mean.toFixed(4));
  match(await exercise.verdict(), /That is the place/);
});

test("a lecturer writes exercises in plain HTML", async () => {
  const page = await openHost(`
    <posterior-exercise name="mine" scene="coin" heads="3" tosses="4" quantity="summary.mean" tolerance="0.001">What is the <i>mean</i>?<span slot="hint">Add one of each.</span></posterior-exercise>
    <posterior-exercise name="goal" scene="linear-gaussian" quantity="posterior.mean.0" goal="-0.39" tolerance="5%" controls="gamma">Ignore the data.</posterior-exercise>
    <posterior-exercise name="typo" scene="coin" quantity="summary.maen"></posterior-exercise>`);
  const [mine, goal] = [named(page, "mine"), named(page, "goal")];
  await mine.problem();
  equal(await mine.element.locator(".readouts").count(), 0);
  match(await mine.answer("3/4"), /is not it/);
  match(await mine.answer("2/3"), /^Right/);
  await mine.element.locator(".readouts").waitFor();
  await (await new Figure(page, goal.element.locator("posterior-lab")).settled()).slide("gamma", "End");
  await goal.verdict();
  ok(await goal.isSolved());
  match(await named(page, "typo").element.locator(".complaint").textContent(), /no number at “summary.maen”/);
});

test("an answer of zero is right, a goal of zero can be met, and a tiny answer is not zero", async () => {
  const page = await openHost(`
    <posterior-exercise name="even" scene="posterior" parameters="m=0" quantity="summary.mean.0">Find it.</posterior-exercise>
    <posterior-exercise name="across" scene="linear-gaussian" preset="tikhonov" A="1 0.3; 0.3 -1" y="1 0.3" quantity="posterior.mean.1">Find it.</posterior-exercise>
    <posterior-exercise name="rare" scene="coin" heads="50" tosses="50" interval="0 0.5" quantity="summary.probability">Find it.</posterior-exercise>
    <posterior-exercise name="goal" scene="linear-gaussian" preset="one" quantity="posterior.mean.0" goal="0">Find it.</posterior-exercise>`);
  for (const name of ["even", "across"]) {
    await named(page, name).problem();
    match(await named(page, name).answer("0.001"), /is not it/);
    equal(await named(page, name).answer("0"), "Right: 0.");
  }
  await named(page, "rare").problem();
  match(await named(page, "rare").answer("0"), /is not it/);
  match(await named(page, "rare").answer("2^-51"), /^Right/);
  const goal = named(page, "goal");
  await goal.problem();
  await (await new Figure(page, goal.element.locator("posterior-lab")).settled()).type("y", "0.001");
  await goal.verdict();
  ok(await goal.isSolved());
});

test("progress survives a reload and two tabs, and can be exported, cleared and imported", async () => {
  const first = await newPage({ reducedMotion: "reduce" });
  const second = await newPage({ context: first.context() });
  for (const page of [first, second]) await page.goto(site.origin);
  await named(first, "coin-spread").solve();
  await named(second, "kl-discrete").solve();
  await first.reload();
  for (const page of [first, second]) await page.getByText("solved 2 of").waitFor();
  await first.getByRole("button", { name: "Export", exact: true }).click();
  const exported = await first.getByLabel("Your progress, to copy").inputValue();
  equal(JSON.parse(exported).version, 1);
  for (const name of ["Clear", "Really clear it?"])
    await first.locator("#progress-panel").getByRole("button", { name, exact: true }).click();
  for (const page of [first, second]) await page.getByText("solved 0 of").waitFor();
  await first
    .locator("#progress-panel input")
    .setInputFiles({ name: "progress.json", mimeType: "application/json", buffer: Buffer.from(exported) });
  await second.getByText("solved 2 of").waitFor();
});

test("where storage is blocked the lesson still works", async () => {
  const page = await openHost('<iframe sandbox="allow-scripts" width="900" height="900" src="/index.html"></iframe>', {
    script: "",
    expected: /404|CORS|ERR_FAILED/,
    reducedMotion: "reduce",
  });
  const frame = page.frameLocator("iframe");
  await named(frame, "coin-spread").solve();
  await frame.getByText(/solved 1 of.*keeps nothing/s).waitFor();
});

async function openExercise(attributes, options) {
  const page = await openHost(`<posterior-exercise ${attributes}>What is it?</posterior-exercise>`, options);
  const exercise = new Exercise(page);
  return { page, exercise, problem: await exercise.problem(), context: page.context() };
}

async function another(exercise) {
  const before = await exercise.element.evaluate(({ attempt }) => attempt.seed);
  await exercise.press("Another");
  await exercise.element.evaluate(async (element, seed) => {
    while (element.attempt.seed === seed) await new Promise(requestAnimationFrame);
  }, before);
  return exercise.problem();
}

test("a page's seed is obeyed whatever the browser has opened, and counts unless its own answer was shown", async () => {
  const fresh = await openExercise('name="kl-discrete" seed="5"');
  const second = await another(fresh.exercise);
  const own = await openExercise('name="kl-discrete"');
  const { context } = own;
  notDeepEqual(own.problem, fresh.problem);
  await own.exercise.press("Solution");

  const fixed = await openExercise('name="kl-discrete" seed="5"', { context });
  deepEqual(fixed.problem, fresh.problem);
  await fixed.exercise.press("Solution");
  deepEqual(await another(fixed.exercise), second);
  await fixed.page.reload();
  deepEqual(await fixed.exercise.problem(), fresh.problem);
  match(await fixed.exercise.answer(fresh.problem.marking.answer), /You have seen this answer/);
  await own.page.reload();
  deepEqual(await own.exercise.problem(), own.problem);

  await another(fixed.exercise);
  await fixed.exercise.solve();
  ok(await fixed.exercise.isSolved());
});

const MINE = 'name="mine" scene="coin" heads="3" tosses="4" quantity="summary.mean"';
const panelOf = (page) => page.locator("#progress-panel");

async function importText(page, text) {
  await panelOf(page)
    .locator("input")
    .setInputFiles({ name: "progress.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

async function exportOf(page) {
  await panelOf(page).getByRole("button", { name: "Export" }).click();
  return page.getByLabel("Your progress, to copy").inputValue();
}

async function openLesson(options = { reducedMotion: "reduce" }) {
  const page = await newPage(options);
  await page.goto(site.origin);
  return page;
}

test("a shown answer does not count in a second tab, after a reload, or in a browser that imports it", async () => {
  const kinds = [MINE, 'name="coin-spread" seed="9"', 'name="kl-discrete"'];
  const assertEarnsNothing = async (exercise) => {
    match(await exercise.answer((await exercise.problem()).marking.answer), /^Right.*You have seen this answer/);
    equal(await exercise.isSolved(), false);
  };
  const context = (await newPage({ reducedMotion: "reduce" })).context();
  for (const attributes of kinds) {
    const [first, second] = [await openExercise(attributes, { context }), await openExercise(attributes, { context })];
    await first.exercise.press("Solution");
    await assertEarnsNothing(second.exercise);
    await first.page.reload();
    await assertEarnsNothing(first.exercise);
  }
  const exported = await exportOf(await openLesson({ context }));
  const elsewhere = await openLesson();
  await importText(elsewhere, exported);
  await elsewhere.getByText("Imported progress.json: no more exercises solved").waitFor();
  for (const attributes of kinds)
    await assertEarnsNothing((await openExercise(attributes, { context: elsewhere.context() })).exercise);
});

test("a misspelt attribute is named, and HTML's own are left alone", async () => {
  const coin = 'scene="coin" quantity="summary.mean"';
  const html = `id="a" class="b" lang="en" dir="ltr" title="c" tabindex="-1" role="group" translate="no" slot="" itemprop="d"
    spellcheck="false" data-x="1" aria-label="e" onclick="" theme="dark" heading="Mine"`;
  const cases = [
    [`${coin} tolerence="2%"`, /no attribute “tolerence”.*tolerance/],
    [`${coin} head="3" toses="4"`, /no attribute “head” or “toses”.*heads/],
    [`${coin} controls="tosses haeds"`, /controls: this scene has no “haeds”/],
    [`${coin} measure="std"`, /measure: “std” is not one of sd/],
    ['scene="coin" quantiy="summary.mean"', /no attribute “quantiy”/],
    ['scen="coin" quantity="summary.mean"', /no attribute “scen”/],
    ['scene="con"', /no scene “con”.*coin/],
    ['name="coin-sprad"', /no built-in exercise “coin-sprad”.*coin-spread/],
    ['name="coin-spread" sede="4"', /no attribute “sede”.*seed/],
    ['name="coin-spread" tolerance="5%"', /no attribute “tolerance”/],
    ['name="coin-spread" seed="<b>x</b>"', /seed: “<b>x<\/b>” is not a whole number/],
    [`name="coin-spread" seed="4" ${html}`, /^$/],
    [`scene="linear-gaussian" quantity="sds.0" priorCov="2" controls="priorcov, presets" ${html}`, /^$/],
  ];
  const page = await openHost(cases.map(([given]) => `<posterior-exercise ${given}>?</posterior-exercise>`).join(""));
  for (const [index, [given, expected]] of cases.entries()) {
    const element = page.locator("posterior-exercise").nth(index);
    await element.evaluate(async (exercise) => {
      while (!exercise.problem && !exercise.fault) await new Promise(requestAnimationFrame);
      await exercise.updateComplete;
    });
    match((await element.locator(".complaint").allTextContents()).join(" "), expected, given);
  }
});

test("a version 1 progress file opens whole, as often as it is chosen, and the page says what it added", async () => {
  const frozen = read("tests/frozen/progress-1.txt");
  const page = await openLesson();
  const says = (text) => panelOf(page).getByRole("status").getByText(text).waitFor();
  await importText(page, frozen);
  await says("Imported progress.json: 2 more exercises solved.");
  // A browser fires no event for the file that the field already holds.
  equal(await panelOf(page).locator("input").inputValue(), "");
  await importText(page, frozen);
  await says("it holds nothing new");
  for (const name of ["Clear", "Really clear it?"]) await panelOf(page).getByRole("button", { name }).click();
  await says("Your progress is cleared.");
  await importText(page, frozen);
  await says("2 more exercises solved.");
  await importText(page, '{"version":1,"exercises":"all"}');
  await says("Nothing was imported from progress.json. This is not an export");
  deepEqual(JSON.parse(await exportOf(page)), JSON.parse(frozen));

  const [shown, unseen] = [named(page, "soft-threshold"), named(page, "huffman-length")];
  match((await shown.problem()).prompt, /½\(7 − 3u\)² \+ 1\|u\|/);
  match(await shown.answer("20/9"), /^Right.*You have seen/);
  match((await unseen.problem()).prompt, /0.59, 0.2, 0.12, 0.07, 0.02/);
  await unseen.solve();
  await page.getByText("solved 3 of").waitFor();
  const mine = await openExercise(MINE, { context: page.context() });
  match(await mine.exercise.answer("2/3"), /You have seen/);
});
