import { amended, count, type Observation, type Tokens, tokensKey } from "@tollbook/core/parser";

/** What an observation is, where it is not a thread document's own request. It is stored in ledgers. */
export interface Note {
  /** From stdout. */
  stream?: true;
  /** A fork's copy of its origin's request. */
  copied?: true;
  /** A parent's summary of the subagent that this tool call ran. */
  summaryOf?: string;
  /** A charge for a message that the thread no longer has. */
  orphaned?: true;
}

export const noteOf = (observation: Observation): Note => (observation.note as Note | null) ?? {};

export function tokensOf(input: unknown, cacheRead: unknown, cacheWrite: unknown, output: unknown): Tokens {
  return {
    input: count(input),
    cacheRead: count(cacheRead),
    cacheWrite: count(cacheWrite),
    output: count(output),
    cacheWriteLong: 0,
    reasoning: 0,
  };
}

/** Amp has no request ids. Context grows with each request, so the counts as logged tell them apart. */
export const requestId = (rootThread: string, tokens: Tokens): string => `${rootThread}:${tokensKey(tokens)}`;

const ANTHROPIC = /claude|anthropic/i;
const CHARGES_FOR_WRITES = /gpt-(?:5[.-][6-9]|[6-9])/i;

/** For other vendors' models, Amp logs the uncached prompt as a cache write. */
export function forModel(usage: Observation, model: string): Observation {
  const { tokens } = usage;
  if (tokens.input > 0 || tokens.cacheWrite === 0 || ANTHROPIC.test(model)) return usage;
  const lowerBound = usage.lowerBound || (usage.reportedUsd === null && CHARGES_FOR_WRITES.test(model));
  return amended(usage, { tokens: { ...tokens, input: tokens.cacheWrite, cacheWrite: 0 }, lowerBound });
}
