import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { runCase } from "./support.mjs";

const folder = new URL("../reference/", import.meta.url);

for (const file of readdirSync(folder)) {
  describe(file, () => {
    for (const reference of JSON.parse(readFileSync(new URL(file, folder), "utf8"))) {
      test(reference.name, () => runCase(reference));
    }
  });
}
