import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Corpus, HOMES } from "./homes.js";
import { type Command, ROOT } from "./processes.js";

export interface Trial {
  name: string;
  title: string;
  home: keyof typeof HOMES;
  /** `scratch` is an empty folder. Where the command prints a report's JSON, its totals are checked. */
  command(corpus: Corpus, scratch: string, program: string): Omit<Command, "home">;
  /** What runs in turns with it: a peer, a bare start, or another of its own commands. Default: nothing. */
  rival?: "ccusage" | "node" | Pick<Trial, "title" | "command">;
  /** Left out unless it is asked for by name: its home is very large. */
  optional?: boolean;
}

const LIBRARY = join(ROOT, "bench/library.mjs");

const cli = (program: string, ...args: string[]) => ({ argv: [process.execPath, program, ...args] });

const report = (name: keyof typeof HOMES, title: string, ...paths: string[]): Trial => ({
  name,
  title,
  home: name,
  command: (_, __, program) => cli(program, "report", ...paths, "--json"),
  ...(paths.length === 0 && { rival: "ccusage" }),
});

const onMixed = (name: string, ...args: string[]): Trial => ({
  name,
  title: `\`${args.join(" ")}\`, 1 GB mixed`,
  home: "mixed",
  command: (_, __, program) => cli(program, ...args),
});

function ingested({ root }: Corpus, scratch: string, program: string, ...flags: string[]): string {
  const ledger = join(scratch, "ledger.db");
  execFileSync(process.execPath, [program, "ingest", root, "--ledger", ledger, ...flags], { env: { HOME: scratch } });
  return ledger;
}

const kept: Trial["command"] = (_, scratch, program) => ({ ...cli(program, "--json"), tollbookHome: scratch });

const repeat = (home: Trial["home"], size: string): Trial => ({
  name: `repeat-${home}`,
  title: `A repeated \`report\`, ${size}`,
  home,
  command: kept,
  rival: "ccusage",
});

/** The Claude transcript that is nearest to 5 MB. */
function largeLog({ root }: Corpus): string {
  const folder = join(root, ".claude");
  const logs = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  const offBy = (name: string): number => Math.abs(statSync(join(folder, name)).size - 5e6);
  return join(
    folder,
    logs.reduce((best, name) => (offBy(name) < offBy(best) ? name : best)),
  );
}

/** Adds a response with a new id and no tokens, which changes no total. */
function growing(corpus: Corpus): () => void {
  const path = largeLog(corpus);
  const lines = readFileSync(path, "utf8").split("\n");
  const last = JSON.parse(lines.findLast((line) => line.includes('"type":"assistant"')) as string);
  const usage = { input_tokens: 0, output_tokens: 0 };
  return () => {
    const message = { ...last.message, id: `msg_${randomUUID()}`, content: [], usage };
    appendFileSync(path, `${JSON.stringify({ ...last, message, requestId: `req_${randomUUID()}` })}\n`);
  };
}

const grown = (home: Trial["home"], size: string): Trial => ({
  name: `grown-${home}`,
  title: `A repeated \`report\` after a 5 MB log has grown, ${size}`,
  home,
  command: (corpus, scratch, program) => ({ ...kept(corpus, scratch, program), prepare: growing(corpus) }),
  rival: { title: "with nothing changed", command: kept },
});

/** As a harness calls it: with a daily budget, and its transcript just grown. */
const fromAgent = (command: string, home: Trial["home"], size: string): Trial => ({
  name: `${command}-${home}`,
  title: `\`${command}\` after its 5 MB transcript has grown, ${size}`,
  home,
  rival: "node",
  optional: home === "large",
  command(corpus, scratch, program) {
    const [transcript, stdin] = [largeLog(corpus), join(scratch, "input.json")];
    const call = { hook_event_name: "PostToolBatch", cost: { total_cost_usd: 1 }, transcript_path: transcript };
    writeFileSync(stdin, JSON.stringify({ ...call, session_id: basename(transcript, ".jsonl") }));
    writeFileSync(join(scratch, "budgets.yaml"), "budgets: [{ name: daily, period: day, usd: 100000 }]");
    return { ...cli(program, command, "--now", "2026-12-20"), stdin, tollbookHome: scratch, prepare: growing(corpus) };
  },
});

