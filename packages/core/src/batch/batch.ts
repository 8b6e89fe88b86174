import { FIELD_NAMES, type FieldName, type ObservationKind } from "../contract/observation-fields.js";

/** What wrote a batch. */
export interface Origin {
  harness: string;
  format: string;
  /** Of the parser. */
  revision: number;
  /** The parser has rules or code of its own, without which its observations do not add up. */
  needsParser: boolean;
}

/** That of a file which no format has yet, and of an envelope, whose records have their own. */
export const NO_ORIGIN: Origin = { harness: "", format: "", revision: 0, needsParser: false };

/**
 * Some observations of one session in one file, packed. Objects would cost ten times the memory,
 * and more time to pass between threads or into a ledger than it takes to read the log.
 * docs/ledger-format.md describes the body, which ledgers store as it is.
 */
export interface Batch extends Origin {
  firstMs: number;
  lastMs: number;
  /** Whether any observation has tokens. */
  measured: boolean;
  /** Whether any is an agent's own claim. */
  selfReported: boolean;
  hasNotes: boolean;
  /** Hashes of every value that joins a family, the first observation's id first. */
  links: Float64Array;
  body: Uint8Array;
}

/** An observation as a reader gave it. Nothing is checked yet. */
export type Given = { readonly [Name in FieldName]?: unknown };

/** What core adds to that. */
export interface Added {
  /** Its own time or, if `isFileTime`, that of its file or its envelope. */
  timeMs: number;
  isFileTime: boolean;
  line: number;
  table: string | null;
  stamped: boolean;
  labels: string | null;
}

export const PLACE = Object.fromEntries(FIELD_NAMES.map((name, place) => [name, place])) as Record<FieldName, number>;

/** The fields before this place differ in every observation, and are packed each time. The others are packed when they change. */
export const FIRST_STEADY_PLACE = PLACE.table;

/** The bits of an observation's first number. The rest of it is the kind. */
export const FLAG = { fileTime: 1, reported: 2, kindShift: 2 } as const;

export const hasAmounts = (kind: ObservationKind): boolean => kind === "usage" || kind === "reading";

/** The link of a running total that names no session. It may hold any request of its harness that names none. */
export const UNNAMED_TOTAL = -1;
