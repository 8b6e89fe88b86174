import { at, atMs, PRIVATE_MARKER } from "@tollbook/core/testing";

export const MODEL = "gpt-5.5";
const CWD = "/home/dev/webshop";

const envelope = (uuid, second, type, { session = "s", agent, forkedFrom } = {}) => ({
  ...{ uuid, parentUuid: null, sessionId: session, timestamp: at(second), type, cwd: CWD, gitBranch: "main" },
  ...(agent && { agentId: `explore-${agent}`, agentName: "explore", isSidechain: true }),
  ...(forkedFrom && { forkedFrom: { sessionId: forkedFrom } }),
});

export const prompt = (more = {}) => ({
  ...envelope("prompt", 0, "user", more),
  message: { role: "user", parts: [{ text: PRIVATE_MARKER }] },
});

/** Ten tokens of each output are thoughts. `calls` has the name of a tool for each call's id. */
export const reply = (id, counts, second = 1, { calls = {}, ...more } = {}) => ({
  ...envelope(`reply-${id}`, second, "assistant", more),
  ...(!more.agent && { model: MODEL }),
  message: {
    role: "model",
    parts: Object.entries(calls).map(([id, name]) => ({ functionCall: { id, name, args: { text: PRIVATE_MARKER } } })),
  },
  ...(counts && {
    usageMetadata: {
      promptTokenCount: counts[0] + counts[1],
      candidatesTokenCount: counts[3] - (more.thoughtsApart ? 10 : 0),
      thoughtsTokenCount: 10,
      totalTokenCount: counts[0] + counts[1] + counts[3],
      cachedContentTokenCount: counts[1],
    },
  }),
});

export const system = (uuid, second, subtype, systemPayload, more = {}) => ({
  ...envelope(uuid, second, "system", more),
  subtype,
  systemPayload,
});

const event = (uuid, second, uiEvent, more) =>
  system(uuid, second, "ui_telemetry", { uiEvent }, { ...more, agent: null });

export const lifecycle = (id, phase, second = 1, more = {}) =>
  event(
    `${phase}-${id}`,
    second,
    { v: 1, kind: "request", executionId: id, model: MODEL, phase, "event.name": "request_lifecycle" },
    more,
  );

export const response = (id, counts, second = 1, { agent, old, ...more } = {}) =>
  event(
    `response-${id}`,
    second,
    {
      "event.name": "qwen-code.api_response",
      ...(!old && { execution_id: id }),
      model: MODEL,
      input_token_count: counts[0] + counts[1],
      output_token_count: counts[3],
      cached_content_token_count: counts[1],
      thoughts_token_count: 10,
      total_token_count: counts[0] + counts[1] + counts[3],
      ...(agent && { subagent_name: "explore", subagent_id: `explore-${agent}` }),
    },
    more,
  );

export const request = (id, counts, second = 1, more = {}) => [
  lifecycle(id, "started", second, more),
  lifecycle(id, "ended", second, more),
  response(id, counts, second, more),
];

const storeCounts = ([input, cached, , output]) => ({
  inputTokens: input + cached,
  outputTokens: output,
  cachedTokens: cached,
  thoughtsTokens: 10,
  totalTokens: input + cached + output,
});

export const ledgerLine = (id, counts, second = 1, source = "main") => ({
  ...{ schemaVersion: 1, id: `line-${id}`, timestamp: at(second), localMonth: at(second).slice(0, 7) },
  ...{ sessionId: "s", executionId: id, model: MODEL, source, ...storeCounts(counts) },
});

export const runRecord = (counts, from = 0, to = 9, sessionId = "s") => ({
  ...{ version: 1, sessionId, timestamp: atMs(to), startTime: atMs(from), project: CWD },
  ...{ models: { [MODEL]: storeCounts(counts) }, runScoped: true },
});

const usageOf = ([input, cached, , output]) => ({
  input_tokens: input + cached,
  output_tokens: output,
  cache_read_input_tokens: cached,
  total_tokens: input + cached + output,
});

export const init = (session_id = "s") => ({
  ...{ type: "system", subtype: "init", uuid: session_id, session_id, cwd: CWD, tools: [], mcp_servers: [] },
  ...{ model: MODEL, qwen_code_version: "0.35.1" },
});

/** With no counts, it is a subagent's line. */
export const streamed = (id, counts, session_id = "s") => ({
  ...{ type: "assistant", uuid: `out-${id}`, session_id, parent_tool_use_id: counts ? null : "call_1" },
  message: {
    id: `out-${id}`,
    model: MODEL,
    content: [{ type: "tool_use", id: `call_${id}`, name: "glob", input: { pattern: PRIVATE_MARKER } }],
    usage: counts ? usageOf(counts) : { input_tokens: 0, output_tokens: 0 },
  },
});

export const toolResult = (session_id = "s") => ({
  ...{ type: "user", uuid: "out-tool", session_id, parent_tool_use_id: null },
  message: { role: "user", content: [{ type: "tool_result", content: PRIVATE_MARKER }] },
});

export const result = (counts, session_id = "s") => ({
  ...{ type: "result", subtype: "success", uuid: `result-${counts[0]}`, session_id, num_turns: 1 },
  ...{ result: PRIVATE_MARKER, usage: usageOf(counts) },
});
