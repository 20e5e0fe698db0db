// The packages, installed outside the checkout as a user would install them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { at } from "../../scripts/paths.mjs";
import { Figure, newPage, startServer } from "../browser/support.mjs";
import { project } from "./support.mjs";

const USER = {
  "package.json": '{ "type": "module" }',
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, noEmit: true, module: "nodenext", target: "es2022", types: [] },
  }),
  "script.ts": `import { load, parseTable } from "posterior-lab";
    const lab = await load();
    const mean: number = lab.coin({ heads: 3, tosses: 4 }).mean;
    // @ts-expect-error
    const misuse = () => lab.coin({ heads: "3", tosses: 4 });
    console.log(mean.toFixed(4), parseTable("a;b\\n1,5;2").rows[0][0]);`,
  "index.html": '<!doctype html><body><script type="module" src="/page.ts"></script>',
  "page.ts": `import "posterior-lab/element";
    import { load } from "posterior-lab";
    const figure = document.createElement("posterior-lab");
    figure.setAttribute("scene", "coin");
    figure.addEventListener("posterior-lab-render", async ({ detail }) => {
      document.title = (await load()).coin({ heads: 3, tosses: Number(detail.state.tosses) - 496 }).mean.toFixed(4);
    });
    document.body.append(figure);
    figure.start();`,
};

async function assertUsable(...source) {
  const { folder, run } = project(USER);
  run("npm", "install", ...source);
  assert.equal(run("node", "script.ts"), "0.6667 1.5\n");
  run(at("node_modules/.bin/tsc"));
  run(at("tests/hosts/node_modules/.bin/vite"), "build");
  const page = await newPage();
  await page.goto((await startServer({}, join(folder, "dist"))).origin);
  assert.equal(await (await new Figure(page).settled()).readout("P("), "0.9317");
  await page.waitForFunction(() => document.title === "0.6667");
}

test("npm pack's tarball serves Node and Vite, with types", async () => {
  const { folder, run } = project({});
  await assertUsable(join(folder, run("npm", "pack", at()).trim().split("\n").at(-1)));
});

test("a git URL does too", () => assertUsable("--allow-git=root", `git+${pathToFileURL(at()).href}`));
