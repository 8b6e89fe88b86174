/* `npm run bench -- [TRIAL…] [--seed N] [--turns N] [--folder DIR]` prints a Markdown table. See docs/performance.md. */
import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import type { Counts } from "./corpus/home.js";
import { type Corpus, corpusOf } from "./homes.js";
import { CCUSAGE_VERSION, ccusageBinary, TIME_LIMIT_SECONDS, type Timing, timeInTurns } from "./processes.js";
import { TRIALS, type Trial } from "./trials.js";

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    turns: { type: "string", default: "7" },
    folder: { type: "string", default: join(tmpdir(), "tollbook-bench") },
  },
});

const sum = ({ input, cacheRead, cacheWrite, output }: Counts): number => input + cacheRead + cacheWrite + output;

function checkOurs({ stdout }: Timing, { served }: Corpus): string {
  if (!stdout.startsWith("{") || !stdout.includes('"total"') || stdout.startsWith('{"id"')) return "";
  const { total: _, ...tokens } = JSON.parse(stdout).total.tokens;
  if (!isDeepStrictEqual(tokens, served))
    throw new Error(`wrong totals: ${JSON.stringify(tokens)}, and ${JSON.stringify(served)} were served`);
  return "exact";
}

function checkCcusage({ stdout }: Timing, { served, sideCalls }: Corpus): string {
  if (stdout === "") return "";
  const missed = sum(served) - JSON.parse(stdout).totals.totalTokens;
  return `; ccusage ${missed === 0 ? "exact" : missed === sum(sideCalls) ? "misses side calls" : `off by ${((-100 * missed) / sum(served)).toFixed(2)}%`}`;
}

function shown({ seconds, megabytes }: Timing): string {
  if (!Number.isFinite(seconds)) return `stopped at ${TIME_LIMIT_SECONDS} s`;
  return `${seconds.toFixed(seconds < 0.2 ? 3 : 2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ""}`;
}

function rowOf(trial: Trial): string[] {
  const corpus = corpusOf(trial.home, Number(values.seed), values.folder);
  const scratch = join(values.folder, "scratch");
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch);
  const rivals = {
    ccusage: () => [ccusageBinary(), "daily", "--json", "--offline"],
    node: () => [process.execPath, "-e", "0"],
  };
  const commands = [trial.command(corpus, scratch), ...(trial.rival ? [{ argv: rivals[trial.rival]() }] : [])];
  const [ours, rival] = timeInTurns(
    commands.map((command) => ({ ...command, home: corpus.root })),
    Number(values.turns),
    scratch,
  ) as [Timing, Timing?];

  const ledger = join(scratch, "ledger.db");
  const checks = checkOurs(ours, corpus) + (rival && trial.rival === "ccusage" ? checkCcusage(rival, corpus) : "");
  const notes = [checks, existsSync(ledger) && `the ledger is ${(statSync(ledger).size / 1e6).toFixed(1)} MB`]
    .filter(Boolean)
    .join("; ");
  if (!rival) return [trial.title, shown(ours), "", "", notes];
  if (trial.rival === "node")
    return [
      trial.title,
      shown(ours),
      "",
      `${Math.round((ours.seconds - rival.seconds) * 1000)} ms above \`node -e 0\``,
      notes,
    ];
  const ratio = Number.isFinite(rival.seconds)
    ? (rival.seconds / ours.seconds).toFixed(2)
    : `over ${Math.floor(TIME_LIMIT_SECONDS / ours.seconds)}`;
  return [trial.title, shown(ours), shown(rival), `${ratio}×`, notes];
}

const unknown = names.find((name) => !TRIALS.some((trial) => trial.name === name));
if (unknown)
  throw new Error(`there is no trial ${unknown}; the trials are ${TRIALS.map(({ name }) => name).join(", ")}`);
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.version}, seed ${values.seed}, median of ${values.turns} turns\n`,
);
console.log(`| Trial | Work | tollbook | ccusage ${CCUSAGE_VERSION} | Speed | Totals |\n|---|---|---|---|---|---|`);
for (const trial of TRIALS.filter(({ name, optional }) => (names.length > 0 ? names.includes(name) : !optional))) {
  console.log(`| ${[trial.name, ...rowOf(trial)].join(" | ")} |`);
}
