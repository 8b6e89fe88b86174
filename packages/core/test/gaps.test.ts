import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { observationParser } from "../../../test/support/observations.js";
import { costOfUsage, Meter, readLogs } from "../src/index.js";
import { reconciled } from "../src/parser.js";
import { atMs, temporaryFolder } from "../src/testing.js";

const parser = observationParser();

/** A dollar for 1,000 tokens of `m` or `twin`, twice that above 1,000 prompt tokens of `tiered`, and a cent of `cheap`. */
const rates = (usd) => ({ inputPerMTok: usd * 1000, outputPerMTok: usd * 1000 });
const PRICES = {
  m: rates(1),
  twin: rates(1),
  cheap: rates(0.01),
  tiered: { ...rates(1), tiers: [{ above: 1000, ...rates(2) }] },
};

const line = (kind, id, more) => ({ kind, given: { id, session: "s", timeMs: atMs(0), model: "m", ...more } });
const usage = (id, input, more) => line("usage", id, { tokens: { input }, ...more });
const placeholder = (id, input, more) => usage(id, 0, { tokens: { input, output: 2 }, placeholder: true, ...more });
const FAILURE = line("problem", "g", { severity: "error", code: "damaged-file" });

function read(files, options) {
  const root = temporaryFolder(files);
  for (const folder of options?.folders ?? []) mkdirSync(join(root, folder), { recursive: true });
  const prices = { override: (model) => PRICES[model], shipped: false };
  return readLogs([root], { parsers: [parser], timezone: "UTC", prices, ...options });
}

const total = async (lines, options) => (await read({ log: lines }, options)).summary();
const reasons = ({ gaps }) => Object.fromEntries(Object.entries(gaps).filter(([, count]) => count > 0));
const verdictOf = (spend, budget) => spend.check([{ name: "cap", ...budget }], { now: "2026-12-15" }).verdict;
const rowsOf = (spend, budget) =>
  spend
    .check([{ name: "cap", ...budget }], { now: "2026-12-15" })
    .budgets.map(({ key, verdict, unseen }) => [...Object.values(key), verdict, ...unseen.map(({ reason }) => reason)]);

describe("a ceiling", () => {
  test("is the figure itself where there is no gap", async () =>
    expect(await total([usage("p", 500)])).toMatchObject({ lowerBound: false, atMostUsd: 0.5, atMostTokens: 500 }));

  test("has no dollars where some tokens have no price", async () =>
    expect(await total([usage("p", 500, { model: "other" })])).toMatchObject({ atMostUsd: null, atMostTokens: 500 }));

  const [tool, later] = [{ tools: ["Read"] }, { timeMs: atMs(1) }];
  test.each([
    ["the next prompt's growth, after a tool call", tool, usage("q", 400, later), 300],
    ["the longest response, with no tool call", {}, usage("q", 400, later), 128_000],
    ["the longest response, if the next prompt is smaller", tool, usage("q", 50, later), 128_000],
    ["the longest response, if the next prompt is another agent's", tool, usage("q", 400, { agent: "a" }), 128_000],
    ["the longest response, if the next prompt is another model's", tool, usage("q", 400, { model: "twin" }), 128_000],
    ["the longest response, if the larger prompt came first", { ...tool, ...later }, usage("q", 400), 128_000],
    ["the longest response, if the prompt grew by more", tool, usage("q", 900_000, later), 128_000],
  ])("gives an unfinished response %s", async (_, more, next, output) => {
    const summary = await total([placeholder("p", 100, more), next]);
    const tokens = 100 + output + next.given.tokens.input;
    expect(summary).toMatchObject({ lowerBound: true, atMostTokens: tokens, atMostUsd: tokens / 1000 });
    expect(reasons(summary)).toEqual({ "unfinished-response": 1 });
  });

  test.each([
    ["unmeasured", line("unmeasured", "g")],
    ["unmeasured", placeholder("g", 1, { lowerBound: true })],
    ["unseen-subagent", line("unseen-subagent", "g", { subagent: "child" })],
    ["damaged", line("damaged", "g")],
    ["damaged", FAILURE],
  ])("is absent beside a gap that is %s", async (reason, gap) => {
    const summary = await total([usage("p", 500), gap]);
    expect([reasons(summary), summary.atMostUsd, summary.atMostTokens]).toEqual([{ [reason]: 1 }, null, null]);
  });

  test("prices a total at the tier that one of its requests may have reached", async () => {
    const lines = [usage("t", 1500, { model: "tiered", detail: "total" })];
    expect(await total(lines)).toMatchObject({ costUsd: 1.5, atMostUsd: 3, atMostTokens: 1500 });
    const narrow = await total(lines, { parsers: [{ ...parser, staysBelowLongContext: true }] });
    expect([reasons(narrow), narrow.atMostUsd]).toEqual([{ "long-context": 1 }, 1.5]);
    expect(reasons(await total([usage("t", 1000, { model: "tiered", detail: "total" })]))).toEqual({});
  });

  test("doubts the tier of only those tokens of a total that a reported figure missed", async () => {
    const reconcile = ([each]) => [
      reconciled(each, { sharedCost: { usd: 1 }, uncovered: { ...each.tokens, input: 200 } }),
    ];
    const lines = [usage("t", 1500, { model: "tiered", detail: "total" })];
    expect(await total(lines, { parsers: [{ ...parser, reconcile }] })).toMatchObject({ costUsd: 1.2, atMostUsd: 1.4 });
  });

  test("of the total adds up those of the rows, and of the records", async () => {
    const spend = await read({ log: [placeholder("p", 100), placeholder("q", 200, { session: "t" })] });
    const { rows, total: all } = spend.report({ by: ["session"] });
    expect([...rows, all].map(({ atMostUsd }) => atMostUsd)).toEqual([128.1, 128.2, 256.3]);
    expect([...spend.records()].map(({ gap, atMostUsd, atMostTokens }) => [gap, atMostUsd, atMostTokens])).toEqual([
      ["unfinished-response", 128.1, 128_100],
      ["unfinished-response", 128.2, 128_200],
    ]);
  });
});

