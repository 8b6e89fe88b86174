/* What the parts of an explanation are called. */

export const KIND_WORDS = new Map([
  ["inputUsd", "input"],
  ["cacheReadUsd", "cache reads"],
  ["cacheWriteUsd", "cache writes"],
  ["outputUsd", "output"],
  ["otherUsd", "other"],
]);

const CAUSE_WORDS = new Map([
  ["start", "Starting prompt"],
  ["prompts", "Your prompts"],
  ["replies", "Earlier replies"],
  ["output", "Output"],
  ["cache-miss", "Cache misses"],
  ["other", "Fees and totals"],
]);

export const causeName = (cause: string): string => CAUSE_WORDS.get(cause) ?? `${cause.replace(/^tool:/, "")} results`;
