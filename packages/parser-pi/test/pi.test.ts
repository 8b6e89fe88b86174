import { join } from "node:path";
import { at, jsonLines, PRIVATE_MARKER, readerFor, sum } from "@tollbook/core/testing";
import { expect, test } from "vitest";
import { pi } from "../src/index.js";
import {
  call,
  compacting,
  entry,
  events,
  header,
  MODEL,
  opening,
  prompt,
  reply,
  run,
  session,
  stored,
  summary,
  toolResult,
  usage,
} from "./lines.js";

const read = readerFor(pi);

const A = [10, 1000, 200, 30];
const B = [11, 1200, 210, 40];
const C = [900, 0, 0, 50];
const NONE = [0, 0, 0, 0];
const TALK = [prompt(1), reply(2, A), reply(3, B)];

const gapsOf = ({ total }) => Object.fromEntries(Object.entries(total.gaps).filter(([, count]) => count > 0));

test("a response has its counts, cost, names and place, and none of its text", async () => {
  const message = reply(2, A, {
    usage: usage(A, 0.5, { cacheWrite1h: 150, reasoning: 20 }),
    content: [call("read"), call("bash")],
    ...{ model: "auto", responseModel: MODEL, thinkingLevel: "high" },
  });
  const { records } = await read({ log: session("s", [prompt(1), message]) });
  expect(records).toMatchObject([
    {
      ...{ session: "s", time: at(2), directory: "/work/shop", model: MODEL, provider: "anthropic", effort: "high" },
      ...{ reportedUsd: 0.5, tokens: { cacheWrite: 200, cacheWriteLong: 150, output: 30, reasoning: 20 } },
    },
  ]);
  expect(JSON.stringify(records)).not.toContain(PRIVATE_MARKER);
});

test("a message with no time of its own takes its entry's", async () => {
  const log = session("s", [entry("message", 7, { message: reply(2, A, { timestamp: undefined }) })]);
  expect((await read({ log })).records).toMatchObject([{ time: at(7), tokens: { input: 10 } }]);
});

test("a cost of 0 is no report", async () => {
  const { records, total } = await read({ log: session("s", [reply(2, [1000, 0, 0, 0])]) });
  expect([records[0].reportedUsd, total.costUsd]).toEqual([null, 0.003]);
});

test("a session file, its stdout and a log with no header count once, under the session", async () => {
  const outcome = await read({ a: events(TALK), b: run("s", TALK), c: session("s", TALK), d: TALK.map(stored) });
  expect([outcome.by("session"), gapsOf(outcome)]).toEqual([{ s: sum(A, B) }, {}]);
});

test("the final counts stand, even where the opening ones were higher", async () => {
  const log = run("s", [reply(2, A)]).with(3, opening(reply(2, [1210, 0, 0, 0])));
  expect((await read({ log })).counts).toEqual(A);
});

test("with no response id, copies count once and requests of the same millisecond do not", async () => {
  const [a, b] = [A, B].map((counts) => [reply(2, counts, { responseId: undefined })]);
  const outcome = await read({ a: session("s", a), stdout: run("s", a), b: session("t", b) });
  expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, B), {}]);
});

test("a fork's copies belong to the original, and count without it", async () => {
  const fork = session("a-fork", [...TALK, reply(11, C)], 10);
  for (const original of [session("s", TALK), run("s", TALK)])
    expect((await read({ fork, original })).by("session")).toEqual({ s: sum(A, B), "a-fork": C });
  expect((await read({ fork })).counts).toEqual(sum(A, B, C));
});

test("a compaction counts once, on the model before it and at the session file's time", async () => {
  const talk = [reply(2, A), reply(3, B, { model: "gpt-5" })];
  const stdout = [...run("s", talk), ...compacting(summary(C)), { type: "response", data: summary(C) }];
  const file = session("s", [...talk, entry("compaction", 8, summary(C))]);
  for (const [files, time] of [
    [{ stdout }, at(3)],
    [{ stdout, file }, at(8)],
  ]) {
    const outcome = await read(files);
    expect(outcome.records.filter(({ detail }) => detail === "total")).toMatchObject([{ model: "gpt-5", time }]);
    expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, B, C), {}]);
  }
});

test("two compactions from one point both count, and an old one with no usage is no gap", async () => {
  const entries = [summary(B), summary(C), { tokensBefore: 5 }].map((each, n) => entry("compaction", 5 + n, each));
  const outcome = await read({ log: session("s", [reply(2, A), ...entries]) });
  expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, B, C), {}]);
});

test("usage entries, summaries of branches and tools' own calls count once", async () => {
  const warming = entry("usage", 5, { kind: "cache_warm", model: "gpt-5", provider: "openai", usage: usage(B) });
  const talk = [reply(2, A), toolResult(3, "bash", { usage: usage(C, 0.25) })];
  const file = session("s", [...talk, warming, entry("branch_summary", 6, { usage: usage(A) })]);
  const stdout = [...run("s", talk), { type: "entry_appended", entry: warming }];
  const { records } = await read({ file, stdout }, { model: "gpt-5.5" });
  expect(records.map(({ model, detail, tokens }) => [model, detail, tokens.input])).toEqual([
    [MODEL, "request", 10],
    [null, "total", 900],
    ["gpt-5", "request", 11],
    [MODEL, "total", 10],
  ]);
  expect((await read({ stdout })).counts).toEqual(sum(A, B, C));
  expect((await read({ file })).counts).toEqual(sum(A, A, B, C));
});

