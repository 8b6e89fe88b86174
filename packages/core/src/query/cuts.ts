import type { Cuts } from "../price/priced-logs.js";
import { SLOT_MS, type Sum } from "../price/sums.js";
import type { Span } from "./calendar.js";
import type { Keys } from "./keys.js";

/** Where a span, a period or a key of time may begin or end among the charges of a sum. All periods are whole days. */
export function cutsBy({ startMs, endMs }: Span, keys: Keys): Cuts {
  const hasEdge = (firstMs: number, lastMs: number): boolean =>
    (firstMs < startMs && startMs <= lastMs) || (firstMs < endMs && endMs <= lastMs);
  return {
    total: ({ usage: { timeMs }, lastMs }: Sum) =>
      timeMs !== lastMs && (keys.readsHours || hasEdge(timeMs, lastMs) || !keys.calendar.areOnOneDay(timeMs, lastMs)),
    slot: ({ usage: { timeMs }, lastMs }: Sum) =>
      timeMs !== lastMs && (hasEdge(timeMs, lastMs) || !keys.calendar.keepsTo(SLOT_MS, timeMs)),
  };
}
