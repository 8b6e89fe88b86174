/* Sets one session's counter against its requests: what the counter has beyond them, and what it missed. */
import {
  addTokens,
  agreed,
  groupBy,
  NO_TOKENS,
  type Reading,
  type Reconciled,
  reconciled,
  remainderOf,
  type SharedCost,
  smallestTokens,
  sumTokens,
  type Tokens,
  totalTokens,
} from "@tollbook/core/parser";
import { type Account, accountsOf } from "./accounts.js";
import type { Growth } from "./growth.js";
import { isUnservedPass } from "./passes.js";
import { addUsd } from "./reading.js";
import { routeOf, withoutWindow } from "./routes.js";
import { callsSubagent } from "./subagents.js";

const searchesOf = (items: readonly ({ webSearches: number } | undefined)[]): number =>
  items.reduce((sum, item) => sum + (item?.webSearches ?? 0), 0);

/** Gives the place of the first reading taken after a request, or the number of readings if none was. */
function intervalFinder(readings: readonly Reading[]): (request: Reconciled) => number {
  const timed = readings.every((reading) => reading.timeSource === "log");
  let latestMs = 0;
  const times = readings.map(({ timeMs }) => {
    latestMs = Math.max(latestMs, timeMs);
    return latestMs;
  });
  const byFile = timed ? undefined : groupBy(readings.keys(), (index) => readings[index]?.file);
  return (request) => {
    if (timed && request.timeSource === "log")
      return firstWhere(times.length, (index) => (times[index] as number) >= request.timeMs);
    const places = byFile?.get(request.file) ?? [];
    return (
      places[
        firstWhere(places.length, (index) => (readings[places[index] as number] as Reading).line >= request.line)
      ] ?? readings.length
    );
  };
}

/** Whether a request was surely made after the last reading. */
function isAfter(
  request: Reconciled,
  readings: readonly Reading[],
  intervalOf: (request: Reconciled) => number,
): boolean {
  const last = readings[readings.length - 1] as Reading;
  return request.file === last.file && request.line > last.line && intervalOf(request) === readings.length;
}

