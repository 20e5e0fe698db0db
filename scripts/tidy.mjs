// Runs clang-tidy on all the C++. Most of its time goes on Eigen's headers, so the sources of each
// folder are checked as one unit, and a unit that has passed is skipped until its code changes.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, globSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { at, read, root, write } from "./paths.mjs";

const find = (extension) => globSync(`{core,wasm,tests/core,tests/package}/**/*.${extension}`, { cwd: root }).sort();
const toolchain = process.env.CMAKE_PREFIX_PATH;
const run = promisify(execFile);
const emscriptenCache = (await run("em-config", ["CACHE"])).stdout.trim();
const FLAGS = [
  "-std=c++23",
  `-I${at("core")}`,
  `-I${at("core/include")}`,
  `-I${at("wasm")}`,
  `-isystem${toolchain}/include`,
  `-isystem${toolchain}/include/eigen3`,
  '-DPROJECT_ROOT="."',
];
const WASM_FLAGS = [
  "--target=wasm32-unknown-emscripten",
  `--sysroot=${emscriptenCache}/sysroot`,
  `-isystem${emscriptenCache}/sysroot/include/compat`,
  "-fwasm-exceptions",
];
const shared = [".clang-tidy", "scripts/tidy.mjs", ...find("hpp")];

const needsEmscripten = (source) => read(source).includes("<emscripten/");
const units = [...Map.groupBy(find("cpp"), (source) => (needsEmscripten(source) ? source : dirname(source)))];

async function check([name, sources]) {
  const hash = createHash("sha256");
  // Only the tests include the tests' headers.
  const inputs = shared.filter((file) => name.startsWith("tests") || !file.startsWith("tests"));
  for (const file of [...inputs, ...sources]) hash.update(read(file));
  const stamp = `build/tidy/${hash.digest("hex")}`;
  if (existsSync(at(stamp))) return;
  const unit = `build/tidy/${name.replace(/\W/g, "-")}.cpp`;
  write(unit, sources.map((source) => `#include "${at(source)}"  // NOLINT\n`).join(""));
  const flags = needsEmscripten(sources[0]) ? [...FLAGS, ...WASM_FLAGS] : FLAGS;
  try {
    await run("clang-tidy", ["--quiet", at(unit), "--", ...flags]);
    write(stamp, "");
    console.log(`clang-tidy: ${name}`);
  } catch (error) {
    console.error(error.stdout || error.message);
    process.exitCode = 1;
  }
}

await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (units.length > 0) await check(units.pop());
  }),
);
