/* From readings of a subscription's quota to the windows that are open now. */
import { compareText } from "../collections.js";
import { newestReadings, type QuotaReading } from "../contract/quota.js";
import type { Sum } from "../price/sums.js";
import type { Span } from "./calendar.js";
import type { Coverage } from "./coverage.js";
import type { Keys } from "./keys.js";
import { UNKNOWN_HARNESS } from "./keys.js";
import { ReportTally } from "./report.js";
import type { Summary } from "./tally.js";

const MINUTE_MS = 60_000;

export interface LimitsOptions {
  /** Later readings and spend are left out. Default: the clock's. */
  now?: string | Date | undefined;
  /** Those that no log holds, such as a status line's. */
  readings?: readonly QuotaReading[] | undefined;
}

/** One window of a subscription's limit. */
export interface Limit extends Omit<QuotaReading, "resetsAtMs" | "timeMs"> {
  resetsAt: string | null;
  readAt: string;
  /** All that the harness's logs spent from the window's opening until now. Null if the reading does not date that. */
  spent: Summary | null;
}

export interface Limits extends Coverage {
  schema: 1;
  now: string;
  limits: Limit[];
}

/** With no reset, a window has still ended once its whole length has passed since the reading. */
const endOf = ({ resetsAtMs, windowMinutes, timeMs }: QuotaReading): number =>
  resetsAtMs ?? timeMs + (windowMinutes ?? Number.POSITIVE_INFINITY) * MINUTE_MS;

const inOrder = (a: QuotaReading, b: QuotaReading): number =>
  compareText(a.harness, b.harness) || compareText(a.limit, b.limit) || (a.windowMinutes ?? 0) - (b.windowMinutes ?? 0);

/** A gap of no known harness may be any one's. */
function* within(families: Iterable<readonly Sum[]>, { startMs, endMs }: Span, wanted: string): Generator<Sum[]> {
  const counts = ({ harness, usage: { timeMs } }: Sum): boolean =>
    timeMs >= startMs && timeMs < endMs && (harness === wanted || harness === UNKNOWN_HARNESS);
  for (const sums of families) yield sums.filter(counts);
}

export function limitsOf(
  readings: readonly QuotaReading[],
  nowMs: number,
  sumsIn: (span: Span) => Iterable<readonly Sum[]>,
  keys: Keys,
): Limit[] {
  const spentIn = ({ harness, windowMinutes, resetsAtMs }: QuotaReading): Summary | null => {
    if (windowMinutes === null || resetsAtMs === null) return null;
    const span = { startMs: resetsAtMs - windowMinutes * MINUTE_MS, endMs: nowMs + 1 };
    const tally = new ReportTally({ by: [] }, keys);
    for (const sums of within(sumsIn(span), span, harness)) tally.add(sums);
    return tally.report().total;
  };
  return newestReadings(readings.filter(({ timeMs }) => timeMs <= nowMs))
    .filter((reading) => endOf(reading) > nowMs)
    .sort(inOrder)
    .map((reading) => {
      const { harness, limit, windowMinutes, usedPercent, resetsAtMs, timeMs } = reading;
      const resetsAt = resetsAtMs === null ? null : new Date(resetsAtMs).toISOString();
      const readAt = new Date(timeMs).toISOString();
      return { harness, limit, windowMinutes, usedPercent, resetsAt, readAt, spent: spentIn(reading) };
    });
}
