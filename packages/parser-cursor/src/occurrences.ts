const FIRST_SLOTS = 16;

/** Where a number stands in an open-addressed table, or the free slot where it belongs. */
function slotOf(table: Float64Array, key: number): number {
  let slot = Math.imul(key | 0, 0x9e3779b1) >>> (Math.clz32(table.length) + 1);
  while (table[slot] !== 0 && table[slot] !== key) slot = (slot + 1) & (table.length - 1);
  return slot;
}

/**
 * Counts how often each whole number has come. Nearly all come once, and a table of doubles
 * spares a `Map` and the garbage collector a million boxed keys.
 */
export class Occurrences {
  /** A free slot is 0, so that number is counted with the repeated ones. */
  #seen = new Float64Array(FIRST_SLOTS);
  #size = 0;
  readonly #repeated = new Map<number, number>([[0, 0]]);

  /** 1 the first time that it is given a number, 2 the second, and so on. */
  next(key: number): number {
    const slot = slotOf(this.#seen, key);
    if (this.#seen[slot] === key) {
      const occurrence = (this.#repeated.get(key) ?? 1) + 1;
      this.#repeated.set(key, occurrence);
      return occurrence;
    }
    this.#seen[slot] = key;
    if (++this.#size > this.#seen.length * 0.8) this.#grow();
    return 1;
  }

  #grow(): void {
    const larger = new Float64Array(this.#seen.length * 2);
    for (const key of this.#seen) if (key !== 0) larger[slotOf(larger, key)] = key;
    this.#seen = larger;
  }
}
