import { appendFileSync, linkSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { countsOf, folder, jsonLines, sum, writeFiles } from "../../../test/support/files.js";
import { PARSERS } from "../../../test/support/library.js";
import { A, B, BOTH } from "../../../test/support/samples.js";
import { watching } from "../../../test/support/watching.js";
import { response } from "../../parser-claude/test/lines.js";
// Loading this during a search would count as the search's time, and put the next one off fifty times as long.
import "../src/config/run-file.js";
import { findFiles, watchLogs } from "../src/index.js";
import { OPEN_READERS } from "../src/live/growing-files.js";
import { LiveSearch } from "../src/live/live-search.js";
import { Pace } from "../src/live/pace.js";
import { RecentFiles } from "../src/live/recent-files.js";

// As on a mount that sends no events.
vi.mock("node:fs", async (original) => ({
  ...(await original()),
  watch: () => ({ on: () => ({ close() {} }) }),
}));

const counts = (spend) => countsOf(spend.summary());
const problems = (spend) => spend.coverage().problems;
const byTeam = (spend) => spend.report({ by: ["team"] }).rows.map(({ key }) => key.team);

describe("with no events", () => {
  test("a watch sees growth through links, and new files and folders", async () => {
    const [real, root] = [folder({ s: [response("a", A)], h: [response("h", A)] }), folder()];
    symlinkSync(join(real, "s"), join(root, "soft"));
    linkSync(join(real, "h"), join(root, "hard"));
    await watching([root], {}, async (shows) => {
      await shows(counts, sum(A, A));
      appendFileSync(join(real, "s"), jsonLines(response("b", B)));
      appendFileSync(join(real, "h"), jsonLines(response("c", B)));
      await shows(counts, sum(BOTH, BOTH));
      writeFiles(root, { "new/deep/s": [response("d", A)] });
      await shows(counts, sum(BOTH, BOTH, A));
    });
  });

  test.each(["", "s"])("a recent file is followed without a whole search, under the path '%s'", async (name) => {
    const everything = vi.spyOn(LiveSearch.prototype, "everything").mockResolvedValue([]);
    const root = folder({ s: [response("a", A)] });
    await watching([join(root, name)], {}, async (shows) => {
      await shows(counts, A);
      appendFileSync(join(root, "s"), jsonLines(response("b", B)));
      await shows(counts, BOTH);
      if (name) return;
      writeFiles(root, { beside: [response("c", A)] });
      await shows(counts, sum(BOTH, A));
    }).finally(() => everything.mockRestore());
  });

  test("files that have not changed are not looked into", async () => {
    const recent = new RecentFiles();
    recent.add((await findFiles([folder({ s: "x" })], { parsers: PARSERS })).files);
    expect([recent.changed(() => false).files, recent.changed(() => false).files]).toEqual([[], []]);
  });

  test("a watch that is told to finish looks once more", async () => {
    const root = folder({ s: [response("a", A)] });
    const finish = new AbortController();
    let latest;
    const onChange = (spend) => {
      if (!latest) appendFileSync(join(root, "s"), jsonLines(response("b", B)));
      latest = spend;
      finish.abort();
    };
    await watchLogs([root], { parsers: PARSERS, finishSignal: finish.signal, onChange });
    expect(counts(latest)).toEqual(BOTH);
  });
});

describe("run files", () => {
  const verdict = (spend) => spend.check([{ name: "cap", tokens: 1e9 }]).verdict;

  test("a malformed one is an error until it is mended or goes, and its logs count", async () => {
    const root = folder({ "j/s": [response("a", A)], "j/tollbook-run.yaml": "labels: {team: red}" });
    const file = join(root, "j/tollbook-run.yaml");
    await watching([root], {}, async (shows, seen) => {
      await shows(verdict, "within");
      writeFileSync(file, "labels: {team: bl");
      appendFileSync(join(root, "j/s"), jsonLines(response("b", B)));
      await shows((spend) => [verdict(spend), counts(spend), byTeam(spend)], ["unknown", BOTH, ["red"]]);
      expect(seen.at(-1).coverage()).toMatchObject({
        files: { read: 1, ignored: 0, failed: 0 },
        problems: [{ severity: "error", file, line: 1, message: expect.stringMatching(/^not valid YAML/) }],
      });
      writeFileSync(file, "labels: {team: blue}");
      await shows((spend) => [verdict(spend), byTeam(spend)], ["within", ["blue"]]);
      writeFileSync(file, "lables: 1");
      await shows(verdict, "unknown");
      rmSync(file);
      await shows((spend) => [verdict(spend), byTeam(spend)], ["within", [null]]);
    });
  });

  test("the labels of one that has gone do not pass to a log that grows", async () => {
    const root = folder({ s: [response("a", A)], "tollbook-run.yaml": "labels: {team: red}" });
    await watching([root], {}, async (shows) => {
      await shows(byTeam, ["red"]);
      rmSync(join(root, "tollbook-run.yaml"));
      appendFileSync(join(root, "s"), jsonLines(response("b", B)));
      await shows((spend) => [counts(spend), byTeam(spend)], [BOTH, [null]]);
    });
  });

  test("one that is malformed from the start is the caller's mistake", async () => {
    const root = folder({ "tollbook-run.yaml": "labels: [" });
    await expect(watchLogs([root], { parsers: PARSERS, onChange() {} })).rejects.toMatchObject({
      code: "invalid-config",
    });
  });
});

test("a whole search finds the usual places that have appeared since the first", async () => {
  const home = folder({});
  const search = new LiveSearch([], { parsers: PARSERS, environment: { home, variables: {} } }, () => {});
  await search.first();
  const task = join(home, ".config/Claude/local-agent-mode-sessions/a/b/task");
  mkdirSync(task, { recursive: true });
  writeFileSync(join(task, "audit.jsonl"), "");
  expect(await search.everything()).toMatchObject([{ path: join(task, "audit.jsonl") }]);
});

describe("jobs", () => {
  test("a folder that comes or goes is a change", async () => {
    const root = folder({ "a/s": [response("a", A)] });
    await watching([root], { layout: "{job}" }, async (shows, seen) => {
      await shows(() => seen.length, 1);
      mkdirSync(join(root, "b"));
      await shows(() => seen.length, 2);
      rmSync(join(root, "b"), { recursive: true });
      await shows(() => seen.length, 3);
    });
  });

  test("a look at one name changes its own jobs alone", async () => {
    const root = folder({ a: "", ab: "" });
    const search = new LiveSearch([root], { parsers: PARSERS, layout: "{job}" }, () => {});
    await search.first();
    await search.name(root, "a");
    await search.everything();
    expect(search.changes).toBe(0);
    writeFileSync(join(root, "a"), "text");
    await search.name(root, "a");
    await search.name(root, "ab");
    expect(search.changes).toBe(2);
  });
});

test("a look at one name does not make an overlapping path empty", async () => {
  const root = folder({ "in/s": [response("a", A)], other: [response("o", A)] });
  await watching([root, join(root, "in")], {}, async (shows, seen) => {
    await shows(counts, sum(A, A));
    appendFileSync(join(root, "other"), jsonLines(response("b", B)));
    await shows(counts, sum(A, BOTH));
    expect(seen.flatMap(problems)).toEqual([]);
  });
});

test("a torn last line is no problem, with a reader or without", async () => {
  const torn = (id) => jsonLines(response(id, A)) + JSON.stringify(response(`${id}b`, B)).slice(0, -20);
  const root = folder(Object.fromEntries(Array.from({ length: OPEN_READERS + 1 }, (_, id) => [id, torn(`m${id}`)])));
  await watching([root], {}, (shows) =>
    shows((spend) => [spend.summary().records, problems(spend)], [OPEN_READERS + 1, []]),
  );
});

test.each([
  [0, 250],
  [10, 1000],
  [500, 2000],
])("a poll that cost %d ms rests for %d", (costMs, restMs) => {
  vi.useFakeTimers();
  const usage = vi.spyOn(process, "cpuUsage").mockReturnValue({ user: costMs * 1000, system: 0 });
  const ask = vi.fn();
  new Pace(ask, { shortestMs: 250, longestMs: 2000, factor: 100 }).start()();
  const calls = [restMs - 1, 1].map((ms) => vi.advanceTimersByTime(ms) && ask.mock.calls.length);
  usage.mockRestore();
  vi.useRealTimers();
  expect(calls).toEqual([0, 1]);
});
