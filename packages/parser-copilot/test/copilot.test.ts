import { join } from "node:path";
import { PRIVATE_MARKER, readerFor, sum } from "@tollbook/core/testing";
import { describe, expect, test } from "vitest";
import { copilot } from "../src/index.js";
import {
  compaction,
  database,
  event,
  MODEL,
  message,
  prompt,
  record,
  request,
  result,
  resume,
  shutdown,
  span,
  start,
  usageFile,
} from "./lines.js";

const read = readerFor(copilot);

const A = [10, 1000, 200, 30];
const B = [11, 1200, 210, 40];
const C = [12, 1400, 220, 50];
const outputOf = (counts) => [0, 0, 0, counts[3]];

async function expectExactly(files, counts) {
  const outcome = await read(files);
  expect([outcome.counts, outcome.total.lowerBound, outcome.codes]).toEqual([counts, false, []]);
  return outcome;
}
async function expectAtLeast(files, counts) {
  const outcome = await read(files);
  expect([outcome.counts, outcome.total.lowerBound]).toEqual([counts, true]);
  return outcome;
}

describe.each([
  ["with usage records", [request(1, A), request(2, B)].flat(), [message(1), message(2)]],
  ["without usage records", [message(1, A), message(2, B)], [message(1, A), message(2, B)]],
])("a run %s", (_, stored, printed) => {
  const files = Object.entries({
    events: [start("s"), prompt(0), ...stored, shutdown(4, sum(A, B))],
    "store.db": database("s", [
      [1, A],
      [2, B],
    ]),
    spans: [span("s", 1, A), span("s", 2, B), span("s", 3, sum(A, B), { operation: "invoke_agent" })],
    usage: usageFile(sum(A, B)),
    stdout: [prompt(0), ...printed, result("s", 3)],
  });
  const choices = Array.from({ length: 31 }, (_, mask) => files.filter((_, place) => (mask + 1) & (1 << place)));
  test.each(
    choices.map((chosen) => [chosen.map(([name]) => name).join(", "), chosen]).filter(([names]) => names !== "stdout"),
  )("counts once in %s", async (_, chosen) => {
    const { total, records } = await expectExactly(Object.fromEntries(chosen), sum(A, B));
    expect(total.sessions).toBe(1);
    expect(JSON.stringify(records)).not.toContain(PRIVATE_MARKER);
  });
});

describe("shutdowns", () => {
  test("of one run each are added, although each is above the last", () =>
    expectExactly(
      { log: [start("s"), message(1, A), shutdown(2, A), resume(3), message(4, B), shutdown(5, B)] },
      sum(A, B),
    ));

  test("of a running total count their growth, by model", async () => {
    const last = shutdown(5, { [MODEL]: sum(A, B), "gpt-5": C });
    const { by } = await read({ log: [start("s"), message(1, A), shutdown(2, A), resume(3), message(4, B), last] });
    expect(by("model")).toEqual({ [MODEL]: sum(A, B), "gpt-5": C });
  });

  test("count the growth of their credits", async () => {
    const log = [start("s"), shutdown(2, A, { credits: 1 }), resume(3), shutdown(5, sum(A, B), { credits: 3 })];
    expect((await read({ log })).total.reportedUsd).toBeCloseTo(0.03, 9);
  });

  test("have a compaction's credits and not its tokens", async () => {
    const log = [
      start("s"),
      ...request(1, A, { credits: 1 }),
      ...compaction(2, C, 2),
      shutdown(5, sum(A, B), { credits: 7 }),
    ];
    const store = database("s", [
      [1, A, 1],
      [2, C, 2, "compaction"],
    ]);
    for (const files of [{ log }, { log, store }, { store, usage: usageFile(sum(A, B), { credits: 7 }) }])
      expect((await expectExactly(files, sum(A, B, C))).total.reportedUsd).toBeCloseTo(0.07, 9);
  });

  test("measure responses that have no counts", async () => {
    await expectExactly({ log: [start("s"), message(1), shutdown(2, A)] }, A);
    await expectAtLeast({ log: [start("s"), message(1)] }, sum());
  });

  test("yield to a usage file of a later run only what it adds", () =>
    expectExactly({ log: [start("s"), message(1, A), shutdown(2, A)], usage: usageFile(sum(A, B)) }, sum(A, B)));
});

describe("a killed run", () => {
  const log = [start("s"), message(1, A), resume(3), message(4, B), shutdown(5, B)];

  test("of an old version is a lower bound", () => expectAtLeast({ log }, sum(outputOf(A), B)));

  test("stays one beside a usage file that left it out", () =>
    expectAtLeast({ log, usage: usageFile(B) }, sum(outputOf(A), B)));

  test("is measured by the database", () => expectExactly({ log, store: database("s", [[1, A]]) }, sum(A, B)));

  test.each([[B], [sum(A, B)]])("with usage records counts once, whether or not a later total has it", (total) =>
    expectExactly({ log: [start("s"), ...request(1, A), resume(3), ...request(4, B), shutdown(5, total)] }, sum(A, B)),
  );

  test("is a gap in a compaction", () =>
    expectAtLeast({ log: [start("s"), ...request(1, A), compaction(2, B)[0]] }, A));

  test("is a gap on stdout", () => expectAtLeast({ log: [prompt(0)] }, sum()));
});

