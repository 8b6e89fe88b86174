import { at, atMs, PRIVATE_MARKER } from "@tollbook/core/testing";

export const MODEL = "claude-sonnet-4-6";
export const GPT = { id: "openai/gpt-5", provider: "openrouter" };
const CLAUDE = { id: MODEL, provider: "anthropic" };

/** The id of a session that was created at that second. */
export const sessionAt = (second) => `${atMs(second)}_k3x9a`;

const metricsOf = ([input, cacheRead, cacheWrite, output]) => ({
  inputTokens: input + cacheRead + cacheWrite,
  outputTokens: output,
  cacheReadTokens: cacheRead,
  cacheWriteTokens: cacheWrite,
});

export const call = (name, id = "call_1") => ({ type: "tool_use", id, name, input: { task: PRIVATE_MARKER } });

export const prompt = (second, content: object[] = [{ type: "text", text: PRIVATE_MARKER }]) => ({
  id: `msg_u${second}`,
  role: "user",
  content,
  ts: atMs(second),
});

export const reply = (second, counts, { cost, ...more } = {}) => ({
  ...prompt(second),
  id: `msg_a${second}`,
  role: "assistant",
  modelInfo: CLAUDE,
  metrics: { ...metricsOf(counts), cost },
  ...more,
});

export const messageFile = (sessionId, messages) => ({
  version: 1,
  agent: "lead",
  sessionId,
  origin: { source: "cli", mode: "user", sessionId },
  messages,
  system_prompt: PRIVATE_MARKER,
});

export const subagentFile = (root, subagent, messages) => ({
  ...messageFile(`${root}__${subagent}`, messages),
  agent: "subagent",
  origin: { source: "cli", mode: "subagent", parentThreadId: root, subagent },
});

export const manifest = (id, { total, ...more } = {}) => ({
  version: 1,
  session_id: id,
  source: "cli",
  pid: 4100,
  started_at: new Date(Number.parseInt(id, 10)).toISOString(),
  status: "completed",
  provider: "anthropic",
  model: "claude-opus-4-6",
  cwd: "/home/dev/webshop",
  prompt: PRIVATE_MARKER,
  metadata: { git: { branch: "main" }, title: PRIVATE_MARKER, usage: total && metricsOf(total) },
  messages_path: `/home/dev/.cline/data/sessions/${id}/${id}.messages.json`,
  ...more,
});

export const compactionFile = (id, messages) => ({
  version: 1,
  conversation_id: id,
  source_prefix_hash: "sha256:00",
  messages,
});

const event = (agent, second, fields) => ({
  ts: at(second),
  type: "agent_event",
  event: {
    type: null,
    ...fields,
    agentId: `agent_${agent}`,
    conversationId: `conv_${agent}`,
    parentAgentId: fields.parentAgentId ?? null,
  },
});

export const begin = (agent, second) => event(agent, second, { type: "iteration_start", iteration: 1 });

/** Stdout leaves out the counts that are zero. */
export const used = (agent, second, counts, more = {}) =>
  event(agent, second, {
    type: "usage",
    ...Object.fromEntries(Object.entries(metricsOf(counts)).filter(([, count]) => count > 0)),
    ...more,
  });

export const toolLines = (agent, second, toolName) => [
  event(agent, second, { type: "content_start", contentType: "tool", toolName, input: PRIVATE_MARKER }),
  event(agent, second, { type: "content_end", contentType: "tool", toolName, output: PRIVATE_MARKER }),
];

export const result = (second, total, model = CLAUDE) => ({
  ts: at(second),
  type: "run_result",
  finishReason: "completed",
  aggregateUsage: metricsOf(total),
  text: PRIVATE_MARKER,
  model,
});
