import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, sum } from "../../../test/support/files.js";
import { claude } from "../../parser-claude/src/index.js";
import { counter, modelUsage, response } from "../../parser-claude/test/lines.js";
import { parseLog } from "../src/index.js";

/** A session in which one reported cost covers all the requests, given as pairs of an id and input tokens. */
function sharing(usd, requests) {
  const counts = requests.map(([, input]) => [input, 0, 0, 0]);
  const responses = requests.map(([id], index) => response(id, counts[index]));
  return parseLog(jsonLines(responses, counter(modelUsage(sum(...counts), usd))), claude);
}

const picosById = (spend) =>
  Object.fromEntries([...spend.records()].map(({ id, reportedUsd }) => [id, Math.round(reportedUsd * 1e12)]));

const EQUAL = ["a", "b", "c"].map((id) => [id, 100]);

test("a dollar that is shared among three requests still reaches a cap of a dollar", async () => {
  expect((await sharing(1, EQUAL)).check([{ name: "cap", usd: 1 }]).verdict).toBe("reached");
});

test("what rounding leaves goes to the costliest request", async () => {
  expect(picosById(await sharing(1, Object.entries({ a: 100, b: 500, c: 100 })))).toEqual({
    "claude:a": 142_857_142_857,
    "claude:b": 714_285_714_286,
    "claude:c": 142_857_142_857,
  });
});

test("among equals it goes to the same one, whatever the order of the lines", async () => {
  const expected = { "claude:a": 333_333_333_334, "claude:b": 333_333_333_333, "claude:c": 333_333_333_333 };
  for (const requests of [EQUAL, EQUAL.toReversed()]) expect(picosById(await sharing(1, requests))).toEqual(expected);
});

test("the shares of any cost add up to it exactly", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 10_000 }),
      fc.array(fc.integer({ min: 1, max: 100_000 }), { minLength: 2, maxLength: 12 }),
      async (cents, inputs) => {
        const shares = Object.values(picosById(await sharing(cents / 100, Object.entries(inputs))));
        expect(shares.reduce((total, share) => total + share)).toBe(cents * 1e10);
      },
    ),
  ));