test("stdout alone is a gap in its session", async () => {
  expect((await expectAtLeast({ log: [message(1), result("s", 2)] }, sum())).records).toMatchObject([{ session: "s" }]);
  await expectAtLeast({ log: [message(1, A), result("s", 2)] }, outputOf(A));
  await expectAtLeast({ log: [result("s", 2)] }, sum());
});

describe.each([
  ["with usage records", (second, counts, session) => request(second, counts, { session })],
  ["without usage records", (second, counts) => [message(second, counts)]],
])("a fork %s", (_, turn) => {
  const copied = [...turn(1, A, "parent"), shutdown(2, A)];
  const parent = [start("parent"), ...copied, resume(20), ...turn(21, C, "parent"), shutdown(22, sum(A, C))];
  const forkOf = (name, second, counts) => [
    start(name, second),
    ...copied,
    resume(second),
    ...turn(second + 1, counts, name),
    shutdown(second + 2, sum(A, counts)),
  ];
  const fork = forkOf("fork", 10, B);

  test("leaves its copies to its parent", async () => {
    const { by } = await expectExactly({ parent, fork, usage: usageFile(sum(A, B)) }, sum(A, B, C));
    expect(by("session")).toEqual({ parent: sum(A, C), fork: B });
  });

  test("counts them once if the parent is absent", () =>
    expectExactly({ fork, other: forkOf("another", 30, C) }, sum(A, B, C)));
});

test("a fork's usage records are its absent parent's rows", () => {
  const fork = [start("fork", 10), ...request(1, A, { session: "parent" }), shutdown(2, A)];
  return expectExactly({ fork, store: database("parent", [[1, A]]) }, A);
});

test("a request has its subagent, provider, effort and place", async () => {
  const { records } = await read({
    log: [
      start("s"),
      event("subagent.started", 1, { agentName: "explore" }, "a1"),
      record(2, A, { agent: "a1", reasoningEffort: "high", reasoningTokens: 7 }),
      resume(3, { cwd: "/work/blog", branch: "draft" }),
      record(4, B, { isByok: true, providerType: "anthropic" }),
    ],
  });
  expect(records).toMatchObject([
    {
      agent: "a1",
      agentType: "explore",
      provider: "github-copilot",
      effort: "high",
      tokens: { reasoning: 7 },
      branch: "main",
    },
    { agent: null, provider: "anthropic", project: "blog", branch: "draft" },
  ]);
});

test("a tool's result is put down to the tool that a record or a message names", async () => {
  const next = [10, 1210, 900, 30];
  const store = database("s", [
    [1, A],
    [2, next],
  ]);
  for (const first of [record(1, A, { toolCounts: { bash: 1 } }), message(1, A, ["bash"])])
    expect((await read({ log: [start("s"), first], store })).spend.explain().causes).toHaveProperty("tool:bash");
});

test.each([[["cache_read.", "cache_creation."]], [["cache_read_", "cache_creation_"]]])(
  "a span has its cache counts under %s",
  async (names) => {
    const { total } = await expectExactly({ log: [span("s", 1, A, { names, "github.copilot.nano_aiu": 2e12 })] }, A);
    expect(total.reportedUsd).toBe(20);
  },
);

test("counts that are missing are a change of format, unless the request failed", async () => {
  const bare = span("s", 1, A, { "gen_ai.usage.input_tokens": undefined });
  for (const log of [
    [bare],
    [start("s"), record(1, A, { inputTokens: undefined })],
    [start("s"), event("session.shutdown", 1)],
  ])
    expect((await expectAtLeast({ log }, sum())).codes).toEqual(["format-drift"]);
  await expectExactly({ log: [{ ...bare, status: { code: 2 } }, span("s", 2, B)] }, B);
});

test("a model is priced without its context size, and at its tier", async () => {
  const costOf = async (model) => (await read({ log: [start("s"), record(1, A, { model })] })).total.costUsd;
  const plain = await costOf("claude-opus-4.6");
  expect(plain).toBeGreaterThan(0);
  expect(await costOf("claude-opus-4.6-1m")).toBe(plain);
  expect(copilot.priceIds("claude-opus-4.6-fast", null)).toContainEqual({ id: "claude-opus-4.6", serviceTier: "fast" });
});

test("files that hold secrets are not read", () => {
  const names = ["config.json", "providers.json", "mcp-config.json", "mcp-secrets/a", "mcp-oauth-config/b"];
  return expectExactly(
    { ...Object.fromEntries(names.map((name) => [name, [span("s", 1, A)]])), log: [span("s", 2, B)] },
    B,
  );
});

test("the usual places follow the variables", () => {
  const variables = { COPILOT_HOME: "elsewhere", COPILOT_OTEL_FILE_EXPORTER_PATH: "spans.jsonl" };
  expect(copilot.usualPlaces({ home: "home", variables: {} })).toContain(join("home", ".copilot", "session-state"));
  expect(copilot.usualPlaces({ home: "home", variables })).toEqual([
    ...["session-state", "session-store.db", "otel"].map((name) => join("elsewhere", name)),
    "spans.jsonl",
  ]);
});