describe("the gaps of a session", () => {
  const gapsIn = async (lines, rules?) => reasons(await total(lines, { parsers: [observationParser(rules)] }));
  const child = line("session", "child", { session: "child", parent: "s" });

  test("have one unmeasured run, although its subagent is unmeasured too", async () => {
    const lines = [line("start", "run"), child, line("unmeasured", "g", { session: "child" })];
    expect(await gapsIn(lines)).toEqual({ unmeasured: 1 });
  });

  test.each([
    ["lose a damaged line to a later total", {}, undefined],
    ["keep a damaged line if the later total is a lower bound", { lowerBound: true }, 1],
    ["keep a damaged line if the later total began after the run", { sinceMs: atMs(1) }, 1],
  ])("%s", async (_, more, damaged) => {
    const reading = line("reading", "t", { tokens: { input: 500 }, timeMs: atMs(2), ...more });
    expect((await gapsIn([usage("p", 100), line("damaged", "g"), reading])).damaged).toBe(damaged);
  });

  test.each([
    ["keep a subagent from before", 1, { "unseen-subagent": 1 }],
    ["lose a subagent from within", 4, {}],
    ["keep a subagent from after", 7, { "unseen-subagent": 1 }],
  ])("%s the span of a total that counts subagents", async (_, second, gaps) => {
    const lines = [
      usage("p", 100, { timeMs: atMs(3) }),
      line("reading", "t", {
        source: "sum",
        tokens: { input: 100 },
        timeMs: atMs(6),
        sinceMs: atMs(2),
        untilMs: atMs(6),
      }),
      line("unseen-subagent", "g", { timeMs: atMs(second) }),
    ];
    expect(await gapsIn(lines, { countSubagents: ["sum"] })).toEqual(gaps);
  });

  test("keep a nameless subagent if another call names the only one that is measured", async () => {
    const lines = [child, usage("p", 100, { session: "child" }), line("unseen-subagent", "nameless")];
    const named = line("unseen-subagent", "named", { subagent: "child" });
    expect([await gapsIn(lines), await gapsIn([...lines, named])]).toEqual([{}, { "unseen-subagent": 1 }]);
  });
});

