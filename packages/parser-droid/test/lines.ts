import { at, atMs, PRIVATE_MARKER } from "@tollbook/core/testing";

export const MODEL = "claude-sonnet-4-6";

export const uuid = (number) => `d401d000-0000-4000-8000-${String(number).padStart(12, "0")}`;

export const tokenUsage = ([input, read, write, output]) => ({
  ...{ inputTokens: input, outputTokens: output, cacheCreationTokens: write, cacheReadTokens: read },
  ...{ thinkingTokens: 7, factoryCredits: 4321 },
});

export const settings = (counts, more = {}) => ({
  ...{ model: MODEL, reasoningEffort: "high", tokenUsage: tokenUsage(counts) },
  ...{ childInclusiveTokenUsageBySessionId: {}, inclusiveTokenUsage: tokenUsage(counts) },
  ...{ providerLock: "anthropic", providerLockTimestamp: at(0), ...more },
});

export const header = (id, more = {}) => ({
  ...{ type: "session_start", id, title: PRIVATE_MARKER, owner: "dev", version: 2, cwd: "/work/shop", ...more },
});

const message = (seconds, body) => ({ type: "message", id: `m${seconds}`, timestamp: at(seconds), message: body });

export const prompt = (seconds) =>
  message(seconds, { role: "user", content: [{ type: "text", text: PRIVATE_MARKER }] });

export const reply = (seconds, tool = "Read", modelId = MODEL) =>
  message(seconds, {
    role: "assistant",
    content: [{ type: "tool_use", id: `call-${seconds}`, name: tool, input: { prompt: PRIVATE_MARKER } }],
    modelId,
  });

/** A session's two files. */
export const store = (id, counts, lines = [prompt(1), reply(2)], more = {}) => ({
  [`${id}.jsonl`]: [header(id, more), ...lines],
  [`${id}.settings.json`]: settings(counts),
});

const usage = ([input, read, write, output]) => ({
  ...{ input_tokens: input, output_tokens: output, cache_read_input_tokens: read },
  ...{ cache_creation_input_tokens: write, factory_credits: 0 },
});

export const init = (session_id, model = MODEL) => ({
  ...{ type: "system", subtype: "init", cwd: "/work/shop", session_id },
  ...{ tools: ["Read", "Task"], model, reasoning_effort: "high" },
});

const streamed = (type, session_id, seconds, more) => ({ type, ...more, timestamp: atMs(seconds), session_id });

export const toolCall = (session, seconds, toolName = "Read") =>
  streamed("tool_call", session, seconds, { id: `call-${seconds}`, toolName, parameters: { prompt: PRIVATE_MARKER } });

export const completion = (session, counts, seconds = 9) =>
  streamed("completion", session, seconds, { finalText: PRIVATE_MARKER, numTurns: 2, usage: counts && usage(counts) });

export const run = (session, counts, model = MODEL) => [
  init(session, model),
  streamed("message", session, 1, { role: "user", text: PRIVATE_MARKER }),
  toolCall(session, 2),
  streamed("tool_result", session, 3, { id: "call-2", value: PRIVATE_MARKER }),
  streamed("message", session, 4, { role: "assistant", text: PRIVATE_MARKER }),
  completion(session, counts),
];

export const result = (session_id, counts) => ({
  ...{ type: "result", subtype: "success", is_error: false, duration_ms: 900, num_turns: 2 },
  ...{ result: PRIVATE_MARKER, session_id, usage: usage(counts) },
});
