import { items, type Observed, type Picked, text, withTool } from "@tollbook/core/parser";

export const ATTRIBUTION = {
  type: true,
  role: true,
  name: true,
  namespace: true,
  content: [{ text: true }],
} as const;

const SKILL = /^<skill>\n<name>([^<\n]{1,200})<\/name>/;
const MCP_NAMESPACE = /^mcp__(.+?)(?:__|$)/;

/** What a thread's requests were spent on. Calls come before their request's counts, and the next request reads their results. */
export class Attribution {
  effort: string | null = null;
  #skill: string | null = null;
  #tools: readonly string[] | null = null;
  #calledServer: string | null = null;
  #readServer: string | null = null;

  startTurn(): void {
    [this.#skill, this.#tools, this.#calledServer, this.#readServer] = [null, null, null, null];
  }

  noteItem({ type, role, name, namespace, content }: Picked<typeof ATTRIBUTION>): void {
    if (role === "user") this.#skill = SKILL.exec(text(items(content)[0]?.text) ?? "")?.[1] ?? this.#skill;
    const tool = type === "function_call" || type === "custom_tool_call" ? text(name) : null;
    if (tool === null) return;
    const owner = text(namespace) ?? tool;
    const server = owner.startsWith("mcp__") ? MCP_NAMESPACE.exec(owner)?.[1] : undefined;
    this.#calledServer ??= server ?? null;
    this.#tools = withTool(this.#tools, server && namespace ? `mcp__${server}__${tool}` : tool);
  }

  /** A script's calls show only once they have ended, after the counts of the request that made them. */
  noteServerResult(server: unknown): void {
    if (this.#tools === null) this.#readServer ??= text(server);
    else this.#calledServer ??= text(server);
  }

  /** That of the request which has just been counted. */
  take(): Pick<Observed, "effort" | "skill" | "tools" | "mcp"> {
    const taken = { effort: this.effort, skill: this.#skill, tools: this.#tools, mcp: this.#readServer };
    this.#readServer = this.#calledServer;
    this.#tools = null;
    this.#calledServer = null;
    return taken;
  }
}
