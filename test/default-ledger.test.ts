import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { fill, WRITERS } from "../bench/corpus/index.js";
import { response } from "../packages/parser-claude/test/lines.js";
import { writeDatabase } from "../packages/sqlite/src/index.js";
import { startTollbook, tollbook } from "./support/cli.js";
import { countsOf, folder, ROOT, sum, writeFiles } from "./support/files.js";
import { A, B, BOTH } from "./support/samples.js";

const OLD = ".claude/projects/old/a.jsonl";
const NEW = ".claude/projects/new/b.jsonl";
const logB = [response("b", B, { session: "later" })];

/** A home whose first log has been seen and deleted, and whose second has not been seen. */
function homeWithHistory(...flags) {
  const home = folder({ [OLD]: [response("a", A)] });
  const first = tollbook(["--json", ...flags], { home });
  rmSync(join(home, OLD));
  writeFiles(home, { [NEW]: logB });
  const run = (args = [], options = {}) => tollbook([...args, "--json"], { home, ...options });
  const counts = (...given) => countsOf(run(...given).json.total);
  return { home, first, run, counts, ledger: join(home, ".config/tollbook/ledger.db") };
}

test("history is kept unasked, and only the first run says where", () => {
  const { first, run, ledger } = homeWithHistory();
  const { json, stderr } = run();
  expect([first.stderr, countsOf(json.total), stderr]).toEqual([expect.stringContaining(ledger), BOTH, ""]);
  expect(readdirSync(dirname(ledger))).toEqual(["ledger.db"]);
});

test.each([
  ["--no-ledger", ["--no-ledger"], {}],
  ["TOLLBOOK_LEDGER=off", [], { TOLLBOOK_LEDGER: "off" }],
  ["a path", [".claude"], {}],
])("with %s it is neither read nor written", (_, args, env) => {
  const { home, counts, ledger } = homeWithHistory();
  const before = readFileSync(ledger);
  expect([counts(args, { env, cwd: home }), readFileSync(ledger)]).toEqual([B, before]);
});

test("--output does not overwrite a log that is unchanged", () => {
  const { home, run } = homeWithHistory();
  run();
  expect(run(["--output", join(home, NEW)]).stderr).toContain("is a log or a ledger");
});

test("a home with no logs gets no ledger", () => {
  const home = folder({ ".claude/projects/notes.md": "hello" });
  tollbook([], { home });
  expect(existsSync(join(home, ".config"))).toBe(false);
});

test("a report's flags are not stored, and apply to deleted logs too", () => {
  const { run, ledger } = homeWithHistory("--label", "who=annabel");
  expect([run(["--by", "who"]).status, readFileSync(ledger).includes("annabel")]).toEqual([2, false]);
  expect(run(["--by", "who", "--label", "who=bo"]).json.rows).toMatchObject([{ key: { who: "bo" }, records: 2 }]);
});

test("what was kept unasked counts only in a usual place that is not excluded, but what was ingested always does", () => {
  const { home, counts, run } = homeWithHistory();
  const other = { env: { CLAUDE_CONFIG_DIR: folder() } };
  expect([counts(["--exclude", "old"]), counts([], other), counts()]).toEqual([B, [0, 0, 0, 0], BOTH]);
  run(["ingest", join(home, NEW)]);
  expect(counts([], other)).toEqual(B);
});

test("the history of a desktop task outlives its folder", () => {
  const task = ".config/Claude/local-agent-mode-sessions/account/org/task";
  const home = folder({ [`${task}/.claude/projects/p/a.jsonl`]: [response("a", A)] });
  tollbook([], { home });
  rmSync(join(home, task), { recursive: true });
  expect(countsOf(tollbook(["--json"], { home }).json.total)).toEqual(A);
});

test("what an outside parser kept counts only while it is loaded", () => {
  const { home, run } = homeWithHistory();
  const parser = ["--parser", join(ROOT, "examples/parser-abacus")];
  writeFiles(home, { ".claude/projects/x": readFileSync(join(ROOT, "examples/parser-abacus/samples/run.jsonl")) });
  const harnesses = (...args) => run(["--by", "harness", ...args]).json.rows.map(({ key }) => key.harness);
  expect([harnesses(...parser), harnesses(), harnesses(...parser)]).toEqual([
    ["abacus", "claude"],
    ["claude"],
    ["abacus", "claude"],
  ]);
});

