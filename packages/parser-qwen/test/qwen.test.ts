import { join } from "node:path";
import { readerFor, sum, temporaryFolder } from "@tollbook/core/testing";
import { describe, expect, test } from "vitest";
import { qwen } from "../src/index.js";
import {
  init,
  ledgerLine,
  lifecycle,
  MODEL,
  prompt,
  reply,
  request,
  response,
  result,
  runRecord,
  streamed,
  system,
  toolResult,
} from "./lines.js";

const read = readerFor(qwen);
const spent = async (files) => {
  const { counts, total } = await read(files);
  return [counts, total.lowerBound ? "gap" : "whole"];
};

const A = [8000, 0, 0, 150];
const B = [2400, 6000, 0, 80];
const CHILD = [500, 100, 0, 40];
const MEMORY = [900, 700, 0, 90];
const NOTHING = [0, 0, 0, 0];
const AGENT = { agent: "call_1" };

describe("one run in every source", () => {
  const requests = { A, B, CHILD, MEMORY };
  const sources = {
    chat: [[prompt(), reply("a", A, 1, { calls: { call_1: "agent" } }), reply("b", B, 3)], "A B"],
    subagent: [
      [prompt(AGENT), reply("c", CHILD, 2, AGENT), reply("d", null, 2, { ...AGENT, calls: { c2: "glob" } })],
      "CHILD",
    ],
    telemetry: [[...request("a", A), ...request("c", CHILD, 2, AGENT), ...request("b", B, 3)], "A B CHILD"],
    ledger: [
      [ledgerLine("a", A), ledgerLine("c", CHILD, 2, "explore"), ledgerLine("b", B, 3), ledgerLine("m", MEMORY, 4)],
      "A B CHILD MEMORY",
    ],
    runs: [[runRecord(sum(A, B, CHILD, MEMORY))], "A B CHILD MEMORY"],
    stdout: [
      [init(), streamed("a", A), streamed("c"), toolResult(), streamed("b", B), result(sum(A, B, CHILD))],
      "A B CHILD",
    ],
  };
  const names = Object.keys(sources);
  const filesOf = (chosen) => Object.fromEntries(chosen.map((name) => [name, sources[name][0]]));

  test("any choice of them counts each request that it shows once", async () => {
    for (let bits = 1; bits < 2 ** names.length; bits++) {
      const chosen = names.filter((_, at) => bits & (1 << at));
      const shown = [...new Set(chosen.flatMap((name) => sources[name][1].split(" ")))];
      const expected = [sum(...shown.map((name) => requests[name])), shown.includes("CHILD") ? "whole" : "gap"];
      expect(await spent(filesOf(chosen)), chosen.join()).toEqual(expected);
    }
  });

  test("tools are named by a chat, a subagent's later line, and stdout", async () => {
    const toolsOf = (name) => {
      const seen = [];
      const reader = (name === "stdout" ? qwen.formats[3] : qwen.formats[0]).open({
        observe: (kind, { tools }) => kind === "usage" && seen.push(tools),
      });
      for (const line of sources[name][0]) reader.read(line);
      return seen.filter(Boolean).flat();
    };
    expect(["chat", "subagent", "stdout"].map(toolsOf)).toEqual([["agent"], ["glob"], ["glob", "glob"]]);
  });

  test("each gives the facts that the others lack", async () => {
    const { records } = await read(filesOf(names));
    const place = { model: MODEL, project: "webshop", branch: "main", detail: "request" };
    expect(records).toMatchObject([
      { ...place, id: "qwen:a", agent: null },
      { ...place, id: "qwen:c", agent: "explore-call_1", agentType: "explore" },
      { ...place, id: "qwen:b" },
      { ...place, id: "qwen:m", agent: null },
    ]);
  });
});

describe("the store", () => {
  test.each([false, true])("thoughts count once (outside the output: %s)", async (thoughtsApart) => {
    const { records } = await read({ chat: [reply("a", B, 1, { thoughtsApart })] });
    expect(records[0].tokens).toMatchObject({ input: 2400, cacheRead: 6000, output: 80, reasoning: 10 });
  });

  test("an old chat holds its own telemetry, and two requests may have the same counts", async () => {
    const old = { old: true };
    const chat = [response("a", A, 1, old), reply("a", A), response("b", A, 2, old), reply("b", A, 2)];
    expect(await spent({ chat })).toEqual([sum(A, A), "whole"]);
  });

  test("a request that never ended is a gap, and one that failed is not", async () => {
    const telemetry = [...request("a", A), lifecycle("b", "started", 2)];
    expect(await spent({ telemetry })).toEqual([A, "gap"]);
    expect(await spent({ telemetry: [...telemetry, lifecycle("b", "ended", 2)] })).toEqual([A, "whole"]);
  });

  test("a reply without counts is a gap unless telemetry was read", async () => {
    const chat = [reply("a", null)];
    expect(await spent({ chat })).toEqual([NOTHING, "gap"]);
    expect(await spent({ chat, telemetry: request("a", A) })).toEqual([A, "whole"]);
  });

  test("a run's record is not set against a killed run's requests", async () => {
    const telemetry = [...request("a", A), ...request("b", B, 21)];
    expect((await read({ telemetry, runs: [runRecord(sum(B, MEMORY), 20, 29)] })).counts).toEqual(sum(A, B, MEMORY));
  });

  test("a torn record is a gap, although the next one is whole", async () => {
    expect(await spent({ runs: `{\n${JSON.stringify(runRecord(B, 20, 29))}\n` })).toEqual([B, "gap"]);
  });

  test("a record that is not one run's adds nothing", async () => {
    const { counts, codes } = await read({ chat: [reply("a", A)], runs: [{ ...runRecord(B), runScoped: undefined }] });
    expect([counts, codes]).toEqual([A, []]);
  });

  test.each([
    { ...reply("a", A), usageMetadata: { prompt: 5 } },
    system("e", 1, "ui_telemetry", { uiEvent: { "event.name": "qwen-code.api_response" } }),
    { ...ledgerLine("a", A), inputTokens: undefined },
    { ...runRecord(A), models: { [MODEL]: { tokens: 5 } } },
    { ...streamed("a", A), message: { id: "out-a" } },
  ])("counts that have moved are a warning and a gap (%#)", async (line) => {
    const { codes, total } = await read({ log: [line] });
    expect([codes, total.lowerBound]).toEqual([["format-drift"], true]);
  });

  test("a cached count above the prompt's damages its line", async () => {
    expect((await read({ chat: [reply("a", A), reply("b", [-5, 10, 0, 20])] })).codes).toEqual(["damaged-line"]);
  });
});

