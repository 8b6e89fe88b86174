import { amount, count, isPresent, type Picked, type Tokens } from "@tollbook/core/parser";

/** An AI credit is 10^9 of these, and costs a cent. */
const NANO_AIU_PER_USD = 1e11;

/** The note on a request that compacted the context. */
export const COMPACTION = "compaction";
/** The provider of every request that the user's own key did not pay for. */
export const GITHUB = "github-copilot";

export const COUNTS = {
  inputTokens: true,
  cacheReadTokens: true,
  cacheWriteTokens: true,
  outputTokens: true,
  reasoningTokens: true,
} as const;
export type Counts = Picked<typeof COUNTS>;

export const hasCounts = (counts: Counts | null | undefined): counts is Counts =>
  isPresent(counts?.inputTokens) && isPresent(counts?.outputTokens);

/** In every source, the input includes cache reads and writes. */
export function tokensOf(counts: Counts): Tokens {
  const [cacheRead, cacheWrite] = [count(counts.cacheReadTokens), count(counts.cacheWriteTokens)];
  const input = Math.max(0, count(counts.inputTokens) - cacheRead - cacheWrite);
  const [output, reasoning] = [count(counts.outputTokens), count(counts.reasoningTokens)];
  return { input, cacheRead, cacheWrite, output, cacheWriteLong: 0, reasoning };
}

/** Copilot writes 0 where credits are unavailable, so 0 is no figure. */
export const usdOf = (nanoAiu: unknown): number | null =>
  amount(typeof nanoAiu === "number" ? nanoAiu / NANO_AIU_PER_USD : nanoAiu) || null;
