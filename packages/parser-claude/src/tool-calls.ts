import { items, type Picked, text, withTool } from "@tollbook/core/parser";

/** A block's input and text are never decoded. */
export const BLOCK = { type: true, id: true, name: true } as const;

export type Content = readonly (Picked<typeof BLOCK> | null)[] | null | undefined;

interface Response {
  id: unknown;
  callIds: unknown[];
  names: readonly string[];
}

export const startsSubagent = (tool: unknown): boolean => tool === "Task" || tool === "Agent";

export function callsTools(content: Content): boolean {
  for (const block of items(content)) if (block?.type === "tool_use") return true;
  return false;
}

/** Gathers the tools of each response, whose blocks come one to a line, and between those of other agents. */
export class ToolCalls {
  readonly #latest = new Map<string | null, Response>();

  /** Whether the only response that could go on with more tools is this agent's. */
  areOnlyOf(agent: string | null): boolean {
    return this.#latest.size === Number(this.#latest.has(agent));
  }

  /** The names so far, or null if there are none. */
  add(agent: string | null, id: string, content: Content): readonly string[] | null {
    let response = this.#latest.get(agent);
    if (response !== undefined && response.id !== id) {
      this.#latest.delete(agent);
      response = undefined;
    }
    for (const block of items(content)) {
      const name = block?.type === "tool_use" ? text(block.name) : null;
      if (name === null || response?.callIds.includes(block?.id)) continue;
      if (response) {
        response.callIds.push(block?.id);
        response.names = withTool(response.names, name);
      } else {
        response = { id, callIds: [block?.id], names: withTool(null, name) };
        this.#latest.set(agent, response);
      }
    }
    return response?.names ?? null;
  }
}
