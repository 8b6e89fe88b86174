/* Finds the copies that share no id. */
import { groupBy } from "../collections.js";
import type { Warn } from "../contract/parser.js";
import type { Pairing } from "../contract/rules.js";
import { DAY_MS } from "../contract/values.js";
import { compareCopies } from "./copies.js";
import type { Request } from "./requests.js";
import type { Sessions } from "./sessions.js";

type Group = [Request, ...Request[]];

const dayOf = (timeMs: number): number => Math.floor(timeMs / DAY_MS);

const isFrom = (request: Request, source: string): boolean =>
  request.source === source || request.copies?.some((copy) => copy.source === source) === true;

const shareSource = (a: Request, b: Request): boolean =>
  isFrom(a, b.source) || b.copies?.some(({ source }) => isFrom(a, source)) === true;

/** Whether a pairing can join any two requests of a harness, so that no narrower family would hold both. */
export const spansHarness = ({ same, source }: Pairing): boolean =>
  source !== undefined && !same.includes("session") && !same.includes("root");

function keyOf(request: Request, { same }: Pairing, sessions: Sessions): string {
  return same
    .map((name) => {
      if (name === "root") return sessions.chainOf(request.session).at(-1);
      if (name === "visibleOutput") return request.tokens.output - request.tokens.reasoning;
      return name === "time" ? "" : name === "session" || name === "model" ? request[name] : request.tokens[name];
    })
    .join("\n");
}

function fits(group: Group, request: Request, { same, source }: Pairing): boolean {
  if (group.some((each) => shareSource(each, request))) return false;
  if (source !== undefined && !isFrom(request, source) && !group.some((each) => isFrom(each, source))) return false;
  const precisionMs = Math.max(1, request.timePrecisionMs, group[0].timePrecisionMs);
  const undated = request.timeSource === "file" || group[0].timeSource === "file";
  return !same.includes("time") || undated || Math.abs(request.timeMs - group[0].timeMs) < precisionMs;
}

/** Where two sources log every request, nearly all that are alike come in twos, and need no search. */
function groupsOfTwo(a: Request, b: Request, pairing: Pairing): Group[] {
  if (compareCopies(b, a) < 0) return fits([b], a, pairing) ? [[b, a]] : [[b], [a]];
  return fits([a], b, pairing) ? [[a, b]] : [[a], [b]];
}

function groupsAmong(alike: Request[], pairing: Pairing): Group[] {
  if (alike.length === 2) return groupsOfTwo(alike[0] as Request, alike[1] as Request, pairing);
  const groups: Group[] = [];
  // Partners are in the same or the next stretch of time, so no others are tried.
  const isTimed = pairing.same.includes("time") && alike.every(({ timeSource }) => timeSource === "log");
  const stretchMs = alike.reduce((longest, { timePrecisionMs }) => Math.max(longest, timePrecisionMs), 1);
  const stretchOf = ({ timeMs }: Request): number => (isTimed ? Math.floor(timeMs / stretchMs) : 0);
  for (const requests of groupBy(alike.sort(compareCopies), ({ source }) => source).values()) {
    // A request never pairs with one of its own source, so only the groups of earlier sources are searched.
    const open = groupBy(groups.toReversed(), ([first]) => stretchOf(first));
    for (const request of requests) {
      const isPaired = [-1, 0, 1].some((step) => {
        const near = open.get(stretchOf(request) + step) ?? [];
        const at = near.findLastIndex((group) => fits(group, request, pairing));
        return at >= 0 && near.splice(at, 1)[0]?.push(request);
      });
      if (!isPaired) groups.push([request]);
    }
  }
  return groups;
}

/** The requests in groups of copies. A group has at most one from each source. */
export function pairsOf(requests: readonly Request[], pairing: Pairing, sessions: Sessions): Group[] {
  const groups: Group[] = [];
  for (const alike of groupBy(requests, (request) => keyOf(request, pairing, sessions)).values()) {
    if (alike.length === 1) groups.push(alike as Group);
    else for (const group of groupsAmong(alike, pairing)) groups.push(group);
  }
  return groups;
}

/** Warns of each request that found no partner, although the other sources cover its time and should have it. */
export function warnOfUnpaired(requests: readonly Request[], pairing: Pairing, warn: Warn): void {
  const { source, exact } = pairing;
  if (exact || !spansHarness(pairing) || !requests.some((each) => each.source === source)) return;
  const isAlone = (request: Request): boolean =>
    request.source === source && request.copies?.some((copy) => copy.source !== source) !== true;
  let [firstMs, lastMs] = [Number.POSITIVE_INFINITY, 0];
  for (const { timeMs } of requests.filter((each) => !isAlone(each)))
    [firstMs, lastMs] = [Math.min(firstMs, timeMs), Math.max(lastMs, timeMs)];
  for (const request of requests) {
    if (!isAlone(request) || dayOf(request.timeMs) < dayOf(firstMs) || dayOf(request.timeMs) > dayOf(lastMs)) continue;
    const message = `another source covers this day and has nothing with this ${source}'s counts, so it may be counted twice; read only one of the two`;
    warn(request, "overlapping-sources", message);
  }
}
