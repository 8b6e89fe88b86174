import { at, atMs, PRIVATE_MARKER } from "@tollbook/core/testing";

export const MODEL = "claude-sonnet-4-6";
const TEXT = { type: "text", text: PRIVATE_MARKER };

export const usage = ([input, cacheRead, cacheWrite, output], usd = 0, more = {}) => ({
  ...{ input, output, cacheRead, cacheWrite, totalTokens: input + cacheRead + cacheWrite + output },
  ...{ cost: { total: usd }, ...more },
});

export const header = (id, second = 0, more = {}) => ({
  ...{ type: "session", version: 3, id, timestamp: at(second), cwd: "/work/shop", ...more },
});

export const prompt = (second) => ({ role: "user", content: [TEXT], timestamp: atMs(second) });

export const call = (name) => ({ type: "toolCall", id: "call_1", name, arguments: { path: PRIVATE_MARKER } });

export const reply = (second, counts, more = {}) => ({
  ...{ role: "assistant", content: [TEXT], provider: "anthropic", model: MODEL, usage: usage(counts) },
  ...{ stopReason: "stop", timestamp: atMs(second), responseId: `msg_${second}`, ...more },
});

export const toolResult = (second, toolName, more = {}) => ({
  ...{ role: "toolResult", toolCallId: `call_${second}`, toolName, content: [TEXT], ...more, timestamp: atMs(second) },
});

export const entry = (type, second, more = {}) => ({
  ...{ type, id: `e${second}`, parentId: null, timestamp: at(second), ...more },
});

export const stored = (message) => entry("message", (message.timestamp - atMs(0)) / 1000, { message });

export const summary = (counts, usd = 0) => ({
  ...{ summary: PRIVATE_MARKER, firstKeptEntryId: "e1", tokensBefore: 9000, usage: usage(counts, usd) },
});

/** A session file. Each item is a message or a whole entry. */
export const session = (id, items, second = 0, more = {}) => [
  header(id, second, more),
  ...items.map((item) => (item.role ? stored(item) : item)),
];

/** The start of a response, with the prompt's counts as Anthropic's API gives them. */
export const opening = (message) => ({
  type: "message_start",
  message: { ...message, content: [], stopReason: "pending", usage: { ...message.usage, output: 1 } },
});

const printed = (message) =>
  message.role === "assistant"
    ? [
        opening(message),
        { type: "message_update", usage: message.usage, assistantMessageEvent: { delta: PRIVATE_MARKER } },
        { type: "message_end", message },
        { type: "turn_end", message, toolResults: [] },
      ]
    : [
        { type: "message_start", message },
        { type: "message_end", message },
      ];

/** The events of one run, with no header. */
export const events = (messages) => [
  { type: "agent_start" },
  { type: "turn_start" },
  ...messages.flatMap(printed),
  { type: "agent_end", messages },
];

export const compacting = (result) => [
  { type: "compaction_start", reason: "threshold" },
  { type: "compaction_end", reason: "threshold", result, aborted: false },
];

export const run = (id, messages) => [header(id), ...events(messages)];
