import type { Batch } from "../batch/batch.js";
import { ownValue } from "../collections.js";
import { type LogFile, NO_RUN_SETTINGS, type RunSettings, type UsageObservation } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import { newestReadings, type QuotaReading } from "../contract/quota.js";
import { type Reconciled, reconciled } from "../contract/reconciled.js";
import { TollbookError } from "../errors.js";
import type { Problem } from "../problems.js";
import type { Family, FileBatch } from "../reconcile/families.js";
import { reconcileFamily } from "../reconcile/reconcile-family.js";
import { describedAs, hasSettings, runSettingsIn } from "../reconcile/run-settings.js";
import { type Charge, type CostRules, type ModelPrices, newCharge, priceCharges } from "./charge.js";
import { gapIn } from "./file-gaps.js";
import type { PriceSources } from "./lookup.js";
import { type LaunchModels, overruledWarning } from "./overruled.js";
import { PriceBook } from "./price-book.js";

export interface PricerOptions extends LaunchModels, CostRules {
  parsers: readonly Parser[];
  prices?: PriceSources | undefined;
  /** Prices every record's tokens at this model's standard rates, as an estimate. */
  priceAs?: string | undefined;
}

export interface PricedFamily {
  charges: Charge[];
  problems: Problem[];
  /** The newest reading of each window. */
  quota: QuotaReading[];
  /** Some of it would change if the question gave a launch model. */
  takeLaunchModel: boolean;
}

const sameBatches = (a: readonly FileBatch[], b: readonly FileBatch[]): boolean =>
  a.length === b.length && a.every(({ batch, file }, index) => batch === b[index]?.batch && file === b[index]?.file);

/** Takes families from batches to charges: reconciled, labelled and priced. */
export class FamilyPricer {
  readonly #options: PricerOptions;
  readonly #book: PriceBook;
  readonly #priced: WeakMap<Batch, { family: Family; result: PricedFamily }> | undefined;
  readonly #otherPrices: ModelPrices | undefined;
  #bareModelHarness: string | undefined;

  /** One that `remembers` redoes only the families that have changed, for a caller that asks again and again. */
  constructor(options: PricerOptions, { remembers = false } = {}) {
    const harnesses = options.parsers.map((parser) => parser.harness);
    const unknown = Object.keys(options.models ?? {}).find((harness) => !harnesses.includes(harness));
    if (unknown !== undefined) {
      throw new TollbookError(
        "invalid-option",
        `--model names the harness "${unknown}", but the harnesses are ${harnesses.join(", ")}`,
      );
    }
    this.#options = options;
    this.#book = new PriceBook(options.prices ?? {});
    if (options.priceAs !== undefined)
      this.#otherPrices = this.#book.standardPricesOf(options.priceAs, options.parsers);
    this.#priced = remembers ? new WeakMap() : undefined;
  }

  /** Whether a family comes to the same with this pricer's launch models as with none. */
  agreesWith({ takeLaunchModel }: Pick<PricedFamily, "takeLaunchModel">): boolean {
    const { model, models = {} } = this.#options;
    return !takeLaunchModel || (model === undefined && Object.keys(models).length === 0);
  }

  price(family: Family): PricedFamily {
    const { batch } = family.batches[0] as FileBatch;
    const known = this.#priced?.get(batch);
    if (known && sameBatches(known.family.batches, family.batches)) return known.result;
    const result = this.#priceAfresh(family);
    this.#priced?.set(batch, { family, result });
    return result;
  }

  #priceAfresh(family: Family): PricedFamily {
    const { harness, parser } = family;
    const { observations, quota, reconciliation, problems } = reconcileFamily(family);
    const { file, batch } = family.batches[0] as FileBatch;
    const records = reconciliation?.records ?? [gapIn(file, "damaged", batch.lastMs)];
    const settingsOf =
      family.batches.some(({ file }) => hasSettings(file)) || records.some(({ labels }) => labels !== null)
        ? runSettingsIn(observations, records)
        : undefined;
    const charges: Charge[] = [];
    let takeLaunchModel = false;
    for (const usage of records) {
      const settings = settingsOf ? settingsOf(usage) : NO_RUN_SETTINGS;
      const logged = usage.launchModel === "never" || (usage.launchModel === "fills" && usage.model !== null);
      takeLaunchModel ||= !logged;
      const model = logged ? usage.model : (settings.launchModel ?? this.#launchModel(usage, harness));
      if (!logged && settings.launchModel !== null) this.#noteOverruled(usage, settings.launchModel, family, problems);
      charges.push(newCharge(countedFor(datedBy(settings, usage), model, parser), harness, model, settings));
    }
    const { prices, cost = prices?.table?.cost, longContext } = this.#options;
    const rules = {
      cost: this.#otherPrices ? ("estimated" as const) : cost,
      longContext,
      staysBelowLongContext: parser?.staysBelowLongContext === true,
    };
    const pricesFor = ({ model, usage }: Charge): ModelPrices => {
      const prices = this.#otherPrices ?? this.#book.pricesFor(model, usage, parser);
      if (prices.warning && !problems.includes(prices.warning)) problems.push(prices.warning);
      return prices;
    };
    priceCharges(charges, pricesFor, rules);
    return { charges, problems, quota: newestReadings(quota), takeLaunchModel };
  }

  #noteOverruled(usage: Reconciled, stands: string, { harness, batches }: Family, problems: Problem[]): void {
    const { model, models } = this.#options;
    const flagged = ownValue(models, harness) ?? (usage.model === null ? model : undefined);
    if (flagged === undefined || flagged === stands || problems.at(-1)?.code === "flag-overruled") return;
    const file = batches
      .flatMap((each) => describedAs(each.file))
      .find((each) => each.launchModel === stands) as LogFile;
    problems.push(overruledWarning(file, "model", stands, flagged));
  }

  #launchModel(usage: Reconciled, harness: string): string | null {
    const { model, models } = this.#options;
    const named = ownValue(models, harness) ?? usage.model;
    if (named !== null || model === undefined) return named;
    if (usage.kind !== "usage") return model;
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

const datedBy = ({ timeMs }: RunSettings, usage: Reconciled): Reconciled =>
  timeMs === undefined || usage.timeSource === "log" ? usage : reconciled(usage, { timeMs });

function countedFor(usage: Reconciled, model: string | null, parser: Parser | undefined): Reconciled {
  if (model === null || usage.kind !== "usage" || !parser?.forModel) return usage;
  const counted = parser.forModel(usage as UsageObservation, model);
  return counted === usage ? usage : reconciled(counted);
}
