import { expect, test } from "vitest";
import { observationParser } from "../../../test/support/observations.js";
import { atMs, readerFor } from "../src/testing.js";

/** Each line is an observation, and each outcome is the input by record. */
async function inputs(totals, ...lines) {
  const { records } = await readerFor(observationParser({ totals }))({ log: lines });
  return Object.fromEntries(records.map(({ id, session, tokens }) => [`${session} ${id.slice(2)}`, tokens.input]));
}

const line = (kind) => (id, input, more) => ({
  kind,
  given: { id, session: "s", timeMs: atMs(5), tokens: { input }, ...more },
});
const [usage, reading] = [line("usage"), line("reading")];
const session = (id, second) => ({ kind: "session", given: { id, session: id, timeMs: atMs(second) } });

test("a reading that a fork copied counts in the older session, less the requests that either has", async () => {
  const fork = { session: "fork" };
  const lines = [
    session("s", 0),
    session("fork", 9),
    usage("u", 30),
    usage("u", 30, fork),
    reading("r", 100),
    reading("r", 100, fork),
  ];
  expect(await inputs({ copiedByForks: true }, ...lines)).toEqual({ "fork u": 30, "s r": 70 });
  expect(await inputs({}, ...lines)).toEqual({ "fork u": 30, "fork r": 70, "s r": 100 });
});

test("a total takes the place of partial requests only if it has room for them", async () => {
  const lines = [usage("u", 30), usage("p", 20, { source: "part" })];
  expect(await inputs({ partial: ["part"] }, ...lines, reading("r", 100))).toEqual({ "s u": 30, "s r": 70 });
  expect(await inputs({ partial: ["part"] }, ...lines, reading("r", 40))).toEqual({ "s u": 30, "s p": 20 });
});
