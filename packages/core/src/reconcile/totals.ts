/* The rule for running totals: what each gained, less the requests that are known one by one. */
import { agreed, compareText, groupBy, obtain } from "../collections.js";
import type { Reading, UsageObservation } from "../contract/observation.js";
import { type Merged, type Reconciled, reconciled } from "../contract/reconciled.js";
import type { TotalRules } from "../contract/rules.js";
import { coversTokens, growthOf, NO_TOKENS, remainderOf, sumTokens, totalTokens } from "../contract/tokens.js";
import { mergeById, mergeCopies, withCopies } from "./copies.js";
import { orderReadings } from "./readings.js";
import { latestOf, type Sessions } from "./sessions.js";

/** Below this, a difference of two costs is the noise of a harness's own sums. */
const LEAST_USD = 1e-9;

/** What a total gained up to one reading. `record` is changed until it holds only what no request explains. */
interface Growth {
  reading: Merged<Reading>;
  record: Reconciled;
}

/** Sorted, since the sum of doubles depends on their order. */
const usdOf = (items: readonly { reportedUsd: number | null }[]): number =>
  items
    .map(({ reportedUsd }) => reportedUsd ?? 0)
    .sort((a, b) => a - b)
    .reduce((sum, usd) => sum + usd, 0);

/** With no tokens to go by, dollars that fall show a restart. */
const runsOn = ({ tokens, reportedUsd }: Reading, previous: Reading): boolean =>
  coversTokens(tokens, previous.tokens) &&
  (totalTokens(tokens) > 0 || reportedUsd === null || reportedUsd >= (previous.reportedUsd ?? 0));

/** The readings without dollars whose tokens a later one has dollars for. That one takes their growth. */
function paidByLater(ordered: readonly Merged<Reading>[]): Set<Reading> {
  const paid = new Set<Reading>();
  for (let at = ordered.length - 2; at >= 0; at--) {
    const [reading, next] = [ordered[at], ordered[at + 1]] as [Reading, Reading];
    const isPaid = next.reportedUsd !== null || paid.has(next);
    if (reading.reportedUsd === null && isPaid && runsOn(next, reading)) paid.add(reading);
  }
  return paid;
}

/** The growths of one counter. It starts from what a log that itemises it has already shown. */
function growthsOf(readings: readonly Reading[], itemised: Reading | undefined, rules: TotalRules): Growth[] {
  let previous = itemised;
  let itemisedSearches = itemised?.webSearches ?? 0;
  const ordered = orderReadings(readings);
  const paidLater = paidByLater(ordered);
  return ordered.map((reading) => {
    const { tokens, webSearches, reportedUsd } = reading;
    const record = reconciled(reading, { kind: "usage", detail: "total" });
    if (paidLater.has(reading)) {
      if (previous !== itemised && previous && !runsOn(reading, previous)) previous = undefined;
      return { reading, record: Object.assign(record, { tokens: NO_TOKENS, webSearches: 0 }) };
    }
    if (itemised && previous === itemised) {
      record.tokens = remainderOf(tokens, itemised.tokens);
      if (coversTokens(itemised.tokens, tokens)) {
        if (coversTokens(tokens, itemised.tokens)) itemisedSearches = 0;
        Object.assign(record, { webSearches: 0, reportedUsd: null });
        return { reading, record };
      }
    } else {
      record.tokens = growthOf(tokens, previous?.tokens ?? NO_TOKENS);
    }
    if (previous && runsOn(reading, previous)) {
      const ofSameStretch = previous === itemised ? itemisedSearches : 0;
      record.webSearches = Math.max(0, webSearches - (rules.searchesPerReading ? ofSameStretch : previous.webSearches));
      record.reportedUsd = reportedUsd && Math.max(0, reportedUsd - (previous.reportedUsd ?? 0));
    }
    previous = reading;
    return { reading, record };
  });
}

/** Takes requests out of the totals for their model. Those of a model that no total names come out of any. */
export function subtractTokens(totals: readonly Reconciled[], requests: readonly UsageObservation[]): void {
  const models = new Set(totals.map(({ model }) => model));
  const byModel = [...groupBy(requests, ({ model }) => (models.has(model) ? model : undefined))];
  for (const [model, ofModel] of byModel.sort(([a], [b]) => Number(a === undefined) - Number(b === undefined))) {
    let owed = sumTokens(ofModel);
    let owedSearches = ofModel.reduce((sum, { webSearches }) => sum + webSearches, 0);
    for (const total of totals.filter((each) => model === undefined || each.model === model)) {
      [total.tokens, owed] = [remainderOf(total.tokens, owed), remainderOf(owed, total.tokens)];
      const searches = Math.min(owedSearches, total.webSearches);
      total.webSearches -= searches;
      owedSearches -= searches;
    }
  }
}

