import { isPresent, type JsonReader, jsonFormat, type Sink, stemOf, text, time } from "@tollbook/core/parser";
import { FIELDS, kindOf, type Line, SKIP, SKIP_COUNTS } from "./rollout-lines.js";
import { isModelOutput, type Payload, Thread } from "./thread.js";

class RolloutReader implements JsonReader<typeof FIELDS> {
  skip = SKIP;
  readonly #sink: Sink;
  #thread: Thread | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  read(line: Line): void {
    const { payload, timestamp } = line;
    if (!payload) return;
    const kind = kindOf(line);
    if (kind === "session_meta") {
      if (!this.#thread?.adopts(payload)) this.#open(payload, payload.id, timestamp);
      return;
    }
    const thread = this.#thread ?? this.#open(null, payload.thread_id, timestamp);
    if (kind === "token_usage_record") thread.readRecord(payload, timestamp);
    else if (kind === "token_count") thread.readCount(payload, timestamp);
    else if (kind === "task_started") thread.startTurn(text(payload.turn_id));
    else if (kind === "turn_context") thread.setContext(payload);
    else if (kind === "thread_settings_applied") thread.applySettings(payload.thread_settings);
    else if (kind === "task_complete") thread.completeTurn();
    else if (kind === "response_item" && isModelOutput(payload)) thread.noteOutput(timestamp);
    else if (kind === "collab_agent_spawn_end") thread.noteSubagent(payload.call_id, payload.new_thread_id, timestamp);
    else if (payload.item?.type === "SubAgentActivity" && payload.item.kind === "started")
      thread.noteSubagent(payload.item.id, payload.item.agent_thread_id, timestamp);
    else if (payload.item?.type === "McpToolCall") thread.attribution.noteServerResult(payload.item.server);
    if (kind === "response_item") thread.attribution.noteItem(payload);
    if (payload.type === "function_call" && payload.name === "spawn_agent")
      thread.noteSubagent(payload.call_id, null, timestamp);
    else if (payload.type === "web_search_call" && payload.action?.type === "search") thread.noteSearch();
    this.skip = thread.answered && !thread.awaitsCount ? SKIP_COUNTS : SKIP;
  }

  pause(): void {
    this.#thread?.pause();
  }

  /** If the opening line is lost, the thread's id is in the file's name. */
  #open(meta: Payload | null, named: unknown, timestamp: unknown): Thread {
    this.pause();
    const stem = stemOf(this.#sink.path);
    const id = text(named) ?? /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/.exec(stem)?.[0] ?? stem;
    this.#thread = new Thread(this.#sink, id, meta, time(timestamp));
    this.skip = SKIP;
    return this.#thread;
  }
}

const isLineType = (type: unknown): boolean =>
  type === "token_usage_record" ||
  type === "event_msg" ||
  type === "response_item" ||
  type === "turn_context" ||
  type === "session_meta" ||
  type === "compacted";

export const rollout = jsonFormat({
  name: "rollout",
  fields: FIELDS,
  recognise: ({ type, payload }) => isPresent(payload) && isLineType(type),
  open: (sink) => new RolloutReader(sink),
});
