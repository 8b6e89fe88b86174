/* The rules for copies: from usage observations to requests, each once. */
import { agreed, compareText, groupBy, obtain } from "../collections.js";
import type { UsageObservation } from "../contract/observation.js";
import { amended, type Merged } from "../contract/reconciled.js";
import type { Pairing, Rules } from "../contract/rules.js";
import { largestTokens } from "../contract/tokens.js";
import { compareCopies, mergeById, mergeInOrder } from "./copies.js";
import { pairsOf } from "./pairs.js";
import type { Sessions } from "./sessions.js";

export type Request = Merged<UsageObservation>;

/** A quick test, since most families are one source's, whose other ids match nothing. */
function mayShareOtherIds(requests: readonly Request[]): boolean {
  if (!requests.some(({ otherIds }) => otherIds.length > 0)) return false;
  if (agreed(requests, ({ source }) => source) === undefined) return true;
  const ids = new Set(requests.map(({ id }) => id));
  return requests.some(({ otherIds }) => otherIds.some((id) => ids.has(id)));
}

/** Merges copies by a parser's rules. */
export class RequestMerger {
  readonly #rules: Rules;
  readonly #sessions: Sessions;

  constructor(rules: Rules, sessions: Sessions) {
    this.#rules = rules;
    this.#sessions = sessions;
  }

  merge(usages: readonly UsageObservation[]): Request[] {
    let requests = mergeById(usages, (copies) => this.#mergeRanked(this.#standingCopies(copies)));
    if (mayShareOtherIds(requests)) requests = this.#mergeByOtherIds(requests);
    for (const pairing of this.#rules.pairs ?? []) requests = this.#mergePairs(requests, pairing);
    return this.#withBorrowedModels(requests);
  }

  /** Whether a request is older than its session, which therefore only copied it. */
  isForkCopy({ session, timeMs, timeSource }: UsageObservation): boolean {
    if (this.#rules.forkCopies === undefined || timeSource !== "log") return false;
    const facts = this.#sessions.factsOf(session);
    return facts?.timeSource === "log" && timeMs < facts.timeMs;
  }

  #sourceRank({ source }: UsageObservation): number {
    const { sources = [] } = this.#rules;
    return sources.includes(source) ? sources.indexOf(source) : sources.length;
  }

  #standingCopies(copies: UsageObservation[]): Request[] {
    if (!this.#rules.laterCopyStands) return copies.sort(compareCopies);
    const lastInFile = new Map(copies.map((copy) => [copy.file, copy.tokens]));
    return copies
      .map((copy) => amended(copy, { tokens: lastInFile.get(copy.file) ?? copy.tokens }))
      .sort(compareCopies);
  }

  /** The original leads a fork's copy, and the most trusted source leads the others. Ties keep their order. */
  #mergeRanked(copies: readonly Request[]): Request {
    const isCopied = (copy: Request): number => Number(copy.copiedFrom !== null || this.isForkCopy(copy));
    const merged = mergeInOrder(
      copies.toSorted((a, b) => this.#sourceRank(a) - this.#sourceRank(b) || isCopied(a) - isCopied(b)),
    );
    const trusted = copies.filter((copy) => this.#sourceRank(copy) === this.#sourceRank(merged));
    if (trusted.length < copies.length) merged.tokens = trusted.map(({ tokens }) => tokens).reduce(largestTokens);
    return merged;
  }

  /** A request is a copy of the first one that lists its id. Two that only list the same id are copies if their sources differ. */
  #mergeByOtherIds(requests: readonly Request[]): Request[] {
    const listers = new Map<string, Request[]>();
    for (const request of requests) for (const id of request.otherIds) obtain(listers, id, () => []).push(request);
    const leaders = new Map<Request, Request>();
    const leaderOf = (request: Request): Request => {
      let leader = request;
      for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
      return leader;
    };
    const follow = (request: Request, other: Request): void => {
      if (leaderOf(request) !== leaderOf(other)) leaders.set(leaderOf(request), leaderOf(other));
    };
    for (const group of listers.values()) {
      const [first, ...others] = group.sort((a, b) => compareText(a.id, b.id)) as [Request];
      if (others.length === 0) continue;
      const sources = new Set([first.source]);
      for (const other of others as Request[]) {
        if (!sources.has(other.source)) follow(other, first);
        sources.add(other.source);
      }
    }
    for (const request of requests) {
      const [first] = listers.get(request.id) ?? [];
      if (first) follow(request, first);
    }
    if (leaders.size === 0) return requests as Request[];
    return [...groupBy(requests, leaderOf)].map(([leader, group]) =>
      group.length === 1
        ? leader
        : this.#mergeRanked([leader, ...group.filter((each) => each !== leader).sort(compareCopies)]),
    );
  }

  #mergePairs(requests: Request[], pairing: Pairing): Request[] {
    if (agreed(requests, ({ source }) => source) !== undefined) return requests;
    const isSought = ({ source }: Pick<Request, "source">): boolean => source === pairing.source;
    if (pairing.source !== undefined && !requests.some((each) => isSought(each) || each.copies?.some(isSought)))
      return requests;
    return pairsOf(requests, pairing, this.#sessions).map((group) =>
      group.length === 1 ? group[0] : this.#mergeRanked(group),
    );
  }

  #withBorrowedModels(requests: Request[]): Request[] {
    const { borrowModel = [], sources = [] } = this.#rules;
    const borrows = ({ model, source }: Request): boolean => model === null && borrowModel.includes(source);
    if (borrowModel.length === 0 || !requests.some(borrows)) return requests;
    const lenders = groupBy(
      requests.filter(({ source }) => source === sources[0]),
      ({ session }) => session,
    );
    const models = new Map([...lenders].map(([session, own]) => [session, agreed(own, ({ model }) => model)]));
    return requests.map((request) =>
      borrows(request) ? amended(request, { model: models.get(request.session) ?? null }) : request,
    );
  }
}
