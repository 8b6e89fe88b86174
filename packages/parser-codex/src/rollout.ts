import {
  isPresent,
  type JsonReader,
  jsonFormat,
  type Picked,
  type Sink,
  type SkipRule,
  stemOf,
  text,
  time,
} from "@tollbook/core/parser";
import { isModelOutput, PAYLOAD, type Payload, Thread } from "./thread.js";

const FIELDS = { timestamp: true, type: true, payload: PAYLOAD } as const;

function skipping(items: string): SkipRule {
  const events = "item_completed|agent_message|agent_reasoning|user_message|exec_command_\\w+|patch_apply_\\w+";
  return {
    head: new RegExp(
      String.raw`\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:${items}|event_msg","payload":\{"type":"(?:${events})"|compacted"|world_state")`,
      "y",
    ),
    // The end of a line's own timestamp.
    unlessHolding: ['Z","'],
  };
}

/** Items matter only until the first one from the model, and then only those that are not input to it. */
const SKIP_INPUT = skipping(
  String.raw`response_item","payload":\{"type":"message",(?:"id":"[^"]*",)?"role":"(?:user|developer|system)"`,
);
const SKIP_ITEMS = skipping('response_item"');

class RolloutReader implements JsonReader<typeof FIELDS> {
  skip = SKIP_INPUT;
  readonly #sink: Sink;
  #thread: Thread | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  read({ type, payload, timestamp }: Picked<typeof FIELDS>): void {
    if (!payload) return;
    if (type === "session_meta") {
      if (!this.#thread?.adopts(payload)) this.#open(payload, timestamp);
      return;
    }
    const kind = type === "event_msg" ? payload.type : type;
    if (kind === "token_count") this.#threadFor(payload, timestamp).readCount(payload, timestamp);
    else if (kind === "token_usage_record") this.#threadFor(payload, timestamp).readRecord(payload, timestamp);
    else if (kind === "task_started") this.#threadFor(payload, timestamp).startTurn(text(payload.turn_id));
    else if (kind === "turn_context") this.#threadFor(payload, timestamp).setContext(payload);
    else if (kind === "thread_settings_applied")
      this.#threadFor(payload, timestamp).applySettings(payload.thread_settings);
    else if (kind === "task_complete") this.#thread?.completeTurn();
    else if (kind === "response_item" && isModelOutput(payload))
      this.#threadFor(payload, timestamp).noteOutput(timestamp);
    if (this.#thread?.answered) this.skip = SKIP_ITEMS;
  }

  /** If the opening line is lost, the thread's id is in the file's name. */
  #threadFor(payload: Payload, timestamp: unknown): Thread {
    return this.#thread ?? this.#open({ id: payload.thread_id }, timestamp);
  }

  #open(meta: Payload, timestamp: unknown): Thread {
    const stem = stemOf(this.#sink.path);
    const id = text(meta.id) ?? /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/.exec(stem)?.[0] ?? stem;
    this.#thread = new Thread(this.#sink, id, meta, time(timestamp));
    this.skip = SKIP_INPUT;
    return this.#thread;
  }
}

const LINE_TYPES = new Set<unknown>([
  "event_msg",
  "token_usage_record",
  "response_item",
  "turn_context",
  "session_meta",
  "compacted",
]);

export const rollout = jsonFormat({
  name: "rollout",
  fields: FIELDS,
  recognise: ({ type, payload }) => isPresent(payload) && LINE_TYPES.has(type),
  open: (sink) => new RolloutReader(sink),
});
