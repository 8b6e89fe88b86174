import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PRIVATE_MARKER } from "../../../bench/corpus/prose.js";
import { countsOf, folder, jsonLines } from "../../../test/support/files.js";
import { PARSERS, read } from "../../../test/support/library.js";
import { A, B, BOTH } from "../../../test/support/samples.js";
import { claude } from "../../parser-claude/src/index.js";
import { response } from "../../parser-claude/test/lines.js";
import { database, message } from "../../parser-opencode/test/lines.js";
import { readLogs, usualPlaces } from "../src/index.js";

const [logA, logB] = [[response("a", A)], [response("b", B)]];

test("loops, dangling links, pipes, binaries and empty files are passed, and odd names are read", async () => {
  const root = folder({ "größe 数据/my log": logA, empty: "", image: Buffer.from([0x89, 0x50, 1, 2, 3, 0x7b]) });
  symlinkSync(root, join(root, "größe 数据/loop"));
  symlinkSync("self", join(root, "self"));
  symlinkSync("nowhere", join(root, "dangling"));
  execFileSync("mkfifo", [join(root, "pipe")]);
  const { counts, files, problems } = await read(root);
  expect([counts, files, problems]).toEqual([A, { read: 1, ignored: 2, failed: 0 }, []]);
});

test("node_modules, .git, superseded transcripts and credentials are not opened", async () => {
  const root = folder({
    s: logA,
    "node_modules/x": logB,
    ".git/x": logB,
    "s.jsonl.superseded-1": logB,
    "auth.json": logB,
  });
  symlinkSync("auth.json", join(root, "innocent"));
  expect((await read(root)).files).toEqual({ read: 1, ignored: 0, failed: 0 });
});

test("paths that overlap read a file once, and neither is empty", async () => {
  const root = folder({ "a/s": logA });
  const { files, problems } = (
    await readLogs([root, join(root, "a"), join(root, "a/s")], { parsers: PARSERS })
  ).report();
  expect([files.read, problems]).toEqual([1, []]);
});

test("a file that vanishes before it is read is an error, and one that grows is read to its end", async () => {
  const root = folder({ gone: logA, growing: logA });
  const onFile = ({ path }) => (path.endsWith("gone") ? rmSync(path) : writeFileSync(path, jsonLines(logA, logB)));
  const { counts, problems } = await read(root, { onFile });
  expect([counts, problems]).toMatchObject([BOTH, [{ code: "unreadable-file", file: join(root, "gone") }]]);
});

test("a damaged database costs that file", async () => {
  const { counts, problems } = await read({ s: logA, db: database({ v1: [message("msg_1", B)] }).fill(7, 200) });
  expect([counts, problems]).toMatchObject([A, [{ severity: "error", code: "damaged-file" }]]);
});

test("with no path, the usual places are read, as the environment moves them", async () => {
  const home = folder({ ".claude/projects/p/s.jsonl": logA, "moved/projects/s.jsonl": logB, "stray.jsonl": logB });
  const counts = async (variables) =>
    countsOf((await readLogs([], { parsers: PARSERS, environment: { home, variables } })).summary());
  expect([await counts({}), await counts({ CLAUDE_CONFIG_DIR: join(home, "moved") })]).toEqual([A, B]);
  expect(
    usualPlaces(PARSERS, { home: "/h", variables: { CODEX_HOME: "/c", XDG_DATA_HOME: "/x", GEMINI_CLI_HOME: "/g" } }),
  ).toEqual(
    expect.arrayContaining([
      "/c/archived_sessions",
      "/x/amp/threads",
      "/x/opencode/opencode.db",
      "/g/.gemini/tmp",
      "/h/.gemini/antigravity/conversations",
    ]),
  );
});

describe("outside parsers", () => {
  const format = { kind: "json", name: "f", fields: { boom: true }, recognise: (line) => line.boom === true };
  const parser = (more) => ({
    contractVersion: 1,
    harness: "other",
    formats: [{ ...format, open: () => ({ read() {} }), ...more }],
  });

  test("one that throws costs its file, and its message is not repeated", async () => {
    const open = () => ({ read: () => JSON.parse(PRIVATE_MARKER) });
    const { counts, problems } = await read(
      { s: logA, bad: [{ boom: true }] },
      { parsers: [claude, parser({ open })] },
    );
    expect([counts, problems]).toMatchObject([
      A,
      [{ code: "parser-error", line: 1, message: expect.not.stringContaining(PRIVATE_MARKER) }],
    ]);
  });

  test("two claimants are an error", async () => {
    expect((await read({ s: logA }, { parsers: [claude, parser({ recognise: () => true })] })).codes).toEqual([
      "ambiguous-format",
    ]);
  });

  test("another contract version is refused by name", () =>
    expect(read({}, { parsers: [{ ...parser(), contractVersion: 2 }] })).rejects.toThrow(
      "(harness other) is written for contract version 2",
    ));
});
