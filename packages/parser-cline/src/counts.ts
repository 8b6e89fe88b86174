import { amount, count, type Picked, type Tokens } from "@tollbook/core/parser";

export const COUNTS = {
  inputTokens: true,
  cacheReadTokens: true,
  cacheWriteTokens: true,
  outputTokens: true,
  cost: true,
} as const;

interface Spent {
  tokens: Partial<Tokens>;
  reportedUsd: number | null;
}

/** `inputTokens` includes both kinds of cached token, and `outputTokens` excludes the reasoning. */
export function spentBy(counts: Picked<typeof COUNTS>, reasoning = 0): Spent {
  const [cacheRead, cacheWrite] = [count(counts.cacheReadTokens), count(counts.cacheWriteTokens)];
  const input = count(counts.inputTokens) - cacheRead - cacheWrite;
  return {
    tokens: { input, cacheRead, cacheWrite, output: count(counts.outputTokens) + reasoning, reasoning },
    // Cline also writes 0 where it knows no price.
    reportedUsd: amount(counts.cost) || null,
  };
}
