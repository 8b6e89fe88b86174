import { groupBy } from "./collections.js";
import type { LogFile } from "./contract/observation.js";
import { DAY_MS } from "./contract/values.js";
import { Explainer, type Explanation } from "./explain/explain.js";
import type { Budget, BudgetResult } from "./gate/budget.js";
import { type Caller, latestIn, nextRequestOf, rowOfRequest } from "./gate/caller.js";
import { type Check, type CheckOptions, check, type Evidence } from "./gate/check.js";
import { type Charge, newCharge } from "./price/charge.js";
import { FamilyPricer, type PricerOptions } from "./price/family-pricer.js";
import { gapIn } from "./price/file-gaps.js";
import { asFlagged, overruledLabels } from "./price/overruled.js";
import { PricedLogs } from "./price/priced-logs.js";
import type { Sum } from "./price/sums.js";
import type { Problem } from "./problems.js";
import { ALL_TIME, Calendar, type Span } from "./query/calendar.js";
import { type Coverage, coverageOf, noLogsAt } from "./query/coverage.js";
import { cutsBy } from "./query/cuts.js";
import { type KeyReader, Keys, UNKNOWN_HARNESS } from "./query/keys.js";
import { Labeller, type LabelTable } from "./query/label-table.js";
import type { OrderOptions } from "./query/order.js";
import { type Limits, type LimitsOptions, limitsOf } from "./query/quota.js";
import { toRecord, type UsageRecord } from "./query/record.js";
import { type Report, type ReportOptions, ReportTally } from "./query/report.js";
import { type SelectionOptions, Selector, selectsAll, spanOf } from "./query/selection.js";
import { type SessionsReport, sessionsOf } from "./query/sessions.js";
import type { Summary } from "./query/tally.js";
import type { LogSet } from "./read/scan.js";
import { type FamilyIndex, indexOfLogs, withOtherFiles } from "./reconcile/family-index.js";
import type { Outcomes } from "./reconcile/outcomes.js";

export interface SpendOptions extends PricerOptions, SelectionOptions {
  /** More labels, from `loadLabels`. */
  labelTable?: LabelTable | undefined;
}

export interface CallerVerdict {
  budget: Budget;
  result: BudgetResult;
  problems: Problem[];
}

interface ExplainedSession {
  session: string | null;
  charges: Charge[];
  explanation: Omit<Explanation, keyof Coverage>;
}

const RECENT_MS = 31 * DAY_MS;

export function keysOf({ logs, labelNames: declared }: LogSet, { parsers, timezone }: SpendOptions): Keys {
  const labelNames = new Set(declared);
  const harnesses = new Set(parsers.map(({ harness }) => harness));
  for (const { file, scan } of logs) {
    if (file.labels.size > 0) for (const name of file.labels.keys()) labelNames.add(name);
    if (file.earlier) for (const { labels } of file.earlier) for (const name of labels.keys()) labelNames.add(name);
    for (const name in scan.attributes) labelNames.add(name);
    for (const harness of scan.harnesses) harnesses.add(harness);
  }
  return new Keys(new Calendar(timezone), labelNames, [...harnesses]);
}

/** What some logs spent: the questions that can be asked of them. */
export class Spend {
  readonly #set: LogSet;
  readonly #options: SpendOptions;
  readonly #index: FamilyIndex;
  readonly #logs: PricedLogs;
  readonly #keys: Keys;
  readonly #labeller: Labeller | undefined;
  readonly #span: Span;
  /** Undefined if everything is selected. */
  readonly #selector: Selector | undefined;
  /** The start of the id of the one session that is selected, if one is. */
  readonly #session: string | undefined;
  #unmatched: Problem[] | undefined;

