import { entries, isObject, isPresent, jsonFormat, type Picked, type Tokens, text, time } from "@tollbook/core/parser";
import { tokensOf } from "./tokens.js";

const COUNTS = {
  inputTokens: true,
  cachedTokens: true,
  outputTokens: true,
  thoughtsTokens: true,
  totalTokens: true,
} as const;

const tokensIn = (counts: Picked<typeof COUNTS>): Tokens | null =>
  tokensOf(counts.inputTokens, counts.cachedTokens, counts.outputTokens, counts.thoughtsTokens, counts.totalTokens);

/** `usage/token-usage-YYYY-MM.jsonl`: a line for each request of any session. */
export const usageLedger = jsonFormat({
  name: "usage ledger",
  fields: {
    ...COUNTS,
    id: true,
    executionId: true,
    localMonth: true,
    sessionId: true,
    timestamp: true,
    model: true,
    source: true,
  },
  recognise: ({ localMonth, sessionId }) => typeof localMonth === "string" && typeof sessionId === "string",
  open: (sink) => ({
    read(line) {
      const [id, session, tokens] = [text(line.executionId) ?? text(line.id), text(line.sessionId), tokensIn(line)];
      if (id === null || !tokens) return sink.drift(session);
      const agent = line.source === "main" ? null : text(line.source);
      const timeMs = time(line.timestamp);
      sink.observe("usage", { id, session, timeMs, model: text(line.model), agent, agentType: agent, tokens });
    },
  }),
});

/** `usage_record.jsonl`: a total for each run, written at its exit. */
export const runRecord = jsonFormat({
  name: "run record",
  fields: { sessionId: true, startTime: true, timestamp: true, project: true, models: true, runScoped: true },
  recognise: ({ sessionId, startTime, project, models }) =>
    isObject(models) && typeof sessionId === "string" && typeof startTime === "number" && isPresent(project),
  open: (sink) => ({
    read({ sessionId, startTime, timestamp, project, models, runScoped }) {
      // The other records are rebuilt from chats, or overlap each other in ways that they do not state.
      if (runScoped !== true) return;
      const [session, directory, sinceMs, timeMs] = [text(sessionId), text(project), time(startTime), time(timestamp)];
      sink.observe("session", { id: `${session}`, session, directory, timeMs });
      // A record is a run of its own, so its total cannot make up for a lost line before it.
      for (const kind of ["start", "finish"] as const)
        sink.observe(kind, { id: `${session}:${sinceMs}`, session, timeMs });
      for (const [model, counts] of entries(models)) {
        const [id, tokens] = [`${session}:${sinceMs}:${timeMs}:${model}`, tokensIn(counts)];
        if (!tokens) sink.drift(session);
        else sink.observe("reading", { id, counter: id, session, model, tokens, timeMs, sinceMs, untilMs: timeMs });
      }
    },
  }),
});
