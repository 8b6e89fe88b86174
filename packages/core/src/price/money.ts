/**
 * A whole number of picodollars (10^-12 USD). A rate with six decimals per million tokens is a whole
 * number of them per token, and a double holds any one record's amount up to $9,007 exactly.
 */
export type Picos = number;

export const PICOS_PER_USD = 1e12;
const PICOS_PER_MICRO = 1_000_000n;
const LARGEST_SAFE_ADDEND = 2 ** 52;

export const toPicos = (usd: number): Picos => Math.round(usd * PICOS_PER_USD);

/** Dollars rounded to six decimals, halves up. This is the only rounding that a sum gets. */
export const roundedUsd = (picos: bigint): number => Number((picos + PICOS_PER_MICRO / 2n) / PICOS_PER_MICRO) / 1e6;

/** An exact sum of any size. It adds in a double while that is exact, since `bigint` allocates at each step. */
export class MoneySum {
  #recent = 0;
  #earlier = 0n;

  add(picos: Picos): void {
    if (picos < LARGEST_SAFE_ADDEND && this.#recent < LARGEST_SAFE_ADDEND) {
      this.#recent += picos;
    } else {
      this.#earlier += BigInt(this.#recent) + BigInt(picos);
      this.#recent = 0;
    }
  }

  addSum(other: MoneySum): void {
    this.add(other.#recent);
    if (other.#earlier !== 0n) this.#earlier += other.#earlier;
  }

  get picos(): bigint {
    return this.#earlier + BigInt(this.#recent);
  }
}
