import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tollbook } from "../../../test/support/cli.js";
import { countsOf, folder, jsonLines, sum, writeFiles } from "../../../test/support/files.js";
import { PARSERS as parsers } from "../../../test/support/library.js";
import { A, B, BOTH, writeAllHarnesses } from "../../../test/support/samples.js";
import { counter, modelUsage, response } from "../../parser-claude/test/lines.js";
import { forget, ingest, withSpend } from "../src/index.js";

const newLedger = () => join(folder(), "ledger.db");
const recordsIn = (paths, options) =>
  withSpend(paths, { parsers, ...options }, (spend) =>
    [...spend.records()]
      .map(({ id, session, project, model, time, tokens, knownUsd, basis, gap, labels }) => ({
        ...{ id, session, project, model, time, tokens, knownUsd, basis, gap, labels },
      }))
      .sort((a, b) => a.id.localeCompare(b.id)),
  );
const totalIn = (...paths) => withSpend(paths, { parsers }, (spend) => spend.summary());

const hobby = { line: { cwd: "/work/hobby" }, session: "secret" };
const SIDE = [500, 0, 0, 50];
/** A fork for work, of a private session, whose counter goes on from its parent's. */
const FORKED = {
  "hobby/parent": [response("a", A, hobby), counter(modelUsage(A, 1), { session: "secret" })],
  "shop/fork": [
    response("a", A, { ...hobby, session: "f" }),
    response("b", B, { session: "f", second: 60 }),
    counter(modelUsage(sum(BOTH, SIDE), 4), { session: "f" }),
  ],
};

test("whatever is picked out, each record that remains or is handed over is what it was", async () => {
  const { root } = writeAllHarnesses(6);
  writeFiles(root, FORKED);
  const flags = { layout: "{team}", models: { codex: "gpt-5.5" } };
  const all = await recordsIn([root], flags);
  const measured = (records) => records.filter(({ gap }) => gap === null || gap === "long-context");
  const selections = fc
    .constantFrom(...measured(all))
    .chain(({ time, project, model, session, labels }) =>
      fc.constantFrom(
        { until: time },
        { where: { project: project ?? "" } },
        { where: { model, session: session ?? "" } },
        { where: labels },
      ),
    );
  const copies = folder();
  cpSync(root, copies, { recursive: true, preserveTimestamps: true });
  const whole = newLedger();
  await ingest([root], { ledger: whole, parsers, ...flags });
  await fc.assert(
    fc.asyncProperty(selections, async (selection) => {
      const picked = await recordsIn([whole], selection);
      const [rest, part] = [join(folder({ db: readFileSync(whole) }), "db"), newLedger()];
      forget({ ledger: rest, parsers, removes: true, ...selection });
      await ingest([root], { ledger: part, parsers, ...flags, ...selection });
      const others = all.filter(({ id }) => !picked.some((each) => each.id === id));
      expect([measured(await recordsIn([rest])), await recordsIn([part])]).toEqual([measured(others), picked]);
      // Beside copies of the logs, neither adds anything.
      for (const ledger of [rest, part])
        expect((await withSpend([ledger, copies], { parsers, ...flags }, (spend) => spend.summary())).tokens).toEqual(
          (await totalIn(whole)).tokens,
        );
    }),
    { numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true, includeErrorInReport: false },
  );
});

test.each([
  [
    "forgotten",
    (ledger, root) =>
      ingest([root], { ledger, parsers }).then(() =>
        forget({ ledger, parsers, where: { project: "hobby" }, removes: true }),
      ),
  ],
  [
    "forgotten by its folder",
    (ledger, root) =>
      ingest([root], { ledger, parsers }).then(() =>
        forget({ ledger, parsers, files: [join(root, "hobby")], removes: true }),
      ),
  ],
  ["not handed over", (ledger, root) => ingest([root], { ledger, parsers, where: { project: "shop" } })],
])("a project that is %s leaves no trace, and its fork does not bring it back", async (_, leaveOut) => {
  const ledger = newLedger();
  await leaveOut(ledger, folder({ ...FORKED, "hobby/notes.md": "hello" }));
  const total = await totalIn(ledger);
  expect([countsOf(total), total.costUsd, /hobby|secret/.test(readFileSync(ledger, "latin1"))]).toEqual([
    sum(B, SIDE),
    3,
    false,
  ]);
});

