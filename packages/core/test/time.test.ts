import fc from "fast-check";
import { expect, test } from "vitest";
import { time } from "../src/contract/values.js";

test("a time is what Date.parse makes of it, with any one character changed", () => {
  const times = fc.integer({ min: 1, max: 4e12 }).map((ms) => new Date(ms).toISOString());
  fc.assert(
    fc.property(times, fc.nat(22), fc.constantFrom(..."0123456789", null), (iso, at, digit) => {
      const typed = digit === null || !/\d/.test(iso[at]) ? iso : iso.slice(0, at) + digit + iso.slice(at + 1);
      const expected = Date.parse(typed);
      expect(time(typed)).toBe(expected > 0 && expected < Date.UTC(9999, 0) ? expected : null);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
