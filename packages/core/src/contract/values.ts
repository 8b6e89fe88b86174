import { TollbookError } from "../errors.js";
import { LIMITS } from "../limits.js";

export const DAY_MS = 86_400_000;

const DECIMAL = /^\d+(?:\.\d+)?$/;
const ZONELESS_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+$/;
const LAST_TIME_MS = Date.UTC(9999, 0);

/** Throw this from a reader to give up one line or row. The message must not quote the log. */
export const damaged = (message: string): TollbookError => new TollbookError("damaged-line", message);

export const isPresent = (value: unknown): boolean => value !== undefined && value !== null;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const numeric = (value: unknown): unknown => (typeof value === "string" && DECIMAL.test(value) ? Number(value) : value);

/** A count of tokens or searches. An absent one is 0; a negative, fractional or absurd one damages its line. */
export function count(value: unknown): number {
  if (value === undefined || value === null) return 0;
  const number = typeof value === "number" ? value : numeric(value);
  if (typeof number === "number" && number >= 0 && number <= LIMITS.count && Number.isInteger(number)) return number;
  throw damaged("a count is not a whole number from 0 to 10^12");
}

/** An amount of money, or null if absent. A negative or absurd one damages its line. */
export function amount(value: unknown): number | null {
  if (value === undefined || value === null) return null;
  const number = numeric(value);
  if (typeof number === "number" && number >= 0 && number <= LIMITS.usd) return number;
  throw damaged("a cost is not a number from 0 to 10^9");
}

/** An id or a name, or null if the value is empty or no string. */
export function text(value: unknown): string | null {
  if (typeof value !== "string" || value === "") return null;
  if (value.length > LIMITS.nameLength) throw damaged(`a name is longer than ${LIMITS.nameLength} characters`);
  return value;
}

const USUAL_TIME = /^\d\d\d\d-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d\d\dZ$/;
let [lastDay, lastDayMs] = [-1, 0];

const twoDigits = (typed: string, at: number): number =>
  (typed.charCodeAt(at) - 48) * 10 + typed.charCodeAt(at + 1) - 48;

/** `Date.parse` takes 3% of a first read, so a time of the usual form needs it only for its day. */
function parseTime(typed: string): number {
  if (!USUAL_TIME.test(typed)) return Date.parse(ZONELESS_TIME.test(typed) ? `${typed}Z` : typed);
  const day =
    ((twoDigits(typed, 0) * 100 + twoDigits(typed, 2)) * 100 + twoDigits(typed, 5)) * 100 + twoDigits(typed, 8);
  if (day !== lastDay) [lastDay, lastDayMs] = [day, Date.parse(typed.slice(0, 10))];
  const seconds = (twoDigits(typed, 11) * 60 + twoDigits(typed, 14)) * 60 + twoDigits(typed, 17);
  return lastDayMs + seconds * 1000 + twoDigits(typed, 20) * 10 + typed.charCodeAt(22) - 48;
}

/** Unix milliseconds from the same or from an ISO time, else null. A time with no zone is UTC on every machine. */
export function time(value: unknown): number | null {
  const timeMs = typeof value === "string" ? parseTime(value) : value;
  return typeof timeMs === "number" && timeMs > 0 && timeMs < LAST_TIME_MS ? Math.floor(timeMs) : null;
}

/** The items of an array, or none if the value is something else. */
export function items<T>(value: readonly T[] | null | undefined): readonly T[] {
  return Array.isArray(value) ? value : [];
}

/** The entries of an object whose keys are data, such as counts by model. Each value is again an object. */
export function entries(value: unknown): [string, Record<string, unknown>][] {
  if (!isObject(value)) return [];
  return Object.entries(value).filter((entry): entry is [string, Record<string, unknown>] => isObject(entry[1]));
}
