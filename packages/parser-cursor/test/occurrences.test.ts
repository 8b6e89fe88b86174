import fc from "fast-check";
import { expect, test } from "vitest";
import { Occurrences } from "../src/occurrences.js";

test("each number is counted, in any order", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -20, max: 20 }), { size: "large" }), (keys) => {
      const occurrences = new Occurrences();
      const soFar = keys.map((key, at) => keys.slice(0, at + 1).filter((each) => each === key).length);
      expect(keys.map((key) => occurrences.next(key))).toEqual(soFar);
    }),
  );
});
