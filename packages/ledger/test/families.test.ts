import { join } from "node:path";
import { expect, test } from "vitest";
import { at, folder, writeFiles } from "../../../test/support/files.js";
import { PARSERS } from "../../../test/support/library.js";
import { A, BOTH, DOCUMENTS, LINE_LOGS } from "../../../test/support/samples.js";
import { readLogs } from "../../core/src/index.js";
import { response } from "../../parser-claude/test/lines.js";
import { exec } from "../../parser-codex/test/lines.js";
import * as cursor from "../../parser-cursor/test/lines.js";
import { withSpend } from "../src/index.js";

/** Its requests and its totals name no session. */
const unnamed = {
  contractVersion: 1,
  harness: "x",
  formats: [
    {
      kind: "json",
      name: "log",
      fields: { observe: true, input: true },
      recognise: ({ observe }) => observe !== undefined,
      open: (sink) => ({ read: ({ observe, input }) => sink.observe(observe, { id: `${input}`, tokens: { input } }) }),
    },
  ],
};

test.each([
  ["a total that names no session", { a: [{ observe: "usage", input: 5 }] }, { b: [{ observe: "reading", input: 7 }] }],
  [
    "an export that holds a run",
    { run: cursor.run("r1", A) },
    { csv: cursor.csv([cursor.HEADER, cursor.row(at(0), A, "0.1")]) },
  ],
  [
    "the log of a run that made a claim",
    { "job.json": DOCUMENTS["gemini claim"] },
    { "job.log": LINE_LOGS["gemini stdout"] },
  ],
  ["a launch model", { run: exec("t", BOTH) }, {}, { models: { codex: "gpt-5.5" } }],
  [
    "another rule for long context",
    { log: [response("a", [300_000, 0, 0, 0], { model: "gpt-5.5" }), response("b", A, { model: "gpt-5.5" })] },
    {},
    { longContext: "session" },
  ],
  ["another model's rates", { log: [response("a", A)] }, {}, { priceAs: "claude-haiku-4-5" }],
])("stored results give way to %s", async (_, first, later, flags = {}) => {
  const root = folder(first);
  const parsers = [...PARSERS, unnamed].map((parser) => ({ ...parser, usualPlaces: () => [root] }));
  const build = { id: "1", harnesses: parsers.map(({ harness }) => harness) };
  const options = { parsers, build, defaultLedger: join(folder(), "ledger.db") };
  const kept = (more) => withSpend([], { ...options, ...more }, (spend) => spend.summary());
  const before = await kept();
  writeFiles(root, later);
  const fresh = (await readLogs([root], { parsers, ...flags })).summary();
  expect([await kept(flags), await kept(flags)]).toEqual([fresh, fresh]);
  expect(before).not.toEqual(fresh);
});
