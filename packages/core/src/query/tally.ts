import { compareText, obtain } from "../collections.js";
import type { GapReason } from "../price/ceiling.js";
import type { PriceNote } from "../price/charge.js";
import { MoneySum, roundedUsd } from "../price/money.js";
import type { UnpricedReason } from "../price/quote.js";
import type { Sum } from "../price/sums.js";
import { countOf, type Names, sortedNames, withName, withNames } from "./names.js";
import { NO_GAPS, Shortfalls } from "./shortfalls.js";

export interface Unpriced {
  reason: UnpricedReason;
  model: string | null;
  tokens: number;
}

export interface Summary {
  sessions: number;
  records: number;
  /** Runs that did work and logged no counts. */
  unmeasured: number;
  /** Runs served from a cache, which add nothing. */
  replayed: number;
  tokens: { input: number; cacheRead: number; cacheWrite: number; output: number; total: number };
  /** The sum of what was reported; null if nothing was. */
  reportedUsd: number | null;
  /** Null if any record has no estimate. */
  estimatedUsd: number | null;
  /** Reported where there is a figure, else estimated. Null if any record has neither. */
  costUsd: number | null;
  /** The part of the cost that is known. */
  knownUsd: number;
  basis: "reported" | "estimated" | "mixed" | "unknown";
  /** There is a gap. */
  lowerBound: boolean;
  /** How many there are for each reason. */
  gaps: Record<GapReason, number>;
  /** Null if a gap has no bound, or some tokens have no price. */
  atMostUsd: number | null;
  /** Null if a gap has no bound. */
  atMostTokens: number | null;
  /** Records that have only their file's time. */
  fileDated: number;
  /** The ISO times of its earliest and latest records. Null if it has none. */
  first: string | null;
  last: string | null;
  pricingVersions: string[];
  /** What makes `costUsd` null. */
  unpriced: Unpriced[];
  /** Models whose rows in the user's table lost to a reported figure, or priced cached tokens at the input rate. */
  priceNotes: { note: PriceNote; model: string }[];
}

const REPORTED = 1;
const ESTIMATED = 2;
const UNKNOWN = 4;
const MIXED = REPORTED | ESTIMATED;

const isoOf = (timeMs: number): string | null => (Number.isFinite(timeMs) ? new Date(timeMs).toISOString() : null);

const sortedUnpriced = (all: Iterable<Unpriced>): Unpriced[] =>
  Array.from(all, (unpriced) => ({ ...unpriced })).sort(
    (a, b) => b.tokens - a.tokens || compareText(a.model, b.model) || compareText(a.reason, b.reason),
  );

const sortedNotes = (notes: ReadonlyMap<PriceNote, Set<string>>): Summary["priceNotes"] =>
  [...notes]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([note, models]) => [...models].sort().map((model) => ({ note, model })));

/** Null if it is unknown, as it is for runs that logged no counts. */
export const costOf = ({ costUsd, basis }: Pick<Summary, "costUsd" | "basis">): number | null =>
  basis === "unknown" ? null : costUsd;

/** Adds charges up, exactly and in any order. */
export class Tally {
  readonly #reported = new MoneySum();
  readonly #estimated = new MoneySum();
  readonly #known = new MoneySum();
  #sessions: Names;
  #versions: Names;
  #replays: Names;
  #unpriced: Map<string, Unpriced> | undefined;
  #priceNotes: Map<PriceNote, Set<string>> | undefined;
  #lastSession: string | null = null;
  #lastHarness = "";
  #lastVersion: string | null = null;
  #records = 0;
  #unmeasured = 0;
  #input = 0;
  #cacheRead = 0;
  #cacheWrite = 0;
  #output = 0;
  #bases = 0;
  #anyReported = false;
  #anyUnestimated = false;
  #fileDated = 0;
  #firstMs = Number.POSITIVE_INFINITY;
  #lastMs = Number.NEGATIVE_INFINITY;
  #shortfalls: Shortfalls | undefined;

  get knownPicos(): bigint {
    return this.#known.picos;
  }

