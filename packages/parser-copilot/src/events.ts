import {
  count,
  isObject,
  isPresent,
  items,
  jsonFormat,
  type Observed,
  type Sink,
  type SkipRule,
  text,
  time,
  withTool,
} from "@tollbook/core/parser";
import { type Data, EVENT, type Event, SKIP } from "./event-fields.js";
import { gainOf, type ModelTotal, nameByBoth, nameByStart, observeUnnamed, totalsOf } from "./totals.js";
import { COMPACTION, GITHUB, hasCounts, tokensOf, usdOf } from "./usage.js";

/** The sources within events, beside usage records: responses with no more than their output, in the store and on stdout. */
export const MESSAGES = "messages";
export const STDOUT = "stdout";

/** How far a message may be from the row or span of its request. */
const MESSAGE_LAG_MS = 60_000;
const MOST_CALLS = 100;
const EVENT_TYPE = /^[a-z_]+\.[a-z_.]+$/;

function toolsOf(toolCounts: unknown): readonly string[] | undefined {
  let tools: readonly string[] | undefined;
  for (const [name, calls] of isObject(toolCounts) ? Object.entries(toolCounts) : [])
    for (let call = 0; typeof calls === "number" && call < Math.min(calls, MOST_CALLS); call++)
      tools = withTool(tools, name);
  return tools;
}

/** A process's share of a session: what its shutdown will be set against. */
const newRun = (sinceMs: number | null) => ({
  sinceMs,
  output: 0,
  recorded: new Set<string>(),
  uncounted: [] as string[],
});

class EventReader {
  readonly #sink: Sink;
  readonly #agentTypes = new Map<string | null, string | null>();
  #session: string | null = null;
  #startMs: number | null = null;
  /** In a fork, the session that made what is being read. */
  #origin: string | null = null;
  #directory: string | null = null;
  #branch: string | null = null;
  #model: string | null = null;
  #run = newRun(null);
  #totals: ModelTotal[] = [];
  #compaction: string | undefined;
  /** Stdout names its session only at its end, so what was observed before is then observed again. */
  #unnamed: { id: string; work: [kind: "usage" | "start", observed: Observed<"start">][] } | undefined;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  /** Any event opens a run on stdout, so that one is not skipped. */
  get skip(): SkipRule | undefined {
    return this.#session !== null || this.#unnamed ? SKIP : undefined;
  }

  read(event: Event): void {
    const { type, id, agentId } = event;
    const data = event.data ?? {};
    if (type === "result") {
      this.#readResult(event);
      return;
    }
    if (type === "session.start") this.#readStart(data);
    if (this.#session === null && !this.#unnamed) {
      this.#unnamed = { id: `${text(id)}:run`, work: [] };
      this.#sink.observe("start", { id: this.#unnamed.id, timeMs: time(event.timestamp) });
    }
    if (type === "session.usage_record") this.#readRecord(event, data);
    else if (type === "assistant.message") this.#readMessage(event, data);
    else if (type === "session.shutdown") this.#readShutdown(event, data);
    else if (type === "session.resume") this.#readResume(event, data);
    else if (type === "session.compaction_complete") this.#readCompaction(event, data);
    else if (type === "subagent.started") this.#agentTypes.set(text(agentId), text(data.agentName));
    else if (type === "session.model_change" && !agentId) this.#model = text(data.newModel);
    else if (type === "session.compaction_start") {
      // No total holds a compaction's tokens, so one that never completes is a gap.
      this.#compaction = `${text(id)}:compaction`;
      this.#sink.observe("start", this.#workOf(event, this.#compaction));
    }
  }

  #workOf({ timestamp, agentId }: Event, id: unknown): Observed<"start"> {
    const agent = text(agentId);
    const agentType = agent === null ? null : this.#agentTypes.get(agent);
    const [session, directory, branch] = [this.#session, this.#directory, this.#branch];
    return { id: text(id) as string, session, timeMs: time(timestamp), directory, branch, agent, agentType };
  }

  #isCopy({ timeMs }: Observed<"start">): boolean {
    return (timeMs ?? Number.MAX_VALUE) < (this.#startMs ?? 0);
  }

  #observe(kind: "usage" | "start", observed: Observed<"start">): void {
    this.#sink.observe(kind, observed);
    this.#unnamed?.work.push([kind, observed]);
    // The database has a copied request only under the session that made it.
    if (kind === "usage" && this.#origin !== null && this.#isCopy(observed))
      this.#sink.observe(kind, { ...observed, session: this.#origin });
  }

  #readStart(data: Data): void {
    const [session, timeMs] = [text(data.sessionId), time(data.startTime)];
    [this.#session, this.#startMs, this.#origin, this.#unnamed] = [session, timeMs, null, undefined];
    [this.#directory, this.#branch] = [text(data.context?.cwd), text(data.context?.branch)];
    [this.#model, this.#run, this.#totals] = [text(data.selectedModel), newRun(null), []];
    if (session === null) return;
    const otherIds = timeMs === null ? null : [nameByStart(timeMs)];
    this.#sink.observe("session", {
      id: session,
      otherIds,
      session,
      timeMs,
      directory: this.#directory,
      branch: this.#branch,
    });
  }

