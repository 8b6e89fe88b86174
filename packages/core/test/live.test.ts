import { appendFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { countsOf, folder, jsonLines, sum, writeFiles } from "../../../test/support/files.js";
import { PARSERS } from "../../../test/support/library.js";
import { A, B, BOTH, LINE_LOGS } from "../../../test/support/samples.js";
import { claude } from "../../parser-claude/src/index.js";
import { response } from "../../parser-claude/test/lines.js";
import { database, message } from "../../parser-opencode/test/lines.js";
import { Meter, parseLog, watchLogs } from "../src/index.js";

const write = (meter, text) => new Promise((done) => meter.write(text, done));

/** A parser that counts the values that it reads and the observations that it reconciles. */
function counting(parser) {
  const work = { read: 0, reconciled: 0 };
  const formats = parser.formats.map((format) => ({
    ...format,
    open(sink) {
      const reader = format.open(sink);
      return { read: (value) => reader.read(value, work.read++) };
    },
  }));
  const reconcile = (all) => {
    work.reconciled += all.length;
    return parser.reconcile(all);
  };
  return { work, parser: { ...parser, formats, reconcile } };
}

test("a string, a buffer, a Node stream and a web stream parse alike", async () => {
  const text = jsonLines(response("a", A, { line: { cwd: "/work/🚀" } }));
  for (const content of [text, Buffer.from(text), Readable.from(text.split("")), new Blob([text]).stream()]) {
    expect([...(await parseLog(content, claude)).records()]).toMatchObject([
      { project: "🚀", tokens: { total: 1100 } },
    ]);
  }
});

describe("the meter", () => {
  test("tells of each change, and waits for the rest of a torn line", async () => {
    const meter = new Meter(claude);
    const seen = [];
    meter.on("change", (summary) => seen.push(countsOf(summary)));
    const second = JSON.stringify(response("b", B));
    await write(meter, jsonLines(response("a", A)) + second.slice(0, 100));
    expect([seen, meter.spend.coverage().problems]).toEqual([[A], []]);
    await write(meter, second.slice(100));
    expect(seen).toEqual([A, BOTH]);
  });

  test.each(Object.keys(LINE_LOGS))("ends on a batch read's records: %s", async (name) => {
    const options = { time: new Date(0), model: "gpt-5" };
    const meter = new Meter(PARSERS, options);
    await pipeline(
      LINE_LOGS[name].map((line) => jsonLines(line)),
      meter,
    );
    expect([...meter.spend.records()]).toEqual([
      ...(await parseLog(jsonLines(LINE_LOGS[name]), PARSERS, options)).records(),
    ]);
  });

  test("does not reconcile a long run again for each line", async () => {
    const { work, parser } = counting(claude);
    const meter = new Meter(parser);
    const lines = 5000;
    await pipeline(
      Array.from({ length: lines }, (_, id) => jsonLines(response(`m${id}`, A))),
      meter,
    );
    expect([meter.summary.records, work.read]).toEqual([lines, lines]);
    expect(work.reconciled).toBeLessThan((lines * lines) / 20);
  });

  test("keeps draining output that is no log", async () => {
    const meter = new Meter(claude);
    await pipeline([Buffer.alloc(9000, 1), Buffer.alloc(9000, 1)], meter);
    expect(meter.spend.coverage().files.ignored).toBe(1);
  });
});

describe("watching", () => {
  async function watching(path, parsers, steps) {
    const stop = new AbortController();
    let latest;
    const done = watchLogs([path], { parsers, signal: stop.signal, onChange: (spend) => (latest = spend.summary()) });
    await steps((counts) =>
      vi.waitFor(() => expect(countsOf(latest)).toEqual(counts), { timeout: 20_000, interval: 5 }),
    ).finally(() => stop.abort());
    await done;
  }

  test("reads only what was added, and reconciles only its family", async () => {
    const { work, parser } = counting(claude);
    const root = folder({ s: [response("a", A)], other: [response("o", A, { session: "other" })] });
    await watching(root, [parser], async (shows) => {
      await shows(sum(A, A));
      appendFileSync(join(root, "s"), jsonLines(response("b", B)));
      await shows(sum(A, A, B));
      expect(work).toEqual({ read: 3, reconciled: 4 });
    });
  });

  test("what was spent stays spent when a file is truncated, replaced or deleted", async () => {
    const root = folder({ s: [response("a", A)] });
    const path = join(root, "s");
    await watching(path, PARSERS, async (shows) => {
      await shows(A);
      truncateSync(path);
      appendFileSync(path, jsonLines(response("b", B)));
      await shows(BOTH);
      writeFileSync(`${path}.new`, jsonLines(response("b", B), response("c", A)));
      renameSync(`${path}.new`, path);
      await shows(sum(BOTH, A));
      rmSync(path);
      writeFileSync(path, jsonLines(response("d", B)));
      await shows(sum(BOTH, BOTH));
    });
  });

  test("finds new folders, compressed files and databases", async () => {
    const root = folder();
    await watching(root, PARSERS, async (shows) => {
      await shows([0, 0, 0, 0]);
      writeFiles(root, { "a/b/s.gz": gzipSync(jsonLines(response("a", A))) });
      await shows(A);
      writeFiles(root, { "a/b/db": database({ v1: [message("msg_1", B)] }) });
      await shows(BOTH);
    });
  });
});