/** Takes the requests' dollars out of the totals' or, where only the totals have dollars, shares those among them all. */
function settleDollars(
  totals: readonly Reconciled[],
  requests: readonly Reconciled[],
  asCounted: readonly UsageObservation[],
): void {
  if (asCounted.some(({ reportedUsd }) => reportedUsd !== null)) {
    let owed = usdOf(asCounted);
    for (const total of totals) {
      const left = (total.reportedUsd ?? 0) - owed;
      owed = Math.max(0, -left);
      total.reportedUsd = left > LEAST_USD ? left : null;
    }
    return;
  }
  const [whole, part] = [sumTokens(totals), sumTokens(asCounted)];
  const coversRequests = totalTokens(whole) === 0 ? usdOf(totals) > 0 : whole.output >= part.output;
  const isWhole = coversRequests && totals.every(({ reportedUsd }) => reportedUsd !== null);
  const sharedCost = isWhole ? { usd: usdOf(totals) } : null;
  for (const record of [...totals, ...requests]) Object.assign(record, { sharedCost, reportedUsd: null });
}

/** Totals and their requests are one stretch of work, so each gives the other the facts that it lacks. */
function shareFacts(totals: readonly Reconciled[], requests: readonly Reconciled[]): void {
  const latest = latestOf(requests);
  const [ofTotals, ofRequests] = [totals, requests].map((records) => agreed(records, ({ model }) => model) ?? null);
  const dated = totals.find(({ timeSource }) => timeSource === "log");
  for (const request of requests) {
    if (request.launchModel !== "never") request.model ??= ofTotals ?? null;
    if (dated && request.timeSource === "file") Object.assign(request, { timeMs: dated.timeMs, timeSource: "log" });
  }
  for (const total of totals) {
    if (!latest) break;
    if (total.timeSource === "file" && latest.timeSource === "log")
      Object.assign(total, { timeMs: latest.timeMs, timeSource: "log" });
    total.directory ??= latest.directory;
    total.project ??= latest.project;
    total.branch ??= latest.branch;
    if (total.launchModel === "never" || total.model !== null || !ofRequests) continue;
    total.model = ofRequests;
    total.provider ??= agreed(requests, ({ provider }) => provider) ?? null;
    total.serviceTier ??= agreed(requests, ({ serviceTier }) => serviceTier) ?? null;
  }
}

const isWithin = ({ timeMs }: Reconciled, { sinceMs, untilMs }: Reading): boolean =>
  timeMs >= (sinceMs ?? 0) && timeMs <= (untilMs ?? Number.POSITIVE_INFINITY);

/** Empties partial requests if what is left of the totals holds them. If not, they stand, and come out of the totals. */
function settlePartial(totals: readonly Reconciled[], partial: readonly Reconciled[]): void {
  if (coversTokens(sumTokens(totals), sumTokens(partial))) for (const request of partial) request.tokens = NO_TOKENS;
  else subtractTokens(totals, partial as readonly UsageObservation[]);
}

/** Sets the totals of one span of time against the requests in it. */
function settle(
  growths: readonly Growth[],
  inSpan: readonly Reconciled[],
  rules: TotalRules,
  itemising: ReadonlySet<string>,
): void {
  const { reading } = growths[0] as Growth;
  const totals = growths.map(({ record }) => record);
  const requests: Reconciled[] = [];
  const asCounted: UsageObservation[] = [];
  const partial: Reconciled[] = [];
  for (const request of inSpan.filter(({ source }) => !itemising.has(source))) {
    if (rules.partial?.includes(request.source)) {
      partial.push(request);
      continue;
    }
    const copies = withCopies(request) as [UsageObservation];
    const counted = rules.asCounted ? rules.asCounted(copies[0], reading, copies) : copies[0];
    if (!counted) continue;
    requests.push(request);
    asCounted.push(counted);
  }
  if (requests.length > 0) {
    const hasTokens = totals.some(({ tokens }) => totalTokens(tokens) > 0);
    settleDollars(totals, requests, asCounted);
    subtractTokens(totals, asCounted);
    // Dollars that the tokens do not explain are a difference between two sources, and no more spend,
    // unless dollars are all that the totals count.
    for (const total of totals) {
      if (totalTokens(total.tokens) === 0 && (hasTokens || total.reportedUsd === null))
        Object.assign(total, NO_DOLLARS);
    }
  }
  if (partial.length > 0) settlePartial(totals, partial);
  shareFacts(totals, itemising.size > 0 ? inSpan : requests);
  if (reading.untilMs === null) return;
  // A run's own requests take the labels of its log.
  const run = growths.flatMap((growth) => withCopies(growth.reading));
  for (const request of requests) request.copies = [...request.copies, ...run];
}

