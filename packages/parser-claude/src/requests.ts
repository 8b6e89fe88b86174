import {
  amended,
  asRecord,
  mergeById,
  mergeCopies,
  obtain,
  type Reading,
  type Reconciled,
  reconciled,
  type UsageObservation,
} from "@tollbook/core/parser";
import { responsesUnder, sharePrompt } from "./copies.js";
import { isEvent, withEvents } from "./events.js";
import { noteOf } from "./reading.js";

/** The requests of a family, each once and under the session that made it. */
export interface Requests {
  all: Reconciled[];
  /** By session: the requests that it holds only as copies, as their owners have them. */
  copied: Map<string | null, Reconciled[]>;
  /** Forks that own their copies only because the session that made them is gone. */
  ownersOfCopies: Set<string | null>;
}

/**
 * A transcript knows a subagent's id, where stdout has only the tool call's. A final copy knows the model that served,
 * where an earlier one may name a model that declined.
 */
const rankOf = (copy: UsageObservation): number => (copy.source === "stdout" ? 2 : 0) + Number(copy.placeholder);

/** Decides which session a request belongs to when forks have copied it. */
class Ownership {
  /** When each session first read its counter: a parent does before its forks. */
  readonly #firstReadMs = new Map<string | null, number>();
  readonly #counterStartMs = new Map<string | null, number>();
  readonly #present: Set<string | null>;

  constructor(usages: readonly UsageObservation[], readings: readonly Reading[]) {
    this.#present = new Set(usages.filter((usage) => usage.copiedFrom === null).map((usage) => usage.session));
    for (const reading of readings) {
      const { session, timeMs } = reading;
      // A session whose requests are lost still counts them in its counter.
      this.#present.add(session);
      const { startTime = Number.POSITIVE_INFINITY } = noteOf(reading);
      this.#firstReadMs.set(session, Math.min(timeMs, this.#firstReadMs.get(session) ?? timeMs));
      this.#counterStartMs.set(session, Math.min(startTime, this.#counterStartMs.get(session) ?? startTime));
    }
  }

  ownerOf(copies: readonly UsageObservation[]): string | null {
    const unmarked = copies.filter((copy) => copy.copiedFrom === null);
    if (unmarked.length > 0) return this.#earliest(unmarked);
    const origin = copies.map((copy) => copy.copiedFrom).sort()[0] ?? null;
    // With the origin gone, a fork whose counter holds the request must own it too, or the counter would add it again.
    const counting = copies.filter(
      (copy) => (this.#counterStartMs.get(copy.session) ?? Number.POSITIVE_INFINITY) <= copy.timeMs,
    );
    return counting.length > 0 && !this.#present.has(origin) ? this.#earliest(counting) : origin;
  }

  #earliest(copies: readonly UsageObservation[]): string | null {
    // A counter that began after the request shows that its session only copied it.
    const rank = ({ session, timeMs }: UsageObservation): number => {
      const startMs = this.#counterStartMs.get(session) ?? 0;
      return Number.isFinite(startMs) && startMs > timeMs
        ? Number.MAX_VALUE
        : (this.#firstReadMs.get(session) ?? Number.MAX_SAFE_INTEGER);
    };
    return copies.reduce((best, copy) =>
      (rank(copy) - rank(best) || ((copy.session ?? "") < (best.session ?? "") ? -1 : 1)) < 0 ? copy : best,
    ).session;
  }
}

export function requestsOf(observed: readonly UsageObservation[], readings: readonly Reading[]): Requests {
  const events = observed.filter(isEvent);
  const usages = events.length === 0 ? observed : observed.filter((each) => !isEvent(each));
  const requests: Requests = { all: [], copied: new Map(), ownersOfCopies: new Set() };
  let ownership: Ownership | undefined;
  const merge = (copies: readonly UsageObservation[]): UsageObservation => {
    const { session } = copies[0] as UsageObservation;
    if (copies.every((copy) => copy.session === session && copy.copiedFrom === null))
      return mergeCopies(copies, rankOf);

    ownership ??= new Ownership(usages, readings);
    const owner = ownership.ownerOf(copies);
    const request = amended(
      mergeCopies(copies, (copy) => (copy.session === owner ? 0 : 4) + rankOf(copy)),
      { session: owner, copiedFrom: null },
    );
    if (copies.every((copy) => copy.copiedFrom !== null && copy.copiedFrom !== owner))
      requests.ownersOfCopies.add(owner);
    for (const holder of new Set(copies.map((copy) => copy.session))) {
      if (holder !== owner) obtain(requests.copied, holder, () => []).push(reconciled(request));
    }
    return request;
  };
  const merged = mergeById(usages, (copies) =>
    sharePrompt(copies) ? merge(copies) : responsesUnder(copies).map(merge),
  );
  // A marked copy can also be the only one.
  requests.all = merged.map((request) => asRecord(request.copiedFrom === null ? request : merge([request])));
  if (events.length > 0) requests.all = withEvents(requests.all as UsageObservation[], events).map(asRecord);
  return requests;
}
