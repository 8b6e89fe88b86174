import {
  amount,
  type Claim,
  isObject,
  isPresent,
  type JsonReader,
  jsonFormat,
  NO_TOKENS,
  type Picked,
  type Sink,
  type SkipRule,
  text,
  time,
} from "@tollbook/core/parser";
import { Quota, RATE_LIMIT } from "./quota.js";
import { type CounterNote, hasDrifted, modelTotalsOf, observeReading } from "./reading.js";
import { MESSAGE, type Message, Responses } from "./response.js";
import { routeOf, servedBy, withoutWindow } from "./routes.js";
import { tokensOf, USAGE } from "./usage.js";

/** The total serves only to know an imitation. */
const USAGE_AND_TOTAL = { ...USAGE, total_tokens: true } as const;

const FIELDS = {
  type: true,
  subtype: true,
  session_id: true,
  sessionId: true,
  uuid: true,
  request_id: true,
  timestamp: true,
  written_at: true,
  _audit_timestamp: true,
  parent_tool_use_id: true,
  message: { ...MESSAGE, usage: USAGE_AND_TOTAL },
  cwd: true,
  model: true,
  claude_code_version: true,
  tools: true,
  mcp_servers: [{}],
  apiKeySource: true,
  api_message_id: true,
  event: { type: true, message: MESSAGE, delta: { stop_reason: true }, usage: USAGE },
  total_cost_usd: true,
  total_cost: true,
  cost_usd: true,
  usage: USAGE_AND_TOTAL,
  modelUsage: true,
  model_usage_since_last_result: true,
  result_index: true,
  rate_limit_info: RATE_LIMIT,
  api_error_params: { rate_limit_info: RATE_LIMIT },
} as const;

type Line = Picked<typeof FIELDS>;

const SKIP: SkipRule = {
  head: /\{"type":"(?:user"|stream_event","event":\{"type":"content_block_)/y,
  unlessHolding: ['"usage":{', '"modelUsage":{', '"subtype":"init"'],
};

/** From 2.1.277 on, a resumed process goes on from the counter that the last one left. */
function carriesOn(version: string): boolean {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map((part) => Number.parseInt(part, 10));
  return (major - 2 || minor - 1 || patch - 277) >= 0;
}

const isResult = (line: Line): boolean =>
  line.type === "result" &&
  [line.total_cost_usd, line.total_cost, line.cost_usd, line.uuid && line.usage?.input_tokens].some(isPresent);

const ownTime = (line: Line): number | null => time(line.timestamp ?? line.written_at ?? line._audit_timestamp);

class StdoutReader implements JsonReader<typeof FIELDS> {
  readonly skip = SKIP;
  readonly #sink: Sink;
  readonly #responses: Responses;
  readonly #quota = new Quota();
  /** By subagent: the response that partial messages are being written for. */
  readonly #streaming = new Map<unknown, Message>();
  #init: Line | undefined;
  /** The Bedrock profile that the latest `init` names. */
  #route: string | null = null;
  /** The id of a run that has logged no counts yet. */
  #openRun: string | undefined;
  #latestMs: number | null = null;

  constructor(sink: Sink) {
    this.#sink = sink;
    this.#responses = new Responses(sink);
  }

  read(line: Line): void {
    const limits = line.rate_limit_info ?? line.api_error_params?.rate_limit_info;
    if (limits)
      this.#quota.note(limits, text(line.session_id), ownTime(line) ?? (this.#initOf(line) ? this.#latestMs : null));
    if (line.type === "assistant") this.#readResponse(line, line.message ?? {});
    else if (line.type === "stream_event") this.#readEvent(line);
    else if (line.type === "result") this.#readResult(line);
    else if (line.subtype === "init") this.#readInit(line);
    else if (line.type !== "user" && isPresent(line.message?.model)) this.#sink.drift(text(line.session_id));
  }

  pause(): void {
    this.#quota.observe(this.#sink);
  }

