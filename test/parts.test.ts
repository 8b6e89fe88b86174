import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { WRITERS } from "../bench/corpus/index.js";
import { joinedScan, partsOf, readLogs, scanFiles } from "../packages/core/src/index.js";
import { filesUnder, folder } from "./support/files.js";
import { PARSERS } from "./support/library.js";

/** Some generated sessions, one after another in one text. */
function joinedLogs(...writers) {
  return writers
    .flatMap((write, seed) => {
      const home = new Home(folder(), seed + 1, 2000);
      write(home, 12);
      return filesUnder(home.root).map((path) => readFileSync(path, "utf8"));
    })
    .join("");
}

async function bothWays(text) {
  const path = join(folder({ log: text }), "log");
  const answerOf = (spend) => ({ records: [...spend.records()], problems: spend.report().problems });
  let [parts, joined] = [];
  const readFiles = async ([found]) => {
    parts = partsOf(found, PARSERS, text.length / 5);
    joined = joinedScan(parts, await scanFiles(parts, PARSERS));
    return joined ? [{ ...found, scan: joined }] : [];
  };
  const inParts = answerOf(await readLogs([path], { parsers: PARSERS, readFiles }));
  return { parts, joined, inParts, whole: answerOf(await readLogs([path], { parsers: PARSERS })) };
}

test.each([
  ["transcripts", Array(12).fill(WRITERS.claude)],
  ["telemetry", Array(4).fill([WRITERS.claudeOtlp, WRITERS.codexOtlp, WRITERS.geminiOtlp]).flat()],
])("the parts of a file of %s give the records, lines and problems of the whole", async (_, writers) => {
  const text = joinedLogs(...writers).replaceAll("}\n", (end, at) => (at % 40 === 0 ? `${end}\n` : end));
  const { parts, inParts, whole } = await bothWays(`${text}${text.slice(0, 30)}`);
  expect([parts.length > 3, whole.problems.length]).toEqual([true, 1]);
  expect(inParts).toEqual(whole);
});

test("a file that also holds a format which cannot be cut is read whole", async () => {
  const { parts, joined } = await bothWays(joinedLogs(WRITERS.codex, ...Array(8).fill(WRITERS.claude)));
  expect([parts.length > 1, joined]).toEqual([true, undefined]);
});
