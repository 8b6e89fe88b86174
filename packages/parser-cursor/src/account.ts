/* An account's events, which the dashboard gives as CSV rows and its API as JSON. Neither gives them an id. */
import { DAY_MS, obtain, type Sink, type Tokens, text } from "@tollbook/core/parser";
import { digitsOf } from "./digits.js";
import { Occurrences } from "./occurrences.js";

export interface AccountEvent {
  /** Empty if the log names nobody. */
  user: string;
  model: string;
  session: string | null;
  tokens: Tokens;
  reportedUsd: number | null;
  lowerBound: boolean;
}

/** Finest first: times as they were downloaded, and as spreadsheets save them. */
const PRECISIONS = [
  [1, ""],
  [1000, " to the second"],
  [60_000, " to the minute"],
  [DAY_MS, " to the day"],
] as const;

/**
 * Core pairs events only across sources. So no user and `You` have sources of their own, and match anyone,
 * while two named users share one, and never match.
 */
const SOURCES = new Map<number, { named: string; you: string; nobody: string }>(
  PRECISIONS.map(([precisionMs, suffix]) => [
    precisionMs,
    { named: `team export${suffix}`, you: `own export${suffix}`, nobody: `export${suffix}` },
  ]),
);

export const ACCOUNT_SOURCES = [...SOURCES.values()].flatMap((sources) => Object.values(sources));

/** Reads a cost. One that is damaged is a warning, and leaves the event's tokens to be estimated. */
export function costOrWarning(sink: Sink, read: () => number | null): number | null {
  try {
    return read();
  } catch (error) {
    sink.problem("warning", "damaged-line", `${(error as Error).message}; the tokens are counted without it`);
    return null;
  }
}

const dayOf = (timeMs: number): number => Math.floor(timeMs / DAY_MS);

const countsInId = ({ input, cacheRead, cacheWrite, output }: Tokens): string =>
  `${digitsOf(input)}-${digitsOf(cacheRead)}-${digitsOf(cacheWrite)}-${digitsOf(output)}`;

/** A user on a model. */
interface Spender {
  /** The two between colons. */
  inId: string;
  user: string;
  model: string;
  /** By time and counts folded into one number: a million ids as text would take 200 MB. */
  seen: Occurrences;
}

/** Observes the events of one file. */
export class AccountEvents {
  readonly #sink: Sink;
  readonly #occurrences = new Map<string, Occurrences>();
  #spender: Spender | undefined;
  #latestMs = Number.NaN;
  #link = "";
  #source: string | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  observe(event: AccountEvent, timeMs: number, precisionMs: number): void {
    const { user, model, tokens } = event;
    const spender = this.#spenderOf(user, model);
    const folded =
      timeMs * 1021 + ((tokens.input * 7 + tokens.cacheRead * 5 + tokens.cacheWrite * 3 + tokens.output) % 1021);
    // Identical events in one file are separate.
    const occurrence = spender.seen.next(folded);
    // Events of one moment share a source, so that `You` cannot match a colleague in the same file.
    if (timeMs !== this.#latestMs)
      this.#source = SOURCES.get(precisionMs)?.[user === "" ? "nobody" : user === "You" ? "you" : "named"];
    if (dayOf(timeMs) !== dayOf(this.#latestMs)) this.#link = `day-${dayOf(timeMs)}`;
    this.#latestMs = timeMs;
    this.#sink.observe("usage", {
      id: `${digitsOf(timeMs)}${spender.inId}${countsInId(tokens)}:${occurrence}`,
      session: event.session,
      model: text(spender.model),
      launchModel: "never",
      detail: "total",
      tokens,
      reportedUsd: event.reportedUsd,
      lowerBound: event.lowerBound || null,
      timeMs,
      // Brings a day's events together, since a copy from another source has another id.
      link: this.#link,
      source: this.#source,
      timePrecisionMs: precisionMs,
    });
  }

  /** Events come in runs, and looking each one up would cost a new string and its hash. */
  #spenderOf(user: string, model: string): Spender {
    if (this.#spender?.user === user && this.#spender.model === model) return this.#spender;
    const inId = `:${user}:${model}:`;
    this.#spender = { inId, user, model, seen: obtain(this.#occurrences, inId, () => new Occurrences()) };
    return this.#spender;
  }
}
