import { unpack } from "../batch/unpack.js";
import { compareText, obtain } from "../collections.js";
import { type QuotaReading, readingsIn } from "../contract/quota.js";
import type { Problem } from "../problems.js";
import { ALL_TIME } from "../query/calendar.js";
import type { Log } from "../read/scan.js";
import { observationsOf } from "../reconcile/families.js";
import { type FamilyIndex, type IndexedFamily, type Reach, withoutCovered } from "../reconcile/family-index.js";
import { addOutcomes, noOutcomes, type Outcomes } from "../reconcile/outcomes.js";
import { reconcileFamily } from "../reconcile/reconcile-family.js";
import type { Charge } from "./charge.js";
import type { FamilyPricer, PricedFamily } from "./family-pricer.js";
import { fileGapOf, hasFileGap } from "./file-gaps.js";
import { type Results, type Sum, sumsOf, totalsOf } from "./sums.js";

const NOTHING: PricedFamily = { charges: [], problems: [], quota: [], takeLaunchModel: false };

/** One run file can overrule a flag for many families, and one model can be in many. */
const subjectOf = (problem: Problem): unknown =>
  problem.code === "flag-overruled" ? problem.file : problem.code === "prefix-match" ? problem.message : problem;

/** Whether a question may tell some of a sum's charges from the others. */
export interface Cuts {
  total(sum: Sum): boolean;
  slot(sum: Sum): boolean;
}

/** Undefined if the question cuts one. */
function uncut(lists: readonly (readonly Sum[])[], isCut: (sum: Sum) => boolean): readonly Sum[] | undefined {
  const sums = lists.length === 1 ? (lists[0] as Sum[]) : lists.flat();
  return sums.some(isCut) ? undefined : sums;
}

/** Logs that stay packed, and are worked through one family at a time, so that memory does not grow with their records. */
export class PricedLogs {
  readonly #pricer: FamilyPricer;
  readonly #index: FamilyIndex;
  readonly #withFileGaps: Log[];
  readonly #problems = new Map<unknown, readonly Problem[]>();

  constructor(logs: readonly Log[], index: FamilyIndex, pricer: FamilyPricer) {
    this.#pricer = pricer;
    this.#index = index;
    this.#withFileGaps = logs.filter(hasFileGap).sort((a, b) => compareText(a.file.path, b.file.path));
  }

  /** What has shown in reconciling and pricing so far. */
  get problems(): Problem[] {
    const problems = [...this.#problems.values()]
      .flat()
      .sort(
        (a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message),
      );
    return [...new Map(problems.map((each) => [subjectOf(each), each])).values()];
  }

  /** The charges of each family that reaches into a span. The others are never unpacked. */
  *charges(span: Reach): Generator<readonly Charge[]> {
    for (const indexed of this.#index.within(span, "observations"))
      yield this.#noted(indexed, this.#price(indexed)).charges;
    yield this.#withFileGaps.map(fileGapOf);
  }

  /** The same, as stored sums for each family in which the question cuts through none. */
  *sums(span: Reach, cuts: Cuts, notesProblems = true): Generator<readonly Sum[]> {
    for (const indexed of this.#index.within(span, "results")) {
      let { results } = indexed;
      let priced: PricedFamily | undefined;
      if (!results || !this.#pricer.agreesWith(results)) {
        priced = this.#price(indexed);
        results = this.#remembered(indexed, priced);
      }
      if (notesProblems) this.#noted(indexed, results ?? (priced as PricedFamily));
      const sums = results && (uncut(results.totals, cuts.total) ?? uncut(results.slots(), cuts.slot));
      yield sums ?? (priced ?? this.#price(indexed)).charges;
    }
    yield this.#withFileGaps.map(fileGapOf);
  }

  /** Readings from before a time, with the newest of each window among them. */
  *quota(endMs: number): Generator<QuotaReading> {
    const isEarlier = ({ timeMs }: QuotaReading): boolean => timeMs < endMs;
    for (const indexed of this.#index.within({ ...ALL_TIME, endMs }, "results")) {
      const results = indexed.results ?? (indexed.remember && this.#remembered(indexed, this.#price(indexed)));
      if (results?.quota.every(isEarlier)) yield* results.quota;
      else {
        const family = indexed.load();
        yield* readingsIn(observationsOf(family), family.harness).filter(isEarlier);
      }
    }
  }

  outcomes(): Map<string, Outcomes> {
    const byHarness = new Map<string, Outcomes>();
    for (const { load } of this.#index.within(ALL_TIME, "observations")) {
      const whole = load();
      const outcomes = obtain(byHarness, whole.harness, noOutcomes);
      const addAll = (outcome: "covered" | "gaps", count: number): void => {
        outcomes.read += count;
        outcomes[outcome] += count;
      };
      for (const { batch } of whole.batches) if (this.#index.isCovered(batch)) addAll("covered", unpack(batch).length);
      const family = withoutCovered(whole, this.#index);
      if (!family) continue;
      const { observations, reconciliation } = reconcileFamily(family);
      if (reconciliation) addOutcomes(outcomes, observations, reconciliation);
      else addAll("gaps", observations.length);
    }
    return byHarness;
  }

  /** Undefined if they would not be kept. */
  #remembered(indexed: IndexedFamily, priced: PricedFamily): Results | undefined {
    if (!indexed.remember || !this.#pricer.agreesWith(priced)) return undefined;
    const slots = sumsOf(priced.charges);
    const results = { ...priced, slots: () => slots, totals: slots.map(totalsOf) };
    indexed.remember(results);
    return results;
  }

  #price({ load }: IndexedFamily): PricedFamily {
    const family = withoutCovered(load(), this.#index);
    return family ? this.#pricer.price(family) : NOTHING;
  }

  #noted<Outcome extends { problems: readonly Problem[] }>({ key }: IndexedFamily, outcome: Outcome): Outcome {
    if (outcome.problems.length > 0) this.#problems.set(key, outcome.problems);
    return outcome;
  }
}
