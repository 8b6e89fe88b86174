import {
  count,
  isPresent,
  type JsonReader,
  jsonFormat,
  type Observed,
  type Picked,
  type Sink,
  type SkipRule,
  text,
  time,
  withTool,
} from "@tollbook/core/parser";
import { COUNTS, spentBy } from "./counts.js";

const EVENT = {
  type: true,
  agentId: true,
  parentAgentId: true,
  conversationId: true,
  contentType: true,
  toolName: true,
  ...COUNTS,
  reasoningTokenCount: true,
  totalInputTokens: true,
} as const;
const LINE = {
  ts: true,
  type: true,
  event: EVENT,
  finishReason: true,
  aggregateUsage: { inputTokens: true },
  model: { id: true, provider: true },
} as const;
type Line = Picked<typeof LINE>;

/** How far a line's time may be from that of its stored message. */
const PRECISION_MS = 60_000;
const SKIP: SkipRule = {
  head: /\{"ts":"[^"]*","type":"agent_event","event":\{"type":"content_(?:end"|update"|start","contentType":"(?:text|reasoning)")/y,
  unlessHolding: ['"type":"usage"', '"type":"iteration_start"', '"content_start","contentType":"tool"', '"run_result"'],
};

interface Run {
  session: string;
  /** They are observed again when the run's result names the model. */
  requests: Observed[];
  /** The sum of their `inputTokens`. */
  prompted: number;
}

/** Counts of zero are left out, but no response comes without a prompt. */
const lacksCounts = ({ inputTokens, outputTokens, totalInputTokens }: Picked<typeof EVENT>): boolean =>
  !isPresent(inputTokens) && (isPresent(outputTokens) || !isPresent(totalInputTokens));

class StdoutReader implements JsonReader<typeof LINE> {
  /** Set after the first event, which shows a run whatever its type: the start of the log may be lost. */
  skip?: SkipRule;
  readonly #sink: Sink;
  /** The agents of the runs that have no result yet. */
  readonly #agents = new Map<string | null, { run: Run; latest?: Observed }>();

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  read(line: Line): void {
    if (line.type === "run_result") this.#readResult(line);
    else if (line.event) this.#readEvent(line.event, time(line.ts));
  }

  #readEvent(event: Picked<typeof EVENT>, timeMs: number | null): void {
    const callsTool = event.type === "content_start" && event.contentType === "tool";
    if (this.skip && !callsTool && event.type !== "usage" && event.type !== "iteration_start") return;
    this.skip = SKIP;
    const [agentId, parent] = [text(event.agentId) as string, text(event.parentAgentId)];
    const agent = this.#agents.get(agentId) ?? {
      run: this.#agents.get(parent)?.run ?? this.#startRun(text(event.conversationId) ?? agentId, timeMs),
    };
    this.#agents.set(agentId, agent);
    const { run, latest } = agent;
    const tool = text(event.toolName);
    if (callsTool && latest && tool !== null) {
      latest.tools = withTool(latest.tools, tool);
      this.#sink.observe("usage", { ...latest });
    } else if (event.type === "usage" && lacksCounts(event)) {
      this.#sink.drift(run.session);
    } else if (event.type === "usage") {
      const request: Observed = {
        id: `${agentId}:${timeMs ?? count(event.totalInputTokens)}`,
        session: run.session,
        agent: parent && agentId,
        timeMs,
        timePrecisionMs: PRECISION_MS,
        ...spentBy(event, count(event.reasoningTokenCount)),
      };
      this.#sink.observe("usage", request);
      agent.latest = { ...request };
      run.requests.push(agent.latest);
      run.prompted += count(event.inputTokens);
    }
  }

  #startRun(session: string, timeMs: number | null): Run {
    this.#sink.observe("start", { id: `${session}:run`, session, timeMs });
    return { session, requests: [], prompted: 0 };
  }

  #readResult({ ts, finishReason, aggregateUsage, model }: Line): void {
    const [timeMs, prompted] = [time(ts), count(aggregateUsage?.inputTokens)];
    // A result names no run, and several may write to one file, so it goes by its sum.
    const runs = [...this.#agents.values()].map(({ run }) => run);
    const run = runs.findLast((each) => each.prompted === prompted) ?? runs.at(-1);
    if (prompted > (run?.prompted ?? 0))
      this.#sink.observe("unmeasured", { id: `result-${timeMs}-${prompted}:unlisted`, session: run?.session, timeMs });
    if (!run) return;
    const served = { model: text(model?.id), provider: text(model?.provider) };
    for (const request of run.requests) this.#sink.observe("usage", { ...request, ...served });
    // The request that an abort cuts off has no counts.
    if (finishReason !== "aborted")
      this.#sink.observe("finish", { id: `${run.session}:run`, session: run.session, timeMs });
    for (const [agentId, agent] of this.#agents) if (agent.run === run) this.#agents.delete(agentId);
  }
}

/** `cline --json`. */
export const stdout = jsonFormat({
  name: "stdout",
  fields: LINE,
  recognise: ({ ts, type, event, finishReason }) =>
    typeof ts === "string" &&
    (type === "agent_event" ? typeof event?.agentId === "string" : type === "run_result" && isPresent(finishReason)),
  open: (sink) => new StdoutReader(sink),
});
