import { type Observed, type Picked, text, time } from "@tollbook/core/parser";

/** The source of the requests that telemetry lines hold, in whichever file they are. */
export const UI_TELEMETRY = "ui telemetry";

const EVENT = {
  "event.name": true,
  executionId: true,
  execution_id: true,
  phase: true,
  model: true,
  subagent_id: true,
  subagent_name: true,
  input_token_count: true,
  cached_content_token_count: true,
  output_token_count: true,
  thoughts_token_count: true,
  total_token_count: true,
} as const;

export const FIELDS = {
  uuid: true,
  sessionId: true,
  timestamp: true,
  type: true,
  cwd: true,
  gitBranch: true,
  model: true,
  agentId: true,
  agentName: true,
  forkedFrom: { sessionId: true },
  message: { parts: [{ functionCall: { id: true, name: true } }] },
  usageMetadata: {
    promptTokenCount: true,
    cachedContentTokenCount: true,
    candidatesTokenCount: true,
    thoughtsTokenCount: true,
    totalTokenCount: true,
  },
  systemPayload: { uiEvent: EVENT },
} as const;

export type Line = Picked<typeof FIELDS>;
export type Event = Picked<typeof EVENT>;

/** A fork's copy takes its original's session, so that it pairs with that session's other sources. */
export const sessionOf = (line: Line): string | null => text(line.forkedFrom?.sessionId) ?? text(line.sessionId);

/** A request as far as a line's envelope shows it. It is filled in afterwards, since a spread is several times slower. */
export const requestOn = (line: Line, id: unknown, source: string): Observed => ({
  id: text(id) as string,
  source,
  session: sessionOf(line),
  copiedFrom: text(line.forkedFrom?.sessionId),
  timeMs: time(line.timestamp),
  directory: text(line.cwd),
  branch: text(line.gitBranch),
  model: text(line.model),
  agent: text(line.agentId),
  agentType: text(line.agentName),
  tokens: null,
  tools: null,
});
