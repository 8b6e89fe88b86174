import { expect, test } from "vitest";
import { repack } from "../src/batch/repack.js";
import { compareBatches } from "../src/history/compare.js";

const batch = (harness, kind, id) =>
  repack({ harness, format: "log", revision: 1, needsParser: false }, [
    { kind, id, session: "s", timeMs: 1000, timeSource: "log", line: 1 },
  ]);

test("a gap that a file has lost is kept, where only another harness's part has changed", () => {
  const [same, gap] = [batch("a", "usage", "request"), batch("a", "unmeasured", "gap")];
  expect(compareBatches([same, gap], [same, batch("b", "usage", "other")]).lost).toEqual([gap]);
});