describe("a fork", () => {
  const [copied, own] = [{ session: "f", forkedFrom: "s" }, { session: "f" }];
  const fork = {
    forkChat: [reply("a", A, 1, copied), reply("b", B, 21, own)],
    forkTelemetry: [...request("a", A, 1, copied), ...request("b", B, 21, own)],
    forkStdout: [init("f"), streamed("b", B, "f"), result(sum(A, B), "f")],
  };

  test.each([
    ["nothing", {}],
    ["store", { chat: [reply("a", A)], telemetry: request("a", A), runs: [runRecord(A), runRecord(B, 20, 29, "f")] }],
    ["stdout", { stdout: [init(), streamed("a", A), result(A)] }],
  ])("leaves its copies to its parent, of which there is: %s", async (_, parent) => {
    expect((await read({ ...parent, ...fork })).by("session")).toEqual({ s: A, f: B });
  });
});

describe("stdout", () => {
  const first = [init(), streamed("a", A), result(sum(A, CHILD))];
  const second = [init(), streamed("b", B), result(sum(A, CHILD, B))];

  test("a resumed run's total holds the earlier runs, in any order", async () => {
    for (const files of [{ first, second }, { log: [...second, ...first] }, { json: JSON.stringify(second) }])
      expect(await spent(files)).toEqual([sum(A, B, CHILD), "whole"]);
  });

  test("a killed run is a gap, although another run of its session ends", async () => {
    expect(await spent({ log: [init()] })).toEqual([NOTHING, "gap"]);
    expect(await spent({ log: [streamed("a", A)] })).toEqual([A, "gap"]);
    expect((await spent({ killed: first.slice(0, 2), second }))[1]).toBe("gap");
    expect((await spent({ log: [...first.slice(0, 2), ...second] }))[1]).toBe("gap");
  });

  test("a request whose thoughts stdout leaves out is still its chat's", async () => {
    const files = {
      chat: [reply("a", A, 1, { thoughtsApart: true })],
      log: [init(), streamed("a", [8000, 0, 0, 140])],
    };
    expect((await read(files)).counts).toEqual(A);
  });

  test("another program's run is left alone, also after one of its own", async () => {
    const { qwen_code_version: _, ...unnamed } = init("x");
    const cached = { ...result(B, "y"), usage: { input_tokens: 5, cache_creation_input_tokens: 0, output_tokens: 5 } };
    const log = [...first, cached, { ...unnamed, acme_version: "3" }, streamed("x", B, "x"), result(B, "x")];
    expect((await read({ log })).by("session")).toEqual({ s: sum(A, CHILD) });
  });
});

test("a title is the chat's last, whichever file holds the usage", async () => {
  const titles = ["Old", "New"].map((customTitle) => system(customTitle, 2, "custom_title", { customTitle }));
  const search = async (path) => (path === "p/chats/s.jsonl" ? titles : []);
  for (const path of ["p/chats/s.jsonl", "p/chats/s.telemetry.json", "p/subagents/s/agent-1.jsonl"])
    expect(await qwen.titleOf("s", path, search)).toBe("New");
  expect(await qwen.titleOf("other", "p/chats/s.jsonl", search)).toBeNull();
});

test("the usual places follow both variables", () => {
  const places = (variables) => qwen.usualPlaces({ home: "h", variables });
  const store = (folder) => ["projects", "usage", "usage_record.jsonl"].map((name) => join(folder, name));
  expect(places({})).toEqual(store("h/.qwen"));
  expect(places({ QWEN_HOME: "q" })).toEqual(store("q"));
  expect(places({ QWEN_HOME: "q", QWEN_RUNTIME_DIR: "r" })).toEqual([...store("r"), ...store("q")]);
  expect(places({ QWEN_RUNTIME_DIR: "r" })).toEqual([...store("r"), store("h/.qwen")[2]]);
});

test("files with secrets are not read, and a log that only has such a name is", async () => {
  const secret = [reply("a", A)];
  const files = { ".qwen/account.json": secret, ".qwen/settings.json": secret, ".qwen/oauth_creds.json": secret };
  expect((await read(temporaryFolder({ ...files, "saved/account.json": [reply("b", B)] }))).counts).toEqual(B);
});
