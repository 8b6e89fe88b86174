/* Every field of an observation. Its type, checking, packing, merging and export all follow from this table. */
import { largestTokens, NO_TOKENS, type Tokens } from "./tokens.js";
import { amount, count, text, time } from "./values.js";

export const GAP_KINDS = ["unmeasured", "unseen-subagent", "damaged", "unread"] as const;
/** Ledgers store a kind by its position: add to the end only. */
export const KINDS = ["usage", "reading", "session", "quota", "start", "finish", ...GAP_KINDS] as const;

const USAGE = ["usage"] as const;
const READING = ["reading"] as const;
const SPEND = ["usage", "reading"] as const;
const WORK = [...SPEND, "start", ...GAP_KINDS] as const;
const PLACED = [...WORK, "session"] as const;
const QUOTA = ["quota"] as const;

export type ObservationKind = (typeof KINDS)[number];
export type GapKind = (typeof GAP_KINDS)[number];

/** `total` is several requests, so it is never tested for long context. `self-reported` is an agent's own claim. */
export type Detail = "request" | "total" | "self-reported";

/** What a finished record needs beyond the fields of an observation. */
export interface Settled {
  /** No log has it as a request. Its `link` is then the id of the observation that it was worked out from. */
  derived: boolean;
  uncovered: Tokens | null;
}

interface ValueType<Value> {
  /** The value of a field that is left out. */
  blank: Value;
  /** Throws `damaged()` at a value that only a damaged log could hold. */
  check(given: unknown): Value;
  /** The value for two copies together. `kept` is the leading copy's. */
  merge(kept: Value, other: Value): Value;
}

const leading = <Value>(kept: Value): Value => kept;
const firstKnown = <Value>(kept: Value, other: Value): Value => kept ?? other;

function choice<const Value extends string>(blank: Value, ...others: Value[]): ValueType<Value> {
  const check = (given: unknown): Value => {
    if (given === blank || others.includes(given as Value)) return given as Value;
    throw new TypeError(`expected one of ${[blank, ...others].join(", ")}`);
  };
  return { blank, check, merge: leading };
}

const isName = (given: unknown): boolean => text(given) !== null;

const NAME: ValueType<string | null> = { blank: null, check: text, merge: firstKnown };
const NO_NAMES: readonly string[] = [];
const NAMES: ValueType<readonly string[]> = {
  blank: NO_NAMES,
  check(given) {
    if (!Array.isArray(given)) return NO_NAMES;
    // The very list, so that one which is given again is packed once.
    for (let at = 0; at < given.length; at++) if (!isName(given[at])) return given.filter(isName);
    return given;
  },
  merge: (kept, other) => (other.length > kept.length ? other : kept),
};
const IDS: ValueType<readonly string[]> = {
  ...NAMES,
  merge: (kept, other) => (other.length === 0 ? kept : [...new Set([...kept, ...other])]),
};
const TIME: ValueType<number | null> = { blank: null, check: time, merge: firstKnown };
const NUMBER: ValueType<number | null> = { blank: null, check: amount, merge: firstKnown };
const COUNT: ValueType<number> = { blank: 0, check: count, merge: Math.max };
const DOLLARS: ValueType<number | null> = {
  ...NUMBER,
  merge: (kept, other) => (other === null ? kept : Math.max(kept ?? 0, other)),
};
/** One copy without the flag clears it. */
const FLAG: ValueType<boolean> = { blank: false, check: Boolean, merge: (kept, other) => kept && other };
const JSON_DATA: ValueType<unknown> = { blank: null, check: (given) => given, merge: firstKnown };
const TOKENS: ValueType<Tokens> = {
  blank: NO_TOKENS,
  check(given) {
    const tokens = given as Partial<Tokens>;
    const cacheWrite = count(tokens.cacheWrite);
    const output = count(tokens.output);
    return {
      input: count(tokens.input),
      cacheRead: count(tokens.cacheRead),
      cacheWrite,
      output,
      cacheWriteLong: Math.min(count(tokens.cacheWriteLong), cacheWrite),
      reasoning: Math.min(count(tokens.reasoning), output),
    };
  },
  merge: largestTokens,
};

export interface FieldSpec<Value = unknown> extends ValueType<Value> {
  kinds: readonly ObservationKind[];
  /** Observations that have one value in any such field are in one family. */
  joinsFamily?: boolean;
  /** Records have the field too, under the same name. */
  exported?: boolean;
}