  get sessions(): number {
    return countOf(this.#sessions);
  }

  get tokens(): number {
    return this.#input + this.#cacheRead + this.#cacheWrite + this.#output;
  }

  get lastMs(): number {
    return Math.max(this.#lastMs, 0);
  }

  /** Null if the cost has no ceiling. */
  get atMostPicos(): bigint | null {
    const more = this.#shortfalls ? this.#shortfalls.picos : 0n;
    return more === null || this.#bases & UNKNOWN ? null : this.#known.picos + more;
  }

  add(charge: Sum): void {
    const { usage, count } = charge;
    if (charge.replay) {
      this.#replays = withName(this.#replays, `${charge.harness} ${usage.session ?? usage.id}`);
      return;
    }
    if (usage.timeMs < this.#firstMs) this.#firstMs = usage.timeMs;
    if (charge.lastMs > this.#lastMs) this.#lastMs = charge.lastMs;
    if (charge.shortfall) {
      this.#shortfalls ??= new Shortfalls();
      this.#shortfalls.add(charge.shortfall, count);
    }
    if (usage.kind !== "usage") {
      if (usage.kind === "unmeasured") this.#unmeasured += count;
      return;
    }
    // Charges come session by session, so the sets are seldom touched.
    if (usage.session !== this.#lastSession || charge.harness !== this.#lastHarness) {
      if (usage.session !== null) this.#sessions = withName(this.#sessions, `${charge.harness} ${usage.session}`);
      this.#lastSession = usage.session;
      this.#lastHarness = charge.harness;
    }
    if (charge.pricingVersion !== this.#lastVersion) {
      if (charge.pricingVersion !== null) this.#versions = withName(this.#versions, charge.pricingVersion);
      this.#lastVersion = charge.pricingVersion;
    }
    this.#records += count;
    if (charge.fileDated) this.#fileDated += count;
    this.#input += usage.tokens.input;
    this.#cacheRead += usage.tokens.cacheRead;
    this.#cacheWrite += usage.tokens.cacheWrite;
    this.#output += usage.tokens.output;
    const { basis } = charge;
    this.#bases |=
      basis === "reported" ? REPORTED : basis === "estimated" ? ESTIMATED : basis === "mixed" ? MIXED : UNKNOWN;
    this.#known.add(charge.known);
    if (charge.estimated === null) this.#anyUnestimated = true;
    else this.#estimated.add(charge.estimated);
    if (charge.reported !== null) {
      this.#anyReported = true;
      this.#reported.add(charge.reported);
    }
    if (charge.priceNote) this.#addPriceNote(charge.priceNote, charge.model as string);
    if (basis === "unknown")
      this.#addUnpriced({
        reason: charge.unpriced ?? "unknown-rate",
        model: charge.model,
        tokens: charge.unpricedTokens,
      });
  }

  addTally(other: Tally): void {
    this.#sessions = withNames(this.#sessions, other.#sessions);
    this.#versions = withNames(this.#versions, other.#versions);
    this.#replays = withNames(this.#replays, other.#replays);
    for (const unpriced of other.#unpriced?.values() ?? []) this.#addUnpriced(unpriced);
    for (const [note, models] of other.#priceNotes ?? []) for (const model of models) this.#addPriceNote(note, model);
    this.#reported.addSum(other.#reported);
    this.#estimated.addSum(other.#estimated);
    this.#known.addSum(other.#known);
    this.#records += other.#records;
    this.#unmeasured += other.#unmeasured;
    this.#input += other.#input;
    this.#cacheRead += other.#cacheRead;
    this.#cacheWrite += other.#cacheWrite;
    this.#output += other.#output;
    this.#bases |= other.#bases;
    this.#anyReported ||= other.#anyReported;
    this.#anyUnestimated ||= other.#anyUnestimated;
    this.#fileDated += other.#fileDated;
    this.#firstMs = Math.min(this.#firstMs, other.#firstMs);
    this.#lastMs = Math.max(this.#lastMs, other.#lastMs);
    if (other.#shortfalls) this.#shortfalls ??= new Shortfalls();
    if (other.#shortfalls) this.#shortfalls?.addAll(other.#shortfalls);
  }

  summary(): Summary {
    const { key, ...summary } = this.row({});
    return summary;
  }

  /** The summary under a key. One literal is several times quicker and smaller than a spread of one into another. */
  row<Key>(key: Key): { key: Key } & Summary {
    const knownUsd = roundedUsd(this.#known.picos);
    const [input, cacheRead, cacheWrite, output] = [this.#input, this.#cacheRead, this.#cacheWrite, this.#output];
    const total = input + cacheRead + cacheWrite + output;
    const [shortfalls, atMostPicos] = [this.#shortfalls, this.atMostPicos];
    const first = isoOf(this.#firstMs);
    return {
      key,
      sessions: countOf(this.#sessions),
      records: this.#records,
      unmeasured: this.#unmeasured,
      replayed: countOf(this.#replays),
      tokens: { input, cacheRead, cacheWrite, output, total },
      reportedUsd: this.#anyReported ? roundedUsd(this.#reported.picos) : null,
      estimatedUsd: this.#anyUnestimated ? null : roundedUsd(this.#estimated.picos),
      costUsd: this.#bases & UNKNOWN ? null : knownUsd,
      knownUsd,
      basis: this.#basis(),
      lowerBound: shortfalls !== undefined,
      gaps: { ...(shortfalls?.counts ?? NO_GAPS) },
      atMostUsd: atMostPicos === null ? null : roundedUsd(atMostPicos),
      atMostTokens: shortfalls?.tokens === null ? null : total + (shortfalls?.tokens ?? 0),
      fileDated: this.#fileDated,
      first,
      last: this.#lastMs === this.#firstMs ? first : isoOf(this.#lastMs),
      pricingVersions: sortedNames(this.#versions),
      unpriced: this.#unpriced ? sortedUnpriced(this.#unpriced.values()) : [],
      priceNotes: this.#priceNotes ? sortedNotes(this.#priceNotes) : [],
    };
  }

  #basis(): Summary["basis"] {
    if (this.#bases & UNKNOWN || (this.#records === 0 && this.#shortfalls)) return "unknown";
    return this.#bases === REPORTED ? "reported" : this.#bases === MIXED ? "mixed" : "estimated";
  }

  #addPriceNote(note: PriceNote, model: string): void {
    this.#priceNotes ??= new Map();
    obtain(this.#priceNotes, note, () => new Set()).add(model);
  }

  #addUnpriced({ reason, model, tokens }: Unpriced): void {
    this.#unpriced ??= new Map();
    obtain(this.#unpriced, `${reason} ${model}`, () => ({ reason, model, tokens: 0 })).tokens += tokens;
  }
}