test("a failed file's gap falls in the rows of its session", async () => {
  const spend = await read({ a: [usage("p", 1), FAILURE], b: [usage("q", 1, { session: "t" })] });
  const { rows } = spend.report({ by: ["day", "session"] });
  expect(rows.map((row) => [row.key.day, row.key.session, row.lowerBound])).toEqual([
    ["2026-12-15", "s", true],
    ["2026-12-15", "t", false],
  ]);
});

describe("a gate", () => {
  test.each([
    [{ usd: 0.1 }, "reached"],
    [{ usd: 128.1 }, "unknown"],
    [{ usd: 128.11 }, "within"],
    [{ tokens: 128_100 }, "unknown"],
    [{ tokens: 128_101 }, "within"],
    [{ usd: 1, unknown: "allow" }, "within"],
  ])("at %o over a bounded gap says %s", async (budget, verdict) =>
    expect(verdictOf(await read({ log: [placeholder("p", 100)] }), budget)).toBe(verdict),
  );

  test("warns of what it allowed only if that changed the verdict", async () => {
    const spend = await read({ log: [placeholder("p", 100)] });
    const codes = (usd) => spend.check([{ name: "cap", usd, unknown: "allow" }]).problems.map(({ code }) => code);
    expect([codes(1), codes(200)]).toEqual([["unknown-allowed"], []]);
  });

  test("never allows a failed log", async () =>
    expect(verdictOf(await read({ log: [FAILURE] }), { usd: 1, unknown: "allow" })).toBe("unknown"));

  test("counts a gap that may be in its selection, and no other", async () => {
    const files = { log: [usage("p", 1), line("unmeasured", "g", { session: "t", model: null, project: "web" })] };
    const spend = await read(files, { labels: { team: "a" } });
    const verdicts = [{ model: "m" }, { project: "api" }, { team: "b" }].map((where) =>
      verdictOf(spend, { usd: 1, where }),
    );
    expect(verdicts).toEqual(["unknown", "within", "within"]);
  });

  describe("misses a job", () => {
    const log = [usage("p", 1)];
    const jobs = async (files, layout, folders) =>
      rowsOf(await read(files, { layout, folders }), { usd: 1, per: ["job"], period: "day" });

    test.each([
      ["an empty log", { "b/agent.log": "" }],
      ["plain text", { "b/deep/agent.log": "Error: no key\n" }],
      ["nothing", {}],
    ])("whose folder holds %s", async (_, files) =>
      expect(await jobs({ "a/log": log, "a/empty/log": "", ...files }, "{job}", ["b"])).toEqual([
        ["a", "within"],
        ["b", "unknown", "no-log"],
      ]),
    );

    test("whose file is empty, unless its log is beside that", async () =>
      expect(await jobs({ "a.log": log, "a.err": "", "b.log": "", ".gitkeep": "", "notes.md": "x" }, "{job}")).toEqual([
        ["a", "within"],
        ["b", "unknown", "no-log"],
      ]));

    test("once, at the innermost folder that the layout names", async () =>
      expect(await jobs({ "t/run-a/log": log }, "{team}/run-{job}", ["u/run-b", "t/cache"])).toEqual([
        ["a", "within"],
        ["b", "unknown", "no-log"],
      ]));
  });

  describe("doubts a run file", () => {
    const run = (text) => ({ "a/tollbook-run.yaml": text, "a/log": [usage("p", 2000, { model: null })] });

    test.each([{ model: "m" }, { models: { x: "m" } }])("that names another model than %o", async (flags) => {
      const spend = await read(run("model: cheap"), flags);
      expect(spend.report()).toMatchObject({ total: { costUsd: 0.02 }, problems: [{ code: "flag-overruled" }] });
      expect([rowsOf(spend, { usd: 1 }), rowsOf(spend, { usd: 3 })]).toEqual([
        [["unknown", "flag-overruled"]],
        [["within"]],
      ]);
      expect(spend.check([{ name: "cap", usd: 1 }]).budgets[0].unseen[0].file).toMatch(/a\/tollbook-run\.yaml$/);
    });

    test("that moves spend out of a budget's label", async () => {
      const spend = await read(run("labels: { team: b }"), { model: "m", labels: { team: "a" } });
      expect(rowsOf(spend, { usd: 1, where: { team: "a" } })).toEqual([["unknown", "flag-overruled"]]);
      expect(rowsOf(spend, { usd: 3, per: ["team"] })).toEqual([["b", "within"]]);
    });

    test("that marks a replay, unless the cap holds anyway or replays are free", async () => {
      const spend = await read(run("replay: true"), { model: "m" });
      const budgets = [{ usd: 1 }, { usd: 3 }, { usd: 1, replays: "free" }];
      expect(budgets.map((budget) => rowsOf(spend, budget))).toEqual([
        [["unknown", "replay"]],
        [["within"]],
        [["within"]],
      ]);
    });

    test("not if it agrees with the flags, and names it all the same", async () => {
      const { problems, inputs } = (await read(run("model: m"), { model: "m" })).check([{ name: "cap", usd: 9 }]);
      expect(problems).toEqual([]);
      expect(inputs).toEqual({
        prices: [{ source: "override", version: "override", file: null }],
        runFiles: [expect.stringMatching(/a\/tollbook-run\.yaml$/)],
      });
    });
  });
});

