import { expect, test } from "vitest";
import { CONTRACT_VERSION } from "../src/parser.js";
import { atMs, readerFor } from "../src/testing.js";

const parserWith = (pairing) => ({
  contractVersion: CONTRACT_VERSION,
  harness: "x",
  rules: { pairs: [{ source: "stdout", ...pairing }] },
  formats: ["store", "stdout"].map((name) => ({
    kind: "json",
    name,
    fields: { format: true, tokens: true },
    recognise: ({ format }) => format === name,
    open: (sink) => ({
      read: ({ tokens }) => sink.observe("usage", { id: name, session: name, timeMs: atMs(0), tokens }),
    }),
  })),
});

const read = (pairing, stored, printed) =>
  readerFor(parserWith(pairing))({
    store: [{ format: "store", tokens: stored }],
    stdout: [{ format: "stdout", tokens: printed }],
  });

test("`visibleOutput` pairs a request with a copy that omits its reasoning", async () => {
  const pairing = { same: ["visibleOutput"] };
  const paired = await read(pairing, { output: 30 }, { output: 42, reasoning: 12 });
  expect(paired.records).toMatchObject([{ tokens: { output: 42, reasoning: 12 } }]);
  expect((await read(pairing, { output: 42 }, { output: 42, reasoning: 12 })).records).toHaveLength(2);
});

test("a request with no partner draws a warning unless the pairing is exact", async () => {
  const codesOf = async (exact) => (await read({ same: ["input"], exact }, { input: 1 }, { input: 2 })).codes;
  expect([await codesOf(false), await codesOf(true)]).toEqual([["overlapping-sources"], []]);
});
