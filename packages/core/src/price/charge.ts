import { groupBy } from "../collections.js";
import type { Observation, ReportedFigure } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import { promptTokens, remainderOf, totalTokens } from "../contract/tokens.js";
import type { Surroundings } from "../reconcile/surroundings.js";
import { MoneySum, type Picos, toPicos } from "./money.js";
import type { PriceBook } from "./price-book.js";
import { type Quote, tierFor, type UnpricedReason } from "./quote.js";

/** A record as the pipeline holds it: reconciled usage with its labels and its exact amounts. */
export interface Charge {
  usage: Observation;
  harness: string;
  /** As logged, else the launch model. */
  model: string | null;
  labels: ReadonlyMap<string, string>;
  replay: boolean;
  quote: Quote | null;
  /** Why `estimated` is null. */
  unpriced: UnpricedReason | null;
  estimated: Picos | null;
  reported: Picos | null;
  /** The part of the cost that is known. */
  known: Picos;
  /** `mixed` is a reported figure with an estimate of what it missed. */
  basis: "reported" | "estimated" | "mixed" | "unknown";
  /** The tokens that make the cost unknown. */
  unpricedTokens: number;
  lowerBound: boolean;
}

export interface CostRules {
  /** `estimated` ignores reported figures. Default: `reported`. */
  cost?: "reported" | "estimated" | undefined;
  /** `session` prices all of a session's use of a model as long context once one request was. Default: `request`. */
  longContext?: "request" | "session" | undefined;
}

export function newCharge(
  usage: Observation,
  harness: string,
  model: string | null,
  { labels, replay }: Surroundings,
): Charge {
  const reported = usage.reportedUsd === null ? null : toPicos(usage.reportedUsd);
  const lowerBound = usage.lowerBound || usage.kind === "unmeasured";
  return {
    usage,
    harness,
    model,
    labels,
    replay,
    quote: null,
    unpriced: null,
    estimated: null,
    reported,
    known: 0,
    basis: "unknown",
    unpricedTokens: 0,
    lowerBound,
  };
}

const testedPrompt = ({ usage }: Charge): number => (usage.detail === "request" ? promptTokens(usage.tokens) : 0);

function estimate(charge: Charge, prompt: number, book: PriceBook, parser: Parser | undefined): void {
  const { usage } = charge;
  const quotes = book.quotesFor(charge.model, usage, parser);
  if (typeof quotes === "string") {
    charge.unpriced = quotes;
    return;
  }
  charge.quote = quotes.quote(usage.timeMs, prompt);
  charge.estimated = charge.quote.price(usage.tokens, usage.webSearches);
  if (charge.estimated === null) charge.unpriced = "unknown-rate";
}

/** Shares a figure out in whole picodollars that add up to it, whatever the order of the charges. */
function spread(figure: ReportedFigure, charges: readonly Charge[]): void {
  const covered = ({ usage }: Charge): Observation["tokens"] =>
    usage.uncovered ? remainderOf(usage.tokens, usage.uncovered) : usage.tokens;
  const weightings: ((charge: Charge) => number | null)[] = [
    (charge) =>
      charge.usage.uncovered
        ? (charge.quote?.price(covered(charge), charge.usage.webSearches) ?? null)
        : charge.estimated,
    (charge) => totalTokens(covered(charge)),
    () => 1,
  ];
  for (const weigh of weightings) {
    const weights = charges.map(weigh);
    const sum = new MoneySum();
    for (const weight of weights) sum.add(weight ?? 0);
    if (weights.includes(null) || sum.picos === 0n) continue;

    const total = toPicos(figure.usd);
    const picosPerWeight = total / Number(sum.picos);
    const shared = new MoneySum();
    let heaviest = 0;
    charges.forEach((charge, index) => {
      const weight = weights[index] as number;
      charge.reported = Math.floor(weight * picosPerWeight);
      shared.add(charge.reported);
      const lead = weight - (weights[heaviest] as number);
      if (lead > 0 || (lead === 0 && charge.usage.id < (charges[heaviest] as Charge).usage.id)) heaviest = index;
    });
    const takesRest = charges[heaviest] as Charge;
    takesRest.reported = (takesRest.reported as number) + Number(BigInt(total) - shared.picos);
    return;
  }
}

function settleCost(charge: Charge, rules: CostRules): void {
  const { usage, quote } = charge;
  const reported = rules.cost === "estimated" ? null : charge.reported;
  const missed = reported === null ? usage.tokens : usage.uncovered;
  if (missed === null) {
    charge.known = reported as number;
    charge.basis = "reported";
    return;
  }
  const estimated = reported === null ? charge.estimated : (quote?.price(missed, 0) ?? null);
  charge.known = (reported ?? 0) + (estimated ?? 0);
  charge.basis = estimated === null ? "unknown" : reported === null ? "estimated" : "mixed";
  if (estimated === null) charge.unpricedTokens = totalTokens(missed);
  // A sum of requests cannot show whether one of them was long.
  if (
    usage.detail !== "request" &&
    quote &&
    (tierFor(quote.pricing, promptTokens(usage.tokens))?.above ?? 0) > (quote.rates.longContextAbove ?? 0)
  ) {
    charge.lowerBound = true;
  }
}

/** Prices the charges of one family, in place. */
export function priceCharges(
  all: readonly Charge[],
  book: PriceBook,
  parser: Parser | undefined,
  rules: CostRules,
): void {
  const charges = all.filter(({ usage }) => usage.kind === "usage");
  if (rules.longContext === "session") {
    for (const group of groupBy(charges, ({ usage, model }) => `${usage.session ?? usage.id}\n${model}`).values()) {
      const longest = group.reduce((size, charge) => Math.max(size, testedPrompt(charge)), 0);
      for (const charge of group) estimate(charge, longest, book, parser);
    }
  } else {
    for (const charge of charges) estimate(charge, testedPrompt(charge), book, parser);
  }
  for (const [figure, covered] of groupBy(charges, ({ usage }) => usage.figure)) if (figure) spread(figure, covered);
  for (const charge of charges) settleCost(charge, rules);
}
