import { closest } from "fastest-levenshtein";
import { TollbookError } from "../errors.js";
import type { Sum } from "../price/sums.js";
import type { Problem } from "../problems.js";
import { ALL_TIME, type Calendar, type Span } from "./calendar.js";
import { gapMayBe, type KeyReader, type Keys } from "./keys.js";

/** Values by key. A record must match every key, and one of a key's values. An empty value matches a record that has none. */
export type Where = Readonly<Record<string, string | readonly string[]>>;

export interface SelectionOptions {
  /** The first day, as `2027-01-31`; or a month, an ISO time, `today`, `yesterday` or `7d`. */
  since?: string | undefined;
  /** The last, included. */
  until?: string | undefined;
  /** Only the current one. */
  period?: "day" | "week" | "month" | undefined;
  /** Sets the clock: a date, or an ISO time. */
  now?: string | Date | undefined;
  /** Default: the local zone. */
  timezone?: string | undefined;
  where?: Where | undefined;
}

export function spanOf({ since, until, period, now }: SelectionOptions, calendar: Calendar): Span {
  const nowMs = calendar.nowMs(now);
  const startMs = since === undefined ? ALL_TIME.startMs : calendar.parse(since, "--since", nowMs).startMs;
  const endMs = until === undefined ? ALL_TIME.endMs : calendar.parse(until, "--until", nowMs).endMs;
  if (startMs >= endMs) throw new TollbookError("invalid-option", `--since ${since} is after --until ${until}`);
  const current = period ? calendar.spanAt(nowMs, period) : ALL_TIME;
  return { startMs: Math.max(startMs, current.startMs), endMs: Math.min(endMs, current.endMs) };
}

export const selectsAll = ({ since, until, period, where = {} }: SelectionOptions): boolean =>
  (since ?? until ?? period) === undefined && Object.keys(where).length === 0;

const escaped = (text: string): string => text.replace(/[^\w]/g, "\\$&");

/** `*` stands for any text, and the start of a session's id for the session. */
function matcherOf(name: string, pattern: string): (value: string) => boolean {
  const isPrefix = name === "session" && pattern !== "";
  if (!pattern.includes("*")) return (value) => (isPrefix ? value.startsWith(pattern) : value === pattern);
  // The leftmost match of each inner part will do, and looking ahead for it keeps the time linear.
  const [first, ...parts] = pattern.split("*").map(escaped) as [string, ...string[]];
  const last = isPrefix ? "" : `.*${parts.pop()}$`;
  const inner = parts.map((part, at) => `(?=(.*?${part}))\\${at + 1}(?:)`).join("");
  const expression = new RegExp(`^${first}${inner}${last}`, "s");
  return (value) => value !== "" && expression.test(value);
}

interface Condition {
  name: string;
  read: KeyReader;
  values: { pattern: string; matches: (value: string) => boolean; hasMatched: boolean }[];
}

/** Picks the charges that fall in a span and match a `Where`. */
export class Selector {
  readonly #span: Span;
  readonly #keys: Keys;
  readonly #conditions: Condition[];

  constructor(
    span: Span,
    where: Where | undefined,
    keys: Keys,
    refuse = (_name: string, message: string): Error => new TollbookError("invalid-option", message),
  ) {
    this.#span = span;
    this.#keys = keys;
    this.#conditions = Object.entries(where ?? {}).map(([name, patterns]) => ({
      name,
      read: keys.reader(name, (message) => refuse(name, message)),
      values: [patterns].flat().map((pattern) => {
        const matches = matcherOf(name, pattern);
        if (name === "harness" && !keys.harnesses.some(matches))
          throw refuse(name, `there is no harness "${pattern}"; the harnesses are ${keys.harnesses.join(", ")}`);
        return { pattern, matches, hasMatched: name === "harness" || pattern === "" };
      }),
    }));
  }

  selects(charge: Sum): boolean {
    const { timeMs } = charge.usage;
    return timeMs >= this.#span.startMs && timeMs < this.#span.endMs && this.matches(charge);
  }

  /** As `selects`, but a gap must show that it matches. */
  surelySelects(charge: Sum): boolean {
    const isMet = ({ read, values }: Condition): boolean => values.some(({ matches }) => matches(read(charge) ?? ""));
    return this.selects(charge) && this.#conditions.every(isMet);
  }

  /** Whatever its time. */
  matches(charge: Sum): boolean {
    for (const condition of this.#conditions) if (!this.#meets(charge, condition)) return false;
    return true;
  }

  /** Whether anything of a harness may be picked. */
  admits(harness: string): boolean {
    return this.#conditions.every(
      ({ name, values }) => name !== "harness" || values.some(({ matches }) => matches(harness)),
    );
  }

  /** A warning for each value that no charge has, at any time. `all` is searched only while one has not been met. */
  unmatched(all: Iterable<readonly Sum[]>): Problem[] {
    const isOpen = ({ values }: Condition): boolean => values.some(({ hasMatched }) => !hasMatched);
    const seen = new Map(this.#conditions.filter(isOpen).map((condition) => [condition, new Set<string>()]));
    if (seen.size === 0) return [];
    for (const charges of all) {
      for (const [condition, values] of seen) {
        for (const charge of charges) {
          this.#meets(charge, condition);
          values.add(condition.read(charge) ?? "");
        }
      }
      if (![...seen.keys()].some(isOpen)) return [];
    }
    return [...seen].flatMap(([{ name, values }, known]) => {
      known.delete("");
      return values.filter(({ hasMatched }) => !hasMatched).map(({ pattern }) => noMatch(name, pattern, [...known]));
    });
  }

  #meets(charge: Sum, { name, read, values }: Condition): boolean {
    const value = read(charge);
    let isMet = false;
    for (const each of values) if (each.matches(value ?? "")) isMet = each.hasMatched = true;
    if (isMet || charge.usage.kind === "usage") return isMet;
    return gapMayBe(name, value, this.#keys.labelNames.has(name));
  }
}

function noMatch(name: string, pattern: string, known: string[]): Problem {
  const nearest = known.length === 0 ? `nothing has a ${name}` : `the nearest is ${closest(pattern, known.sort())}`;
  const message = `${name}=${pattern} matches nothing; ${nearest}`;
  return { severity: "warning", code: "no-match", file: null, line: null, message };
}
