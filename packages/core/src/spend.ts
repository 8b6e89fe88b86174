import { type Budget, BudgetGauge, type BudgetResult, type Verdict, worstVerdict } from "./budget/budget.js";
import { type ChargedFamily, type ChargeOptions, Charger } from "./charger.js";
import { TollbookError } from "./errors.js";
import { Calendar, type Span } from "./group/calendar.js";
import { Grouping, type Row, rankRows, type Sort } from "./group/grouping.js";
import { Keys } from "./group/keys.js";
import { type SelectionOptions, selector, spanOf } from "./group/selection.js";
import type { Summary } from "./group/tally.js";
import type { Charge } from "./price/charge.js";
import { type Problem, ProblemList } from "./problems.js";
import type { Log } from "./read/scan.js";
import { membersOf, overlapWarnings } from "./reconcile/across-logs.js";
import { type Family, familiesOf, type Member } from "./reconcile/families.js";
import { toRecord, type UsageRecord } from "./record.js";

/** Logs that have been read, and what was learnt in finding them. */
export interface LogSet {
  logs: readonly Log[];
  /** Labels that options and run files declare, whether or not a log has them. */
  labelNames?: Iterable<string>;
  /** Paths that were asked for and hold no log. */
  emptyPaths?: readonly string[];
}

export interface SpendOptions extends ChargeOptions, SelectionOptions {}

/** What an answer rests on. */
export interface Coverage {
  files: { read: number; ignored: number; failed: number };
  problems: Problem[];
}

export interface Report extends Coverage {
  schema: 1;
  by: string[];
  rankedBy: "cost" | "tokens" | null;
  rows: Row[];
  total: Summary;
}

export interface ReportOptions {
  /** Built-in keys or labels. Default: `day`. */
  by?: readonly string[] | undefined;
  sort?: Sort | undefined;
}

export interface CheckOptions {
  /** Picks the current period. A date, or an ISO time. */
  now?: string | Date | undefined;
  /** Counts warnings as errors, so that they too make the verdict unknown. */
  strict?: boolean | undefined;
}

export interface Check extends Coverage {
  schema: 1;
  verdict: Verdict;
  budgets: BudgetResult[];
}

/** Remembers families that have not changed, for a caller that asks again and again. */
export interface FamilyCache {
  charge(family: Family, charger: Charger): ChargedFamily;
}

const overlap = (a: Span, b: Span): Span => ({
  startMs: Math.max(a.startMs, b.startMs),
  endMs: Math.min(a.endMs, b.endMs),
});

/**
 * What some logs spent. It keeps them packed, and works through one family at a time for each
 * question, so that memory does not grow with the number of records.
 */
export class Spend {
  readonly #set: LogSet;
  readonly #options: SpendOptions;
  readonly #charger: Charger;
  readonly #cache: FamilyCache | undefined;
  readonly #keys: Keys;
  readonly #span: Span;
  readonly #selects: (charge: Charge) => boolean;
  readonly #selectsAll: boolean;
  readonly #members: Member[];
  readonly #families: Family[];
  readonly #familyProblems = new Map<Family, Problem[]>();

  constructor(set: LogSet, options: SpendOptions, live?: { charger: Charger; cache: FamilyCache }) {
    const labelNames = new Set(set.labelNames);
    for (const { file } of set.logs) for (const name of file.labels.keys()) labelNames.add(name);
    this.#set = set;
    this.#options = options;
    this.#charger = live?.charger ?? new Charger(options);
    this.#cache = live?.cache;
    this.#keys = new Keys(new Calendar(options.timezone), labelNames);
    this.#span = spanOf(options, this.#keys.calendar);
    this.#selects = selector(this.#span, options.where, this.#keys);
    this.#selectsAll =
      options.since === undefined && options.until === undefined && Object.keys(options.where ?? {}).length === 0;
    this.#members = membersOf(set.logs, options.parsers);
    this.#families = familiesOf(this.#members);
  }

