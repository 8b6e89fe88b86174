import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, test } from "vitest";
import { conformanceChecks, conforms } from "../packages/core/src/testing.js";
import { databases as antigravity } from "../packages/parser-antigravity/test/databases.js";
import { claude } from "../packages/parser-claude/src/index.js";
import { databases as copilot } from "../packages/parser-copilot/test/databases.js";
import { databases as kilo } from "../packages/parser-kilo/test/databases.js";
import { databases as opencode } from "../packages/parser-opencode/test/databases.js";
import { filesUnder, folder, ROOT } from "./support/files.js";
import { PARSERS, read } from "./support/library.js";
import { writeAllHarnesses } from "./support/samples.js";

const { root, served } = writeAllHarnesses();
const samplesOf = ({ harness }) => [join(root, harness), join(ROOT, "examples/logs", harness)];

const testsOf = ({ harness }) => join(ROOT, `packages/parser-${harness}/test`);
const DATABASES = {
  antigravity: folder(antigravity()),
  opencode: folder(opencode()),
  copilot: folder(copilot()),
  kilo: folder(kilo()),
};
/** Each parser's own tests run the kit on these. */
const ownSamplesOf = (parser) => [join(testsOf(parser), "samples"), DATABASES[parser.harness] ?? []].flat();

describe.each(PARSERS)("$harness", (parser) => {
  const foreign = PARSERS.filter((other) => other !== parser).flatMap((other) => [
    ...samplesOf(other),
    ...ownSamplesOf(other),
  ]);
  const outrankedBy = PARSERS.filter(({ harness }) => parser.harness === "opencode" && harness === "kilo");
  for (const { name, run } of conformanceChecks({
    parser,
    samples: samplesOf(parser),
    foreign,
    outrankedBy,
    runs: 100,
  }))
    test(name, run);

  test("has an expected file for each of its own samples", () => {
    const names = ownSamplesOf(parser).flatMap((path) => readdirSync(path));
    const samples = names.filter((name) => !name.endsWith(".expected.json"));
    expect(names).toEqual(expect.arrayContaining(samples.map((name) => `${parse(name).name}.expected.json`)));
  });

  test("has tests that import nothing from the rest of the repository", () => {
    const outside = /^(?:\.\.\/(?!src\/)|@tollbook\/(?!(?:sqlite|core(?:\/parser|\/testing)?)$))/;
    const imported = filesUnder(testsOf(parser))
      .filter((path) => path.endsWith(".ts"))
      .flatMap((path) => readFileSync(path, "utf8").match(/(?<= from ")[^"]+/g));
    expect(imported.filter((name) => outside.test(name))).toEqual([]);
  });
});

test("one folder of every harness needs no flag", async () => {
  const { by, problems } = await read(root);
  expect([by("harness"), problems]).toEqual([served, []]);
});

describe("the kit fails a parser", () => {
  const withFormats = (change) =>
    conforms({
      parser: { ...claude, formats: claude.formats.filter(({ kind }) => kind === "json").map(change) },
      samples: [join(root, "claude/.claude"), join(root, "claude/file-0"), join(root, "claude/file-1")],
    });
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
    ).rejects.toThrow("number of copies"));
});
