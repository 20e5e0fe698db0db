import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { at, read } from "../../scripts/paths.mjs";
import { Figure, newPage, openHost, site, startServer } from "./support.mjs";

const { equal, deepEqual, ok, match } = assert;

class Exercise {
  constructor(scope, selector = "posterior-exercise") {
    this.element = scope.locator(selector).first();
  }

  press = (name) => this.element.getByRole("button", { name, exact: true }).click();
  isSolved = async () => (await this.element.locator(".solved").count()) === 1;

  async problem() {
    if ((await this.element.locator(".exercise").getAttribute("open")) === null)
      await this.element.locator("summary").first().click();
    await this.element.locator(".prompt").waitFor();
    return this.element.evaluate(({ problem }) => JSON.parse(JSON.stringify(problem)));
  }

  async verdict(button = "Check") {
    await this.element.evaluate(
      (element) => Object.assign(element.attempt, { verdict: undefined }) && element.requestUpdate(),
    );
    await this.press(button);
    return this.element.locator(".verdict").textContent();
  }

  async answer(text) {
    await this.element.getByLabel("Your answer").fill(String(text));
    return this.verdict();
  }

  async solve() {
    match(await this.answer((await this.problem()).marking.answer), /^Right/);
  }
}

const named = (scope, name) => new Exercise(scope, `posterior-exercise[name=${name}]`);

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

const unzipped = Object.fromEntries(
  Object.entries(unzipSync(readFileSync(at("dist/posterior-lab-scorm.zip")))).map(([name, bytes]) => [
    `/sco/${name}`,
    Buffer.from(bytes),
  ]),
);
const course = await startServer({
  pages: { ...unzipped, "/lms.js": read("node_modules/scorm-again/dist/scorm12.js") },
});

/** Launches the package under scorm-again's LMS, which checks every call against SCORM 1.2. */
async function launch(saved = {}, setUp = "") {
  const script = `<script src="/lms.js"></script><script>
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON(${JSON.stringify(saved)}, "cmi");
    window.calls = [];
    for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
      const original = API[name].bind(API);
      API[name] = (...given) => { const answer = original(...given); calls.push({ name, given, error: API.LMSGetLastError() }); return answer };
    }
    ${setUp}</script>`;
  const page = await openHost('<iframe width="900" height="900" src="/sco/index.html"></iframe>', {
    server: course,
    script,
    reducedMotion: "reduce",
  });
  return { page, frame: page.frameLocator("iframe"), cmi: () => page.evaluate("JSON.parse(JSON.stringify(API.cmi))") };
}

test("the manifest is at the zip's root and names the one page", async () => {
  const page = await newPage();
  const found = await page.evaluate((xml) => {
    const manifest = new DOMParser().parseFromString(xml, "text/xml");
    const resource = manifest.querySelector(
      `resource[identifier=${manifest.querySelector("item").getAttribute("identifierref")}]`,
    );
    return [
      manifest.querySelector("schemaversion").textContent,
      resource.getAttribute("adlcp:scormtype"),
      resource.getAttribute("href"),
    ];
  }, unzipped["/sco/imsmanifest.xml"].toString());
  deepEqual([found, Object.keys(unzipped).length], [["1.2", "sco", "index.html"], 2]);
});

test("SCORM: reports a score with no error, finishes, and resumes", async () => {
  const { page, frame, cmi } = await launch();
  await named(frame, "coin-spread").solve();
  await frame.getByText("recorded a score of 5%").waitFor();
  await page.evaluate("document.querySelector('iframe').src = 'about:blank'");
  await page.waitForFunction("calls.at(-1).name === 'LMSFinish'");
  const calls = await page.evaluate("calls");
  deepEqual(
    [
      calls[0].name,
      calls.filter(({ error, given }) => error !== "0" || given.some((each) => typeof each !== "string")),
    ],
    ["LMSInitialize", []],
  );
  const { core, suspend_data } = await cmi();
  deepEqual([core.score.raw, core.lesson_status, core.exit], ["5", "incomplete", "suspend"]);
  equal(await page.evaluate("localStorage.length"), 0);
  await (await launch({ suspend_data, core: { score: { raw: "5" } } })).frame.getByText("solved 1 of").waitFor();
});

test("SCORM: a full record fits the suspend data and completes the lesson", async () => {
  const names = [...read("dist/site/index.html").matchAll(/<posterior-exercise name="([^"]+)"/g)].map(
    ([, name]) => name,
  );
  const exercises = Object.fromEntries(
    names.map((name) => [name, { seed: 1e13, shown: 1e13, attempts: 1e13, solved: true }]),
  );
  const { frame, cmi } = await launch({ suspend_data: JSON.stringify({ version: 1, exercises }) });
  await frame.getByText("recorded a score of 100%").waitFor();
  const { core, suspend_data } = await cmi();
  ok(core.lesson_status === "completed" && suspend_data.length <= 4096);
});

test("SCORM: a later visit never lowers the score or the status, even with its record lost", async () => {
  const { frame, cmi } = await launch({
    suspend_data: "garbled",
    core: { score: { raw: "80" }, lesson_status: "passed" },
  });
  await named(frame, "coin-spread").solve();
  const { core } = await cmi();
  deepEqual([core.score.raw, core.lesson_status], ["80", "passed"]);
});

test("SCORM: a failed commit is shown and tried again", async () => {
  const { page, frame } = await launch(
    {},
    'const commit = API.LMSCommit; API.LMSCommit = () => (window.mended ? commit("") : "false");',
  );
  await frame.getByText("could not save").waitFor();
  await page.evaluate("window.mended = true");
  await frame.getByText("recorded a score of 0%").waitFor();
});

test("SCORM: with no API the lesson works and says that nothing is reported", async () => {
  const { frame } = await launch({}, "delete window.API");
  await frame.getByText("not being reported").waitFor();
  await named(frame, "coin-spread").solve();
});
