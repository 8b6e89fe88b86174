import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, jsonLines, writeFiles } from "../../../test/support/files.js";
import { PARSERS } from "../../../test/support/library.js";
import { A, B, DOCUMENTS, LINE_LOGS } from "../../../test/support/samples.js";
import { readLogs } from "../../core/src/index.js";
import { response } from "../../parser-claude/test/lines.js";
import { withSpend } from "../src/index.js";

function setUp(files) {
  const root = folder(files);
  const parsers = PARSERS.map((parser) => ({ ...parser, usualPlaces: () => [root] }));
  const build = { id: "1", harnesses: parsers.map(({ harness }) => harness) };
  const options = { parsers, build, defaultLedger: join(folder(), "ledger.db") };
  const reportOf = (spend) => spend.report({ by: ["file", ...spend.labelNames] });
  return {
    root,
    pathsListed: (more) => withSpend([], { ...options, ...more }, (_, { logs }) => logs.map(({ file }) => file.path)),
    kept: () => withSpend([], options, reportOf),
    recordsWith: (others) =>
      withSpend([], { ...options, parsers: others }, (spend) => [spend.summary().records, spend.coverage().files.read]),
    fresh: async () => reportOf(await readLogs([], options)),
  };
}

const log = (name) => [response(name, A, { session: name })];

test("an unchanged log is only counted, unless it is asked for", async () => {
  const { root, pathsListed, kept, fresh } = setUp({ a: log("a") });
  await kept();
  expect(await kept()).toEqual(await fresh());
  expect(await pathsListed()).not.toContain(join(root, "a"));
  expect(await pathsListed({ listsFound: true })).toContain(join(root, "a"));
});

test("an unchanged log follows a run file that comes and goes", async () => {
  const { root, kept, fresh } = setUp({ a: log("a") });
  await kept();
  writeFiles(root, { "tollbook-run.yaml": "labels: { team: x }" });
  expect(await kept()).toEqual(await fresh());
  rmSync(join(root, "tollbook-run.yaml"));
  expect(await kept()).toEqual(await fresh());
});

test("a new claim gives way to the unchanged log of its run", async () => {
  const { root, kept, fresh } = setUp({ "job.log": LINE_LOGS["gemini stdout"] });
  await kept();
  writeFiles(root, { "job.json": DOCUMENTS["gemini claim"] });
  expect(await kept()).toEqual(await fresh());
});

test("the list of files stays sound, whichever of its pages changes", async () => {
  const names = Array.from({ length: 2100 }, (_, at) => `s${String(at).padStart(4, "0")}`);
  const { root, kept, fresh } = setUp(Object.fromEntries(names.map((name) => [name, log(name)])));
  await kept();
  // The first is the last of a page.
  for (const [at, session] of ["s1999", "s1999", "s0000"].entries()) {
    appendFileSync(join(root, session), jsonLines([response(`more${at}`, B, { session })]));
    await kept();
  }
  // A new kind of file changes how the checksum starts.
  writeFiles(root, { other: LINE_LOGS["gemini stdout"] });
  await kept();
  expect(await kept()).toEqual(await fresh());
});

test("an unchanged log that was only kept does not count without its parser", async () => {
  const { root, kept, recordsWith } = setUp({ a: log("a") });
  await kept();
  const others = PARSERS.filter(({ harness }) => harness !== "claude");
  expect(await recordsWith(others.map((parser) => ({ ...parser, usualPlaces: () => [root] })))).toEqual([0, 0]);
});
