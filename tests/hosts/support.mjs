import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";

const folders = [];
after(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A project with these files, outside the checkout. */
export function project(files) {
  const folder = mkdtempSync(join(tmpdir(), "posterior-lab-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
  return { folder, run };
}