  /** Logs that keep changing can share one `pricer` that remembers. */
  constructor(set: LogSet, options: SpendOptions, pricer = new FamilyPricer(options)) {
    const { where = {}, labelTable } = options;
    this.#set = set;
    this.#options = options;
    const own = keysOf(set, options);
    this.#labeller = labelTable && new Labeller(labelTable, own);
    this.#keys = new Keys(own.calendar, new Set([...own.labelNames, ...(this.#labeller?.names ?? [])]), own.harnesses);
    this.#span = spanOf(options, this.#keys.calendar);
    this.#selector = selectsAll(options) ? undefined : new Selector(this.#span, where, this.#keys);
    const [session, another] = [where.session ?? []].flat();
    this.#session = another === undefined ? session : undefined;
    this.#index = set.families ?? indexOfLogs(set.logs, options.parsers);
    this.#logs = new PricedLogs(set.logs, this.#index, pricer);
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
    const tallies = wanted.map((options) => new ReportTally(options, this.#keys));
    for (const sums of this.#sums()) for (const tally of tallies) tally.add(sums);
    const { files, problems } = this.coverage();
    return tallies.map((tally) => {
      const unmatched = tally.successSelector?.unmatched(this.#everything()) ?? [];
      return { ...tally.report(), files, problems: [...problems, ...unmatched] };
    });
  }

  /** A report by session, newest first. */
  sessions(options: OrderOptions = {}): SessionsReport {
    return { ...sessionsOf(this.#sums(), options), ...this.coverage() };
  }

  /** Why the selection cost what it did. */
  explain(): Explanation {
    const explainer = new Explainer();
    const selector = this.#selector;
    for (const charges of this.#charges()) explainer.add(charges, (charge) => selector?.selects(charge) ?? true);
    return { ...explainer.explanation(), ...this.coverage() };
  }

  /** The same for each session by itself, with the charges that are selected. Usage with no session comes in several parts. */
  *explainSessions(): Generator<ExplainedSession> {
    const isSelected = (charge: Charge): boolean => this.#selector?.selects(charge) ?? true;
    for (const family of this.#charges()) {
      for (const [session, all] of groupBy(family, ({ usage }) => usage.session)) {
        const charges = all.filter(isSelected);
        if (charges.length === 0) continue;
        const explainer = new Explainer();
        explainer.add(all, isSelected);
        yield { session, charges, explanation: explainer.explanation() };
      }
    }
  }

  /** Reads one key's value from a charge or a sum. */
  readerOf(key: string): KeyReader {
    return this.#keys.reader(key);
  }

  /** The total alone. */
  summary(): Summary {
    return this.report({ by: [] }).total;
  }

  /** Every record, session by session. */
  *records(): Generator<UsageRecord> {
    for (const charges of this.#selected(this.#charges())) {
      for (const charge of charges.toSorted((a, b) => a.usage.timeMs - b.usage.timeMs)) yield toRecord(charge);
    }
  }

  /** The verdicts of some budgets. */
  check(budgets: readonly Budget[], options: CheckOptions = {}): Check {
    return check(this.#evidence(), budgets, options);
  }

  /** Whether a session may go on: its own row of each budget that its next request would fall under. */
  checkCaller(caller: Caller, budgets: readonly Budget[], options: CheckOptions = {}): CallerVerdict[] {
    const { harness, session, directory } = caller;
    const { calendar } = this.#keys;
    const nowMs = calendar.nowMs(options.now);
    const own = () =>
      latestIn(this.#sums(ALL_TIME, session), (sum) => sum.harness === harness && sum.usage.session === session);
    // A harness may name a project after its repository, which only its logs show.
    const fromHere = () =>
      latestIn(
        this.#sums({ ...ALL_TIME, startMs: nowMs - RECENT_MS }),
        (sum) => sum.harness === harness && sum.usage.directory === directory,
      );
    const picksByLogs = budgets.some(({ where = {}, per = [] }) =>
      [...Object.keys(where), ...per].some((name) => name !== "session" && name !== "harness"),
    );
    const request = nextRequestOf(caller, picksByLogs ? (own() ?? fromHere()) : undefined, nowMs);
    return budgets.flatMap((budget) => {
      const row = rowOfRequest(request, budget, this.#keys);
      if (!row) return [];
      const { budgets: results, problems } = check(this.#evidence(row.session ?? undefined), [budget], options, [row]);
      return { budget, result: results[0] as BudgetResult, problems };
    });
  }

  /** With a session, that of others may be left out. */
  #evidence(session?: string): Evidence {
    return {
      set: this.#set,
      keys: this.#keys,
      prices: this.#options.prices ?? {},
      charges: (span) => this.#sums(span, session),
      missingJobs: this.#missingJobs().filter((job) => this.#selector?.matches(job) ?? true),
      problems: (selectors) =>
        selectors
          ? [...this.#problems(), ...selectors.flatMap((each) => each.unmatched(this.#everything()))]
          : this.#logs.problems,
      asFlagged: (span) => {
        const others = asFlagged(this.#set.logs, this.#options);
        const fileFor = (file: LogFile): LogFile => others.get(file)?.file ?? file;
        const logs = this.#set.logs.map((log) => ({ ...log, file: fileFor(log.file) }));
        const priced = new PricedLogs(logs, withOtherFiles(this.#index, fileFor), new FamilyPricer(this.#options));
        const overruledBy = new Map([...others.values()].map(({ file, overruledBy }) => [file, overruledBy]));
        return { charges: this.#sums(span, session, priced), overruledBy };
      },
    };
  }

  /** The newest reading of each subscription window that is still open, and what its harness spent in it. */
  limits({ now, readings = [] }: LimitsOptions = {}): Limits {
    const nowMs = this.#keys.calendar.nowMs(now);
    const all = [...this.#logs.quota(nowMs + 1), ...readings];
    const selected = all.filter(({ harness }) => this.#selector?.admits(harness) ?? true);
    const limits = limitsOf(selected, nowMs, (span) => this.#sums(span), this.#keys);
    return { schema: 1, now: new Date(nowMs).toISOString(), limits, ...this.coverage() };
  }

  /** The exact sums of the families that reach into a span, for a gate that judges them along with other spend. */
  sums(span?: Span): Sum[] {
    return [...this.#sums(span)].flat();
  }

  /** Files and problems. Those that show only in reconciling and pricing are there once a question has been answered. */
  coverage(): Coverage {
    const { logs, emptyPaths = [], missingJobs = [] } = this.#set;
    const missing = [...emptyPaths, ...missingJobs.map(({ path }) => path)].map((path) => noLogsAt(path, "warning"));
    return coverageOf(logs, missing, this.#problems());
  }

  /** By harness: what became of every observation that was read, whatever is selected. */
  outcomes(): Record<string, Outcomes> {
    return Object.fromEntries(this.#logs.outcomes());
  }

  #problems(): Problem[] {
    this.#unmatched ??= this.#selector?.unmatched(this.#everything()) ?? [];
    // A table may well cover more than a selection does.
    const unlabelled = this.#selector ? [] : (this.#labeller?.problems ?? []);
    return [...this.#logs.problems, ...overruledLabels(this.#set.logs), ...this.#unmatched, ...unlabelled];
  }

  #missingJobs(): Charge[] {
    return (this.#set.missingJobs ?? [])
      .map((file) => newCharge(gapIn(file, "unmeasured", file.timeMs ?? Date.now()), UNKNOWN_HARNESS, null, file))
      .map((job) => this.#labeller?.labelled(job) ?? job);
  }

  *#everything(): Generator<readonly Sum[]> {
    yield this.#missingJobs();
    yield* this.#labelled(this.#logs.sums(ALL_TIME, cutsBy(ALL_TIME, this.#keys), false));
  }

  #sums({ startMs, endMs }: Span = ALL_TIME, session = this.#session, logs = this.#logs): Iterable<readonly Sum[]> {
    const span = { startMs: Math.max(startMs, this.#span.startMs), endMs: Math.min(endMs, this.#span.endMs) };
    return this.#selected(this.#labelled(logs.sums({ ...span, session }, cutsBy(span, this.#keys))));
  }

  /** All of each family that the selection reaches. */
  #charges(): Iterable<readonly Charge[]> {
    return this.#labelled(this.#logs.charges({ ...this.#span, session: this.#session }));
  }

  #labelled<Item extends Sum>(families: Iterable<readonly Item[]>): Iterable<readonly Item[]> {
    const labeller = this.#labeller;
    return labeller ? eachChanged(families, (items) => items.map((item) => labeller.labelled(item))) : families;
  }

  #selected<Item extends Sum>(families: Iterable<readonly Item[]>): Iterable<readonly Item[]> {
    const selector = this.#selector;
    return selector ? eachChanged(families, (items) => items.filter((item) => selector.selects(item))) : families;
  }
}

function* eachChanged<T>(items: Iterable<T>, change: (item: T) => T): Generator<T> {
  for (const item of items) yield change(item);
}
