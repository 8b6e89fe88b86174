import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fetchPackage } from "../scripts/fetch-package.js";

export const ROOT = join(import.meta.dirname, "..");
export const CLI = join(ROOT, "dist/main.cjs");
export const CCUSAGE_VERSION = "20.0.24";
/** A run that takes longer is stopped, and is not run again. */
export const TIME_LIMIT_SECONDS = 120;
/** GNU time reports a process's peak memory. Without it, that column is empty. */
const GNU_TIME = process.platform === "linux" && existsSync("/usr/bin/time") ? "/usr/bin/time" : undefined;

export interface Command {
  argv: string[];
  home: string;
  stdin?: string;
  /** Where the default ledger is kept. With none, every run is a first read. */
  tollbookHome?: string;
  /** Default: 0. */
  exitCode?: number;
  /** Run before each turn, and not timed. */
  prepare?: () => void;
}

export interface Timing {
  /** The median. Infinite if the command was stopped. */
  seconds: number;
  megabytes: number | undefined;
  /** Of the last turn. */
  stdout: string;
}

/** ccusage's native binary, which arrives without its run bit. */
export function ccusageBinary(): string {
  const binary = join(
    fetchPackage(`@ccusage/ccusage-${process.platform}-${process.arch}`, CCUSAGE_VERSION),
    "bin/ccusage",
  );
  chmodSync(binary, 0o755);
  return binary;
}

function runOnce(
  { argv, home, stdin, tollbookHome, exitCode = 0, prepare }: Command,
  scratch: string,
  weighed: boolean,
): Timing {
  prepare?.();
  const [outputPath, memoryPath] = [join(scratch, "stdout"), join(scratch, "memory")];
  const [program = "", ...args] = weighed && GNU_TIME ? [GNU_TIME, "-q", "-f", "%M", "-o", memoryPath, ...argv] : argv;
  const descriptors = [stdin === undefined ? undefined : openSync(stdin, "r"), openSync(outputPath, "w")];
  const startMs = performance.now();
  // A home of its own, so that no tool sees the logs or settings of whoever runs the benchmark.
  const { error, status, stderr } = spawnSync(program, args, {
    cwd: home,
    env: { HOME: home, TZ: "UTC", ...(tollbookHome ? { TOLLBOOK_HOME: tollbookHome } : { TOLLBOOK_LEDGER: "off" }) },
    stdio: [descriptors[0] ?? "ignore", descriptors[1], "pipe"],
    timeout: TIME_LIMIT_SECONDS * 1000,
  });
  const seconds = (performance.now() - startMs) / 1000;
  for (const descriptor of descriptors) if (descriptor !== undefined) closeSync(descriptor);
  if (error) return { seconds: Number.POSITIVE_INFINITY, megabytes: undefined, stdout: "" };
  if (status !== exitCode) throw new Error(`${argv.join(" ")} exited with ${status}: ${stderr}`);
  const megabytes = weighed && GNU_TIME ? Number(readFileSync(memoryPath, "utf8")) / 1024 : undefined;
  return { seconds, megabytes, stdout: weighed ? readFileSync(outputPath, "utf8") : "" };
}

/** Times whole processes in turns, so that a slow spell of the machine falls on all of them. The first turn warms the page cache. */
export function timeInTurns(commands: readonly Command[], turns: number, scratch: string): Timing[] {
  const times = commands.map((): number[] => []);
  const stopped = new Set<Command>();
  for (let turn = 0; turn <= turns; turn++) {
    for (const [index, command] of commands.entries()) {
      const seconds = stopped.has(command) ? Number.POSITIVE_INFINITY : runOnce(command, scratch, false).seconds;
      if (!Number.isFinite(seconds)) stopped.add(command);
      if (turn > 0) times[index]?.push(seconds);
    }
  }
  return commands.map((command, index) => ({
    ...(stopped.has(command) ? { megabytes: undefined, stdout: "" } : runOnce(command, scratch, true)),
    seconds: times[index]?.sort((a, b) => a - b)[turns >> 1] as number,
  }));
}