test.each([
  ["failed before any answer", NONE, { stopReason: "error", content: [] }, {}],
  ["was interrupted before any answer", NONE, { stopReason: "aborted", content: [], responseId: undefined }, {}],
  ["was refused", B, { stopReason: "error", rawStopReason: "refusal" }, {}],
  ["was interrupted", B, { stopReason: "aborted" }, { "unfinished-response": 1 }],
  ["broke off", B, { stopReason: "error" }, { "unfinished-response": 1 }],
  ["was interrupted before its counts", NONE, { stopReason: "aborted", content: [] }, { unmeasured: 1 }],
  ["was answered without counts", NONE, {}, { unmeasured: 1 }],
])("a request that %s", async (_, counts, more, gaps) => {
  const outcome = await read({ log: session("s", [reply(2, A), reply(3, counts, more)]) });
  expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, counts), gaps]);
});

test("a response that was killed keeps its prompt's counts, until a log has its end", async () => {
  const killed = run("s", TALK).slice(0, -4);
  const outcome = await read({ killed });
  expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, B.with(3, 1)), { "unfinished-response": 1 }]);
  expect(gapsOf(await read({ killed, file: session("s", TALK) }))).toEqual({});
});

test.each([
  ["after its prompt", run("s", TALK).slice(0, 5)],
  ["between responses", run("s", TALK).slice(0, -1)],
  ["in a response with no counts yet", [...run("s", TALK).slice(0, 5), opening(reply(2, A, { responseId: null }))]],
  ["in a compaction", [...run("s", TALK), compacting(summary(C))[0]]],
  ["after a compaction", [...run("s", TALK).slice(0, -1), ...compacting(summary(C))]],
  ["with no header", events(TALK).slice(0, -1)],
])("a run that was killed %s is a gap, which the next run does not close", async (_, killed) => {
  const log = [...killed, ...events([prompt(20), reply(21, C)])];
  expect(gapsOf(await read({ log }))).toEqual({ unmeasured: 1 });
});

test("a longer copy of stdout closes the gap of a shorter one", async () => {
  const whole = run("s", TALK);
  expect(gapsOf(await read({ whole, part: whole.slice(0, 9) }))).toEqual({});
});

test("a log that starts midway is a gap, and RPC output is none", async () => {
  for (const log of [session("s", TALK).slice(-1), run("s", TALK).slice(-5), run("s", TALK).slice(-2)])
    expect(gapsOf(await read({ log }))).toEqual({ unmeasured: 1 });
  const before = [
    { type: "response", success: true },
    { type: "entry_appended", entry: entry("custom", 0) },
  ];
  const outcome = await read({ log: [...before, ...events(TALK)] });
  expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, B), {}]);
});

test.each([
  stored(reply(3, B, { usage: { input_tokens: 5 } })),
  entry("usage", 3),
  compacting({ tokensBefore: 5, usage: {} })[1],
])("counts that have moved are a warning and a gap ($type)", async (line) => {
  const outcome = await read({ log: session("s", [reply(2, A), line]) });
  expect([outcome.codes, gapsOf(outcome)]).toEqual([["format-drift"], { unmeasured: 1 }]);
});

test("a torn result is a gap only if an extension's tool wrote it", async () => {
  const torn = (tool) => `${jsonLines(session("s", [...TALK, toolResult(4, tool)])).slice(0, -40)}\n`;
  expect(gapsOf(await read({ log: torn("bash") }))).toEqual({});
  expect(gapsOf(await read({ log: torn("delegate") }))).toEqual({ damaged: 1 });
});

test("a session below its parent's folder is a subagent", async () => {
  const stem = "2026-12-15T12-00-00-000Z_s";
  const { by } = await read({
    [`${stem}.jsonl`]: session("s", TALK),
    [`${stem}/run-0/session.jsonl`]: session("child", [reply(6, C)], 5),
  });
  expect([by("session"), by("agent").child]).toEqual([{ s: sum(A, B, C) }, C]);
});

test("other programs' lines of the same types are left alone", async () => {
  const { files } = await read({
    api: [{ type: "message_start", message: { role: "assistant", content: [] } }],
    chat: [entry("message", 1, { message: { role: "assistant" } }), entry("usage", 2), entry("compaction", 3)],
    trace: [{ type: "session", id: "s" }, { type: "agent_start", timestamp: at(1) }, { type: "turn_start" }],
  });
  expect(files.read).toBe(0);
});

test("files with keys are left out, and a log of the same name elsewhere is read", async () => {
  const names = ["auth", "mcp-auth", "mcp", "models"].map((name) => [`.pi/agent/${name}.json`, session("s", TALK)]);
  const { counts } = await read({ ...Object.fromEntries(names), "jobs/models.json": session("t", [reply(9, C)]) });
  expect(counts).toEqual(C);
});

test("the usual places follow the environment", () => {
  const places = (variables) => pi.usualPlaces({ home: "/h", variables });
  expect(places({})).toEqual([join("/h", ".pi", "agent", "sessions")]);
  expect(places({ PI_CODING_AGENT_DIR: "~/a", PI_CODING_AGENT_SESSION_DIR: "/s" })).toEqual([
    join("/h", "a", "sessions"),
    "/s",
  ]);
});

test("a reseller's id comes before the model's", () => {
  expect(pi.priceIds("gpt-5", "azure-openai-responses")).toEqual(["azure/gpt-5", "gpt-5"]);
  expect(pi.priceIds("gpt-5", "openai")).toEqual([]);
});

test("the title is the latest name", async () => {
  const lines = [entry("session_info", 1, { name: "Old" }), entry("session_info", 2, { name: "New" }), header("s")];
  expect(await pi.titleOf("s", "log", async () => lines)).toBe("New");
});
