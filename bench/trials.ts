import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Corpus, HOMES } from "./homes.js";
import { CLI, type Command, ROOT } from "./processes.js";

export interface Trial {
  name: string;
  title: string;
  home: keyof typeof HOMES;
  /** `scratch` is an empty folder. Where the command prints a report's JSON, its totals are checked. */
  command(corpus: Corpus, scratch: string): Omit<Command, "home">;
  /** What runs in turns with it. Default: nothing. */
  rival?: "ccusage" | "node";
  /** Left out unless it is asked for by name: its home is very large. */
  optional?: boolean;
}

const LIBRARY = join(ROOT, "bench/library.mjs");

const cli = (...args: string[]) => ({ argv: [process.execPath, CLI, ...args] });

const report = (name: keyof typeof HOMES, title: string, ...paths: string[]): Trial => ({
  name,
  title,
  home: name,
  command: () => cli("report", ...paths, "--json"),
  ...(paths.length === 0 && { rival: "ccusage" }),
});

const onMixed = (name: string, ...args: string[]): Trial => ({
  name,
  title: `\`${args.join(" ")}\`, 1 GB mixed`,
  home: "mixed",
  command: () => cli(...args),
});

function ingested({ root }: Corpus, scratch: string): string {
  const ledger = join(scratch, "ledger.db");
  execFileSync(process.execPath, [CLI, "ingest", root, "--ledger", ledger], { env: { HOME: scratch } });
  return ledger;
}

function onlyLog({ root }: Corpus): string {
  return join(
    root,
    readdirSync(root, { recursive: true, encoding: "utf8" }).find((name) => name.endsWith(".log")) as string,
  );
}

export const TRIALS: Trial[] = [
  report("claude", "`report`, 1 GB of Claude logs"),
  report("mixed", "`report`, 1 GB mixed"),
  report("codex", "`report`, 1 GB of Codex logs"),
  report("gemini", "`report`, Gemini chats, 100,000 requests"),
  report("amp", "`report`, Amp threads, 100,000 requests"),
  report("opencode", "`report`, OpenCode database, 100,000 requests"),
  report("antigravity", "`report`, Antigravity databases, 100,000 requests"),
  {
    name: "library",
    title: "The library on one thread, 1 GB mixed",
    home: "mixed",
    rival: "ccusage",
    command: () => ({ argv: [process.execPath, LIBRARY, "read"] }),
  },
  {
    name: "ledger",
    title: "`report` of a ledger and its 1 GB mixed home, nothing changed",
    home: "mixed",
    rival: "ccusage",
    command: (corpus, scratch) => cli("report", corpus.root, ingested(corpus, scratch), "--json"),
  },
  {
    name: "ingest",
    title: "A first `ingest`, 1 GB mixed",
    home: "mixed",
    command: (_, scratch) => ({
      ...cli("ingest", "--ledger", join(scratch, "ledger.db")),
      prepare: () => rmSync(join(scratch, "ledger.db"), { force: true }),
    }),
  },
  { ...report("small", "`report`, 10 MB mixed"), rival: "node" },
  { ...report("large", "`report`, 10 GB mixed"), optional: true },
  {
    name: "history",
    title: "`report` of a ledger of a million records",
    home: "cursor",
    command: (corpus, scratch) => cli("report", ingested(corpus, scratch), "--json"),
  },
  {
    name: "today",
    title: "`check --period day` on that ledger",
    home: "cursor",
    command: (corpus, scratch) =>
      cli("check", ingested(corpus, scratch), "--period", "day", "--max-usd", "1000000", "--now", "2026-12-20"),
  },
  report("cursor", "A Cursor export of a million rows", "."),
  report("jobs", "50,000 small stdout logs", "."),
  {
    name: "labels",
    title: "The same, by two labels with 50,000 values",
    home: "jobs",
    command: () => cli("jobs", "--layout", "{team}/{job}", "--by", "team,job", "--json"),
  },
  report("oneFile", "One 2 GB file", "."),
  report("gzip", "250 MB mixed, gzipped", "."),
  report("zstd", "250 MB mixed, as zstd", "."),
  {
    name: "stdin",
    title: "One run of 20,000 requests, on stdin",
    home: "oneRun",
    command: (corpus) => ({ ...cli("-", "--json"), stdin: onlyLog(corpus) }),
  },
  {
    name: "meter",
    title: "The same through the live meter",
    home: "oneRun",
    command: (corpus) => ({ argv: [process.execPath, LIBRARY, "meter"], stdin: onlyLog(corpus) }),
  },
  report("readings", "A session with 10,000 counter readings", "."),
  report("forks", "A session with 1,000 forks", "."),
  {
    name: "watch",
    title: "`watch` beside 10,000 files, up to its first verdict",
    home: "fewerJobs",
    command: () => ({ ...cli("watch", ".", "--max-tokens", "1", "--json"), exitCode: 3 }),
  },
  onMixed("sessions", "report", "--by", "session", "--json"),
  onMixed("hours", "report", "--by", "hour", "--timezone", "America/New_York", "--json"),
  onMixed("check", "check", "--max-usd", "1000000", "--per", "project"),
  onMixed("html", "report", "--format", "html"),
  onMixed("ndjson", "records"),
  onMixed("csv", "records", "--format", "csv"),
  onMixed("parquet", "records", "--format", "parquet"),
];