describe("a ledger that cannot be written gives the same answer", () => {
  test.each([
    ["read-only", (ledger) => chmodSync(ledger, 0o400)],
    ["in a read-only folder", (ledger) => chmodSync(dirname(ledger), 0o500)],
  ])("when it is %s", (_, protect) => {
    const { run, ledger } = homeWithHistory();
    protect(ledger);
    const { json, status, stderr } = run([], { unprivileged: true });
    chmodSync(dirname(ledger), 0o700);
    expect([countsOf(json.total), status, stderr, readdirSync(dirname(ledger))]).toEqual([BOTH, 0, "", ["ledger.db"]]);
  });

  test.each(["begin exclusive", "pragma store.journal_mode = delete; begin exclusive"])(
    "under the lock of `%s`",
    (sql) => {
      const { counts, ledger } = homeWithHistory();
      const locked = writeDatabase(ledger, 0, (connection) => {
        connection.exec(sql);
        return counts();
      });
      expect([locked, counts()]).toEqual([BOTH, BOTH]);
    },
  );
});

test.each([
  ["is text", () => Buffer.from("notes")],
  ["is cut", (bytes) => bytes.subarray(0, 20_000)],
  [
    "has a flipped bit in a file's name",
    (bytes) => Buffer.from(bytes.latin1Slice().replace("a.jsonl", "c.jsonl"), "latin1"),
  ],
  [
    "has a flipped bit in a sum",
    (bytes) => Buffer.from(bytes.latin1Slice().replace(",1,1000,0,", ",1,1001,0,"), "latin1"),
  ],
])("one that %s is named and left as it is, and the logs answer as a lower bound", (_, spoil) => {
  const { home, run, ledger } = homeWithHistory();
  run();
  writeFileSync(ledger, spoil(readFileSync(ledger)));
  const before = readFileSync(ledger);
  const { json, status } = run();
  expect([countsOf(json.total), json.total.gaps.damaged, json.problems, status]).toMatchObject([
    B,
    1,
    [{ file: ledger }],
    4,
  ]);
  expect([tollbook(["check", "--max-usd", "9"], { home }).status, readFileSync(ledger)]).toEqual([4, before]);
});

test("a version 1 ledger is taken over whole", () => {
  const sample = join(ROOT, "packages/ledger/test/samples/version-1-notes.db");
  const home = folder({ ".config/tollbook/ledger.db": readFileSync(sample), [NEW]: logB });
  const expected = sum(countsOf(tollbook([sample, "--json"]).json.total), B);
  const before = countsOf(tollbook(["--json"], { home }).json.total);
  rmSync(join(home, NEW));
  expect([before, countsOf(tollbook(["--json"], { home }).json.total)]).toEqual([expected, expected]);
});

test("a watch counts deleted logs, and what grows beside them", async () => {
  const { home } = homeWithHistory();
  const { child, until } = startTollbook(["watch", "--json"], { home });
  await until(({ total }) => total.records === 2);
  writeFiles(home, { [NEW]: [...logB, response("c", A, { session: "later" })] });
  const { total } = await until((line) => line.total.records === 3);
  child.kill();
  expect(countsOf(total)).toEqual(sum(BOTH, A));
});

test("a watch sees a change that another process has already kept", async () => {
  const { home, run } = homeWithHistory();
  const { child, until } = startTollbook(["watch", "--json"], { home });
  await until(({ total }) => total.records === 2);
  child.kill("SIGSTOP");
  writeFiles(home, { [NEW]: [...logB, response("c", A, { session: "later" })] });
  run();
  child.kill("SIGCONT");
  const { total } = await until((line) => line.total.records === 3);
  child.kill();
  expect(countsOf(total)).toEqual(sum(BOTH, A));
});

test("eight processes at once, with kills among them, never fail and lose nothing", async () => {
  const home = new Home(folder(), 5, 100);
  const options = { home: home.root };
  for (let round = 0; round < 4; round++) {
    const started = Array.from({ length: 8 }, () => {
      fill(home, [WRITERS.claude, WRITERS.codex], { requests: home.requests + 60 });
      return startTollbook(["--json"], options);
    });
    // The last has seen every log, and is never killed.
    const killed = [round, round + 3];
    for (const at of killed) setTimeout(() => started[at].child.kill("SIGKILL"), 250 + 120 * round + 40 * at);
    const exits = await Promise.all(started.map(({ exited }) => exited));
    expect(exits.filter((_, at) => !killed.includes(at))).toEqual(Array(6).fill(0));
    for (const harness of [".claude", ".codex"]) rmSync(join(home.root, harness), { recursive: true, force: true });
    const { json, status } = tollbook(["--json"], options);
    expect([countsOf(json.total), status]).toEqual([countsOf({ tokens: home.served }), 0]);
  }
});
