/* Cells as the dashboard writes them, and as a spreadsheet in any locale saves them again. */
import { amount, count, DAY_MS, damaged, time } from "@tollbook/core/parser";
import { wholeOf } from "./digits.js";

const GROUPED = /^\d{1,3}([,.'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?$/;
const EXPONENT = /^\d+(?:[.,](\d+))?e\+?(\d+)$/i;
/** Such as `#DIV/0!` and `Err:502`, which hold digits and are still words. */
const SPREADSHEET_ERROR = /^\s*(?:#|\p{L}+:\s*\d{3}\s*$)/u;
const SPREADSHEET_EPOCH_MS = Date.UTC(1899, 11, 30);
const LOCAL_DATE =
  /^(\d{1,4})([./-])(\d{1,2})\2(\d{1,4}),?(?:[ T]+(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?)?(?:\s*(?:Z|UTC))?$/i;

export const isBlank = (cell: string): boolean => cell.trim() === "";

/** How far the true count may be from one in exponent form: 5,000 for `1.34E+06`, and 0 if it has all its digits. */
export function roundingOf(cell: string): number {
  const [, decimals = "", exponent = 0] = EXPONENT.exec(cell.trim()) ?? [];
  return Math.floor(10 ** (Number(exponent) - decimals.length) / 2);
}

/** A blank cell gives 0, which only the row's total can confirm. */
export function countOf(cell: string): number {
  const whole = wholeOf(cell);
  if (whole !== undefined) return count(whole);
  const plain = Number(cell);
  if (Number.isInteger(plain) && !cell.includes(".")) return count(plain);
  const trimmed = cell.normalize("NFKC").trim();
  if (trimmed === "-") return 0;
  if (EXPONENT.test(trimmed)) return count(Number(trimmed.replace(",", ".")));
  const digits = GROUPED.test(trimmed)
    ? trimmed.replace(/[.,]0{1,2}$/, "").replace(/\D/g, "")
    : trimmed.replace(/[.,]0+$/, "");
  return count(digits);
}

/** A word such as `Included` is no figure. A comma is a decimal point unless it can only be grouping. */
export function usdOf(cell: string, delimiter: string): number | null {
  if (/^\d+\.\d+$/.test(cell)) return amount(Number(cell));
  if (!/\p{Nd}/u.test(cell) || SPREADSHEET_ERROR.test(cell)) return null;
  const number = cell.normalize("NFKC").replace(/US\$|USD|[$\s'’]/g, "");
  if (!number.includes(",")) return amount(/^[\d.]+(?:e[-+]?\d+)?$/i.test(number) ? Number(number) : number);
  if (/^\d,\d+e[-+]?\d+$/i.test(number)) return amount(Number(number.replace(",", ".")));
  if (/^[1-9]\d{0,2},\d{3}$/.test(number) && delimiter === "\t")
    throw damaged("the comma in a cost could be a decimal point or a thousands separator");
  const groupsThousands =
    /^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(number) && (delimiter === "," || !/^\d+,\d+$/.test(number));
  return amount(groupsThousands ? number.replaceAll(",", "") : number.replaceAll(".", "").replace(",", "."));
}

/** What a date can mean. The two differ for `03/04/2026`; one is null where only the other order makes a date. */
export interface DateReading {
  dayFirst: number | null;
  monthFirst: number | null;
  /** How much of the time a spreadsheet has cut off: the span that the true time lies in. */
  precisionMs: number;
}

/** Dates are in UTC, which a spreadsheet drops without converting. */
export function dateOf(cell: string): DateReading {
  const either = (timeMs: number | null, precisionMs: number): DateReading => ({
    dayFirst: timeMs,
    monthFirst: timeMs,
    precisionMs,
  });
  if (cell.length === 24 && cell.endsWith("Z") && cell[10] === "T") return either(time(cell), 1);
  const trimmed = cell.trim();
  const parts = LOCAL_DATE.exec(trimmed);
  if (!parts) {
    if (/^\d{5}(?:[.,]\d+)?$/.test(trimmed))
      return either(
        SPREADSHEET_EPOCH_MS + Math.round(Number(trimmed.replace(",", ".")) * DAY_MS),
        /[.,]/.test(trimmed) ? 1000 : DAY_MS,
      );
    const zoned = /(?:Z|[+-]\d\d:?\d\d|UTC|GMT)$/.test(trimmed) && trimmed.includes(":");
    return either(
      /\d{4}/.test(trimmed) && /[a-z:]/i.test(trimmed) ? time(zoned ? trimmed : `${trimmed} UTC`) : null,
      trimmed.includes(":") ? 60_000 : DAY_MS,
    );
  }
  const [, first = "", separator, second = "", third = "", hour, minute = "0", seconds, meridiem] = parts;
  const hours = meridiem ? (Number(hour) % 12) + (meridiem.toLowerCase() === "pm" ? 12 : 0) : Number(hour ?? 0);
  const clockMs = Math.round(((hours * 60 + Number(minute)) * 60 + Number(seconds?.replace(",", ".") ?? 0)) * 1000);
  const precisionMs = hour === undefined ? DAY_MS : seconds === undefined ? 60_000 : seconds.length < 6 ? 1000 : 1;
  const at = (year: string, month: string, day: string): number | null => {
    const date = new Date(Date.UTC(Number(year.length === 2 ? `20${year}` : year), Number(month) - 1, Number(day)));
    return date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day)
      ? date.getTime() + clockMs
      : null;
  };
  if (first.length === 4) return either(at(first, second, third), precisionMs);
  // Nobody puts the month first with dots.
  if (separator === ".") return either(at(third, second, first), precisionMs);
  return { dayFirst: at(third, second, first), monthFirst: at(third, first, second), precisionMs };
}