  #initOf(line: Line): Line | undefined {
    return this.#init?.session_id === line.session_id ? this.#init : undefined;
  }

  #timeOf(line: Line): number | null {
    this.#latestMs = ownTime(line) ?? this.#latestMs;
    return this.#latestMs;
  }

  #readInit(line: Line): void {
    const session = text(line.session_id);
    if (!this.#initOf(line)) this.#latestMs = null;
    this.#init = line;
    this.#route = routeOf(text(line.model));
    this.#openRun = `${text(line.uuid) ?? session}:run`;
    this.#sink.observe("start", {
      id: this.#openRun,
      session,
      model: text(line.model),
      directory: text(line.cwd),
      timeMs: this.#timeOf(line),
    });
  }

  #closeRun(line: Line): void {
    if (this.#openRun === undefined || !this.#initOf(line)) return;
    this.#sink.observe("finish", { id: this.#openRun, session: text(line.session_id), timeMs: this.#latestMs });
    this.#openRun = undefined;
  }

  #readResponse(line: Line, message: Message): void {
    const timeMs = this.#timeOf(line);
    if (this.#responses.repeats(message)) return;
    const agent = text(line.parent_tool_use_id);
    const route = this.#initOf(line) ? this.#route : null;
    this.#responses.observe(message, {
      session: text(line.session_id),
      copiedFrom: null,
      agent,
      requestedModel: null,
      route: route !== null && servedBy(route, text(message.model), agent !== null) ? route : null,
      directory: text(this.#initOf(line)?.cwd),
      branch: null,
      timeMs,
      lineId: text(line.uuid),
      requestId: text(line.request_id),
      costUsd: null,
    });
    this.#closeRun(line);
    // A placeholder is a killed run's gap. After a final count, only the missing result would show that it was killed.
    if (isPresent(message.stop_reason) && this.#initOf(line)) {
      this.#openRun = `${text(message.id) ?? text(line.uuid)}:next`;
      this.#sink.observe("start", { id: this.#openRun, session: text(line.session_id), response: true, timeMs });
    }
  }

  /** The last partial message of a response has its final counts. */
  #readEvent(line: Line): void {
    const { event } = line;
    if (event?.type === "message_start" && event.message) {
      this.#streaming.set(line.parent_tool_use_id, event.message);
      this.#readResponse(line, event.message);
    } else if (event?.type === "message_delta" && event.usage) {
      const started = this.#streaming.get(line.parent_tool_use_id);
      const opening =
        isPresent(line.api_message_id) && line.api_message_id !== started?.id ? { id: line.api_message_id } : started;
      if (!opening) return;
      const given = Object.entries(event.usage).filter(([, value]) => isPresent(value));
      const usage = { input_tokens: 0, ...(opening as Message).usage, ...Object.fromEntries(given) };
      this.#readResponse(line, { ...opening, stop_reason: event.delta?.stop_reason ?? "delta", usage });
    }
  }

  #readResult(line: Line): void {
    const session = text(line.session_id);
    const init = this.#initOf(line);
    const where = { session, timeMs: this.#timeOf(line), directory: text(init?.cwd) };
    const turn = line.usage ? tokensOf(line.usage) : NO_TOKENS;
    const note: CounterNote = { models: modelTotalsOf(line.modelUsage, false), turn };
    if (hasDrifted(line.modelUsage)) this.#sink.drift(session);
    if (isObject(line.model_usage_since_last_result))
      note.growth = modelTotalsOf(line.model_usage_since_last_result, false);

    const version = text(init?.claude_code_version);
    if (version !== null && carriesOn(version)) note.restarted = false;
    else if (isPresent(line.result_index) && (version !== null || line.result_index !== 0))
      note.restarted = line.result_index === 0;

    if (note.models.length === 0) {
      // Versions with no `modelUsage` give one turn's tokens, or only dollars.
      const model = text(init?.model);
      const usd = amount(line.total_cost_usd ?? line.total_cost ?? line.cost_usd);
      note.models = [{ model: model && withoutWindow(model), tokens: turn, webSearches: 0, usd }];
      note.growth = note.models;
    }
    observeReading(this.#sink, note, where);
    this.#closeRun(line);
  }
}

const isInit = (line: Line): boolean => line.type === "system" && line.subtype === "init";

/** Counts in another API's style, whose input has the cache reads in it. */
const isForeignUsage = (usage: Line["usage"]): boolean =>
  isPresent(usage?.total_tokens) && usage?.cache_creation_input_tokens === undefined;

/** Other programs imitate this stream, so only what no imitation has makes it certain. */
function recognise(line: Line, _path: string, ongoing: boolean): Claim {
  if (typeof line.session_id !== "string" || typeof line.type !== "string" || line.sessionId !== undefined) return "no";
  if (isInit(line)) {
    if (isPresent(line.claude_code_version)) return "certain";
    const isOld = [line.uuid, line.mcp_servers, line.apiKeySource].some(isPresent);
    return isOld && isPresent(line.tools) && isPresent(line.model) ? "plausible" : "no";
  }
  if (line.type === "result" && isPresent(line.modelUsage)) return "certain";
  if (!ongoing && isForeignUsage(line.usage ?? line.message?.usage)) return "no";
  const fits =
    line.type === "result"
      ? isResult(line)
      : isPresent(line.uuid) || isPresent(line.message?.id) || line.type === "stream_event";
  return fits && (ongoing ? "certain" : "plausible");
}

export const stdout = jsonFormat({
  name: "stdout",
  fields: FIELDS,
  recognise,
  imitations: {
    isSuspect: (line) => isInit(line) && !isPresent(line.claude_code_version),
    isForeign: (keys) => keys.some((key) => key.endsWith("_version") && key !== "claude_code_version"),
    logOf: (line) => line.session_id,
  },
  open: (sink) => new StdoutReader(sink),
});
