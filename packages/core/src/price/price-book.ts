import { obtain } from "../collections.js";
import type { Observation } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import type { Problem } from "../problems.js";
import { findMatch, type Match, type PriceSources, pricingOf, startMsOf } from "./lookup.js";
import { Quote, tierFor, type UnpricedReason } from "./quote.js";
import type { ContextTier, Pricing } from "./table.js";

const LOCAL_PROVIDER = /ollama|lm[-_ ]?studio|llama[-_. ]?cpp/i;

interface DatedPricing {
  startMs: number;
  pricing: Pricing;
  quotes: Map<ContextTier | undefined, Quote>;
}

/** The quotes for one model under one set of modifiers. */
class ModelQuotes {
  /** Latest first. The last has no rates, for a time before every period. */
  readonly #periods: DatedPricing[];

  constructor(
    match: Match,
    readonly serviceTier: string | null,
    readonly region: string | null,
  ) {
    this.#periods = [undefined, ...match.periods]
      .map((period) => ({ startMs: startMsOf(period ?? {}), pricing: pricingOf(match, period), quotes: new Map() }))
      .reverse();
  }

  /** `promptTokens` is the size to test for long context. */
  quote(timeMs: number, promptTokens: number): Quote {
    let index = 0;
    while ((this.#periods[index] as DatedPricing).startMs > timeMs) index++;
    const { pricing, quotes } = this.#periods[index] as DatedPricing;
    const tier = tierFor(pricing, promptTokens);
    return quotes.get(tier) ?? obtain(quotes, tier, () => new Quote(pricing, tier, this.serviceTier, this.region));
  }
}

/** Looks up each model once. */
export class PriceBook {
  readonly #sources: PriceSources;
  readonly #found = new Map<string, ModelQuotes | UnpricedReason>();
  readonly #doubts = new Map<string, Problem>();
  #last:
    | { model: string; usage: Observation; parser: Parser | undefined; found: ModelQuotes | UnpricedReason }
    | undefined;

  constructor(sources: PriceSources) {
    this.#sources = sources;
  }

  /** A warning for each model that a user's key matched by what may be accident. */
  get doubts(): Problem[] {
    return [...this.#doubts.values()];
  }

  quotesFor(model: string | null, usage: Observation, parser: Parser | undefined): ModelQuotes | UnpricedReason {
    if (model === null) return "no-model";
    const last = this.#last;
    if (last && last.model === model && last.parser === parser && pricedAlike(last.usage, usage)) return last.found;
    const key = `${parser?.harness}\n${model}\n${usage.priceId}\n${usage.provider}\n${usage.serviceTier}\n${usage.region}`;
    const found = obtain(this.#found, key, () => this.#lookUp(model, usage, parser));
    this.#last = { model, usage, parser, found };
    return found;
  }

  #lookUp(
    model: string,
    { priceId, provider, serviceTier, region }: Observation,
    parser: Parser | undefined,
  ): ModelQuotes | UnpricedReason {
    const otherIds = (id: string): string[] => parser?.priceIds?.(id) ?? [];
    const ids: [string, ...string[]] = [
      model,
      ...otherIds(model),
      ...(priceId === null ? [] : [priceId, ...otherIds(priceId)]),
    ];
    // A model on the user's own machine has no list price, whatever its name. Their own table may give it one.
    const local = provider !== null && LOCAL_PROVIDER.test(provider);
    const match = findMatch(ids, local ? { ...this.#sources, shipped: false } : this.#sources);
    if (!match) return local ? "local-model" : "unknown-model";
    if (match.doubtful) this.#doubts.set(model, doubtAbout(model, match.key));
    return new ModelQuotes(match, serviceTier, region);
  }
}

const pricedAlike = (a: Observation, b: Observation): boolean =>
  a.serviceTier === b.serviceTier && a.region === b.region && a.provider === b.provider && a.priceId === b.priceId;

function doubtAbout(model: string, key: string): Problem {
  const shipped = findMatch([model], {}) ? ", although the shipped table knows its full id" : "";
  const message = `${model} is priced by your key ${key}, which is only a prefix of it${shipped}; give it a row or an alias of its own`;
  return { severity: "warning", code: "prefix-match", file: null, line: null, message };
}
