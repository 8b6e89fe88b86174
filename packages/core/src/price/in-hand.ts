import type { Detail } from "../contract/observation.js";
import { promptTokens, type Tokens } from "../contract/tokens.js";
import { count, isPresent } from "../contract/values.js";
import { TollbookError } from "../errors.js";
import { MoneySum, roundedUsd } from "./money.js";
import { Quote, tierFor, type UnpricedReason } from "./quote.js";
import type { Pricing } from "./table.js";

/** Counts that a caller already has. A record, with its counts under `tokens`, will do too. */
export interface Usage extends Partial<Tokens> {
  tokens?: Partial<Tokens>;
  webSearches?: number;
  serviceTier?: string | null;
  region?: string | null;
  /** Default: `request` in `costOfUsage`, and `total` in `costOfRuns`, since a run is many requests. */
  detail?: Detail;
}

export interface Run {
  usage?: Usage | null | undefined;
  /** Served from a cache: no call was made. */
  cached?: boolean | undefined;
}

export interface Cost {
  /** Null when it is not known. It is never a made-up 0. */
  usd: number | null;
  /** Why `usd` is null. */
  reason: UnpricedReason | "unmeasured" | null;
  /** The part that is known. */
  knownUsd: number;
  /** Runs with no usage. */
  unmeasured: number;
  replayed: number;
  lowerBound: boolean;
  pricingVersion: string | null;
}

function tokensOf(usage: Usage | null | undefined): Tokens | undefined {
  const counts = usage?.tokens ?? usage;
  if (!counts || ![counts.input, counts.cacheRead, counts.cacheWrite, counts.output].some(isPresent)) return undefined;
  try {
    const cacheWrite = count(counts.cacheWrite);
    const cacheWriteLong = Math.min(count(counts.cacheWriteLong), cacheWrite);
    return {
      input: count(counts.input),
      cacheRead: count(counts.cacheRead),
      cacheWrite,
      output: count(counts.output),
      cacheWriteLong,
      reasoning: 0,
    };
  } catch (cause) {
    throw new TollbookError("invalid-option", (cause as Error).message, { cause });
  }
}

function costOf(runs: Iterable<Run>, pricing: Pricing | undefined, defaultDetail: Detail): Cost {
  const sum = new MoneySum();
  const cost: Cost = {
    usd: null,
    reason: null,
    knownUsd: 0,
    unmeasured: 0,
    replayed: 0,
    lowerBound: false,
    pricingVersion: pricing?.version ?? null,
  };
  for (const { usage, cached } of runs) {
    const tokens = cached ? undefined : tokensOf(usage);
    if (!usage || !tokens) {
      cost[cached ? "replayed" : "unmeasured"]++;
      continue;
    }
    const tier = pricing && tierFor(pricing, promptTokens(tokens));
    const isRequest = (usage.detail ?? defaultDetail) === "request";
    const quote =
      pricing && new Quote(pricing, isRequest ? tier : undefined, usage.serviceTier ?? null, usage.region ?? null);
    const picos = quote?.price(tokens, usage.webSearches ?? 0) ?? null;
    if (picos === null) cost.reason = pricing ? "unknown-rate" : "unknown-model";
    sum.add(picos ?? 0);
    cost.lowerBound ||= !isRequest && tier !== undefined;
  }
  if (cost.unmeasured > 0) cost.reason ??= "unmeasured";
  const knownUsd = roundedUsd(sum.picos);
  return {
    ...cost,
    usd: cost.reason === null ? knownUsd : null,
    knownUsd,
    lowerBound: cost.lowerBound || cost.unmeasured > 0,
  };
}

/** The cost of one request, or of a total if `usage.detail` says so. */
export const costOfUsage = (usage: Usage | null | undefined, pricing: Pricing | undefined): Cost =>
  costOf([{ usage }], pricing, "request");

/** The cost of some runs of one model. A cached run is free; a run with no usage makes the cost unknown. */
export const costOfRuns = (runs: Iterable<Run>, pricing: Pricing | undefined): Cost => costOf(runs, pricing, "total");