  get labelNames(): string[] {
    return [...this.#keys.labelNames].sort();
  }

  /** Totals by some keys. */
  report(options: ReportOptions = {}): Report {
    return this.reports([options])[0] as Report;
  }

  /** Several reports for the cost of one pass. */
  reports(wanted: readonly ReportOptions[]): Report[] {
    const groupings = wanted.map(({ by = ["day"] }) => {
      const names = [...new Set(by)];
      return new Grouping(
        names,
        names.map((name) => this.#keys.reader(name)),
      );
    });
    for (const charges of this.#charges(this.#span)) {
      for (const grouping of groupings) for (const charge of charges) grouping.add(charge);
    }
    const coverage = this.coverage();
    return groupings.map((grouping, index) => {
      const rows = grouping.groups().map(({ key, tally }) => ({ key, ...tally.summary() }));
      const sort = wanted[index]?.sort;
      const ranking = sort ? rankRows(rows, sort) : { rankedBy: null, rows };
      return { schema: 1, by: [...grouping.names], ...ranking, total: grouping.total().summary(), ...coverage };
    });
  }

  /** The total alone. */
  summary(): Summary {
    return this.report({ by: [] }).total;
  }

  /** Every record, session by session. */
  *records(): Generator<UsageRecord> {
    for (const charges of this.#charges(this.#span)) {
      for (const charge of charges.toSorted((a, b) => a.usage.timeMs - b.usage.timeMs)) yield toRecord(charge);
    }
  }

  /** The verdicts of some budgets. */
  check(budgets: readonly Budget[], { now, strict }: CheckOptions = {}): Check {
    if (budgets.length === 0) throw new TollbookError("invalid-option", "there is no cap to check");
    const nowMs =
      typeof now === "string" ? this.#keys.calendar.parse(now, "--now").startMs : (now?.getTime() ?? Date.now());
    const gauges = budgets.map((budget) => new BudgetGauge(budget, this.#keys, nowMs));
    const spans = gauges.map((gauge) => gauge.span);
    const widest = {
      startMs: Math.min(...spans.map((span) => span.startMs)),
      endMs: Math.max(...spans.map((span) => span.endMs)),
    };
    for (const charges of this.#charges(overlap(widest, this.#span))) {
      for (const gauge of gauges) for (const charge of charges) gauge.add(charge);
    }

    const results = gauges.flatMap((gauge) => gauge.results());
    const allowed = new Set(
      results.filter(({ verdict, unseen }) => verdict === "within" && unseen.length > 0).map(({ name }) => name),
    );
    const coverage = this.#coverage({ fromMs: widest.startMs, problems: [...allowed].map(allowedWarning) });
    if (strict) coverage.problems = coverage.problems.map((problem) => ({ ...problem, severity: "error" }));
    // A gate that cannot see its logs must not pass.
    const blind = coverage.problems.some(({ severity }) => severity === "error");
    const verdicts = results.map((result) =>
      blind && result.verdict === "within" ? { ...result, verdict: "unknown" as const } : result,
    );
    return { schema: 1, verdict: worstVerdict(verdicts.map(({ verdict }) => verdict)), budgets: verdicts, ...coverage };
  }

  /** Files and problems. Those that show only in reconciling and pricing are there once a question has been answered. */
  coverage(): Coverage {
    return this.#coverage(undefined);
  }

  /** For a `gate`, finding no log is an error, and damage in a log that closed before its period does not matter. */
  #coverage(gate: { fromMs: number; problems: Problem[] } | undefined): Coverage {
    const files = { read: 0, ignored: 0, failed: 0 };
    const problems = new ProblemList();
    for (const file of this.#set.emptyPaths ?? []) {
      problems.add({
        severity: gate ? "error" : "warning",
        code: "no-logs",
        file,
        line: null,
        message: "no agent's log was found here",
      });
    }
    for (const { scan, closedAtMs } of this.#set.logs) {
      if (gate && closedAtMs !== undefined && closedAtMs < gate.fromMs && scan.status === "failed") continue;
      if (!scan.superseded) files[scan.status]++;
      problems.addAll(scan.problems);
    }
    if (gate && this.#set.logs.every(({ scan }) => scan.status === "ignored") && !this.#set.emptyPaths?.length) {
      problems.add({ severity: "error", code: "no-logs", file: null, line: null, message: "no agent's log was found" });
    }
    for (const ofFamily of this.#familyProblems.values()) problems.addAll(ofFamily);
    problems.addAll([
      ...overlapWarnings(this.#members, this.#options.parsers),
      ...this.#charger.doubts,
      ...(gate?.problems ?? []),
    ]);
    return { files, problems: problems.toArray() };
  }

  /** The selected charges, family by family. A family that lies outside `span` is never unpacked. */
  *#charges({ startMs, endMs }: Span): Generator<readonly Charge[]> {
    for (const family of this.#families) {
      if (family.members.every(({ batch }) => batch.lastMs < startMs || batch.firstMs >= endMs)) continue;
      const { charges, problems } = this.#cache
        ? this.#cache.charge(family, this.#charger)
        : this.#charger.charge(family);
      if (problems.length > 0) this.#familyProblems.set(family, problems);
      yield this.#selectsAll ? charges : charges.filter(this.#selects);
    }
  }
}

function allowedWarning(name: string): Problem {
  const message = `the budget "${name}" counts spend that it cannot see as nothing (unknown: allow)`;
  return { severity: "warning", code: "unknown-allowed", file: null, line: null, message };
}