/** Ledgers store a field by its position: add to the end only. */
export const FIELDS = {
  /** The same for every copy of the thing, on every machine. */
  id: { ...(NAME as ValueType<string>), kinds: KINDS, joinsFamily: true },
  /** The ids that other sources know the same thing by. */
  otherIds: { ...IDS, kinds: ["usage", "session"], joinsFamily: true },
  /** Default: the file's time. */
  timeMs: { ...(TIME as ValueType<number>), merge: leading<number>, kinds: KINDS },
  tokens: { ...TOKENS, kinds: SPEND },
  webSearches: { ...COUNT, kinds: SPEND },
  /** The harness's own figure for exactly these tokens. */
  reportedUsd: { ...DOLLARS, kinds: SPEND },
  /** The table or list that `sink.row` named. */
  table: { ...NAME, merge: leading<string | null>, kinds: KINDS },
  /** What the rules know this part of the logs as. Default: the format's name. */
  source: { ...(NAME as ValueType<string>), kinds: KINDS },
  session: { ...NAME, kinds: KINDS, joinsFamily: true, exported: true },
  /** Any text. Observations that share it are reconciled together, although they share no id. */
  link: { ...NAME, merge: leading<string | null>, kinds: KINDS, joinsFamily: true },
  /** Small JSON data for the parser's own code. Ledgers store it, and `Parser.noteSchema` checks it. */
  note: { ...JSON_DATA, kinds: KINDS },
  /** A subagent's name. */
  agent: { ...NAME, kinds: PLACED, exported: true },
  agentType: { ...NAME, kinds: PLACED, exported: true },
  directory: { ...NAME, kinds: PLACED, exported: true },
  /** Default: the last name in `directory`. */
  project: { ...NAME, kinds: PLACED, exported: true },
  branch: { ...NAME, kinds: PLACED, exported: true },
  model: { ...NAME, kinds: PLACED },
  /** Whether the launch model fills a missing `model`, also replaces a display name, or never applies. */
  launchModel: { ...choice("fills", "replaces", "never"), kinds: WORK },
  provider: { ...NAME, kinds: PLACED, exported: true },
  detail: { ...choice<Detail>("request", "total", "self-reported"), kinds: WORK, exported: true },
  /** The model that was asked for, where the log also names the one that answered. */
  requestedModel: { ...NAME, kinds: SPEND },
  /** The id to price by, where the log has better evidence than the model's name. */
  priceId: { ...NAME, kinds: SPEND },
  /** Null is the standard tier. Tiers that stack are joined by `+`. */
  serviceTier: { ...NAME, kinds: SPEND, exported: true },
  region: { ...NAME, kinds: SPEND },
  effort: { ...NAME, kinds: SPEND, exported: true },
  /** The log shows that more was spent than these counts. */
  lowerBound: { ...FLAG, kinds: SPEND },
  /** The output count was written before the response ended. */
  placeholder: { ...FLAG, kinds: USAGE },
  /** How far `timeMs` may be from the true time. */
  timePrecisionMs: { ...COUNT, merge: Math.min, kinds: USAGE },
  /** The session that made the request, where this log holds a fork's copy. */
  copiedFrom: { ...NAME, merge: leading<string | null>, kinds: USAGE, joinsFamily: true },
  /** The names of the tools that the response called, one for each call. */
  tools: { ...NAMES, kinds: USAGE },
  skill: { ...NAME, kinds: USAGE, exported: true },
  /** The MCP server whose result the request read. */
  mcp: { ...NAME, kinds: USAGE, exported: true },
  /** Which of a session's running totals this is. Different ones add up. Default: one for each model. */
  counter: { ...NAME, kinds: READING },
  /** The total leaves out requests before this time. */
  sinceMs: { ...TIME, kinds: READING },
  /** The total leaves out requests after this time. */
  untilMs: { ...TIME, kinds: READING },
  /** This log accounts for all of the total itself, so only what another source's total has beyond it is new. */
  itemised: { ...FLAG, kinds: READING },
  /** The session that this one is a subagent of. */
  parent: { ...NAME, kinds: ["session"], joinsFamily: true },
  /** What started is one response, and not a whole run. */
  response: { ...FLAG, kinds: ["start"] },
  /** The subagent's own session, if the log names it. */
  subagent: { ...NAME, kinds: ["unseen-subagent"], joinsFamily: true },
  /** The name of a subscription's limit. */
  limit: { ...NAME, kinds: QUOTA },
  windowMinutes: { ...NUMBER, kinds: QUOTA },
  usedPercent: { ...NUMBER, kinds: QUOTA },
  resetsAtMs: { ...TIME, kinds: QUOTA },
  /** Set by core: the time is that of the line's envelope. Rules treat it as a file's time, and a record as a logged one. */
  stamped: { ...FLAG, merge: leading<boolean>, kinds: KINDS },
  /** The session is a guess: the total may be that of any session which shares its `link`. */
  guessed: { ...FLAG, kinds: READING },
  /** Set by core: which of its file's earlier settings it was stored with, from 1. Zero is the file's own. */
  storedWith: { ...COUNT, merge: leading<number>, kinds: KINDS },
  /** Set by core: it is a finished record, which remains of a family that was partly left out. */
  settled: { ...(JSON_DATA as ValueType<Settled | null>), merge: leading<Settled | null>, kinds: KINDS },
  /** Set by core: the labels that were asked for of a telemetry record's attributes, as JSON pairs. */
  labels: { ...(JSON_DATA as ValueType<string | null>), kinds: WORK },
} as const satisfies Record<string, FieldSpec>;

type Table = typeof FIELDS;
export type FieldName = keyof Table;

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

export const specOf = (name: FieldName): FieldSpec => FIELDS[name];

export const fieldsOf = (kind: ObservationKind): FieldName[] =>
  FIELD_NAMES.filter((name) => specOf(name).kinds.includes(kind));

/** The fields of one kind, with their types. */
export type FieldsOf<Kind extends ObservationKind> = {
  -readonly [Name in keyof Table as Kind extends Table[Name]["kinds"][number] ? Name : never]: Table[Name]["blank"];
};

export type ExportedFields = {
  -readonly [Name in keyof Table as Table[Name] extends { exported: true } ? Name : never]: Table[Name]["blank"];
};

export const EXPORTED_FIELDS = FIELD_NAMES.filter((name) => specOf(name).exported) as (keyof ExportedFields)[];