  #readResume({ timestamp }: Event, { context, selectedModel }: Data): void {
    if (context) [this.#directory, this.#branch] = [text(context.cwd), text(context.branch)];
    this.#model = text(selectedModel) ?? this.#model;
    // Versions with usage records can restore a killed run's share of the total. Older ones leave it out.
    if (this.#run.recorded.size === 0) this.#run = newRun(time(timestamp));
  }

  #readRecord(event: Event, { usage }: Data): void {
    if (!usage || !hasCounts(usage)) {
      this.#sink.drift(this.#session);
      return;
    }
    const request: Observed = this.#workOf(event, usage.accounting?.usageId ?? event.id);
    request.model = text(usage.model);
    request.tokens = tokensOf(usage);
    request.reportedUsd = usdOf(usage.copilotUsage?.totalNanoAiu);
    request.provider = usage.isByok === true ? text(usage.providerType) : GITHUB;
    request.effort = text(usage.reasoningEffort);
    request.tools = toolsOf(usage.toolCounts);
    if (request.agent === null && this.#isCopy(request)) this.#origin = text(usage.accounting?.sourceSessionId);
    this.#observe("usage", request);
    this.#run.recorded.add(request.id);
  }

  #readCompaction(event: Event, { compactionTokensUsed: used, success }: Data): void {
    if (used && hasCounts(used)) {
      const [model, reportedUsd] = [text(used.model) ?? this.#model, usdOf(used.copilotUsage?.totalNanoAiu)];
      const request: Observed = {
        ...this.#workOf(event, event.id),
        model,
        tokens: tokensOf(used),
        reportedUsd,
        note: COMPACTION,
      };
      this.#observe("usage", request);
    } else if (success !== false) this.#sink.drift(this.#session);
    if (this.#compaction) this.#sink.observe("finish", { id: this.#compaction, session: this.#session });
    this.#compaction = undefined;
  }

  #readMessage(event: Event, { apiCallId, model, outputTokens, toolRequests }: Data): void {
    if (this.#run.recorded.has(apiCallId as string)) return;
    const response = this.#workOf(event, isPresent(outputTokens) ? event.id : (apiCallId ?? event.id));
    response.source = this.#unnamed ? STDOUT : MESSAGES;
    response.model = text(model) ?? (response.agent === null ? this.#model : null);
    if (!isPresent(outputTokens)) {
      this.#observe("start", { ...response, response: true });
      this.#run.uncounted.push(response.id);
      return;
    }
    const output = count(outputTokens);
    const tools = items(toolRequests)
      .flatMap((call) => text(call?.name) ?? [])
      .reduce<readonly string[]>(withTool, []);
    const request: Observed = {
      ...response,
      tokens: { output },
      tools,
      lowerBound: true,
      timePrecisionMs: MESSAGE_LAG_MS,
    };
    this.#observe("usage", request);
    this.#run.output += output;
  }

  #readShutdown(event: Event, { modelMetrics, sessionStartTime }: Data): void {
    const [totals, startMs, work] = [totalsOf(modelMetrics), time(sessionStartTime), this.#workOf(event, event.id)];
    const [session, { sinceMs, output, uncounted }] = [this.#session, this.#run];
    if (!totals) {
      this.#sink.drift(session);
      return;
    }
    if (session === null) {
      this.#name(observeUnnamed(this.#sink, startMs, totals));
      return;
    }
    for (const gain of gainOf(totals, this.#totals, output)) {
      const id = `${work.id}:${gain.model}`;
      this.#sink.observe("reading", { ...work, ...gain, id, counter: id, sinceMs, untilMs: work.timeMs });
    }
    if (totals.length > 0) for (const id of uncounted) this.#sink.observe("finish", { id, session });
    if (!this.#isCopy(work))
      this.#sink.observe("session", { id: session, session, otherIds: [nameByBoth(startMs, totals)] });
    [this.#totals, this.#run] = [totals, newRun(work.timeMs ? work.timeMs + 1 : null)];
  }

  #readResult({ sessionId, timestamp, usage }: Event): void {
    const [session, timeMs] = [text(sessionId) as string, time(timestamp)];
    const startMs = timeMs && time(timeMs - count(usage?.sessionDurationMs));
    this.#sink.observe("session", { id: session, session, otherIds: startMs ? [nameByStart(startMs)] : null });
    if (this.#session === null && !this.#unnamed?.work.length && usage?.totalApiDurationMs !== 0)
      this.#sink.observe("start", { id: `${session}:${timeMs}`, session, timeMs, source: STDOUT, response: true });
    if (this.#unnamed) this.#sink.observe("finish", { id: this.#unnamed.id });
    this.#name(session);
    this.#unnamed = undefined;
  }

  #name(session: string): void {
    for (const [kind, observed] of this.#unnamed?.work.splice(0) ?? [])
      this.#sink.observe(kind, { ...observed, session });
  }
}

/** A session's `events.jsonl`, or the same events from `--output-format json`. */
export const events = jsonFormat({
  name: "events",
  fields: EVENT,
  recognise: ({ type, id, parentId, timestamp, sessionId, usage }) =>
    type === "result"
      ? typeof sessionId === "string" && typeof usage?.premiumRequests === "number"
      : parentId !== undefined &&
        typeof id === "string" &&
        typeof timestamp === "string" &&
        typeof type === "string" &&
        EVENT_TYPE.test(type),
  open: (sink) => new EventReader(sink),
});