describe("where", () => {
  const files = {
    log: [
      usage("p", 1, { session: "abc-1", project: "web-shop" }),
      usage("q", 10, { session: "abd-2", project: "web-api.v1" }),
      usage("r", 100, { session: "z", timeMs: atMs(-86_400), project: "old" }),
    ],
  };

  test.each([
    [{ project: "web-*" }, 11],
    [{ project: "*b*p*" }, 11],
    [{ project: "*.v1" }, 10],
    [{ project: "web" }, 0],
    [{ branch: "*" }, 0],
    [{ session: "abc" }, 1],
    [{ session: "a*-" }, 11],
    [{ harness: "*" }, 111],
  ])("%o selects %d tokens", async (where, tokens) =>
    expect((await read(files, { where })).summary().tokens.total).toBe(tokens),
  );

  test("refuses a harness that does not exist, in a budget too", async () => {
    await expect(read(files, { where: { harness: "xy" } })).rejects.toThrow('no harness "xy"');
    const spend = await read(files);
    expect(() => verdictOf(spend, { usd: 1, where: { harness: "xy" } })).toThrow('no harness "xy"');
  });

  test("warns of a value that nothing has at any time, and names the nearest", async () => {
    const spend = await read(files);
    const messages = (project) =>
      spend
        .check([{ name: "cap", usd: 1, period: "day", where: { project } }], { now: "2026-12-15" })
        .problems.map(({ message }) => message);
    expect([messages("old"), messages("webshop")]).toEqual([
      [],
      ["project=webshop matches nothing; the nearest is web-shop"],
    ]);
  });
});

test.each([
  ["2026-11-03T23:30:00-02:00", "2026-11-04"],
  ["2026-11-03", "2026-11-03"],
])("a run file's time %s dates what has none", async (time, day) => {
  const log = [usage("p", 1, { timeMs: null })];
  const files = { "a/tollbook-run.yaml": `time: ${time}`, "a/log": log };
  expect((await read(files, { since: day, until: day })).summary()).toMatchObject({ records: 1, fileDated: 0 });
  expect((await total(log)).fileDated).toBe(1);
});

test("an unmeasured record has no cost, and an unfinished one keeps its ceiling", async () => {
  const [gap, open] = (
    await read({ log: [line("unmeasured", "g"), placeholder("p", 100, { timeMs: atMs(1) })] })
  ).records();
  const pricing = { ...PRICES.m, source: "override" };
  expect(costOfUsage(gap, pricing)).toMatchObject({ usd: null, reason: "unmeasured", atMostUsd: null });
  expect(costOfUsage(open, pricing)).toMatchObject({ usd: 0.102, lowerBound: true, atMostUsd: 128.1 });
});

test("a meter that has recognised nothing has no cost", async () => {
  const meter = new Meter(parser, { prices: { override: PRICES.m } });
  const write = (text) => new Promise((done) => meter.write(text, done));
  await write('{"other":1}\n');
  expect(meter.summary).toMatchObject({ costUsd: null, atMostTokens: null });
  await write(`${JSON.stringify(usage("p", 500))}\n`);
  expect(meter.summary).toMatchObject({ costUsd: 0.5, atMostTokens: 500 });
});
