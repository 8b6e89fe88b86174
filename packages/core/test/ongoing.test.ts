import { expect, test } from "vitest";
import { CONTRACT_VERSION } from "../src/parser.js";
import { readerFor } from "../src/testing.js";

const parserOf = (harness, recognise) => ({
  contractVersion: CONTRACT_VERSION,
  harness,
  formats: [
    {
      kind: "json",
      name: "stdout",
      fields: { by: true, log: true, input: true },
      recognise,
      imitations: { isSuspect: () => false, isForeign: () => false, logOf: ({ log }) => log },
      open: (sink) => ({ read: ({ input }) => sink.observe("usage", { id: `${input}`, tokens: { input } }) }),
    },
  ],
});

test("a format's certainty of one log does not run on into the next", async () => {
  const read = readerFor(
    parserOf("first", ({ by }, _, ongoing) => by === "first" || ongoing),
    parserOf("second", ({ by }) => by === "second"),
  );
  const lines = [
    { by: "first", log: "a", input: 1 },
    { log: "a", input: 2 },
    { by: "second", log: "b", input: 40 },
  ];
  expect((await read({ lines })).by("harness", ({ tokens }) => tokens.input)).toEqual({ first: 3, second: 40 });
});
