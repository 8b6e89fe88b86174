import { tzOffset } from "@date-fns/tz/tzOffset";
import { obtain } from "../collections.js";
import { DAY_MS } from "../contract/values.js";
import { TollbookError } from "../errors.js";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DATE = /^(\d{4})-?(\d\d)(?:-?(\d\d))?$/;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/;

type CalendarUnit = "hour" | "day" | "week" | "month";

/** From `startMs` up to, and not including, `endMs`. */
export interface Span {
  startMs: number;
  endMs: number;
}

export const ALL_TIME: Span = { startMs: Number.NEGATIVE_INFINITY, endMs: Number.POSITIVE_INFINITY };

/** The unit that holds a wall-clock time, which is written as if it were UTC. */
function wallSpan(wallMs: number, unit: CalendarUnit): Span {
  if (unit === "month") {
    const date = new Date(wallMs);
    return {
      startMs: Date.UTC(date.getUTCFullYear(), date.getUTCMonth()),
      endMs: Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1),
    };
  }
  const length = unit === "hour" ? HOUR_MS : unit === "day" ? DAY_MS : 7 * DAY_MS;
  // 1 January 1970 was a Thursday, and weeks start on Monday.
  const shift = unit === "week" ? 3 * DAY_MS : 0;
  const startMs = Math.floor((wallMs + shift) / length) * length - shift;
  return { startMs, endMs: startMs + length };
}

const isoDay = (wallMs: number): string => new Date(wallMs).toISOString().slice(0, 10);

/** Hours, days, weeks and months in one time zone. */
export class Calendar {
  readonly #zone: string | undefined;
  /** By UTC day. NaN where the offset changes during the day. */
  readonly #offsets = new Map<number, number>();

  /** Default: the local zone. */
  constructor(zone?: string) {
    try {
      if (zone !== undefined && zone !== "UTC" && !/^[+-]\d\d:\d\d$/.test(zone))
        new Intl.DateTimeFormat("en", { timeZone: zone });
    } catch {
      throw new TollbookError("invalid-option", `${zone} is not a time zone; give a name such as UTC or Europe/Berlin`);
    }
    this.#zone = zone;
  }

  /** A function from a time to the key of its unit, such as `2026-12-15`. */
  keyer(unit: CalendarUnit): (timeMs: number) => string {
    const keys = new Map<number, string>();
    // Times come in runs. These are the instants that are known to have the last key.
    let last: Span = { startMs: 0, endMs: 0 };
    let lastKey = "";
    const moveTo = (timeMs: number): string => {
      const offsetMs = this.#offsetMs(timeMs);
      const { startMs, endMs } = wallSpan(timeMs + offsetMs, unit);
      const day = Math.floor(timeMs / DAY_MS);
      const steadyMs = this.#offsets.get(day) === offsetMs ? DAY_MS : 0;
      last = {
        startMs: Math.max(startMs - offsetMs, day * DAY_MS),
        endMs: Math.min(endMs - offsetMs, day * DAY_MS + steadyMs),
      };
      lastKey = obtain(keys, startMs, () =>
        new Date(startMs).toISOString().slice(0, unit === "hour" ? 16 : unit === "month" ? 7 : 10),
      );
      return lastKey;
    };
    return (timeMs) => (timeMs >= last.startMs && timeMs < last.endMs ? lastKey : moveTo(timeMs));
  }

  /** An ISO time as the clock showed it, such as `2026-12-15 13:05`. */
  minuteOf(time: string): string {
    const timeMs = Date.parse(time);
    return new Date(timeMs + this.#offsetMs(timeMs)).toISOString().slice(0, 16).replace("T", " ");
  }

  /** The unit that holds a time. */
  spanAt(timeMs: number, unit: CalendarUnit): Span {
    return this.#instants(wallSpan(timeMs + this.#offsetMs(timeMs), unit));
  }

  /** The instant of a clock option. Default: the present. */
  nowMs(now: string | Date | undefined): number {
    return typeof now === "string" ? this.parse(now, "--now").startMs : (now?.getTime() ?? Date.now());
  }

  /** The day, month or instant that a user typed. `7d` is the first of the last seven days. A time with no zone is in this calendar's. */
  parse(typed: string, option: string, nowMs = Date.now()): Span {
    const word = typed.trim().toLowerCase();
    const days = word === "today" ? 1 : word === "yesterday" ? 2 : Number(/^([1-9]\d{0,4})d$/.exec(word)?.[1]);
    if (days > 0) return this.#instants(wallSpan(nowMs + this.#offsetMs(nowMs) - (days - 1) * DAY_MS, "day"));
    const [, year, month, day] = DATE.exec(typed) ?? [];
    const [, date = `${year}-${month}-${day ?? "01"}`, zone] = DATE_TIME.exec(typed) ?? [];
    const dayMs = Date.parse(date);
    const wallMs = year ? dayMs : Date.parse(`${typed.replace(" ", "T")}${zone ? "" : "Z"}`);
    // `Date.parse` takes 31 February for a day in March.
    if (!/^\d/.test(date) || Number.isNaN(dayMs + wallMs) || isoDay(dayMs) !== date) {
      throw new TollbookError(
        "invalid-option",
        `${option} takes a date such as 2027-01-31, a month, an ISO time, today, yesterday or 7d, not "${typed}"`,
      );
    }
    if (year) return this.#instants(wallSpan(wallMs, day ? "day" : "month"));
    const startMs = zone ? wallMs : this.#instant(wallMs);
    return { startMs, endMs: startMs + 1 };
  }

  areOnOneDay(firstMs: number, lastMs: number): boolean {
    return (
      Math.floor((firstMs + this.#offsetMs(firstMs)) / DAY_MS) ===
      Math.floor((lastMs + this.#offsetMs(lastMs)) / DAY_MS)
    );
  }

  /** Whether every hour starts on a multiple of some length, around a time. */
  keepsTo(lengthMs: number, timeMs: number): boolean {
    return this.#offsetMs(timeMs) % lengthMs === 0;
  }

  #instants({ startMs, endMs }: Span): Span {
    return { startMs: this.#instant(startMs), endMs: this.#instant(endMs) };
  }

  /** The first instant at which the clock shows a time, or jumps past it. */
  #instant(wallMs: number): number {
    const candidates = [-DAY_MS, DAY_MS].map((side) => wallMs - this.#offsetMs(wallMs + side));
    return Math.min(
      ...candidates.filter((timeMs) => timeMs + this.#offsetMs(timeMs) >= wallMs),
      Math.max(...candidates),
    );
  }

  #offsetMs(timeMs: number): number {
    const day = Math.floor(timeMs / DAY_MS);
    let offsetMs = this.#offsets.get(day);
    if (offsetMs === undefined) {
      offsetMs = this.#exactOffsetMs(day * DAY_MS);
      if (offsetMs !== this.#exactOffsetMs((day + 1) * DAY_MS - 1)) offsetMs = Number.NaN;
      this.#offsets.set(day, offsetMs);
    }
    return Number.isNaN(offsetMs) ? this.#exactOffsetMs(timeMs) : offsetMs;
  }

  /** `Intl` takes 20 ms to start, so it is used only for a named zone. */
  #exactOffsetMs(timeMs: number): number {
    if (this.#zone === "UTC") return 0;
    const date = new Date(timeMs);
    return (this.#zone === undefined ? -date.getTimezoneOffset() : tzOffset(this.#zone, date)) * MINUTE_MS;
  }
}
