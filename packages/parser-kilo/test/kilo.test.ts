import { join, resolve } from "node:path";
import { PRIVATE_MARKER, readerFor, sum, temporaryFolder } from "@tollbook/core/testing";
import { describe, expect, test } from "vitest";
import { kilo } from "../src/index.js";
import { call, database, entry, session, sessionExport, stdout } from "./lines.js";

const read = readerFor(kilo);

const A = [1000, 7000, 0, 200];
const B = [1500, 8000, 50, 300];
const first = entry("msg_1", A, { cost: 0.5, calls: [call("read")] });
const second = entry("msg_2", B, { cost: 0.25, second: 5 });
const prompt = { info: { id: "msg_0", sessionID: "ses_k", role: "user" }, parts: [] };

const SOURCES = {
  "kilo.db": database([session()], [first, second]),
  export: sessionExport(session(), [prompt, first, second]),
  stdout: stdout(first, second),
  replies: JSON.stringify([prompt, first, second]),
};

test.each([...Object.entries(SOURCES).map(([name, log]) => [name, { [name]: log }]), ["all of them", SOURCES]])(
  "each request counts once in %s",
  async (_, files) => {
    const { counts, total, codes } = await read(files);
    expect([counts, codes]).toEqual([sum(A, B), []]);
    expect(total).toMatchObject({ reportedUsd: 0.75, unmeasured: 0, lowerBound: false });
  },
);

test.each([
  [1, database([session("ses_k", 0, { version: "1.0.9" })], [first])],
  [1, database([session()], [first], "drop table kilo_board")],
  [0, database([session("ses_k", 0, { version: "2.2.5" })], [first], "drop table kilo_board")],
  [0, database([], [first], "drop table kilo_board; drop table session")],
  [0, sessionExport(session("ses_k", 0, { version: "1.19.5" }), [first])],
  [1, stdout(second).map((line) => ({ ...line, part: { ...line.part, time: undefined } }))],
  [1, stdout(second).map((line) => ({ ...line, part: { ...line.part, metrics: undefined } }))],
  [0, stdout(second).map((line) => ({ ...line, part: { ...line.part, time: undefined, metrics: undefined } }))],
])("one mark makes a log Kilo's, and none leaves it alone (%#)", async (requests, log) => {
  const { records, codes } = await read({ log });
  expect([
    records.filter(({ harness }) => harness === "kilo").length,
    codes.filter((code) => code.startsWith("damaged")),
  ]).toEqual([requests, []]);
});

describe("a message that started a subagent", () => {
  const caller = entry("msg_1", A, { cost: 0.5, added: 0.25, calls: [call("task", "ses_c")] });
  const child = entry("msg_2", B, { session: "ses_c", cost: 0.25 });
  const sessions = [session(), session("ses_c", 0, { parentID: "ses_k" })];
  const reported = async (files) => (await read(files)).by("agent", (row) => row.reportedUsd);

  test.each([
    { db: database(sessions, [caller, child]) },
    { parent: sessionExport(sessions[0], [caller]), child: sessionExport(sessions[1], [child]) },
  ])("has only its own cost (%#)", async (files) => {
    expect(await reported(files)).toEqual({ null: 0.5, ses_c: 0.25 });
  });

  test.each(["drop table part", "alter table part drop column data", "delete from part where data like '%finish%'"])(
    "is priced by its tokens after: %s",
    async (change) => {
      expect(await reported({ db: database(sessions, [caller, child], change) })).toEqual({ null: null, ses_c: 0.25 });
    },
  );

  test("adds nothing if it was killed before its step finished", async () => {
    const info = { ...caller.info, cost: 0.25, tokens: { input: 0, output: 0 } };
    const db = database(sessions, [{ info, parts: caller.parts.slice(0, -1) }, child]);
    expect(await reported({ db })).toEqual({ ses_c: 0.25 });
  });

  test("is a gap without the child's log", async () => {
    const { total } = await read({ parent: sessionExport(sessions[0], [caller]) });
    expect(total).toMatchObject({ reportedUsd: 0.5, gaps: { "unseen-subagent": 1 } });
  });
});

test("a fork's copies, which cost 0, are not estimated", async () => {
  const copy = entry("msg_copy", A, { session: "ses_f" });
  const db = database([session(), session("ses_f", 50)], [first, copy]);
  expect(await read({ db })).toMatchObject({ counts: A, total: { costUsd: 0.5 } });
});

test("a run that ends where a step was due is a lower bound", async () => {
  expect((await read({ log: stdout(first) })).total.lowerBound).toBe(true);
});

test("the title is in the database", async () => {
  const path = join(temporaryFolder(SOURCES), "kilo.db");
  expect(await kilo.titleOf("ses_k", path, async () => [])).toBe(PRIVATE_MARKER);
});

test("the usual places are the databases of the data folder", () => {
  const data = temporaryFolder({ "kilo/kilo-beta.db": "", "kilo/opencode-dev.db": "", "kilo/other.db": "" });
  expect(kilo.usualPlaces({ home: "/h", variables: { XDG_DATA_HOME: data, KILO_DB: "own.db" } })).toEqual(
    ["own.db", "kilo.db", "kilo-beta.db", "opencode-dev.db"].map((name) => join(data, "kilo", name)),
  );
  expect(kilo.usualPlaces({ home: data, variables: {} })).toContain(resolve(data, ".local/share/kilo/kilo.db"));
});

test("files with keys are left alone, but a log elsewhere may be called account.json", async () => {
  const secret = stdout(entry("msg_9", A));
  const names = ["kilo/auth.json", "kilo/mcp-auth.json", "kilo/account.json", ".config/kilo/kilo.json"];
  const files = { ...Object.fromEntries(names.map((name) => [name, secret])), "jobs/account.json": stdout(second) };
  expect((await read(files)).counts).toEqual(B);
});
