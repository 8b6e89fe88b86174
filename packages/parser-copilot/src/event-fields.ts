import type { Picked, SkipRule } from "@tollbook/core/parser";
import { COUNTS } from "./usage.js";

const BILLED = { ...COUNTS, model: true, copilotUsage: { totalNanoAiu: true } } as const;
const RECORD = {
  ...BILLED,
  accounting: { usageId: true, sourceSessionId: true },
  isByok: true,
  providerType: true,
  reasoningEffort: true,
  toolCounts: true,
} as const;

export const EVENT = {
  type: true,
  id: true,
  parentId: true,
  timestamp: true,
  agentId: true,
  data: {
    sessionId: true,
    startTime: true,
    context: { cwd: true, branch: true },
    selectedModel: true,
    newModel: true,
    agentName: true,
    usage: RECORD,
    compactionTokensUsed: BILLED,
    success: true,
    model: true,
    apiCallId: true,
    outputTokens: true,
    toolRequests: [{ name: true }],
    sessionStartTime: true,
    modelMetrics: true,
  },
  // Only stdout's `result` has these.
  sessionId: true,
  usage: { premiumRequests: true, totalApiDurationMs: true, sessionDurationMs: true },
} as const;

export type Event = Picked<typeof EVENT>;
export type Data = NonNullable<Event["data"]>;

export const SKIP: SkipRule = {
  head: /\{"type":"(?:(?:tool|hook|user|system|model|permission)\.|assistant\.(?:turn_|message_|reasoning|tool_))/y,
  unlessHolding: ['{"type":"session.', '{"type":"subagent.', '{"type":"assistant.message"', '{"type":"result"'],
};
