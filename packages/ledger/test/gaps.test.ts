import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { observationParser } from "../../../test/support/observations.js";
import { readLogs } from "../../core/src/index.js";
import { atMs, temporaryFolder } from "../../core/src/testing.js";
import { ingest, withLedgers } from "../src/index.js";

const parsers = [observationParser()];

test("a ledger keeps every gap, ceiling and run time once the logs are gone", async () => {
  const request = { tokens: { input: 100, output: 1 }, placeholder: true, tools: ["Read"], timeMs: atMs(0) };
  const root = temporaryFolder({
    "bounded/log": [
      { kind: "usage", given: { id: "p", session: "s", ...request } },
      { kind: "usage", given: { id: "q", session: "s", tokens: { input: 150 }, timeMs: atMs(1) } },
    ],
    "dated/log": [{ kind: "usage", given: { id: "r", tokens: { input: 5 } } }],
    "dated/tollbook-run.yaml": "time: 2026-01-02",
    "failed/log": [{ kind: "problem", given: { severity: "error", code: "damaged-file" } }],
    "subagent/log": [{ kind: "unseen-subagent", given: { id: "g", session: "t" } }],
    "unread/log": [{ kind: "problem", given: { severity: "warning", code: "unusable-format" } }],
  });
  const ledger = join(temporaryFolder(), "ledger.db");
  const rowsOf = async (path, layout) =>
    (await readLogs([path], { parsers, layout, readFiles: withLedgers(parsers) })).report({ by: ["job", "day"] }).rows;
  const fromLogs = await rowsOf(root, "{job}");
  await ingest([root], { ledger, parsers, layout: "{job}" });
  rmSync(root, { recursive: true });

  expect(await rowsOf(ledger)).toEqual(fromLogs);
  expect(fromLogs).toMatchObject([
    { atMostTokens: 300 },
    { key: { day: "2026-01-02" }, fileDated: 0 },
    { gaps: { damaged: 1 } },
    { gaps: { "unseen-subagent": 1 } },
    { gaps: { unread: 1 } },
  ]);
});