const onTeam = (name: string, exitCode: number, ...args: string[]): Trial => ({
  name,
  title: `\`${args.join(" ")}\` on a ledger of 3 million records`,
  home: "team",
  optional: true,
  command: (corpus, scratch, program) => ({
    ...cli(program, ...args, ingested(corpus, scratch, program, "--layout", "{person}")),
    exitCode,
  }),
});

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
  report("copilot", "`report`, GitHub Copilot CLI sessions, 100,000 requests"),
  report("pi", "`report`, pi sessions, 100,000 requests"),
  report("qwen", "`report`, Qwen Code sessions, 100,000 requests"),
  report("cline", "`report`, Cline CLI sessions, 100,000 requests", "."),
  report("kilo", "`report`, Kilo CLI sessions, 100,000 requests"),
  report("droid", "`report`, Factory Droid sessions, 100,000 requests"),
  {
    name: "library",
    title: "The library on one thread, 1 GB mixed",
    home: "mixed",
    rival: "ccusage",
    command: () => ({ argv: [process.execPath, LIBRARY, "read"] }),
  },
  repeat("mixed", "1 GB mixed"),
  repeat("codex", "1 GB of Codex logs"),
  { ...repeat("large", "10 GB mixed"), optional: true },
  grown("mixed", "1 GB mixed"),
  { ...grown("large", "10 GB mixed"), optional: true },
  fromAgent("hook", "mixed", "1 GB mixed"),
  fromAgent("statusline", "mixed", "1 GB mixed"),
  fromAgent("statusline", "large", "10 GB mixed"),
  {
    name: "keep",
    title: "The very first `report`, which writes the ledger, 1 GB mixed",
    home: "mixed",
    command: (corpus, scratch, program) => ({
      ...kept(corpus, scratch, program),
      prepare: () => rmSync(join(scratch, "ledger.db"), { force: true }),
    }),
    rival: { title: "with `--no-ledger`", command: (_, __, program) => cli(program, "--json") },
  },
  {
    name: "ingest",
    title: "A first `ingest`, 1 GB mixed",
    home: "mixed",
    command: (_, scratch, program) => ({
      ...cli(program, "ingest", "--ledger", join(scratch, "ledger.db")),
      prepare: () => rmSync(join(scratch, "ledger.db"), { force: true }),
    }),
  },
  { ...report("small", "`report`, 10 MB mixed"), rival: "node" },
  { ...report("large", "`report`, 10 GB mixed"), optional: true },
  onTeam("team", 0, "report", "--by", "month,person,project", "--json"),
  onTeam("team-page", 0, "report", "--format", "html"),
  onTeam("team-today", 0, "check", "--period", "day", "--max-usd", "1000000", "--now", "2026-12-20"),
  onTeam("team-watch", 3, "watch", "--max-tokens", "1", "--json"),
  report("cursor", "A Cursor export of a million rows", "."),
  report("otlp", "OTLP exports of three harnesses, 100,000 requests", ".", "--attribute", "person=user.email"),
  report("jobs", "50,000 small stdout logs", "."),
  {
    name: "labels",
    title: "The same, by two labels with 50,000 values",
    home: "jobs",
    command: (_, __, program) => cli(program, "jobs", "--layout", "{team}/{job}", "--by", "team,job", "--json"),
  },
  report("oneFile", "One 2 GB file", "."),
  report("gzip", "250 MB mixed, gzipped", "."),
  report("zstd", "250 MB mixed, as zstd", "."),
  report("tar", "250 MB mixed, in one tar", "."),
  {
    name: "stdin",
    title: "One run of 20,000 requests, on stdin",
    home: "oneRun",
    command: (corpus, _, program) => ({ ...cli(program, "-", "--json"), stdin: onlyLog(corpus) }),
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
    command: (_, __, program) => ({ ...cli(program, "watch", ".", "--max-tokens", "1", "--json"), exitCode: 3 }),
  },
  onMixed("sessions", "report", "--by", "session", "--json"),
  onMixed("hours", "report", "--by", "hour", "--timezone", "America/New_York", "--json"),
  onMixed("check", "check", "--max-usd", "1000000", "--per", "project"),
  onMixed("explain", "explain", "--json"),
  onMixed("each", "report", "--by", "project", "--each", "session", "--json"),
  onMixed("html", "report", "--format", "html"),
  onMixed("ndjson", "records"),
  onMixed("csv", "records", "--format", "csv"),
  onMixed("parquet", "records", "--format", "parquet"),
];
