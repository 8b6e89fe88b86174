import { items } from "./values.js";

const MOST_KEPT = 4096;
const singles = new Map<string, readonly string[]>();

/** A response's tools with one more. Most call only one, and a list that is given again is stored once. */
export function withTool(tools: readonly string[] | null | undefined, name: string): readonly string[] {
  if (tools && tools.length > 0) return [...tools, name];
  const single = singles.get(name) ?? [name];
  if (singles.size < MOST_KEPT) singles.set(name, single);
  return single;
}

type Block = { type?: unknown; name?: unknown } | null;

/** The names of the tools that a message calls, in blocks of the given type. Null if it calls none. */
export function toolsIn(content: readonly Block[] | null | undefined, type: string): readonly string[] | null {
  let tools: readonly string[] | null = null;
  for (const block of items(content))
    if (block?.type === type && typeof block.name === "string") tools = withTool(tools, block.name);
  return tools;
}
