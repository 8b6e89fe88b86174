import { isPresent, items, type Picked, pickJson, type Sink, text, time, withTool } from "@tollbook/core/parser";
import { COUNTS, spentBy } from "./counts.js";

const MESSAGE = {
  id: true,
  role: true,
  ts: true,
  content: [{ type: true, id: true, name: true, tool_use_id: true, is_error: true }],
  modelInfo: { id: true, provider: true },
  metrics: COUNTS,
} as const;
export const MESSAGE_FILE = {
  sessionId: true,
  agent: true,
  origin: { parentThreadId: true, subagent: true },
  messages: [MESSAGE],
} as const;
const LAUNCH = { model: true, provider: true } as const;

const SPAWN = "spawn_agent";
const REASONS_UNSEEN = /(?:^|[/.])(?:gpt-(?:[5-9]|oss)|o\d|codex)/i;

/** A session's id starts with the time of its creation. */
export const createdMsOf = (session: string): number | null => time(Number(/^\d{13}(?=_)/.exec(session)?.[0]));

/** Whether a response's output is likely to lack its reasoning. Anthropic counts that within the output. */
const omitsReasoning = (model: string, { content }: Picked<typeof MESSAGE>): boolean =>
  REASONS_UNSEEN.test(model) || (!/claude/i.test(model) && items(content).some((block) => block?.type === "thinking"));

const launchOf = (sink: Sink, root: string): Picked<typeof LAUNCH> =>
  pickJson(Buffer.from(sink.neighbour(`${root}.json`) ?? ""), LAUNCH) ?? {};

/** The messages of a lead agent or of one subagent. */
export function readMessageFile(sink: Sink, { sessionId, agent, origin, messages }: Picked<typeof MESSAGE_FILE>): void {
  const session = text(sessionId) as string;
  const parent = text(origin?.parentThreadId);
  const createdMs = createdMsOf(session);
  const asSubagent = parent === null ? {} : { parent, agent: text(origin?.subagent), agentType: text(agent) };
  sink.observe("session", { id: session, session, timeMs: createdMs, ...asSubagent });
  sink.observe("finish", { id: `${session}:messages`, session, timeMs: createdMs });
  let launch: Picked<typeof LAUNCH> | undefined;

  function readMessage(message: Picked<typeof MESSAGE>, index: number): void {
    const { role, modelInfo, metrics } = message;
    const timeMs = time(message.ts);
    // What a fork's copy lacks is a gap of the session that it came from.
    const isOwn = timeMs === null || timeMs >= (createdMs ?? 0);
    let tools: readonly string[] | undefined;
    for (const block of items(message.content)) {
      const name = text(block?.name);
      if (block?.type === "tool_use" && name !== null) tools = withTool(tools, name);
      if (name !== SPAWN || !isOwn) continue;
      const call = { id: `${session}:${text(block?.id) ?? text(block?.tool_use_id)}:unseen`, session, timeMs };
      if (block?.type === "tool_use") sink.observe("unseen-subagent", call);
      else if (block?.is_error === true) sink.observe("finish", call);
    }
    if (!metrics && role !== "assistant") return;
    const id = `${text(message.id) ?? `${session}:${index}`}:${timeMs}`;
    if (!metrics || !isPresent(metrics.inputTokens) || !isPresent(metrics.outputTokens)) {
      if (metrics) sink.drift(session);
      else if (isOwn) sink.observe("start", { id, session, timeMs, response: true });
      return;
    }

    if (!modelInfo) launch ??= launchOf(sink, parent ?? session);
    const model = text(modelInfo ? modelInfo.id : launch?.model);
    const provider = text(modelInfo ? modelInfo.provider : launch?.provider);
    const { tokens, reportedUsd } = spentBy(metrics);
    // Cline's own figure includes the reasoning, and an estimate would not.
    const lowerBound = reportedUsd === null && omitsReasoning(model ?? "", message);
    sink.observe("usage", { id, session, timeMs, model, provider, tokens, reportedUsd, tools, lowerBound });
  }

  items(messages).forEach((message, index) => {
    if (message) sink.row("messages", index, () => readMessage(message, index));
  });
}
