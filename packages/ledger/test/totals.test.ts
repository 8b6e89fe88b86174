import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, writeFiles } from "../../../test/support/files.js";
import { A } from "../../../test/support/samples.js";
import { readLogs } from "../../core/src/index.js";
import { claude } from "../../parser-claude/src/index.js";
import { response } from "../../parser-claude/test/lines.js";
import { withSpend } from "../src/index.js";

function setUp(files) {
  const root = folder(files);
  const parsers = [{ ...claude, usualPlaces: () => [root] }];
  const options = { parsers, build: { id: "1", harnesses: ["claude"] }, defaultLedger: join(folder(), "ledger.db") };
  return {
    root,
    kept: (ask, more) => withSpend([], { ...options, timezone: "UTC", ...more }, ask),
    fresh: async (ask, more) => ask(await readLogs([], { ...options, timezone: "UTC", ...more })),
  };
}

const MORNING = ["03:00", "03:05", "04:20", "06:00"].map((clock, id) =>
  response(`r${id}`, A, { line: { timestamp: `2026-12-15T${clock}:00.000Z` } }),
);

test.each([
  ["its day", ["day"], {}, [4]],
  ["hours", ["hour"], {}, [2, 1, 1]],
  ["another zone's midnight", ["day"], { timezone: "America/New_York" }, [3, 1]],
  ["a start between two slots", ["day"], { since: "2026-12-15T04:00Z" }, [2]],
  ["an end within a slot", ["day"], { until: "2026-12-15T03:02Z" }, [1]],
  ["one hour", [], { where: { hour: "2026-12-15T04:00" } }, [1]],
])("a stored session is cut by %s as its log is", async (_, by, more, records) => {
  const { kept, fresh } = setUp({ log: MORNING });
  const ask = (spend) => spend.report({ by }).rows;
  await kept((spend) => spend.summary());
  expect(await kept(ask, more)).toEqual(await fresh(ask, more));
  expect((await kept(ask, more)).map((row) => row.records)).toEqual(records);
});

test.each([1, 200])("a log that grows by %i requests joins the stored family that has one of them", async (count) => {
  const own = [response("own", A, { session: "b" })];
  const more = Array.from({ length: count }, (_, id) => response(`r${id}`, A, { session: "b" }));
  const { root, kept } = setUp({ a: [response("r0", A, { session: "a" })], b: own, c: [response("c", A)] });
  const records = () => kept((spend) => [spend.summary().records, ...spend.coverage().problems]);
  expect(await records()).toEqual([3]);
  writeFiles(root, { b: [...own, ...more] });
  expect([await records(), await records()]).toEqual([[2 + count], [2 + count]]);
});
