import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { conformanceChecks, conforms } from "../packages/core/src/testing.js";
import { claude } from "../packages/parser-claude/src/index.js";
import { ROOT } from "./support/files.js";
import { PARSERS, read } from "./support/library.js";
import { writeAllHarnesses } from "./support/samples.js";

const { root, served } = writeAllHarnesses();
const samplesOf = ({ harness }) => [join(root, harness), join(ROOT, "examples/logs", harness)];

describe.each(PARSERS)("$harness", (parser) => {
  const foreign = PARSERS.filter((other) => other !== parser).flatMap(samplesOf);
  for (const { name, run } of conformanceChecks({ parser, samples: samplesOf(parser), foreign, runs: 100 }))
    test(name, run);
});

test("one folder of all seven needs no flag", async () => {
  const { by, problems } = await read(root);
  expect([by("harness"), problems]).toEqual([served, []]);
});

describe("the kit fails a parser", () => {
  const withFormats = (change) =>
    conforms({ parser: { ...claude, formats: claude.formats.map(change) }, samples: samplesOf(claude) });
  const withSkip = (change) =>
    withFormats((format) => ({
      ...format,
      open(sink) {
        const reader = format.open(sink);
        return { read: (line) => reader.read(line), skip: change(reader.skip) };
      },
    }));

  test("that claims everything", () =>
    expect(withFormats((format) => ({ ...format, recognise: () => true }))).rejects.toThrow(
      "should not be recognised",
    ));
  test("that skips a line that matters", () =>
    expect(
      withSkip((skip) => ({ ...skip, lead: undefined, head: /\{"type":"cost-state"/y, unlessEnding: [] })),
    ).rejects.toThrow("a skipped line"));
  test("that would lose a line joined to a torn one", () =>
    expect(withSkip((skip) => ({ ...skip, unlessHolding: [] }))).rejects.toThrow("joined to a torn one"));
  test("that counts copies", () =>
    expect(
      conforms({
        parser: {
          ...claude,
          reconcile: (all) =>
            all.filter(({ kind }) => kind === "usage").map((each, at) => ({ ...each, id: `${at}${each.id}` })),
        },
        samples: samplesOf(claude),
      }),
    ).rejects.toThrow("Property failed"));
});
