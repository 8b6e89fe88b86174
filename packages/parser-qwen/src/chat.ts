import {
  addTokens,
  isObject,
  items,
  type JsonReader,
  jsonFormat,
  NO_TOKENS,
  type Observed,
  obtain,
  type Sink,
  type SkipRule,
  type Tokens,
  text,
  time,
  withTool,
} from "@tollbook/core/parser";
import { type Event, FIELDS, type Line, requestOn, sessionOf, UI_TELEMETRY } from "./chat-line.js";
import { SESSION_TOTAL } from "./stdout.js";
import { tokensOf } from "./tokens.js";

/** The lead ends before a line's type or, in telemetry, before the kind of its event. */
const SKIP: SkipRule = {
  lead: /\{"uuid":"[^"]*","parentUuid":[^,]*,"sessionId":"[^"]*","timestamp":"[^"]*","type":"(?:system",(?:"\w+":(?:"[^"]*"|true),)*"systemPayload":\{"uiEvent":\{"(?:event\.name":"qwen-code\.|v":1,"kind":"))?/y,
  head: /(?:user|tool_result|tool_call|tool)"/y,
  unlessHolding: ['"parentUuid":'],
};

class ChatReader implements JsonReader<typeof FIELDS> {
  readonly skip = SKIP;
  readonly #sink: Sink;
  /** By fork and source: the requests that the fork copied. */
  readonly #copied = new Map<string, { ids: Set<string>; tokens: Tokens }>();
  readonly #started = new Map<string, Line>();
  #reply: Observed | undefined;
  #described: unknown;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  read(line: Line): void {
    const event = line.systemPayload?.uiEvent;
    if (event?.["event.name"] === "request_lifecycle") this.#readLifecycle(line, event);
    else if (event?.["event.name"] === "qwen-code.api_response") this.#readResponse(line, event);
    else if (line.type === "assistant") this.#readReply(line);
  }

  pause(): void {
    for (const [id, line] of this.#started) {
      const { session, timeMs, directory, branch } = requestOn(line, id, UI_TELEMETRY);
      const model = text(line.systemPayload?.uiEvent?.model);
      this.#sink.observe("start", {
        id,
        session,
        timeMs,
        directory,
        branch,
        model,
        response: true,
        source: UI_TELEMETRY,
      });
    }
    this.#started.clear();
  }

  /** Nearly every request ends, so its start is held back until the log pauses. */
  #readLifecycle(line: Line, { executionId, phase }: Event): void {
    const id = text(executionId);
    if (id !== null && phase === "started") this.#started.set(id, line);
    else if (id !== null && phase === "ended" && !this.#started.delete(id))
      this.#sink.observe("finish", { id, session: sessionOf(line), timeMs: time(line.timestamp) });
  }

  #readResponse(line: Line, event: Event): void {
    const { input_token_count: prompt, cached_content_token_count: cached, output_token_count: output } = event;
    const request = requestOn(line, event.execution_id ?? line.uuid, UI_TELEMETRY);
    request.tokens = tokensOf(prompt, cached, output, event.thoughts_token_count, event.total_token_count);
    request.model = text(event.model);
    request.agentType = text(event.subagent_name);
    request.agent = text(event.subagent_id) ?? request.agentType;
    this.#observe(line, request);
  }

  #readReply(line: Line): void {
    const own = requestOn(line, line.uuid, "chat");
    const [{ id, session, timeMs, directory, model, agent }, counts] = [own, line.usageMetadata];
    const sameAgent = agent !== null && agent === this.#reply?.agent;
    // A subagent's calls are on lines of their own, after the one with the counts.
    this.#reply = counts ? own : sameAgent ? this.#reply : undefined;
    if (counts) {
      const { promptTokenCount: prompt, cachedContentTokenCount: cached, candidatesTokenCount: output } = counts;
      own.tokens = tokensOf(prompt, cached, output, counts.thoughtsTokenCount, counts.totalTokenCount);
      // A subagent's id is its type and the id of the call that started it.
      if (agent && !sameAgent)
        this.#sink.observe("finish", { id: `${session}:${agent.replace(`${own.agentType}-`, "")}`, session, timeMs });
    } else if (agent === null) this.#sink.observe("start", { id, session, timeMs, directory, model, response: true });
    for (const part of items(line.message?.parts)) {
      const name = text(part?.functionCall?.name);
      if (this.#reply && name !== null) this.#reply.tools = withTool(this.#reply.tools, name);
      if (name === "agent" || name === "task")
        this.#sink.observe("unseen-subagent", { id: `${session}:${text(part?.functionCall?.id)}`, session, timeMs });
    }
    if (this.#reply && (counts || this.#reply.tools)) this.#observe(line, this.#reply);
  }

  #observe(line: Line, request: Observed): void {
    const { session = null, timeMs, directory, branch } = request;
    if (!request.tokens) return void this.#sink.drift(session);
    this.#sink.observe("usage", request);
    if (request.copiedFrom !== null) this.#addCopy(text(line.sessionId), request);
    // The usage ledger names no directory.
    if (session !== this.#described)
      this.#sink.observe("session", { id: `${session}`, session, timeMs, directory, branch });
    this.#described = session;
  }

  /** A fork's stdout counts on from what the fork copied. */
  #addCopy(session: string | null, { id, source, tokens, timeMs }: Observed): void {
    const key = `${session}:copied:${source}`;
    const copied = obtain(this.#copied, key, () => ({ ids: new Set<string>(), tokens: NO_TOKENS }));
    if (copied.ids.has(id)) return;
    copied.ids.add(id);
    copied.tokens = addTokens(copied.tokens, tokens as Tokens);
    const total = { counter: SESSION_TOTAL, source: "fork", itemised: true, tokens: copied.tokens };
    this.#sink.observe("reading", { ...total, id: key, session, timeMs });
  }
}

/** A chat, its telemetry, or a subagent's chat. Other programs have the envelope, but not what it holds. */
export const chat = jsonFormat({
  name: "chat",
  fields: FIELDS,
  recognise: ({ uuid, sessionId, message, systemPayload, usageMetadata }) =>
    typeof sessionId === "string" &&
    typeof uuid === "string" &&
    sessionId !== "" &&
    uuid !== "" &&
    (Array.isArray(message?.parts) || isObject(systemPayload) || isObject(usageMetadata)),
  open: (sink) => new ChatReader(sink),
});
