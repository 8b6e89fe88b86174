import fc from "fast-check";
import { expect, test } from "vitest";
import { digitsOf, wholeOf } from "../src/digits.js";

test("a whole number is written as String writes it", () => {
  const whole = fc.oneof(fc.nat(2000), fc.maxSafeInteger());
  fc.assert(fc.property(whole, (number) => digitsOf(number) === String(number)));
});

test("only a few digits are read, and as Number reads them", () => {
  for (const text of ["", "0", "007", "140197", "9".repeat(15)]) expect(wholeOf(text)).toBe(Number(text));
  for (const text of ["1/", "1:", "-1", "1.5", "9".repeat(16)]) expect(wholeOf(text)).toBeUndefined();
});
