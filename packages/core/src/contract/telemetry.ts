/* OpenTelemetry exports. Core opens the envelope, and a parser says what its harness's events mean. */
import type { Sink } from "./format.js";

/** The name of every telemetry format, and so the source of its observations. */
export const TELEMETRY = "telemetry";

/** A log event, a span or one data point of a metric. */
export interface TelemetryRecord {
  /** An event's `event.name`, or the name of the span or metric. Empty if it has none. */
  name: string;
  /** An event's body, if that is text. */
  body: string | null;
  timeMs: number | null;
  /** The record's own attribute, else its resource's. Numbers may come as text, which `count` and `amount` accept. */
  attribute(name: string): unknown;
}

export interface TelemetryFormat {
  kind: "telemetry";
  name: typeof TELEMETRY;
  /** Whether the harness sent a record. One file can hold the records of many programs, in any order. */
  recognise(record: TelemetryRecord): boolean;
  /** The attribute that names the session. */
  sessionAttribute: string;
  /** The metrics and spans that repeat the events' tokens. They are never counted, and are a gap where no log has the requests. */
  repeats: readonly string[];
  /** Attributes that hold prompt or tool text. They never become labels. */
  privateAttributes?: readonly string[];
  /** Gives a reader of events. What it observes must not depend on earlier ones. Throwing `damaged()` costs that event. */
  open(sink: Sink): (event: TelemetryRecord, session: string | null) => void;
}

export const telemetryFormat = (format: Omit<TelemetryFormat, "kind" | "name">): TelemetryFormat => ({
  kind: "telemetry",
  name: TELEMETRY,
  ...format,
});

/** From the name of a label to the attribute that gives its value. */
export type AttributeLabels = Readonly<Record<string, string>>;

/** The source of the marks that stand for metrics and spans. */
export const REPEATS = "metrics and spans";
