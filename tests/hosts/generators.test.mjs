// The recipes of docs/embedding.md, each built by the real tool.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { read } from "../../scripts/paths.mjs";
import { Figure, newPage, startServer } from "../browser/support.mjs";
import { project } from "./support.mjs";

const SCRIPT = read("dist/posterior-lab.js");
const COIN = '<posterior-lab scene="coin" heads="341" tosses="500"></posterior-lab>';
// Markdown would read these stars as emphasis if it saw them.
const TYPED = '<posterior-lab scene="posterior" forward="2*u*u" y="2"></posterior-lab>';
const BLOCK = `<div>\n${COIN}\n${TYPED}\n</div>`;
const tool = (name) => join(process.env.HOSTS_PREFIX, "bin", name);

async function open(folder, path = "") {
  const page = await newPage();
  await page.goto(`${(await startServer({}, folder)).origin}/${path}`);
  const coin = await new Figure(page).settled();
  assert.equal(await coin.readout("P("), "0.9317");
  return coin;
}

async function assertWorks(folder, path) {
  const coin = await open(folder, path);
  await coin.slide("heads", "ArrowRight");
  assert.ok((await coin.state()).heads > 341);
  const typed = coin.page.locator("posterior-lab").last();
  await typed.scrollIntoViewIfNeeded();
  assert.equal((await (await new Figure(coin.page, typed).settled()).state()).forward, "2*u*u");
}

test("MkDocs", async () => {
  const { folder, run } = project({
    // The theme would otherwise fetch its code colouring from another site.
    "mkdocs.yml":
      "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\nextra_javascript: [posterior-lab.js]\n",
    "docs/posterior-lab.js": SCRIPT,
    "docs/index.md": `# Week 1\n\n${BLOCK}\n`,
  });
  run(tool("mkdocs"), "build", "--strict");
  await assertWorks(join(folder, "site"));
});

test("Sphinx", async () => {
  const { folder, run } = project({
    "conf.py": 'html_static_path = ["_static"]\nhtml_js_files = ["posterior-lab.js"]\n',
    "_static/posterior-lab.js": SCRIPT,
    "index.rst": `Week 1\n======\n\n.. raw:: html\n\n   ${COIN}\n   ${TYPED}\n`,
  });
  run(tool("sphinx-build"), "-W", ".", "site");
  await assertWorks(join(folder, "site"));
});

test("Quarto", async () => {
  const { folder, run } = project({
    "posterior-lab.js": SCRIPT,
    "index.qmd": `---\ntitle: Week 1\n---\n\n\`\`\`{=html}\n<script src="posterior-lab.js"></script>\n${COIN}\n${TYPED}\n\`\`\`\n`,
  });
  // Conda's Quarto finds its parts through variables that activation sets.
  const activate = `export CONDA_PREFIX="$HOSTS_PREFIX"; for each in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$each"; done`;
  run("bash", "-c", `${activate}; "$CONDA_PREFIX/bin/quarto" render index.qmd`);
  await assertWorks(folder);
});

test("in a reveal.js deck the arrow keys stay with the slider, and a drag lands under the pointer", async () => {
  const reveal = (file) => read("tests/hosts/node_modules/reveal.js/dist", file);
  const { folder } = project({
    "posterior-lab.js": SCRIPT,
    "reveal.js": reveal("reveal.js"),
    "reveal.css": reveal("reveal.css"),
    "index.html": `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="reveal.css">
      <div class="reveal"><div class="slides"><section>${COIN}</section><section>${TYPED}</section></div></div>
      <script src="posterior-lab.js"></script><script src="reveal.js"></script>
      <script>Reveal.initialize({ width: 1200, transition: "none" })</script>`,
  });
  const coin = await open(folder);
  const { page } = coin;
  const slide = () => page.evaluate(() => Reveal.getIndices().h);
  await coin.slide("heads", "ArrowRight", 2);
  assert.deepEqual([(await coin.state()).heads > 341, await slide()], [true, 0]);

  // The deck is scaled, so the figure's pixels are not the screen's.
  const name = await coin.find(".handle").first().getAttribute("aria-label");
  const before = await coin.handle(name).boundingBox();
  await coin.drag(name, -80, 0, async () => {
    assert.ok(Math.abs((await coin.handle(name).boundingBox()).x - (before.x - 80)) < 4);
  });

  await page.mouse.click(2, 2);
  await page.keyboard.press("ArrowRight");
  assert.equal(await slide(), 1);
  assert.equal((await (await new Figure(page, page.locator("posterior-lab").last()).settled()).state()).y[0], 2);
});
