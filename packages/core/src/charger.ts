import { ownValue } from "./collections.js";
import type { Observation } from "./contract/observation.js";
import type { Parser } from "./contract/parser.js";
import { TollbookError } from "./errors.js";
import { type Charge, type CostRules, newCharge, priceCharges } from "./price/charge.js";
import type { PriceSources } from "./price/lookup.js";
import { PriceBook } from "./price/price-book.js";
import type { Problem } from "./problems.js";
import type { Family } from "./reconcile/families.js";
import { observationsOf, reconcile } from "./reconcile/reconcile.js";
import { NO_SURROUNDINGS, saysAnything, surroundingsIn } from "./reconcile/surroundings.js";

/** The model that runs were launched with, for formats that name none. */
interface LaunchModels {
  /** For whichever harness needs one. Refused if several do. */
  model?: string | undefined;
  /** By harness. This also replaces a display name. */
  models?: Readonly<Record<string, string>> | undefined;
}

export interface ChargeOptions extends LaunchModels, CostRules {
  parsers: readonly Parser[];
  prices?: PriceSources | undefined;
}

export interface ChargedFamily {
  charges: Charge[];
  problems: Problem[];
}

/** Takes families from batches to charges: reconciled, labelled and priced. */
export class Charger {
  readonly #options: ChargeOptions;
  readonly #book: PriceBook;
  #bareModelHarness: string | undefined;

  constructor(options: ChargeOptions) {
    const harnesses = options.parsers.map((parser) => parser.harness);
    const stranger = Object.keys(options.models ?? {}).find((harness) => !harnesses.includes(harness));
    if (stranger !== undefined) {
      throw new TollbookError(
        "invalid-option",
        `--model names the harness "${stranger}", but the harnesses are ${harnesses.join(", ")}`,
      );
    }
    this.#options = options;
    this.#book = new PriceBook(options.prices ?? {});
  }

  /** Warnings about the prices that have been applied so far. */
  get doubts(): Problem[] {
    return this.#book.doubts;
  }

  charge(family: Family): ChargedFamily {
    const { harness } = family;
    const parser = this.#options.parsers.find((each) => each.harness === harness);
    const problems: Problem[] = [];
    const observations = observationsOf(family);
    const records = reconcile(harness, observations, parser, (problem) => problems.push(problem));
    const surroundingsOf = family.members.some(({ file }) => saysAnything(file))
      ? surroundingsIn(observations, records)
      : undefined;
    const charges: Charge[] = [];
    for (const usage of records) {
      const surroundings = surroundingsOf ? surroundingsOf(usage) : NO_SURROUNDINGS;
      const logged = usage.launchModel === "never" || (usage.launchModel === "fills" && usage.model !== null);
      const model = logged ? usage.model : (surroundings.launchModel ?? this.#launchModel(usage, harness));
      const counted = model !== null && parser?.forModel ? parser.forModel(usage, model) : usage;
      charges.push(newCharge(counted, harness, model, surroundings));
    }
    priceCharges(charges, this.#book, parser, this.#options);
    return { charges, problems };
  }

  #launchModel(usage: Observation, harness: string): string | null {
    const { model, models } = this.#options;
    const named = ownValue(models, harness) ?? usage.model;
    if (named !== null || model === undefined) return named;
    if (usage.kind === "unmeasured") return model;
    this.#bareModelHarness ??= harness;
    if (this.#bareModelHarness === harness) return model;
    const both = [this.#bareModelHarness, harness].sort();
    const advice = both.map((each) => `--model ${each}=ID`).join(" ");
    throw new TollbookError(
      "invalid-option",
      `--model ${model} would apply to both ${both.join(" and ")} logs; name each harness: ${advice}`,
    );
  }
}
