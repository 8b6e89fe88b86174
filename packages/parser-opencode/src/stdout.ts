import {
  addTokens,
  isPresent,
  type JsonFormat,
  type JsonReader,
  jsonFormat,
  type Picked,
  type Sink,
  type SkipRule,
  type Tokens,
  text,
  time,
  withTool,
} from "@tollbook/core/parser";
import { type Dialect, STEP_MEASURES } from "./dialect.js";
import { reportedUsd } from "./message.js";
import { RunEdges } from "./run-edges.js";
import { observeSubagent, TOOL_CALL } from "./subagents.js";
import { hasCounts, TOKENS, tokensOf } from "./tokens.js";

const SKIP: SkipRule = {
  head: /\{"type":"(?:text|reasoning)"/y,
  unlessHolding: ['{"type":"step_', '{"type":"tool_use"'],
};

const EVENT = {
  type: true,
  timestamp: true,
  sessionID: true,
  part: { ...TOOL_CALL, ...STEP_MEASURES, messageID: true, reason: true, tokens: TOKENS, cost: true },
} as const;

const isEvent = ({ type, timestamp, sessionID }: Picked<typeof EVENT>): boolean =>
  typeof sessionID === "string" && typeof type === "string" && isPresent(timestamp) && sessionID.startsWith("ses_");

function open(sink: Sink): JsonReader<typeof EVENT> {
  /** The steps so far of the latest message. */
  let message: { id: string; parts: Set<unknown>; tokens: Tokens; usd: number | null } | undefined;
  let tools: readonly string[] | null = null;
  const edges = new RunEdges(sink);
  return {
    skip: SKIP,
    read({ type, timestamp, sessionID, part }) {
      const session = text(sessionID);
      const id = text(part?.messageID ?? part?.id);
      edges.note({
        type,
        session,
        message: id,
        timeMs: time(timestamp),
        outcome: part?.reason ?? part?.state?.status,
      });
      if (type === "tool_use") observeSubagent(sink, part, session, time(timestamp));
      if (type === "tool_use" && typeof part?.tool === "string") tools = withTool(tools, part.tool);
      else if (type === "step_start") tools = null;
      if (type !== "step_start" && type !== "step_finish") return;
      if (id !== null && type === "step_start")
        return sink.observe("start", { id, session, response: true, timeMs: time(timestamp) });
      if (id === null || !hasCounts(part?.tokens)) return sink.drift(session);

      const step = {
        id,
        parts: new Set([part.id]),
        tokens: tokensOf(part.tokens, { source: "stdout" }),
        usd: reportedUsd(part.cost),
      };
      if (message?.id !== id) message = step;
      else if (!message.parts.has(part.id))
        message = {
          id,
          parts: message.parts.add(part.id),
          tokens: addTokens(message.tokens, step.tokens),
          usd: message.usd && step.usd && message.usd + step.usd,
        };
      const several = message.parts.size > 1;
      sink.observe("usage", {
        id,
        session,
        detail: several ? "total" : "request",
        tokens: message.tokens,
        tools,
        reportedUsd: message.usd,
        timeMs: time(timestamp),
        source: several ? "steps" : "stdout",
      });
    },
  };
}

/** `opencode run --format json`. Each step is one request. */
export const stdout = ({ claimOnStep, isFork }: Dialect): JsonFormat =>
  jsonFormat<typeof EVENT>({
    name: "stdout",
    fields: EVENT,
    recognise: (event, _path, ongoing) =>
      isEvent(event) && (event.type === "step_finish" ? claimOnStep(event.part) : ongoing || !isFork),
    ...(isFork && { mayOpenWith: (event) => isEvent(event) && event.type !== "step_finish" }),
    open,
  });
