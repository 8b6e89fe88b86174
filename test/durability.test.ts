import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, statSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Home } from "../bench/corpus/home.js";
import { fill, WRITERS } from "../bench/corpus/index.js";
import { CLI, startTollbook, tollbook } from "./support/cli.js";
import { countsOf, folder, sum } from "./support/files.js";

const generated = (seed, requests) => fill(new Home(folder(), seed, 100), [WRITERS.cursor], { requests });
const [small, large] = [generated(1, 500), generated(2, 40_000)];
const [SMALL, LARGE] = [small, large].map(({ served }) => countsOf({ tokens: served }));
const countsIn = (ledger) => {
  const { json, status } = tollbook([ledger, "--json"]);
  return [status, countsOf(json.total)];
};

const first = join(folder(), "ledger.db");
tollbook(["ingest", small.root, "--ledger", first]);

function ledgerOfSmall() {
  const ledger = join(folder(), "ledger.db");
  copyFileSync(first, ledger);
  return ledger;
}

test("with no path, the default ledger counts together with what the logs have added since", () => {
  const home = fill(new Home(folder(), 3, 100), [WRITERS.claude], { requests: 20 });
  tollbook(["ingest"], { home: home.root });
  rmSync(join(home.root, ".claude"), { recursive: true });
  fill(home, [WRITERS.codex], { requests: 40 });
  expect(countsOf(tollbook(["--json"], { home: home.root }).json.total)).toEqual(countsOf({ tokens: home.served }));
});

test("kill -9 during the write leaves all of an ingest or none, and the next one completes it", async () => {
  let journals = 0;
  // Each try kills at a later change in the ledger's folder: from the journal's first write to its removal.
  for (const changes of [1, 2, 3, 5, 8, 13, 21]) {
    const ledger = ledgerOfSmall();
    const { child, exited } = startTollbook(["ingest", large.root, "--ledger", ledger]);
    let seen = 0;
    const watcher = watch(dirname(ledger), () => ++seen === changes && child.kill("SIGKILL"));
    await exited;
    watcher.close();
    journals += Number(existsSync(`${ledger}-journal`));
    const bytes = readFileSync(ledger);
    expect([
      [0, SMALL],
      [0, sum(SMALL, LARGE)],
    ]).toContainEqual(countsIn(ledger));
    expect(readFileSync(ledger).equals(bytes)).toBe(true);
    tollbook(["ingest", large.root, "--ledger", ledger]);
    expect(countsIn(ledger)).toEqual([0, sum(SMALL, LARGE)]);
  }
  expect(journals).toBeGreaterThan(0);
});

test("ingests at once, into a ledger that none has made yet, lose nothing and double nothing", async () => {
  const ledger = join(folder(), "new/ledger.db");
  const exits = await Promise.all(
    [small, large, large, small].map(({ root }) => startTollbook(["ingest", root, "--ledger", ledger]).exited),
  );
  expect([exits, countsIn(ledger)]).toEqual([
    [0, 0, 0, 0],
    [0, sum(SMALL, LARGE)],
  ]);
});

test("when writes start to fail, it exits 1 and the ledger holds what it held", () => {
  const ledger = ledgerOfSmall();
  const limited = `trap "" XFSZ; ulimit -f ${Math.ceil(statSync(ledger).size / 1024) + 200}; exec "$@"`;
  const { status, stderr } = spawnSync(
    "bash",
    ["-c", limited, "-", process.execPath, CLI, "ingest", large.root, "--ledger", ledger],
    { encoding: "utf8" },
  );
  expect([status, stderr, countsIn(ledger)]).toEqual([1, expect.stringContaining("holds what it held"), [0, SMALL]]);
});

const inOwnMounts = (script, ...args) =>
  spawnSync("unshare", ["--map-root-user", "--mount", "bash", "-c", script, ...args], { encoding: "utf8" });

test.runIf(inOwnMounts('mount -t tmpfs none "$0"', folder()).status === 0)(
  "the same on a disk that is really full",
  () => {
    const [disk, kept] = [folder(), folder()];
    const script =
      'mount -t tmpfs -o size=400k none "$0" && cp "$1" "$0" && { kept=$2; shift 2; "$@"; echo "exit $?"; cp "$0"/* "$kept"; }';
    const { stdout, stderr } = inOwnMounts(
      script,
      disk,
      first,
      kept,
      process.execPath,
      CLI,
      "ingest",
      large.root,
      "--ledger",
      join(disk, "ledger.db"),
    );
    expect([stdout, stderr, countsIn(join(kept, "ledger.db"))]).toEqual([
      "exit 1\n",
      expect.stringContaining("the disk is full"),
      [0, SMALL],
    ]);
  },
);
