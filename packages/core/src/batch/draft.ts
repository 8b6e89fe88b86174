import type { ObservationKind } from "../contract/observation.js";
import type { Observed } from "../contract/parser.js";
import { NO_TOKENS, type Tokens } from "../contract/tokens.js";
import { amount, count, text, time } from "../contract/values.js";
import { DETAILS, FLAG, KINDS, LAUNCH_MODELS } from "./batch.js";

/** A context as a reader gave it. It is checked only when it differs from the one before. */
export type GivenContext = readonly [session: unknown, ...rest: unknown[]];

/** An observation that has been checked, and is ready to be packed. */
export interface Draft extends Tokens {
  id: string;
  flags: number;
  /** Null if the log has none. */
  timeMs: number | null;
  webSearches: number;
  reportedUsd: number | null;
  completesPrevious: boolean;
  context: GivenContext;
}

function positionIn(choices: readonly string[], choice: string | undefined): number {
  const position = choices.indexOf(choice ?? (choices[0] as string));
  if (position < 0) throw new TypeError(`expected one of ${choices.join(", ")}`);
  return position;
}

/** Readers give objects of many hidden classes, and V8 compiles all that reads one again for each. So only this does. */
export function draftOf(kind: ObservationKind, observed: Observed, table: string | null): Draft {
  const id = text(observed.id);
  if (id === null) throw new TypeError("an observation needs an id");
  const tokens = observed.tokens ?? NO_TOKENS;
  return {
    id,
    flags:
      positionIn(KINDS, kind) |
      (positionIn(DETAILS, observed.detail) << FLAG.detailShift) |
      (positionIn(LAUNCH_MODELS, observed.launchModel) << FLAG.launchModelShift) |
      (observed.lowerBound ? FLAG.lowerBound : 0),
    timeMs: time(observed.timeMs),
    input: count(tokens.input),
    cacheRead: count(tokens.cacheRead),
    cacheWrite: count(tokens.cacheWrite),
    output: count(tokens.output),
    cacheWriteLong: count(tokens.cacheWriteLong),
    reasoning: count(tokens.reasoning),
    webSearches: count(observed.webSearches),
    reportedUsd: amount(observed.reportedUsd),
    completesPrevious: observed.completesPrevious === true,
    context: [
      observed.session,
      observed.parent,
      observed.link,
      observed.agent,
      observed.model,
      observed.priceId,
      observed.provider,
      observed.serviceTier,
      observed.region,
      observed.directory,
      observed.project,
      observed.branch,
      table,
      observed.note,
    ],
  };
}
