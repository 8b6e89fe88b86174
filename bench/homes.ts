import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { claudeTranscript } from "./corpus/claude.js";
import { addCounts, type Counts, Home, type SessionWriter } from "./corpus/home.js";
import { fill, WRITERS } from "./corpus/index.js";

const GB = 1e9;
const MIXED = [WRITERS.claude, WRITERS.codex];

/** A generated home, and the totals that a right reading of it gives. */
export interface Corpus {
  root: string;
  served: Counts;
  sideCalls: Counts;
  requests: number;
}

const logsIn = (root: string): string[] =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .sort()
    .map((name) => join(root, name));

function eachLog(home: Home, change: (path: string) => void): void {
  for (const path of logsIn(home.root)) {
    change(path);
    rmSync(path);
  }
}

function shortRuns(home: Home, runs: number): void {
  for (let run = 0; run < runs; run++)
    home.random.pick([WRITERS.claudeStdout, WRITERS.codexStdout])(home, home.random.int(1, 3));
}

/** Fifty people's logs, with three million requests and hardly any text. */
function team(home: Home): void {
  for (let person = 1; person <= 50; person++) {
    const own = fill(new Home(join(home.root, `dev-${person}`), home.random.distantSeed(person / 51), 10), MIXED, {
      requests: 60_000,
    });
    addCounts(home.served, own.served);
    home.requests += own.requests;
  }
}

const stores = (writer: SessionWriter) => (home: Home) => fill(home, [writer], { requests: 100_000 });

export const HOMES = {
  claude: (home) => fill(home, [WRITERS.claude], { bytes: GB }),
  codex: (home) => fill(home, [WRITERS.codex], { bytes: GB }),
  mixed: (home) => fill(home, MIXED, { bytes: GB }),
  small: (home) => fill(home, MIXED, { bytes: GB / 100 }),
  large: (home) => fill(home, MIXED, { bytes: 10 * GB }),
  team,
  gemini: stores(WRITERS.gemini),
  amp: stores(WRITERS.amp),
  opencode: stores(WRITERS.opencode),
  antigravity: stores(WRITERS.antigravity),
  copilot: stores(WRITERS.copilot),
  pi: stores(WRITERS.pi),
  qwen: stores(WRITERS.qwen),
  cline: stores(WRITERS.cline),
  kilo: stores(WRITERS.kilo),
  droid: stores(WRITERS.droid),
  otlp: (home) => fill(home, [WRITERS.claudeOtlp, WRITERS.codexOtlp, WRITERS.geminiOtlp], { requests: 100_000 }),
  cursor: (home) => fill(home, [WRITERS.cursor], { requests: 1_000_000 }),
  jobs: (home) => shortRuns(home, 50_000),
  fewerJobs: (home) => shortRuns(home, 10_000),
  oneFile: (home) =>
    eachLog(fill(home, [WRITERS.claude], { bytes: 2 * GB }), (path) =>
      appendFileSync(join(home.root, "all.log"), readFileSync(path)),
    ),
  oneRun: (home) => WRITERS.claudeStdout(home, 20_000),
  gzip: (home) =>
    eachLog(fill(home, MIXED, { bytes: GB / 4 }), (path) => writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)))),
  zstd: (home) => eachLog(fill(home, MIXED, { bytes: GB / 4 }), (path) => execFileSync("zstd", ["-q", path])),
  tar(home) {
    const folders = readdirSync(fill(home, MIXED, { bytes: GB / 4 }).root);
    execFileSync("tar", ["cf", "logs.tar", "--remove-files", ...folders], { cwd: home.root });
  },
  readings: (home) => claudeTranscript(home, 10, { readings: 10_000 }),
  forks: (home) => claudeTranscript(home, 10, { forks: 1000 }),
} satisfies Record<string, (home: Home) => unknown>;

/** Generates a home, unless an earlier run has left it in `folder`. */
export function corpusOf(name: keyof typeof HOMES, seed: number, folder: string): Corpus {
  const root = join(folder, `${name}-${seed}`);
  const manifest = `${root}.json`;
  if (!existsSync(manifest)) {
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root, { recursive: true });
    const home = new Home(root, seed);
    HOMES[name](home);
    writeFileSync(
      manifest,
      JSON.stringify({
        root,
        served: home.served,
        sideCalls: home.sideCalls,
        requests: home.requests,
      } satisfies Corpus),
    );
  }
  return JSON.parse(readFileSync(manifest, "utf8"));
}
