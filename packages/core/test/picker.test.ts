import { describe, expect, test } from "vitest";
import { checkPicker } from "../../../scripts/fuzz/picker.js";
import { parseByteText } from "../src/decode/byte-text.js";
import { pick, pickJson, shapeOf } from "../src/decode/picker.js";

const FIELDS = { id: true, n: true, inner: { kind: true }, list: [{ n: true }] };
const picked = (line) => pick(shapeOf(FIELDS), Buffer.from(line), 0, Buffer.byteLength(line));

test("the picker takes the lines that JSON.parse takes, and gives the same fields", () => {
  expect(checkPicker({ seed: 1, numRuns: 300 }).decoded).toBeGreaterThan(1000);
});

describe("after a line much like it, the picker", () => {
  test.each([
    ['{"id":"größe\\n","n":12,"inner":{"kind":"x"}}', { id: "größe\n", n: 12, inner: { kind: "x" } }],
    ['{"id":"a","n":123,"inner":{"kind":"xy"}}', { id: "a", n: 123, inner: { kind: "xy" } }],
    ['{"id":"a","n":12.5e1,"inner":{}}', { id: "a", n: 125, inner: {} }],
    ['{"id":"a","n":12345678901234567890,"inner":7}', { id: "a", n: 12345678901234567000, inner: 7 }],
    ['{"id":"a","n":12,"n":4294967297}', { id: "a", n: 4294967297 }],
    ['{"\\u0069d":"b","list":[{"n":1,"m":2},null,{}]}', { id: "b", list: [{ n: 1 }, null, {}] }],
    ['{"id":"a","n":012,"inner":{"kind":"x"}}', undefined],
    ['{"id":"a","extra":[{"text":"b"},],"n":12}', undefined],
    ['{"id":"a","extra":[{"text":"\\x"}],"n":12}', undefined],
    ['{"id":"a","n":12,"inner":{"kind":"x"}}{}', undefined],
    ['{"id":"a","n":12,"inner":{"kind":"x"}', undefined],
    ['{"id":"a","n":12', undefined],
  ])("takes %s for %j", (line, value) => {
    picked('{"id":"a","n":12,"inner":{"kind":"x"}}');
    expect(picked(line)).toEqual(value);
  });
});

test("lines of every length stay right as the buffer of recent lines starts again", () => {
  for (let n = 0; n < 400; n++) {
    const line = JSON.stringify({ text: "é\n".repeat(n % 100 === 99 ? 200_000 : n * 7), n, [`key-${n}`]: 0, id: "a" });
    expect(picked(line)).toEqual({ id: "a", n });
  }
});

test("short strings that start alike are not taken for each other", () => {
  for (const id of ["name-1", "name-2", "name-1", "name-12", "name", "", "name-é", "name-\t"])
    expect(picked(JSON.stringify({ id }))).toEqual({ id });
});

test("a key is known after any of many others", () => {
  for (const round of [0, 1])
    for (let n = 0; n < 12; n++) expect(picked(`{"id":"a","key-${n}":${round},"n":${n}}`)).toEqual({ id: "a", n });
});

test.each([
  [' {"n":1,"id":"é"}\n', { n: 1, id: "é" }],
  ["[1]", undefined],
  ["null", undefined],
  ["", undefined],
])("pickJson takes %j for %j", (text, value) => expect(pickJson(Buffer.from(text), FIELDS)).toEqual(value));

test.each([
  ["deep nesting", `{"x":${"[".repeat(5000)}${"]".repeat(5000)},"n":1}`],
  ["a dictionary", `{${Array.from({ length: 3000 }, (_, index) => `"key-${index}":0`)},"n":1}`],
  ["an object that is larger than the buffer", `{"x":"${"x".repeat(18 << 20)}","n":1}`],
  ["a very long key", `{"${"k".repeat(5000)}":0,"n":1}`],
])("%s is left to JSON.parse", (_, line) => {
  expect(picked(line)).toBeUndefined();
  expect(parseByteText(line).n).toBe(1);
});
