import { count, damaged, type Observation, type Tokens } from "@tollbook/core/parser";

/** The note on an observation. It is stored in ledgers. */
export interface Note {
  /** On a chat's request: its tool-use prompt tokens, which a stream counts as output. */
  tool?: number;
  /** On a chat's request: it is older than its session, which imported it. */
  imported?: true;
  /** On a stream's total: when its process began. */
  sinceMs?: number;
}

export const noteOf = (observation: Observation): Note => (observation.note as Note | null) ?? {};

interface ApiCounts {
  /** The whole prompt, cached part included. */
  prompt: unknown;
  cached: unknown;
  visible: unknown;
  thoughts: unknown;
  /** The tool-use prompt, which is outside `prompt`. */
  tool: unknown;
}

export function tokensOf({ prompt, cached, visible, thoughts, tool }: ApiCounts): Tokens {
  const cacheRead = count(cached);
  const reasoning = count(thoughts);
  const uncached = count(prompt) - cacheRead;
  if (uncached < 0) throw damaged("more of the prompt is cached than there is prompt");
  return {
    input: uncached + count(tool),
    cacheRead,
    cacheWrite: 0,
    output: count(visible) + reasoning,
    cacheWriteLong: 0,
    reasoning,
  };
}
