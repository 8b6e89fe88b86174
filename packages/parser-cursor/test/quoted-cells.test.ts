import fc from "fast-check";
import papa from "papaparse";
import { expect, test } from "vitest";
import { quotedCells } from "../src/quoted-cells.js";

test("a line as the dashboard writes it is split", () => {
  expect(quotedCells('"a","","1,5"', ",")).toEqual(["a", "", "1,5"]);
});

test("any line that is split has the cells that Papa Parse gives", () => {
  const piece = fc.constantFrom('"a"', '"a",', '"";', '",",', '"', ",", ";", " ", "a");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 5 }), fc.constantFrom(",", ";"), (pieces, delimiter) => {
      const line = pieces.join("");
      const cells = quotedCells(line, delimiter);
      if (cells) expect(papa.parse(line, { delimiter, newline: "\n" })).toMatchObject({ data: [cells], errors: [] });
    }),
    { numRuns: 5000 },
  );
});
