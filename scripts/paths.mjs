import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(import.meta.dirname);
export const at = (...parts) => join(root, ...parts);
export const read = (...parts) => readFileSync(at(...parts), "utf8");

/** Whether Node was started on this module. Before Node 22, `import.meta.main` is silently undefined. */
export const isMain = (url) =>
  existsSync(process.argv[1] ?? "") && realpathSync(process.argv[1]) === fileURLToPath(url);

export function write(path, content) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), content);
}
