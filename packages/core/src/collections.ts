/** The value under `key`, made on first use. */
export function obtain<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  let lastKey: K | undefined;
  let group: T[] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    // Like items mostly come in runs.
    if (group === undefined || key !== lastKey) group = groups.get(key);
    lastKey = key;
    if (group === undefined) {
      group = [item];
      groups.set(key, group);
    } else {
      group.push(item);
    }
  }
  return groups;
}

/** The one value that all items have, else undefined. */
export function agreed<T, V>(items: readonly T[], read: (item: T) => V): V | undefined {
  if (items.length === 0) return undefined;
  const first = read(items[0] as T);
  return items.every((item) => read(item) === first) ? first : undefined;
}

/** An order that is the same in every locale, with null last. */
export function compareText(a: string | null, b: string | null): number {
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? 1 : -1;
  return a < b ? -1 : 1;
}

/** A property of a dictionary whose keys come from outside, so that `constructor` finds nothing. */
export function ownValue<V>(dictionary: Readonly<Record<string, V>> | undefined, key: string): V | undefined {
  return dictionary && Object.hasOwn(dictionary, key) ? dictionary[key] : undefined;
}
