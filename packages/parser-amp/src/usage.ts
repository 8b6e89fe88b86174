import { amended, count, type Tokens, text, tokensKey, type UsageObservation } from "@tollbook/core/parser";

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

/** Stdout knows a subagent only by the tool call that ran it. */
export const subagentId = (rootThread: string, toolUseId: string): string => `${rootThread}/${toolUseId}`;

/** The gap for a subagent has the same id in a thread and on stdout. */
export const unseenId = (rootThread: string, toolUseId: unknown): string =>
  `${subagentId(rootThread, text(toolUseId) ?? "")}:unseen`;

export const startsSubagent = (block: { type?: unknown; name?: unknown } | null): boolean =>
  block?.type === "tool_use" && block.name === "Task";

const ANTHROPIC = /claude|anthropic/i;
const CHARGES_FOR_WRITES = /gpt-(?:5[.-][6-9]|[6-9])/i;

/** For other vendors' models, Amp logs the uncached prompt as a cache write. */
export function forModel(usage: UsageObservation, model: string): UsageObservation {
  const { tokens } = usage;
  if (tokens.input > 0 || tokens.cacheWrite === 0 || ANTHROPIC.test(model)) return usage;
  const lowerBound = usage.lowerBound || (usage.reportedUsd === null && CHARGES_FOR_WRITES.test(model));
  return amended(usage, { tokens: { ...tokens, input: tokens.cacheWrite, cacheWrite: 0 }, lowerBound });
}
