/** A set of names that mostly holds one. A report may have a tally for each log, and a `Set` would be most of each. */
export type Names = string | Set<string> | undefined;

/** It may change the set that it is given. */
export function withName(names: Names, name: string): Names {
  if (names === undefined || names === name) return name;
  return typeof names === "string" ? new Set([names, name]) : names.add(name);
}

export function withNames(names: Names, more: Names): Names {
  if (typeof more === "string") return withName(names, more);
  let all = names;
  for (const name of more ?? []) all = withName(all, name);
  return all;
}

export const countOf = (names: Names): number => (typeof names === "string" ? 1 : (names?.size ?? 0));

export const sortedNames = (names: Names): string[] =>
  typeof names === "string" ? [names] : [...(names ?? [])].sort();
