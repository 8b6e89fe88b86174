import fc from "fast-check";
import { expect, test } from "vitest";
import { csv, recordsCsv } from "../packages/cli/src/output/csv.js";
import { RECORD_COLUMNS } from "../packages/cli/src/output/record-columns.js";
import { read } from "./support/library.js";
import { LINE_LOGS } from "./support/samples.js";

test("a record's line is what the CSV library writes, whatever its names hold", async () => {
  const [record] = (await read({ log: LINE_LOGS["claude transcript"] })).records;
  const { lineOf } = recordsCsv(["team"]);
  const name = fc.option(fc.string({ unit: fc.constantFrom(...'a1/:.-_=+@,;" \n\té'), maxLength: 4 }));
  fc.assert(
    fc.property(name, name, (project, team) => {
      const changed = { ...record, project, labels: team === null ? {} : { team } };
      expect(lineOf(changed)).toBe(csv([[...RECORD_COLUMNS.map(([, , cell]) => cell(changed)), team]]));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
