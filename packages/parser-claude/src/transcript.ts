import {
  type Claim,
  isObject,
  isPresent,
  type JsonReader,
  jsonFormat,
  type Picked,
  pickJson,
  type Sink,
  type SkipRule,
  stemOf,
  text,
  time,
} from "@tollbook/core/parser";
import { Quota, RATE_LIMIT } from "./quota.js";
import { hasDrifted, modelTotalsOf, observeReading } from "./reading.js";
import { MESSAGE, type Message, Responses, SIDECHAIN } from "./response.js";
import { routeOf } from "./routes.js";

const FIELDS = {
  type: true,
  isSidechain: true,
  timestamp: true,
  sessionId: true,
  session_id: true,
  requestSessionId: true,
  forkedFrom: { sessionId: true },
  agentId: true,
  uuid: true,
  requestId: true,
  cwd: true,
  gitBranch: true,
  requestedModel: true,
  costUSD: true,
  effort: true,
  attributionAgent: true,
  attributionSkill: true,
  attributionMcpServer: true,
  message: MESSAGE,
  data: { agentId: true, message: { timestamp: true, message: MESSAGE } },
  startTime: true,
  modelUsage: true,
  hasUnknownModelCost: true,
  quotaLimits: RATE_LIMIT,
} as const;

type Line = Picked<typeof FIELDS>;

const BOOKKEEPING =
  "last-prompt|api-request(?:-[a-z]+)?|file-history-snapshot|atis-latch|tools-used|call-started|mode|permission-mode|ai-title|custom-title|agent-name|summary";
/** Line types that show a transcript for what it is, although they are no part of the conversation. */
const OWN_TYPE = new RegExp(`^(?:cost-state|queue-operation|${BOOKKEEPING})$`);

const SKIP: SkipRule = {
  // Only scalars may come before the key that decides, so that key is the line's own and not a nested one.
  lead: /\{(?:"(?!type")\w+":(?:"[^"]*"|null|true|false),)*/y,
  head: new RegExp(`"type":"(?:user|${BOOKKEEPING})"|"attachment":\\{`, "y"),
  unlessHolding: ['{"parentUuid":'],
  unlessEnding: ['ModelCost":false}', 'ModelCost":true}'],
};

const agentOf = ({ isSidechain }: Line, agentId: unknown): string | null =>
  text(agentId) ?? (isSidechain === true ? SIDECHAIN : null);

class TranscriptReader implements JsonReader<typeof FIELDS> {
  readonly skip = SKIP;
  readonly #sink: Sink;
  readonly #responses: Responses;
  readonly #quota = new Quota();
  /** The last line that shows activity. A reading has no time or place of its own. */
  #latest: Line | undefined;
  #agentType: string | null | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
    this.#responses = new Responses(sink);
  }

  read(line: Line): void {
    const { type } = line;
    if (type === "assistant") {
      this.#readResponse(line, line.message ?? {}, line.agentId, line.timestamp);
      this.#latest = line;
      if (line.quotaLimits) this.#quota.note(line.quotaLimits, this.#sessionOf(line), time(line.timestamp));
    } else if (type === "progress") {
      const { agentId, message: wrapped } = line.data ?? {};
      if (wrapped?.message?.usage)
        this.#readResponse(line, wrapped.message, agentId, wrapped.timestamp ?? line.timestamp);
    } else if (type === "cost-state") {
      this.#readCounter(line);
    } else if (type === "system") {
      this.#latest = line;
    } else if (type !== "user" && isPresent(line.message?.model) && !OWN_TYPE.test(type as string)) {
      this.#sink.drift(this.#sessionOf(line));
    }
  }

  startsAfreshWith(line: Line): boolean {
    return line.type === "assistant" && this.#responses.areEndedBy(line.message ?? {}, agentOf(line, line.agentId));
  }

  pause(): void {
    this.#quota.observe(this.#sink);
  }

  #sessionOf(line: Line): string {
    return text(line.sessionId) ?? stemOf(this.#sink.path);
  }

  #readResponse(line: Line, message: Message, agentId: unknown, timestamp: unknown): void {
    if (this.#responses.repeats(message)) return;
    const session = this.#sessionOf(line);
    const origin = text(line.requestSessionId) ?? text(line.forkedFrom?.sessionId);
    const requestedModel = text(line.requestedModel);
    this.#responses.observe(message, {
      session,
      copiedFrom: origin === session ? null : origin,
      agent: agentOf(line, agentId),
      agentType: text(line.attributionAgent) ?? (isPresent(line.agentId) ? this.#describedType() : null),
      effort: text(line.effort),
      skill: text(line.attributionSkill),
      mcp: text(line.attributionMcpServer),
      requestedModel,
      route: routeOf(requestedModel),
      directory: text(line.cwd),
      branch: text(line.gitBranch),
      timeMs: time(timestamp),
      lineId: text(line.uuid),
      requestId: message === line.message ? text(line.requestId) : null,
      costUsd: line.costUSD,
    });
  }

  /** Older versions give a subagent's type only in a file beside its transcript. */
  #describedType(): string | null {
    if (this.#agentType === undefined) {
      const description = this.#sink.neighbour(`${stemOf(this.#sink.path)}.meta.json`);
      this.#agentType = text(description && pickJson(Buffer.from(description), { agentType: true })?.agentType);
    }
    return this.#agentType;
  }

  #readCounter(line: Line): void {
    const session = this.#sessionOf(line);
    if (!isObject(line.modelUsage) || hasDrifted(line.modelUsage)) this.#sink.drift(session);
    const startTime = time(line.startTime);
    const latest = this.#latest?.sessionId === line.sessionId ? this.#latest : undefined;
    const note = {
      models: modelTotalsOf(line.modelUsage, line.hasUnknownModelCost === true),
      startTime: startTime ?? 0,
    };
    const timeMs = time(latest?.timestamp) ?? startTime;
    observeReading(this.#sink, note, {
      session,
      timeMs,
      directory: text(latest?.cwd),
      branch: text(latest?.gitBranch),
    });
  }
}

function recognise(line: Line, _path: string, ongoing: boolean): Claim {
  const { type, message } = line;
  if (typeof type !== "string" || (line.session_id !== undefined && line.sessionId === undefined)) return false;
  if (type === "assistant" && (isPresent(message?.id) || isPresent(message?.usage))) return true;
  if (!isPresent(line.isSidechain)) return typeof line.sessionId === "string" && OWN_TYPE.test(type);
  if (type !== "assistant" && typeof line.sessionId !== "string") return false;
  if (ongoing) return true;
  // Other programs put messages of another shape in the same envelope.
  return message ? message.content !== undefined : type !== "system" || "plausible";
}

export const transcript = jsonFormat({
  name: "transcript",
  fields: FIELDS,
  recognise,
  // A conversation opens so, and so does what follows a compaction.
  startsAfresh: /^\{"parentUuid":null,/,
  open: (sink) => new TranscriptReader(sink),
});
