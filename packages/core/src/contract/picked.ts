/**
 * The fields that a format takes from a JSON value: `true` for a whole value, an object for some
 * fields of an object, and `[fields]` for some fields of each item in an array.
 * Core may leave every other field undecoded.
 */
export interface Fields {
  readonly [key: string]: Field;
}

export type Field = true | Fields | readonly [Fields];

/** A decoded value as a format sees it. Nothing is checked yet: take leaves with `count`, `text` and the like. */
export type Picked<F extends Fields> = {
  readonly [K in keyof F]?: F[K] extends true
    ? unknown
    : F[K] extends readonly [infer Item extends Fields]
      ? readonly (Picked<Item> | null)[] | null
      : F[K] extends Fields
        ? Picked<F[K]> | null
        : never;
};

export const isItemFields = (field: Field): field is readonly [Fields] => Array.isArray(field);

/** Fields that take all that either takes. */
export function mergeFields(a: Fields, b: Fields): Fields {
  const merged: Record<string, Field> = Object.assign(Object.create(null), a);
  for (const [key, theirs] of Object.entries(b)) {
    const ours = merged[key];
    if (ours === undefined) merged[key] = theirs;
    else if (ours === true || theirs === true) merged[key] = true;
    else if (isItemFields(ours)) merged[key] = isItemFields(theirs) ? [mergeFields(ours[0], theirs[0])] : true;
    else merged[key] = isItemFields(theirs) ? true : mergeFields(ours, theirs);
  }
  return merged;
}
