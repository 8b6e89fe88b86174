import { count, damaged, isPresent, type Tokens } from "@tollbook/core/parser";

/**
 * Null if the counts are not where the format puts them. The prompt includes its cached part in every source.
 * Most providers count thoughts inside the output, and only the total shows that one does not.
 */
export function tokensOf(
  prompt: unknown,
  cached: unknown,
  output: unknown,
  thoughts: unknown,
  total: unknown,
): Tokens | null {
  if (!isPresent(prompt)) return null;
  const [cacheRead, reasoning] = [count(cached), count(thoughts)];
  const input = count(prompt) - cacheRead;
  if (input < 0) throw damaged("more of the prompt is cached than there is prompt");
  const isApart = count(total) === count(prompt) + count(output) + reasoning;
  return {
    input,
    cacheRead,
    cacheWrite: 0,
    output: count(output) + (isApart ? reasoning : 0),
    cacheWriteLong: 0,
    reasoning,
  };
}
