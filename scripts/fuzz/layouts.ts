import assert from "node:assert/strict";
import fc from "fast-check";
import { type Field, type Fields, isItemFields } from "../../packages/core/src/contract/fields.js";
import { isObject } from "../../packages/core/src/contract/values.js";
import { LayoutCache } from "../../packages/core/src/read/json/layout-cache.js";
import { finishedPart } from "../../packages/core/src/read/json/long-value.js";

const FIELDS: Fields = { a: true, b: { a: true, c: [{ a: true }] }, $d: true };

const position = fc.noBias(fc.nat());
const scalar = fc.oneof(
  fc.constantFrom(null, true, false, 0, "x", ""),
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.string({ unit: "grapheme", maxLength: 4 }),
  fc.constantFrom('"', "\\", "\ud83d", '","a":"'),
);
const { object } = fc.letrec<{ value: unknown; object: Record<string, unknown> }>((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, scalar, tie("object"), fc.array(tie("value"), { maxLength: 2 })),
  object: fc.dictionary(fc.constantFrom("a", "b", "c", "$d", "e", "f.g", "é", "7", "__proto__"), tie("value"), {
    maxKeys: 5,
  }),
}));

/** Edits of a line's bytes: at a place, so many are replaced by a text. */
export const edits = fc.array(
  fc.tuple(
    position,
    fc.nat(3),
    fc.constantFrom(
      "",
      '"',
      "\\",
      "{",
      "}",
      "[",
      "]",
      ",",
      ":",
      "0",
      "7",
      ".",
      "-",
      "e",
      " ",
      "\t",
      "null",
      "\xc3",
      '"a":1,',
    ),
  ),
  { maxLength: 2 },
);

export function edited(line: string, changes: readonly (readonly [number, number, string])[]): string {
  return changes.reduce(
    (text, [at, length, insert]) => text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length),
    line,
  );
}

/** All that a reader can see of a value through its declared fields. */
function visible(value: unknown, field: Field): unknown {
  if (field === true || typeof value !== "object" || value === null) return value;
  if (isItemFields(field)) return Array.isArray(value) ? value.map((item) => visible(item, field[0])) : "no array";
  return isObject(value)
    ? Object.entries(field).map(([key, inner]) => [visible(value[key], inner), value[key] === undefined])
    : "no object";
}

/** Throws if a layout, or the streaming parser, ever reads a line otherwise than `JSON.parse`. */
export function checkLayouts(parameters: { seed: number; numRuns: number }): { decoded: number } {
  let decoded = 0;
  const property = fc.property(
    fc.array(object, { minLength: 1, maxLength: 6 }),
    fc.array(edits, { minLength: 10, maxLength: 10 }),
    (values, variants) => {
      const cache = new LayoutCache(FIELDS, 0, 1);
      const lines = values.map((value) => Buffer.from(JSON.stringify(value)).toString("latin1"));
      const parse = (line: string): object => JSON.parse(Buffer.from(line, "latin1").toString());
      const shown = (value: unknown): string => JSON.stringify(visible(value, FIELDS));
      for (const line of lines) {
        cache.learn(line, parse(line));
        assert.equal(shown(cache.picked(parse(line))), shown(parse(line)));
        assert.equal(shown(finishedPart(line, FIELDS).value), shown(parse(line)));
      }
      for (const line of lines.flatMap((each) => variants.map((changes) => edited(each, changes)))) {
        const value = cache.decode(line, 0, line.length);
        if (value === undefined) continue;
        decoded++;
        assert.equal(shown(value), shown(parse(line)), line);
      }
    },
  );
  fc.assert(property, { ...parameters, includeErrorInReport: true });
  return { decoded };
}
