import type { Gap, Observation, UsageObservation } from "../contract/observation.js";
import type { Parser, Warn } from "../contract/parser.js";
import { asRecord, type Merged, type Reconciled, reconciled } from "../contract/reconciled.js";
import type { Rules } from "../contract/rules.js";
import { totalTokens } from "../contract/tokens.js";
import { withoutCountedRepeats } from "../telemetry/repeats.js";
import { isGap, openGaps } from "./gaps.js";
import { isGuess, settleGuesses } from "./guesses.js";
import { spansHarness, warnOfUnpaired } from "./pairs.js";
import { RequestMerger } from "./requests.js";
import { hasEndedSince, uncoveredRuns, unmeasuredRuns } from "./runs.js";
import { ofKind, properNames, renamed, Sessions } from "./sessions.js";
import { withSettled } from "./settled.js";
import { withoutCountedSubagents } from "./subagents.js";
import { nestedRemaindersOf } from "./whole-session.js";

/** A family's records, and what became of the observations that are in none. */
export interface Reconciliation {
  records: Reconciled[];
  /** Usage and readings that hold nothing new. Null if a parser's own code chose the records, and did not say. */
  covered: Reconciled[] | null;
  /** Forks' copies of requests, under ids of their own. */
  forkCopies: Reconciled[];
  /** Every run that left a gap, although several may share a record. */
  unfinished: Merged<Observation>[];
}

/** Nearly all of a family is usage, so that is set apart once, and the other steps need not pass over it. */
interface Sorted {
  all: readonly Observation[];
  usages: UsageObservation[];
  gaps: Gap[];
  others: Observation[];
}

function sorted(all: readonly Observation[]): Sorted {
  const result: Sorted = { all, usages: [], gaps: [], others: [] };
  for (const each of all) {
    if (each.kind === "usage") result.usages.push(each);
    else (isGap(each) ? result.gaps : result.others).push(each as Gap);
  }
  return result;
}

const holdsSpend = ({ kind, tokens, webSearches, reportedUsd, sharedCost }: Reconciled): boolean =>
  totalTokens(tokens) > 0 || kind !== "usage" || webSearches > 0 || (reportedUsd ?? sharedCost?.usd ?? 0) > 0;

function byRules({ usages, others }: Sorted, sessions: Sessions, rules: Rules, warn: Warn): Reconciliation {
  const merger = new RequestMerger(rules, sessions);
  const merged = merger.merge(usages);
  // Several pairings may seek one source's partners, and a request that none of them found is one warning.
  const seeking = new Map(rules.pairs?.filter(spansHarness).map((pairing) => [pairing.source, pairing]));
  for (const pairing of seeking.values()) warnOfUnpaired(merged, pairing, warn);
  const requests: Reconciled[] = [];
  const forkCopies = new Set<Reconciled>();
  for (const request of merged) {
    const record =
      request.copiedFrom === null ? asRecord(request) : reconciled(request, { session: request.copiedFrom });
    requests.push(record);
    if (rules.forkCopies === "new-id" && merger.isForkCopy(request)) forkCopies.add(record);
  }
  // A fork's running total can hold its copies, so they are left out only afterwards.
  const remainders = nestedRemaindersOf(ofKind(others, "reading"), requests, sessions, rules.totals);
  const records: Reconciled[] = [];
  const covered: Reconciled[] = [];
  for (const record of requests.concat(remainders)) {
    if (forkCopies.size > 0 && forkCopies.has(record)) continue;
    if (holdsSpend(record)) records.push(sessions.place(record));
    else covered.push(record);
  }
  return { records, covered, forkCopies: [...forkCopies], unfinished: [] };
}

function byParser({ all, gaps }: Sorted, sessions: Sessions, parser: Parser, warn: Warn): Reconciliation {
  const records: Reconciled[] = [];
  for (const given of parser.reconcile?.(gaps.length === 0 ? all : all.filter((each) => !isGap(each)), warn) ?? []) {
    if (given.kind !== "usage" && !isGap(given as Observation)) continue;
    const record = asRecord(given);
    if (holdsSpend(record)) records.push(sessions.place(record));
  }
  return { records, covered: null, forkCopies: [], unfinished: [] };
}

/** The usage and the gaps of one family, each once. */
export function reconcile(
  observations: readonly Observation[],
  parser: Parser | undefined,
  warn: Warn,
): Reconciliation {
  return observations.some(({ settled }) => settled !== null)
    ? withSettled(observations, (logged) => reconcileLogs(logged, parser, warn))
    : reconcileLogs(observations, parser, warn);
}

function reconcileLogs(observations: readonly Observation[], parser: Parser | undefined, warn: Warn): Reconciliation {
  const rules = parser?.rules ?? {};
  let family = sorted(observations);
  const names = properNames(family.others);
  if (names.size > 0) family = sorted(observations.map((observation) => renamed(observation, names)));
  if (family.others.some(isGuess)) family = sorted(settleGuesses(family.all));
  const sessions = new Sessions(family.others);
  const result = parser?.reconcile ? byParser(family, sessions, parser, warn) : byRules(family, sessions, rules, warn);
  const { records } = result;

  result.unfinished = withoutCountedRepeats(
    uncoveredRuns(family.all, family.others, rules.runs ?? {}),
    family.all,
  ).filter((run) => !hasEndedSince(run, records, sessions, rules.runs ?? {}));
  if (result.unfinished.length > 0) {
    const accounted = new Set(records.map(({ id }) => id));
    const open = result.unfinished.filter(({ id }) => !accounted.has(id)) as Merged<Observation<"start">>[];
    for (const run of unmeasuredRuns(open, records, sessions, rules.runs ?? {}, warn)) records.push(run);
  }
  const gaps = withoutCountedSubagents(family.gaps, family.others, records, sessions, rules.countSubagents);
  for (const gap of openGaps(gaps, family.all, records, sessions)) records.push(gap);
  // Only now, since an envelope's time lags behind its line's, and rules that compare times would count otherwise.
  for (const record of records) if (record.stamped) record.timeSource = "log";
  return result;
}