const NO_DOLLARS = { reportedUsd: null, sharedCost: null };

const counterOf = ({ counter, model }: Reading): string | null => counter ?? model;

function remaindersOfSession(readings: readonly Reading[], requests: readonly Reconciled[], rules: TotalRules) {
  const byUse = groupBy(readings, ({ itemised }) => itemised);
  const itemised = new Map(
    [...groupBy(byUse.get(true) ?? [], counterOf)].map(([counter, copies]) => [counter, mergeCopies(copies)]),
  );
  const itemising = new Set([...itemised.values()].map(({ source }) => source));
  const counters = [...groupBy(byUse.get(false) ?? [], counterOf)].map(([counter, ofCounter]) =>
    growthsOf(ofCounter, itemised.get(counter), rules),
  );
  const sizeOf = (growths: Growth[]): number => totalTokens(sumTokens(growths.map(({ record }) => record)));
  const growths = counters
    .sort((a, b) => sizeOf(b) - sizeOf(a) || compareText(a[0]?.reading.id ?? null, b[0]?.reading.id ?? null))
    .flat();
  const endOf = (span: Growth[]): number => span[0]?.reading.untilMs ?? Number.MAX_VALUE;
  const spans = [...groupBy(growths, ({ reading }) => `${reading.sinceMs} ${reading.untilMs}`).values()];
  let unexplained = requests;
  for (const span of spans.sort((a, b) => endOf(a) - endOf(b))) {
    const inSpan = groupBy(unexplained, (request) => isWithin(request, (span[0] as Growth).reading));
    settle(span, inSpan.get(true) ?? [], rules, itemising);
    unexplained = inSpan.get(false) ?? [];
  }
  return growths.map(({ record }) => record);
}

/** Each reading once, in the oldest session that has it. */
function withoutForkCopies(readings: readonly Reading[], sessions: Sessions): Reading[] {
  const startOf = ({ session }: Reading): number => sessions.factsOf(session)?.timeMs ?? Number.MAX_VALUE;
  return mergeById(readings, (copies) => mergeCopies(copies, startOf));
}

/** Records under each session that has a copy of them. */
function bySessionsOfCopies(records: readonly Reconciled[]): Map<string | null, Reconciled[]> {
  const bySession = new Map<string | null, Reconciled[]>();
  for (const record of records) {
    obtain(bySession, record.session, () => []).push(record);
    for (const { session } of record.copies) {
      const own = obtain(bySession, session, () => []);
      if (own.at(-1) !== record) own.push(record);
    }
  }
  return bySession;
}

/**
 * A record for each reading that is not itemised, with what it holds beyond `requests`. That is often nothing. A request
 * is changed if a total knows its cost, its model or its time.
 */
export function remaindersOf(
  readings: readonly Reading[],
  requests: readonly Reconciled[],
  sessions: Sessions,
  rules: TotalRules,
): Reconciled[] {
  if (readings.every(({ itemised }) => itemised)) return [];
  const distinct = rules.copiedByForks ? withoutForkCopies(readings, sessions) : readings;
  const totalled = groupBy(distinct, ({ session }) => session);
  const chainOf = (session: string | null): (string | null)[] =>
    rules.includeSubagents ? sessions.chainOf(session) : [session];
  const held = new Map([...totalled.keys()].map((session) => [session, [] as Reconciled[][]]));
  const bySession = rules.copiedByForks ? bySessionsOfCopies(requests) : groupBy(requests, ({ session }) => session);
  for (const [session, own] of bySession) for (const holder of chainOf(session)) held.get(holder)?.push(own);
  // Subagents come first, since a parent's total holds what theirs add.
  const chains = [...totalled.keys()].map(chainOf).sort((a, b) => b.length - a.length);
  return chains.flatMap(([session = null, ...parents]) => {
    const remainders = remaindersOfSession(totalled.get(session) ?? [], held.get(session)?.flat() ?? [], rules);
    for (const parent of parents) held.get(parent)?.push(remainders.filter(({ tokens }) => totalTokens(tokens) > 0));
    return remainders;
  });
}