/** Binary search, since a session can have thousands of readings. */
function firstWhere(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Shares a remainder out among the readings, so that a side call falls on its own day and in its own job.
 * A reading gets no more than is still unexplained at every later one.
 */
function remaindersByReading(account: Account, intervals: readonly Reconciled[][], remainder: Tokens): Tokens[] {
  let [counted, requested] = [NO_TOKENS, NO_TOKENS];
  const ceilings = account.growth.map((total, index) => {
    counted = addTokens(counted, total?.tokens ?? NO_TOKENS);
    requested = addTokens(requested, sumTokens(intervals[index] ?? []));
    return remainderOf(counted, requested);
  });
  ceilings[ceilings.length - 1] = remainder;
  for (let index = ceilings.length - 2; index >= 0; index--)
    ceilings[index] = smallestTokens(ceilings[index] as Tokens, ceilings[index + 1] as Tokens);
  return ceilings.map((ceiling, index) => remainderOf(ceiling, ceilings[index - 1] ?? NO_TOKENS));
}

/**
 * Lays what the counter missed on the requests likeliest to be it: those after the last reading, then passes that
 * did not serve, then those that never ended.
 */
function uncoveredByRequest(
  account: Account,
  intervals: readonly Reconciled[][],
  missed: Tokens,
): Map<Reconciled, Tokens> {
  const candidates = intervals.flatMap((requests, index) => {
    const short = totalTokens(remainderOf(sumTokens(requests), account.growth[index]?.tokens ?? NO_TOKENS)) > 0;
    const rankOf = (request: Reconciled): number => {
      if (index === account.growth.length) return 0;
      return isUnservedPass(request) ? 1 : (short ? 2 : 4) + Number(!request.placeholder);
    };
    return requests.map((request) => ({ request, rank: rankOf(request) }));
  });
  candidates.sort(
    (a, b) => a.rank - b.rank || a.request.timeMs - b.request.timeMs || (a.request.id < b.request.id ? -1 : 1),
  );
  const uncovered = new Map<Reconciled, Tokens>();
  let left = missed;
  for (const { request } of candidates) {
    if (totalTokens(left) === 0) break;
    const share = remainderOf(smallestTokens(left, request.tokens), NO_TOKENS);
    if (totalTokens(share) > 0) uncovered.set(request, share);
    left = remainderOf(left, share);
  }
  return uncovered;
}

/** On stdout a remainder holds nearly all the output, so it takes what the session's requests of that model agree on. */
function remainderRecords(account: Account, readings: readonly Reading[], shares: readonly Tokens[]): Reconciled[] {
  const { requests, model } = account;
  const answered = requests.some((request) => request.model !== null && withoutWindow(request.model) === model)
    ? undefined
    : agreed(requests, (request) => request.model);
  const shared = {
    model: answered ?? model,
    priceId: routeOf(model),
    serviceTier: agreed(requests, (request) => request.serviceTier) ?? null,
    region: agreed(requests, (request) => request.region) ?? null,
  };
  let searches = Math.max(0, searchesOf(account.growth) - searchesOf(requests));
  return readings.flatMap((reading, index) => {
    const tokens = shares[index] as Tokens;
    const webSearches = Math.min(searches, account.growth[index]?.webSearches ?? 0);
    searches -= webSearches;
    const dollarsOnly =
      requests.length === 0 && totalTokens(account.counted) === 0 && account.growth[index] !== undefined;
    if (totalTokens(tokens) + webSearches === 0 && !dollarsOnly) return [];
    return reconciled(reading, {
      ...shared,
      kind: "usage",
      id: `${reading.id}:${model}`,
      detail: "total",
      tokens,
      webSearches,
      link: null,
      note: null,
    });
  });
}

/** Marks the account's requests with the figure that covers them, and returns its remainders. */
function settleAccount(
  account: Account,
  readings: readonly Reading[],
  intervalOf: (request: Reconciled) => number,
  cap: Tokens,
  counted: Set<Reconciled>,
): Reconciled[] {
  const requested = sumTokens(account.requests);
  const excess = remainderOf(account.counted, requested);
  const remainder = remainderOf(smallestTokens(excess, cap), NO_TOKENS);
  // The oldest results have dollars and no tokens, and those dollars are for everything.
  const missed = totalTokens(account.counted) === 0 ? NO_TOKENS : remainderOf(requested, account.counted);
  const intervals: Reconciled[][] = Array.from({ length: readings.length + 1 }, () => []);
  if (totalTokens(missed) > 0 || readings.length > 1)
    for (const request of account.requests) intervals[intervalOf(request)]?.push(request);

  const usd = account.growth.reduce<number | null>((sum, total) => (total ? addUsd(sum, total.usd) : sum), 0);
  const sharedCost: SharedCost | null = usd === null ? null : { usd };
  const uncovered = totalTokens(missed) > 0 ? uncoveredByRequest(account, intervals, missed) : undefined;
  const route = routeOf(account.model);
  for (const request of account.requests) {
    request.priceId ??= route;
    const rest = uncovered?.get(request);
    if (rest && totalTokens(rest) === totalTokens(request.tokens)) continue;
    request.sharedCost = sharedCost;
    request.uncovered = rest ?? null;
    if (sharedCost) request.reportedUsd = null;
    // Side calls can make room in the counter for a request that was only made after its last reading.
    if (rest || isAfter(request, readings, intervalOf)) continue;
    // The counter has the output that a placeholder lacks.
    request.placeholder = false;
    if (callsSubagent(request)) counted.add(request);
  }
  const remainders = remainderRecords(account, readings, remaindersByReading(account, intervals, remainder));
  return remainders.map((record) => Object.assign(record, { sharedCost }));
}

/**
 * A session's requests, each with the reported figure that covers it, and a record for what only the counter shows.
 * The requests that started a subagent and that the counter holds whole are added to `counted`.
 */
export function cover(
  requests: readonly Reconciled[],
  growths: readonly Growth[],
  counted: Set<Reconciled>,
): Reconciled[] {
  const readings = growths.map(({ reading }) => reading);
  const accounts = accountsOf(requests, growths);
  const intervalOf = intervalFinder(readings);
  // A request that the counter files under another model must not come back as that model's remainder.
  const mayBeCounted = (request: Reconciled): boolean =>
    // Versions that name the requested model leave a placeholder only where a response broke.
    !(request.placeholder && request.requestedModel !== null) &&
    !isUnservedPass(request) &&
    !isAfter(request, readings, intervalOf);
  const whole = sumTokens(accounts.map((account) => ({ tokens: account.counted })));
  const isOneModel = accounts.length === 1 && accounts[0]?.requests.length === requests.length;
  let cap = isOneModel ? whole : remainderOf(whole, sumTokens(requests.filter(mayBeCounted)));
  const settled = accounts.map((account) => {
    const records = settleAccount(account, readings, intervalOf, cap, counted);
    cap = remainderOf(cap, sumTokens(records));
    return records;
  });
  return requests.concat(...settled);
}
