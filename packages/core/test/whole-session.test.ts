import { expect, test } from "vitest";
import { observationParser } from "../../../test/support/observations.js";
import { atMs, readerFor } from "../src/testing.js";

const read = readerFor(observationParser({ totals: { wholeSession: ["stdout"] } }));

const line = (kind, id, input, more) => ({ kind, given: { id, session: "s", tokens: { input }, ...more } });
const STDOUT = { source: "stdout" };
const run = line("reading", "run", 30, { counter: "run", timeMs: atMs(9), sinceMs: atMs(1), untilMs: atMs(9) });
const inputs = async (lines) =>
  Object.fromEntries((await read({ lines })).records.map(({ id, tokens }) => [id.slice(2), tokens.input]));

test("a session's total adds only what lies beyond its runs' totals", async () => {
  const lines = [line("usage", "a", 10, { timeMs: atMs(2) }), run, line("reading", "all", 100, STDOUT)];
  expect(await inputs(lines)).toEqual({ a: 10, run: 20, all: 70 });
});

test("a request with no time comes out of a run's total", async () => {
  expect(await inputs([line("usage", "a", 10, STDOUT), run])).toEqual({ a: 10, run: 20 });
});

test("a session's total starts from what a log has itemised", async () => {
  const lines = [line("reading", "before", 60, { itemised: true }), line("reading", "all", 100, STDOUT)];
  expect(await inputs(lines)).toEqual({ all: 40 });
});
