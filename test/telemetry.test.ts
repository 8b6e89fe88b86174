import { appendFileSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { logExport, metricExport, SENDERS } from "../bench/corpus/otlp.js";
import * as claude from "../packages/parser-claude/test/lines.js";
import * as codex from "../packages/parser-codex/test/lines.js";
import * as gemini from "../packages/parser-gemini/test/lines.js";
import { tollbook } from "./support/cli.js";
import { at, atMs, countsOf, folder, jsonLines, sum } from "./support/files.js";
import { gapsOf } from "./support/gaps.js";
import { read } from "./support/library.js";
import { A, B, BOTH } from "./support/samples.js";

const SIDE = [50, 0, 0, 7];

/** One request's export. */
function sent(harness, session, [input, cacheRead, cacheWrite, output], second, more = {}, resource = {}) {
  const { service, sessionAttribute, request } = SENDERS[harness];
  const event = { ...request({ input, cacheRead, cacheWrite, output }), "event.timestamp": at(second), ...more };
  return logExport({ "service.name": service, ...resource }, [
    session === null ? event : { ...event, [sessionAttribute]: session },
  ]);
}

const metric = (harness, session) => {
  const { service, sessionAttribute, metric: name } = SENDERS[harness];
  return metricExport({ "service.name": service }, name, session ? { [sessionAttribute]: session } : {}, atMs(5));
};

describe("an export", () => {
  test("gives each record to its harness, and counts one that arrives twice once", async () => {
    const lines = ["claude", "codex", "gemini"].flatMap((name) => [sent(name, "s", A, 1), sent(name, "s", B, 2)]);
    const stranger = sent("claude", "s", SIDE, 3, {}, { "service.name": "checkout" });
    const { by, total, problems } = await read({ log: [metric("codex"), stranger, ...lines, ...lines.toReversed()] });
    expect([by("harness"), gapsOf(total), problems]).toEqual([{ claude: BOTH, codex: BOTH, gemini: BOTH }, {}, []]);
  });

  test("of another program's token counts is unread", async () => {
    const { codes, total } = await read({ log: [sent("claude", "s", A, 1, {}, { "service.name": "checkout" })] });
    expect([codes, gapsOf(total)]).toEqual([["no-logs", "unread-file"], { unread: 1 }]);
  });

  test.each([
    ["claude", "s"],
    ["codex", null],
    ["gemini", "s"],
  ])("of %s's metrics is unmeasured until some file has the events", async (harness, session) => {
    const metrics = [metric(harness, session)];
    expect(gapsOf((await read({ metrics })).total)).toEqual({ unmeasured: 1 });
    const { total, counts } = await read({ metrics, logs: [sent(harness, "s", A, 1)] });
    expect([counts, gapsOf(total)]).toEqual([A, {}]);
  });

  test("that has lost a line has a gap in no one session", async () => {
    const [first, lost, last] = [A, B, SIDE].map((counts, n) => jsonLines([sent("claude", `s${n}`, counts, n)]));
    const { by } = await read({ log: `${first}${first}${lost.slice(0, -30)}\n${last}` });
    expect(by("session", gapsOf)).toEqual({ s0: {}, s2: {}, null: { damaged: 1 } });
  });

  test("loses only the event that has a bad count", async () => {
    const line = sent("claude", "s", A, 1);
    line.resourceLogs.unshift(...sent("claude", "s", B, 2, { input_tokens: "-4" }).resourceLogs);
    const { counts, total } = await read({ log: [line] });
    expect([counts, gapsOf(total)]).toEqual([A, { damaged: 1 }]);
  });
});

describe("Claude's events", () => {
  const transcript = [
    claude.response("m1", A, { line: { requestId: "req_1" } }),
    claude.response("m2", B, { second: 2, line: { requestId: "req_2" } }),
  ];

  test("join a transcript by request id, with no session too, and bring their dollars", async () => {
    const log = [sent("claude", null, A, 1, { request_id: "req_1", cost_usd: "0.5" })];
    const { counts, records } = await read({ log, transcript });
    expect([counts, records.map(({ reportedUsd }) => reportedUsd).sort()]).toEqual([BOTH, [0.5, null]]);
  });

  test("with another request id are another request, whatever their counts", async () => {
    const { counts } = await read({ log: [sent("claude", "s", A, 9, { request_id: "req_9" })], transcript });
    expect(counts).toEqual(sum(BOTH, A));
  });

  test("with no id pair one to one, and end a placeholder", async () => {
    const log = [sent("claude", "s", A, 1), sent("claude", "s", A, 2)];
    const { counts, total } = await read({
      log,
      transcript: [claude.response("m", [1000, 0, 0, 1], { final: false })],
    });
    expect([counts, gapsOf(total)]).toEqual([sum(A, A), {}]);
  });

  test("of side calls are taken out of the counter, whose dollars count once", async () => {
    const log = [A, B, SIDE].map((counts, n) => sent("claude", "s", counts, n + 1, { cost_usd: "1" }));
    const counter = claude.counter(claude.modelUsage(sum(BOTH, SIDE), 3));
    const { counts, total, records, spend } = await read({ log, transcript: [...transcript, counter] });
    expect([counts, total.costUsd, records.length]).toEqual([sum(BOTH, SIDE), 3, 3]);
    expect(spend.explain().context.promptTokens).toEqual([1000, 1200]);
  });

  test("give no figure for another vendor's model", async () => {
    const { total } = await read({ log: [sent("claude", "s", A, 1, { model: "glm-5", cost_usd: "9" })] });
    expect(total.reportedUsd).toBeNull();
  });
});

test("Codex's events pair with a rollout and leave stdout's total the rest; a warm-up is left out", async () => {
  const thread = codex.uuid(0);
  const log = [sent("codex", thread, [900, 0, 0, 0], 0), sent("codex", thread, A, 1), sent("codex", thread, B, 2)];
  const rollout = [codex.meta(thread), ...codex.turn(1), codex.answer(), codex.record(thread, "r1", A)];
  expect((await read({ log, rollout })).counts).toEqual(BOTH);
  expect((await read({ log, stdout: codex.exec(thread, sum(BOTH, SIDE)) })).counts).toEqual(sum(BOTH, SIDE));
});

test("Codex's subagent belongs to its parent, and is a gap if it sent nothing", async () => {
  const spawn = { "event.name": "codex.agent_communication", kind: "spawn", "event.timestamp": at(1) };
  const log = [
    sent("codex", "root", A, 1),
    logExport({}, [{ ...spawn, sender_thread_id: "root", receiver_thread_id: "child" }]),
  ];
  expect(gapsOf((await read({ log })).total)).toEqual({ "unseen-subagent": 1 });
  const { by, total } = await read({ log: [...log, sent("codex", "child", B, 2)] });
  expect([by("session"), gapsOf(total)]).toEqual([{ root: BOTH }, {}]);
});

test("Gemini's outfile pairs with the chats of a session and its subagents", async () => {
  const objects = [A, B, SIDE].map(([input, cacheRead, , output], n) => ({
    resource: { _rawAttributes: [["service.name", "gemini-cli"]] },
    attributes: {
      ...SENDERS.gemini.request({ input, cacheRead, output }),
      "session.id": "root",
      "event.timestamp": at(n),
    },
  }));
  const { by } = await read({
    "telemetry.log": objects.map((each) => `${JSON.stringify(each, null, 2)}\n`).join(""),
    "chats/root.jsonl": [gemini.header("root"), gemini.reply("m1", A)],
    "chats/root/child.jsonl": [gemini.header("child", 0, "subagent"), gemini.reply("m2", B)],
  });
  expect(by("session")).toEqual({ root: sum(BOTH, SIDE) });
});

describe("--attribute", () => {
  const PERSON = ["--attribute", "person=user.email"];
  const from = (person, session, counts, second) =>
    sent("claude", session, counts, second, { "user.email": `${person}@example.com` }, { "team.id": "payments" });
  const logs = () => folder({ "logs/otlp.jsonl": [from("a", "s", A, 1), from("b", "t", B, 2)] });
  const rowsIn = (cwd, ...args) =>
    tollbook([...args, "--json"], { cwd }).json.rows.map((row) => [...Object.values(row.key), countsOf(row)]);

  test("takes a record's or its resource's attribute, before a flag's label", () => {
    const flags = [...PERSON, "--attribute", "team=team.id", "--label", "person=nobody"];
    expect(rowsIn(logs(), "logs", ...flags, "--by", "team,person")).toEqual([
      ["payments", "a@example.com", A],
      ["payments", "b@example.com", B],
    ]);
  });

  test("labels what only the session's transcript has", async () => {
    const files = { log: [from("a", "s", A, 1)], transcript: [claude.response("m", B)] };
    const { by } = await read(files, { attributes: { person: "user.email" } });
    expect(by("person")).toEqual({ "a@example.com": BOTH });
  });

  test("never takes a reply's text", async () => {
    const log = [sent("gemini", "s", A, 1, { response_text: "private" })];
    expect((await read({ log }, { attributes: { reply: "response_text" } })).records[0].labels).toEqual({});
  });

  test("alone lets a ledger keep an attribute, which stays as the file grows and rotates", () => {
    const cwd = logs();
    const ingest = (...flags) =>
      expect(tollbook(["ingest", "logs", "--ledger", "l.db", ...flags], { cwd }).status).toBe(0);
    ingest();
    expect(readFileSync(join(cwd, "l.db"), "latin1")).not.toMatch(/example\.com|payments/);
    ingest(...PERSON);
    appendFileSync(join(cwd, "logs/otlp.jsonl"), jsonLines([from("c", "u", SIDE, 3)]));
    ingest();
    renameSync(join(cwd, "logs/otlp.jsonl"), join(cwd, "logs/otlp-1.jsonl"));
    ingest();
    expect(rowsIn(cwd, "l.db", "--by", "person")).toEqual([
      ["a@example.com", A],
      ["b@example.com", B],
      [null, SIDE],
    ]);
  });

  test("is not stored by a report", () => {
    const home = folder({ ".claude/projects/p/otlp.jsonl": [from("a", "s", A, 1)] });
    const { rows } = tollbook([...PERSON, "--by", "person", "--json"], { home }).json;
    expect(rows[0].key.person).toBe("a@example.com");
    expect(tollbook(["records"], { home }).json.labels).toEqual({});
  });
});
