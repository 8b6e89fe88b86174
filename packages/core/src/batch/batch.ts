/**
 * Some observations of one session in one file, packed. Objects would cost ten times the memory,
 * and more time to pass between threads or into a ledger than it takes to read the log.
 * docs/ledger-format.md describes the bytes, which ledgers store as they are.
 */
export interface Batch {
  harness: string;
  format: string;
  /** Of the parser that read it. */
  revision: number;
  firstMs: number;
  lastMs: number;
  /** Whether any observation has tokens. */
  measured: boolean;
  /** Hashes of every id, session, parent and link. Batches that share one are in one family. */
  links: Float64Array;
  body: Uint8Array;
}

/** The facts that seldom change from one observation to the next. Each distinct set is stored once, in this order. */
export type Context = [
  session: string | null,
  parent: string | null,
  link: string | null,
  agent: string | null,
  model: string | null,
  priceId: string | null,
  provider: string | null,
  serviceTier: string | null,
  region: string | null,
  directory: string | null,
  project: string | null,
  branch: string | null,
  table: string | null,
  note: unknown,
];

/** Stored by position: add to the ends only. */
export const KINDS = ["usage", "reading", "session", "start", "finish", "unmeasured"] as const;
export const DETAILS = ["request", "total", "self-reported"] as const;
export const LAUNCH_MODELS = ["fills", "replaces", "never"] as const;

/** The bits of an observation's first number. Its lowest three are the kind. */
export const FLAG = {
  detailShift: 3,
  lowerBound: 1 << 5,
  launchModelShift: 6,
  fileTime: 1 << 8,
  reported: 1 << 9,
} as const;
