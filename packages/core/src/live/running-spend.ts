import type { Batch } from "../batch/batch.js";
import { type ChargedFamily, Charger } from "../charger.js";
import type { Family, Member } from "../reconcile/families.js";
import { type FamilyCache, type LogSet, Spend, type SpendOptions } from "../spend.js";

const sameMembers = (a: readonly Member[], b: readonly Member[]): boolean =>
  a.length === b.length && a.every(({ batch, file }, index) => batch === b[index]?.batch && file === b[index]?.file);

/** Gives the spend of logs that keep changing, and redoes only the families that changed. */
export class RunningSpend implements FamilyCache {
  readonly #options: SpendOptions;
  readonly #charger: Charger;
  readonly #charged = new WeakMap<Batch, { members: Member[]; result: ChargedFamily }>();

  constructor(options: SpendOptions) {
    this.#options = options;
    this.#charger = new Charger(options);
  }

  of(set: LogSet): Spend {
    return new Spend(set, this.#options, { charger: this.#charger, cache: this });
  }

  charge(family: Family, charger: Charger): ChargedFamily {
    const { batch } = family.members[0] as Member;
    const known = this.#charged.get(batch);
    if (known && sameMembers(known.members, family.members)) return known.result;
    const result = charger.charge(family);
    this.#charged.set(batch, { members: family.members, result });
    return result;
  }
}
