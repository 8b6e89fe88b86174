import { readFileSync } from "node:fs";
import { join } from "node:path";
import { at, PRIVATE_MARKER, readerFor, sum, temporaryFolder } from "@tollbook/core/testing";
import { describe, expect, test } from "vitest";
import { cline } from "../src/index.js";
import {
  begin,
  call,
  compactionFile,
  GPT,
  MODEL,
  manifest,
  messageFile,
  prompt,
  reply,
  result,
  sessionAt,
  subagentFile,
  toolLines,
  used,
} from "./lines.js";

const read = readerFor(cline);

const A = [10, 1000, 200, 30];
const B = [11, 1200, 0, 40];
const S = sessionAt(0);
const gapsOf = ({ total }) => Object.fromEntries(Object.entries(total.gaps).filter(([, count]) => count > 0));

describe("session files", () => {
  test("give each response its counts, cost and names, and add nothing that only repeats", async () => {
    const messages = [prompt(1), reply(2, A, { cost: 0.25, content: [call("read_files"), call("editor")] })];
    const outcome = await read({
      a: messageFile(S, messages),
      b: manifest(S, { total: sum(A, B) }),
      c: compactionFile(S, [reply(3, B)]),
    });
    expect([outcome.counts, outcome.codes, gapsOf(outcome)]).toEqual([A, [], {}]);
    expect(outcome.records).toMatchObject([
      { session: S, time: at(2), model: MODEL, provider: "anthropic", project: "webshop", branch: "main" },
    ]);
    expect(outcome.total.reportedUsd).toBe(0.25);
    expect(JSON.stringify(outcome.records)).not.toContain(PRIVATE_MARKER);
  });

  test("a cost of 0 is no figure", async () => {
    const { total } = await read({ a: messageFile(S, [reply(2, A, { cost: 0 })]) });
    expect(total.costUsd).toBeGreaterThan(0);
  });

  test("a message with no model takes the manifest's, if that can be read", async () => {
    const log = messageFile(S, [reply(2, A, { modelInfo: undefined }), reply(3, B)]);
    expect((await read({ log, [`${S}.json`]: manifest(S) })).by("model")).toEqual({ "claude-opus-4-6": A, [MODEL]: B });
    expect((await read({ log, [`${S}.json`]: "{oops" })).counts).toEqual(sum(A, B));
  });

  test("one message id at two times is two requests", async () => {
    const log = messageFile(S, [reply(2, A, { id: "msg_x" }), reply(3, A, { id: "msg_x" })]);
    expect((await read({ log })).counts).toEqual(sum(A, A));
  });

  test("a fork's copies count once, for the session that made them", async () => {
    // By name alone, the fork would come first.
    const [origin, forkId] = ["named-by-hand", sessionAt(10)];
    const fork = messageFile(forkId, [reply(2, A), reply(12, B)]);
    const both = await read({ fork, origin: messageFile(origin, [reply(2, A)]) });
    expect(both.by("session")).toEqual({ [origin]: A, [forkId]: B });
    expect((await read({ fork })).counts).toEqual(sum(A, B));
  });

  test("a subagent counts under its root, and is a gap if its file is missing", async () => {
    const spawn = reply(2, A, { content: [call("spawn_agent")] });
    const lead = messageFile(S, [spawn]);
    const both = await read({ lead, child: subagentFile(S, "agent_7", [reply(3, B)]), manifest: manifest(S) });
    expect([both.by("session"), gapsOf(both)]).toEqual([{ [S]: sum(A, B) }, {}]);
    expect(both.records.filter(({ agent }) => agent)).toMatchObject([
      { agent: "agent_7", agentType: "subagent", project: "webshop" },
    ]);
    expect(gapsOf(await read({ lead }))).toEqual({ "unseen-subagent": 1 });

    const failure = prompt(3, [{ type: "tool_result", tool_use_id: "call_1", name: "spawn_agent", is_error: true }]);
    expect(gapsOf(await read({ lead: messageFile(S, [spawn, failure]) }))).toEqual({});
    expect(gapsOf(await read({ fork: messageFile(sessionAt(10), [spawn]) }))).toEqual({});
  });

  test("a run that never ended is a gap, whatever an earlier run did", async () => {
    const files = { log: messageFile(S, [reply(2, A)]), now: manifest(S, { status: "running" }) };
    expect(gapsOf(await read(files))).toEqual({ unmeasured: 1 });
    expect(gapsOf(await read({ ...files, later: manifest(S) }))).toEqual({});
    expect(gapsOf(await read({ ...files, earlier: manifest(S, { pid: 7 }) }))).toEqual({ unmeasured: 1 });
  });

  test("a manifest with totals and no message file is a gap", async () => {
    const outcome = await read({ manifest: manifest(S, { total: A }) });
    expect([outcome.total.tokens.total, gapsOf(outcome)]).toEqual([0, { unmeasured: 1 }]);
  });

  test.each([
    ["no counts", undefined, []],
    ["renamed counts", { input: 5 }, ["format-drift"]],
    ["more cached tokens than input", { inputTokens: 1, cacheReadTokens: 9, outputTokens: 1 }, ["damaged-line"]],
  ])("a response with %s is a gap, and the rest counts", async (_, metrics, expected) => {
    const { counts, codes, total } = await read({ log: messageFile(S, [reply(2, B, { metrics }), reply(3, A)]) });
    expect([counts, codes, total.lowerBound]).toEqual([A, expected, true]);
  });

  test.each([
    [{ modelInfo: GPT }, true],
    [{ modelInfo: GPT, cost: 0.1 }, false],
    [{ modelInfo: { id: "gpt-4.1" } }, false],
    [{ modelInfo: { id: "deepseek-reasoner" }, content: [{ type: "thinking" }] }, true],
    [{ content: [{ type: "thinking" }] }, false],
  ])("an estimate that lacks reasoning is a lower bound: %j", async (more, expected) => {
    expect((await read({ log: messageFile(S, [reply(2, B, more)]) })).total.lowerBound).toBe(expected);
  });
});

