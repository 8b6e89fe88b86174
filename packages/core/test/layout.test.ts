import { describe, expect, test } from "vitest";
import { checkLayouts } from "../../../scripts/fuzz/layouts.js";
import { Layout } from "../src/read/json/layout.js";

test("a layout decodes a line as JSON.parse does, or not at all", () => {
  expect(checkLayouts({ seed: 1, numRuns: 300 }).decoded).toBeGreaterThan(1000);
});

describe("a learnt layout", () => {
  const layout = new Layout({ id: true, n: true, inner: { kind: true } });
  layout.learn({ id: "a", extra: [{ text: "é\n" }], n: 0, inner: { kind: "x" } });
  layout.learn({ id: "é", n: 0, inner: { kind: "x" } });
  const decode = (line) => layout.compile()(Buffer.from(line).toString("latin1"), 0, Buffer.byteLength(line));

  test.each([
    ['{"id":"größe\\n","n":0,"inner":{"kind":"x"}}', { id: "größe\n", n: 0, inner: { kind: "x" } }],
    [
      '{"id":"a","extra":[],"n":12345678901234567890,"inner":{"kind":"xy"}}',
      { id: "a", n: 12345678901234567000, inner: { kind: "xy" } },
    ],
    ['{"id":"a","n":01,"inner":{"kind":"x"}}', undefined],
    ['{"id":"a","n":0,"n":1,"inner":{"kind":"x"}}', undefined],
    ['{"id":"a","extra":[{"text":"b"},],"n":0,"inner":{"kind":"x"}}', undefined],
    ['{"id":"a","extra":[{"text":"\\x"}],"n":0,"inner":{"kind":"x"}}', undefined],
    ['{"id":"a","n":0,"inner":{"kind":"x"}}{}', undefined],
  ])("takes %s for %j", (line, value) => expect(decode(line)).toEqual(value));
});