test("a record that a reported figure only partly counted costs what it did", async () => {
  const ledger = newLedger();
  const lines = [
    response("a", A, { second: -90_000 }),
    response("b", B),
    counter(modelUsage(sum(A, [0, 1000, 0, 0]), 3)),
  ];
  await ingest([folder({ s: lines })], { ledger, parsers });
  const before = await recordsIn([ledger], { since: "2026-12-15" });
  forget({ ledger, parsers, until: "2026-12-14", removes: true });
  expect([before[0].basis, await recordsIn([ledger])]).toEqual(["mixed", before]);
});

test("a record that remains keeps its counts beside a copy from before the response ended", async () => {
  const ledger = newLedger();
  await ingest([folder({ s: [response("a", A, { second: -90_000 }), response("b", B)] })], { ledger, parsers });
  forget({ ledger, parsers, until: "2026-12-14", removes: true });
  const earlier = folder({ s: [response("b", B.with(3, 1), { final: false })] });
  expect(countsOf(await totalIn(ledger, earlier))).toEqual(B);
});

test("a forgotten label goes from a file that stays", async () => {
  const [ledger, root] = [newLedger(), folder({ s: [response("a", A)] })];
  await ingest([root], { ledger, parsers, labels: { customer: "initech" } });
  await ingest([writeFiles(root, { s: [response("a", A), response("b", B)] })], {
    ledger,
    parsers,
    labels: { customer: "other" },
  });
  forget({ ledger, parsers, where: { customer: "initech" }, removes: true });
  expect([countsOf(await totalIn(ledger)), readFileSync(ledger).includes("initech")]).toEqual([B, false]);
});

test("a failed file that may belong to what is handed over stays a gap, without its name", async () => {
  const ledger = newLedger();
  await ingest([folder({ ...FORKED, "hobby/cut.gz": Buffer.from([0x1f, 0x8b, 8, 0]) })], {
    ledger,
    parsers,
    where: { project: "shop" },
  });
  expect([(await totalIn(ledger)).gaps.damaged, readFileSync(ledger).includes("hobby")]).toEqual([1, false]);
});

test("forget shows what it would remove, removes it with --yes, and says that a log on disk brings it back", () => {
  const home = folder({
    ".claude/projects/h/a.jsonl": jsonLines(response("a", A, hobby)),
    ".claude/projects/s/b.jsonl": [response("b", B)],
  });
  const run = (...args) => tollbook(args, { home });
  const counts = () => countsOf(run("--json").json.total);
  counts();
  const stored = () => countsOf(run(join(home, ".config/tollbook/ledger.db"), "--json").json.total);
  expect([run("forget", "--where", "project=hobby").stdout, stored()]).toEqual([
    expect.stringMatching(/hobby +1[\s\S]+--yes/),
    BOTH,
  ]);
  expect([run("forget", "--where", "project=hobby", "--yes").stderr, stored(), counts()]).toEqual([
    expect.stringContaining("would bring it back"),
    B,
    BOTH,
  ]);
  expect(run("forget").status).toBe(2);
});

test("with no path, the history of deleted logs is handed over too", async () => {
  const home = folder({ ".claude/projects/s/b.jsonl": [response("b", B)] });
  const ledger = newLedger();
  tollbook([], { home });
  rmSync(join(home, ".claude"), { recursive: true });
  tollbook(["ingest", "--where", "project=shop", "--ledger", ledger], { home });
  expect(countsOf(await totalIn(ledger))).toEqual(B);
});