describe("stdout", () => {
  test("gives its requests the result's model, and a subagent's the lead's session", async () => {
    const sub = used("sub", 3, B, { parentAgentId: "agent_a" });
    const outcome = await read({
      log: [begin("a", 1), used("a", 2, A), ...toolLines("a", 2, "spawn_agent"), sub, result(4, sum(A, B))],
    });
    expect([outcome.counts, gapsOf(outcome)]).toEqual([sum(A, B), {}]);
    expect(outcome.records).toMatchObject([
      { session: "conv_a", agent: null, model: MODEL, provider: "anthropic" },
      { session: "conv_a", agent: "agent_sub", model: MODEL },
    ]);
  });

  test("of two runs in one file gives each its own model", async () => {
    const outcome = await read({ log: [used("a", 1, A), used("b", 2, B), result(3, A), result(4, B, GPT)] });
    expect([outcome.by("model"), gapsOf(outcome)]).toEqual([{ [MODEL]: A, [GPT.id]: B }, {}]);
  });

  test.each([
    ["has no result", [begin("a", 1), used("a", 2, A)], A],
    ["was killed in its first request", [begin("a", 1)], [0, 0, 0, 0]],
    ["lacks a request that its result counts", [used("a", 2, A), result(3, sum(A, B))], A],
    ["was aborted", [used("a", 2, A), { ...result(3, A), finishReason: "aborted" }], A],
    ["has only the end of a tool call", toolLines("a", 2, "editor").slice(1), [0, 0, 0, 0]],
    ["has only its result", [result(3, A)], [0, 0, 0, 0]],
  ])("that %s is a gap", async (_, log, expected) => {
    const outcome = await read({ log });
    expect([outcome.counts, gapsOf(outcome)]).toEqual([expected, { unmeasured: 1 }]);
  });

  test("adds its reasoning to the stored message, which keeps its session and time", async () => {
    const outcome = await read({
      store: messageFile(S, [reply(3, B, { modelInfo: GPT })]),
      log: [used("a", 2, B, { reasoningTokenCount: 7 }), result(4, B, GPT)],
    });
    expect(outcome.records).toMatchObject([{ session: S, time: at(3), tokens: { output: 47, reasoning: 7 } }]);
    expect(gapsOf(outcome)).toEqual({});
  });

  test.each([
    ["a minute later", 64, B],
    ["with another output", 3, sum(B, [0, 0, 0, 1])],
  ])("%s is another request, and draws no warning", async (_, second, printed) => {
    const { counts, codes } = await read({
      store: messageFile(S, [reply(3, B)]),
      log: [used("a", second, printed), result(70, printed)],
    });
    expect([counts, codes]).toEqual([sum(B, printed), []]);
  });
});

test.each([
  [{}, join("home", ".cline", "data", "sessions")],
  [{ CLINE_DIR: "a" }, join("a", "data", "sessions")],
  [{ CLINE_DIR: "a", CLINE_DATA_DIR: "b" }, join("b", "sessions")],
  [{ CLINE_DATA_DIR: "b", CLINE_SESSION_DATA_DIR: "c" }, "c"],
])("the usual place with %j", (variables, place) => {
  expect(cline.usualPlaces({ home: "home", variables })).toEqual([place]);
});

test("files that hold keys are never opened", async () => {
  const names = ["providers.json", "secrets.json", "cline_mcp_settings.json", "connectors.db"];
  const bait = Object.fromEntries(names.map((name) => [name, messageFile(S, [reply(2, B)])]));
  expect((await read({ ...bait, log: messageFile(S, [reply(3, A)]) })).counts).toEqual(A);
});

test("a title comes from the manifest beside the log", async () => {
  const folder = temporaryFolder({ [`${S}.json`]: manifest(S) });
  const search = async (path) => [JSON.parse(readFileSync(path, "utf8"))];
  expect(await cline.titleOf(S, join(folder, "agent_7.messages.json"), search)).toBe(PRIVATE_MARKER);
});

const LONGER = [10, 9000, 0, 30];
test.each([
  ["a message file", messageFile(S, [reply(2, A, { content: [call("read_files")] }), reply(4, LONGER)])],
  ["stdout", [used("a", 2, A), ...toolLines("a", 3, "read_files"), used("a", 4, LONGER)]],
])("the growth of a prompt in %s is put down to the tool that was called", async (_, log) => {
  const { spend } = await read({ log }, { model: MODEL });
  expect(JSON.stringify(spend.explain())).toContain("read_files");
});
