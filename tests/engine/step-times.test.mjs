// When a drag is expected to be slow, from times that are given and not measured.

import { equal } from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../../scripts/bundle.mjs";

const { StepTimes } = await importSource("web/framework/step-times.ts");

test("a first step is tried unless the whole figure stalls, and then each parameter has its own time", () => {
  const times = new StepTimes();
  times.expectedFor({ a: 0, b: 0 });
  times.addWhole(60);
  equal(times.expectedFor({ a: 1, b: 0 }), 0);
  times.addStep(30);
  times.addWhole(400);
  equal(times.expectedFor({ a: 1, b: 1 }), 400);
  equal(times.expectedFor({ a: 2, b: 1 }), 10);
  times.addWhole(4);
  equal(times.expectedFor({ a: 3, b: 1 }), 4);
});
