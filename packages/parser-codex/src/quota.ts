import { type Picked, quotaWindow, type Sink, time } from "@tollbook/core/parser";

const WINDOW = { used_percent: true, window_minutes: true, resets_at: true } as const;

export const RATE_LIMITS = { limit_id: true, primary: WINDOW, secondary: WINDOW } as const;

type RateLimits = Picked<typeof RATE_LIMITS>;

/** Older versions know one limit, and do not name it. */
const MAIN_LIMIT = "codex";

const NAMED_READING = /"rate_limits":\{"limit_id":"([^"]+)",[^{}]*"(?:primary|secondary)":\{"used_percent":\d/y;

/** The limit that an undecoded line has a reading of. Empty if it has none, and null if only decoding would tell. */
export function limitNamedIn(line: string): string | null {
  // A search that starts from a quote stops at every key, and takes twice as long.
  const at = line.indexOf('mits":');
  if (at < 0) return "";
  NAMED_READING.lastIndex = at - '"rate_li'.length;
  return NAMED_READING.exec(line)?.[1] ?? (line.includes("used_percent", at) ? null : "");
}

/** Holds back the latest reading of each limit. Every count has one, and only of one limit. */
export class Quota {
  readonly #latest = new Map<unknown, { limits: RateLimits; timestamp: unknown }>();

  note(limits: RateLimits | null | undefined, timestamp: unknown): void {
    if (typeof limits?.primary?.used_percent === "number" || typeof limits?.secondary?.used_percent === "number")
      this.#latest.set(limits.limit_id ?? MAIN_LIMIT, { limits, timestamp });
  }

  /** All have one id, so that a history takes a later reading to replace an earlier one. */
  observe(sink: Sink, session: string): void {
    for (const [limit, { limits, timestamp }] of this.#latest) {
      for (const slot of [limits.primary, limits.secondary]) {
        const window = quotaWindow(limit, slot?.window_minutes, slot?.used_percent, slot?.resets_at);
        if (window)
          sink.observe("quota", Object.assign(window, { id: `${session}:quota`, session, timeMs: time(timestamp) }));
      }
    }
    this.#latest.clear();
  }
}
