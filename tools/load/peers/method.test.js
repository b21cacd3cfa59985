/** @file The two rules on which the comparison rests. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { inTurns } from "./measure.js";
import { tables } from "./summary.js";

test("every server is first as often as any other, and keeps its own results", async () => {
  let slice = 0;
  assert.deepEqual(await inTurns(["a", "b", "c"], 3, async (name) => `${name}${slice++}`), [
    ["a0", "a5", "a7"],
    ["b1", "b3", "b8"],
    ["c2", "c4", "c6"],
  ]);
});

test("a ratio is taken within each run, and not between medians", () => {
  const others = { kibPerPlayer: 1, idleMiB: 1, coldStartMs: 1, p50Ms: 1, p99Ms: 1 };
  const runs = [
    [9000, 3000],
    [20000, 10000],
    [30000, 6000],
  ].map((run) => run.map((movesPerCpuSecond) => ({ movesPerCpuSecond, ...others })));
  const rows = tables(["a", "b"], runs).split("\n");
  assert.deepEqual(
    rows.filter((row) => row.includes("Moves")),
    [
      "| Moves for each CPU-second | 20,000 (9,000–30,000) | 6,000 (3,000–10,000) |",
      "| Moves for each CPU-second | 3 (2–5) |",
    ],
  );
});
