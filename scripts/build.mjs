// Turns the WebAssembly build and web/ into dist/.

import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.mjs";
import { FORMULA_LETTERS, mathFont } from "./fonts.mjs";
import { notices } from "./notices.mjs";
import { at, read, write } from "./paths.mjs";
import { buildSite } from "./site.mjs";

const GENERATED = "web/engine/generated";

/** Node cannot write XZ. Python can, and Emscripten brings it. */
function packed(bytes) {
  const filters =
    "[{'id': lzma.FILTER_LZMA2, 'preset': 9 | lzma.PRESET_EXTREME, 'dict_size': 1 << 21, 'lc': 4, 'pb': 0}]";
  const program = `import lzma, sys; sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32, filters=${filters}))`;
  return execFileSync("python", ["-c", program], { input: bytes });
}

rmSync(at("dist"), { recursive: true, force: true });
for (const name of ["engine.cjs", "calls.d.ts"]) write(`${GENERATED}/${name}`, read("build/wasm/wasm", name));
for (const name of ["engine.wasm", "starter.wasm"])
  write(`${GENERATED}/${name}.xz`, packed(readFileSync(at("build/wasm/wasm", name))));
write(`${GENERATED}/math.woff2`, await mathFont(FORMULA_LETTERS));
write(`${GENERATED}/worker.bundle.txt`, await bundle("web/engine/worker.ts"));

write(
  "dist/engine.js",
  await bundle("web/engine/index.ts", { format: "esm", minifyIdentifiers: false, lineLimit: 120 }),
);
write("dist/types/engine/generated/calls.d.ts", read(GENERATED, "calls.d.ts"));
execFileSync(at("node_modules/.bin/tsc"), ["--project", at("tsconfig.types.json")], { stdio: "inherit" });

// The script is one named function, so that it can save a copy of itself, and it has no text that
// would end or confuse a <script> element that it is pasted into.
const body = (await bundle("web/main.ts")).replace(/<(script|!--)/gi, "\\x3C$1");
assert(!/<\/script/i.test(body));
const script = `(function posteriorLab(){/*! Posterior Lab, MIT licence. It includes Eigen (MPL-2.0), Boost, Emscripten, Lit, d3-array, xz-decompress, Papa Parse and STIX Two Math: see NOTICES.txt in its package. */${body}})();\n`;

const { load } = await import(pathToFileURL(at("dist/engine.js")));
await buildSite({ lab: await load(), script, opening: await bundle("web/opening.ts"), notices: notices() });
console.log(`dist/posterior-lab.js: ${Math.round(gzipSync(script).length / 1000)} kB gzipped`);
