import {
  amended,
  groupBy,
  mergeById,
  mergeCopies,
  type Observation,
  obtain,
  promptTokens,
} from "@tollbook/core/parser";
import { readingOf } from "./reading.js";

/** The requests of a family, each once and under the session that made it. */
export interface Requests {
  all: Observation[];
  /** By session: the requests that it holds only as copies, as their owners have them. */
  copied: Map<string | null, Observation[]>;
  /** Sessions that own copies only because the true origin is gone. */
  heirs: Set<string | null>;
}

/** Some gateways reuse ids. Copies of one response have the same prompt, or zeros in an early copy. */
function responsesUnder(copies: readonly Observation[]): Observation[][] {
  const promptOf = ({ tokens }: Observation): string => `${tokens.input}-${tokens.cacheRead}-${tokens.cacheWrite}`;
  let prompt = promptOf(copies.findLast((copy) => promptTokens(copy.tokens) > 0) ?? (copies[0] as Observation));
  const prompts = new Map<Observation, string>();
  for (const copy of copies.toReversed()) {
    if (promptTokens(copy.tokens) > 0) prompt = promptOf(copy);
    prompts.set(copy, prompt);
  }
  const groups = [...groupBy(copies, (copy) => prompts.get(copy) as string)];
  // An early copy can also lack some of the counts and have the others.
  const [fullest] = groups.toSorted(
    ([, a], [, b]) => promptTokens((b.at(-1) as Observation).tokens) - promptTokens((a.at(-1) as Observation).tokens),
  );
  const parts = (fullest?.[0] ?? "").split("-");
  const isEarly = ([key]: [string, Observation[]]): boolean =>
    key.split("-").every((part, index) => part === "0" || part === parts[index]);
  if (groups.every(isEarly)) return [[...copies]];
  return groups.map(([key, group]) => group.map((copy) => amended(copy, { id: `${copy.id}:${key}` })));
}

function sharePrompt(copies: readonly Observation[]): boolean {
  const { input, cacheRead, cacheWrite } = (copies[0] as Observation).tokens;
  return copies.every(
    ({ tokens }) => tokens.input === input && tokens.cacheRead === cacheRead && tokens.cacheWrite === cacheWrite,
  );
}

/** Decides which session a request belongs to when forks have copied it. */
class Ownership {
  /** When each session first read its counter: a parent does before its forks. */
  readonly #firstReadMs = new Map<string | null, number>();
  readonly #counterStartMs = new Map<string | null, number>();
  readonly #present: Set<string | null>;

  constructor(usages: readonly Observation[], readings: readonly Observation[]) {
    this.#present = new Set(usages.filter((usage) => usage.link === null).map((usage) => usage.session));
    for (const reading of readings) {
      const { session, timeMs } = reading;
      const { startTime = Number.POSITIVE_INFINITY } = readingOf(reading);
      this.#firstReadMs.set(session, Math.min(timeMs, this.#firstReadMs.get(session) ?? timeMs));
      this.#counterStartMs.set(session, Math.min(startTime, this.#counterStartMs.get(session) ?? startTime));
    }
  }

  ownerOf(copies: readonly Observation[]): string | null {
    const unmarked = copies.filter((copy) => copy.link === null);
    if (unmarked.length > 0) return this.#earliest(unmarked);
    const origin = copies.map((copy) => copy.link).sort()[0] ?? null;
    // With the origin gone, a fork whose counter holds the request must own it too, or the counter would add it again.
    const heirs = copies.filter(
      (copy) => (this.#counterStartMs.get(copy.session) ?? Number.POSITIVE_INFINITY) <= copy.timeMs,
    );
    return heirs.length > 0 && !this.#present.has(origin) ? this.#earliest(heirs) : origin;
  }

  #earliest(copies: readonly Observation[]): string | null {
    // A counter that began after the request shows that its session only copied it.
    const rank = ({ session, timeMs }: Observation): number => {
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

export function requestsOf(usages: readonly Observation[], readings: readonly Observation[]): Requests {
  const requests: Requests = { all: [], copied: new Map(), heirs: new Set() };
  let ownership: Ownership | undefined;
  const merge = (copies: readonly Observation[]): Observation => {
    const { session } = copies[0] as Observation;
    // A transcript knows a subagent's id, where stdout has only the tool call's.
    const fromStdout = (copy: Observation): number => Number(copy.branch === null && copy.note === null);
    if (copies.every((copy) => copy.session === session && copy.link === null)) return mergeCopies(copies, fromStdout);

    ownership ??= new Ownership(usages, readings);
    const owner = ownership.ownerOf(copies);
    const request = amended(
      mergeCopies(copies, (copy) => (copy.session === owner ? 0 : 2) + fromStdout(copy)),
      { session: owner, link: null },
    );
    if (copies.every((copy) => copy.link !== null && copy.link !== owner)) requests.heirs.add(owner);
    for (const holder of new Set(copies.map((copy) => copy.session))) {
      if (holder !== owner) obtain(requests.copied, holder, () => []).push(request);
    }
    return request;
  };
  const merged = mergeById(usages, (copies) =>
    sharePrompt(copies) ? merge(copies) : responsesUnder(copies).map(merge),
  );
  // A marked copy can also be the only one.
  requests.all = merged.map((request) => (request.link === null ? request : merge([request])));
  return requests;
}
