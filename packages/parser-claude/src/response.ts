import {
  amount,
  count,
  isPresent,
  items,
  type Observed,
  type Picked,
  type Sink,
  type Tokens,
  text,
} from "@tollbook/core/parser";
import { withPasses } from "./passes.js";
import { BLOCK, callsTools, ToolCalls } from "./tool-calls.js";
import { tokensOf, USAGE } from "./usage.js";

export const MESSAGE = { id: true, model: true, content: [BLOCK], stop_reason: true, usage: USAGE } as const;

export type Message = Picked<typeof MESSAGE>;

/** The name of every subagent in a transcript that gives them no ids. */
export const SIDECHAIN = "sidechain";

/** Errors and filler that the CLI writes itself. */
const SYNTHETIC_MODEL = "<synthetic>";

/** What the line around a message says of it. */
interface Envelope extends Pick<Observed, "agentType" | "effort" | "skill" | "mcp"> {
  session: string | null;
  /** The session that a fork copied it from. */
  copiedFrom: string | null;
  agent: string | null;
  requestedModel: string | null;
  /** The Bedrock profile that was asked. */
  route: string | null;
  directory: string | null;
  branch: string | null;
  timeMs: number | null;
  /** Stands in for a missing message id. */
  lineId: string | null;
  /** Telemetry knows the request by this alone. */
  requestId: string | null;
  costUsd: unknown;
}

/** Null where the value means list price. */
const modifier = (value: unknown): string | null =>
  value === "standard" || value === "not_available" || value === "global" ? null : text(value);

/** Observes the responses of one log. */
export class Responses {
  readonly #sink: Sink;
  readonly #calls = new ToolCalls();
  #lastId: unknown;
  #lastFinal = false;
  #lastTokens: Tokens | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  /**
   * A response is written once for each of its content blocks. Whether this copy adds nothing to the
   * one before it, neither a count nor a tool, and so needs no further work.
   */
  repeats({ id, content, stop_reason, usage }: Message): boolean {
    const last = this.#lastTokens;
    return (
      last !== undefined &&
      usage?.output_tokens === last.output &&
      usage.input_tokens === last.input &&
      (usage.cache_read_input_tokens ?? 0) === last.cacheRead &&
      (usage.cache_creation_input_tokens ?? 0) === last.cacheWrite &&
      isPresent(stop_reason) === this.#lastFinal &&
      items(usage.iterations).length < 2 &&
      isPresent(id) &&
      id === this.#lastId &&
      !callsTools(content)
    );
  }

  /** Whether a message starts a response that will be observed, and every earlier one has ended. */
  areEndedBy({ id, model, usage }: Message, agent: string | null): boolean {
    const isNew = typeof id === "string" && id !== "" && id !== this.#lastId;
    return isNew && isPresent(usage) && model !== SYNTHETIC_MODEL && this.#calls.areOnlyOf(agent);
  }

  observe(message: Message, envelope: Envelope): void {
    const { usage } = message;
    const model = text(message.model);
    if (model === SYNTHETIC_MODEL) return;
    const id = text(message.id) ?? envelope.lineId;
    const whole = isPresent(usage?.input_tokens) && isPresent(usage?.output_tokens);
    if (!whole || id === null) this.#sink.drift(envelope.session);
    if (!usage || id === null) return;

    const tokens = tokensOf(usage);
    const speed = modifier(usage.speed);
    const tier = modifier(usage.service_tier);
    const final = isPresent(message.stop_reason);
    const request: Observed = {
      id,
      otherIds: envelope.requestId === null ? null : [envelope.requestId],
      session: envelope.session,
      copiedFrom: envelope.copiedFrom,
      agent: envelope.agent,
      model,
      tokens,
      serviceTier: speed !== null && tier !== null ? `${speed}+${tier}` : (speed ?? tier),
      region: modifier(usage.inference_geo),
      webSearches: count(usage.server_tool_use?.web_search_requests),
      reportedUsd: amount(envelope.costUsd),
      placeholder: !final,
      // Tools say that the agent's next prompt holds this output, and the next sidechain prompt may be another's.
      tools: envelope.agent === SIDECHAIN ? null : this.#calls.add(envelope.agent, id, message.content),
      agentType: envelope.agentType,
      effort: envelope.effort,
      skill: envelope.skill,
      mcp: envelope.mcp,
      directory: envelope.directory,
      branch: envelope.branch,
      timeMs: envelope.timeMs,
      requestedModel: envelope.requestedModel,
      priceId: envelope.route,
    };
    const passes = items(usage.iterations);
    // Nearly every response lists itself as its only pass.
    if (passes.length === 0 || (passes.length === 1 && passes[0]?.type === "message"))
      this.#sink.observe("usage", request);
    else for (const each of withPasses(request, passes)) this.#sink.observe("usage", each);
    this.#lastId = id;
    this.#lastFinal = final;
    this.#lastTokens = tokens;
  }
}
