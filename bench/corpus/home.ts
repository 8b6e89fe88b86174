import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Prose } from "./prose.js";
import { Random } from "./random.js";

export interface Counts {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export const noCounts = (): Counts => ({ input: 0, cacheRead: 0, cacheWrite: 0, output: 0 });

export function addCounts(sum: Counts, counts: Counts): void {
  sum.input += counts.input;
  sum.cacheRead += counts.cacheRead;
  sum.cacheWrite += counts.cacheWrite;
  sum.output += counts.output;
}

const FIRST_DAY_MS = Date.UTC(2026, 9, 1);
const SPAN_MS = 90 * 86_400_000;
const PROJECTS = ["webshop", "billing-api", "data-pipeline", "mobile", "docs-site", "infra"];
const BRANCHES = ["main", "fix-cart", "feature/search", "release-2"];

/** A home folder being filled with generated logs, and the true totals of what they record. */
export class Home {
  readonly random: Random;
  readonly prose: Prose;
  /** Every request that was served. */
  readonly served = noCounts();
  /** The part of `served` that only a running total shows. */
  readonly sideCalls = noCounts();
  requests = 0;
  bytes = 0;

  constructor(
    readonly root: string,
    seed: number,
    longestText?: number,
  ) {
    this.random = new Random(seed);
    this.prose = new Prose(this.random, longestText);
  }

  /** Makes up the counts of the request at `position` in a conversation, and adds them to the totals. */
  serve(position: number, { cacheWrites = true } = {}): Counts {
    const counts = {
      input: this.random.int(3, 2500),
      cacheRead: position === 0 ? 0 : 12_000 + ((position * 1900) % 160_000) + this.random.int(0, 900),
      cacheWrite: cacheWrites ? this.random.logNormal(1200, 0.8) : 0,
      output: 20 + this.random.logNormal(220, 0.9),
    };
    addCounts(this.served, counts);
    this.requests++;
    return counts;
  }

  /** Where and when a session takes place. `tick` advances its clock. */
  newSession(): { directory: string; project: string; branch: string; startMs: number; tick: () => number } {
    const project = this.random.pick(PROJECTS);
    const startMs = FIRST_DAY_MS + this.random.int(0, SPAN_MS);
    let nowMs = startMs;
    const tick = (): number => {
      nowMs += this.random.int(50, 9000);
      return nowMs;
    };
    return { directory: `/home/dev/${project}`, project, branch: this.random.pick(BRANCHES), startMs, tick };
  }

  /** The absolute path of a file in the home, with its folder made. */
  place(path: string): string {
    const absolute = join(this.root, path);
    mkdirSync(dirname(absolute), { recursive: true });
    return absolute;
  }

  write(path: string, text: string): void {
    writeFileSync(this.place(path), text);
  }

  append(path: string, text: string): void {
    const bytes = Buffer.from(text);
    appendFileSync(this.place(path), bytes);
    this.bytes += bytes.length;
  }

  appendLines(path: string, lines: readonly object[]): void {
    this.append(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
}

export const iso = (timeMs: number): string => new Date(timeMs).toISOString();

/** Writes one session of so many requests. */
export type SessionWriter = (home: Home, requests: number) => void;
