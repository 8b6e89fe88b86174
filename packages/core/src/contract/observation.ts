import type { FieldName, FieldsOf, GapKind, ObservationKind } from "./observation-fields.js";
import type { AttributeLabels } from "./telemetry.js";
import type { Tokens } from "./tokens.js";

/** What flags and run files say about a run. */
export interface RunSettings {
  labels: ReadonlyMap<string, string>;
  /** From `tollbook-run.yaml`, or from the options of the ingest that stored the log in a ledger. */
  launchModel: string | null;
  replay: boolean;
  /** Dates usage that has no time of its own, in place of the file's time. */
  timeMs?: number | undefined;
  /** The run file that gave each setting: `model`, `replay` or `labels.NAME`. */
  givenBy?: ReadonlyMap<string, string> | undefined;
}

export const NO_RUN_SETTINGS: RunSettings = { labels: new Map(), launchModel: null, replay: false };

export interface LogFile extends RunSettings {
  path: string;
  /** The flags' values of the labels that a run file overrules. */
  flaggedLabels?: ReadonlyMap<string, string> | undefined;
  /** The labels to take from its records, if it is a telemetry export. */
  attributes?: AttributeLabels | undefined;
  /** The settings of earlier ingests, which the usage that they stored keeps. See the field `storedWith`. */
  earlier?: readonly RunSettings[] | undefined;
}

/** What core adds to the fields that a reader gives. */
export interface Located {
  timeSource: "log" | "file";
  file: LogFile;
  /** The line, or the row of `table`. */
  line: number;
  /** Its place among the observations of its family. */
  ordinal: number;
}

export const LOCATED_FIELDS = ["timeSource", "file", "line", "ordinal"] as const satisfies readonly (keyof Located)[];

/** What a parser says about one thing in one log. It holds no prompt or tool text. */
export type Observation<Kind extends ObservationKind = ObservationKind> = Kind extends ObservationKind
  ? { kind: Kind } & FieldsOf<Kind> & Located
  : never;

/** Tokens that were spent, by one request unless `detail` says otherwise. */
export type UsageObservation = Observation<"usage">;
/** The state of a running total. */
export type Reading = Observation<"reading">;
/** Facts about a session, such as its parent and its directory. */
export type SessionFacts = Observation<"session">;
/** A run or a response began. A `finish` or `usage` with the same id shows that it logged its counts. */
export type Start = Observation<"start">;
/** Spend that the log shows and does not count. Its kind is the reason. */
export type Gap = Observation<GapKind>;

/** An observation as a reader gives it: all fields but the id are optional. */
export type Observed<Kind extends ObservationKind = "usage"> = { id: string } & {
  [Name in Exclude<keyof FieldsOf<Kind>, "id" | "table" | "stamped" | "storedWith" | "settled" | "labels">]?:
    | (Name extends "tokens" ? Partial<Tokens> : FieldsOf<Kind>[Name])
    | null
    | undefined;
};

/** Only usage and readings hold these. On another kind they would be lost, where any other stray field is harmless. */
export const AMOUNT_FIELDS = ["tokens", "webSearches", "reportedUsd"] as const satisfies readonly FieldName[];

type AcceptedName<Kind extends ObservationKind> =
  keyof Observed<Kind> | Exclude<FieldName, (typeof AMOUNT_FIELDS)[number]>;

type NoOthers<Given, Accepted> = { [Name in Exclude<keyof Given, Accepted>]: never };

/** Makes a misspelt field a type error, also in an object that is not written out in the call. */
export type Spelt<Given, Kind extends ObservationKind> = NoOthers<Given, AcceptedName<Kind>> &
  (Given extends { tokens: infer Counts extends object } ? { tokens: NoOthers<Counts, keyof Tokens> } : unknown);
