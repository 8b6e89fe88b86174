import {
  amount,
  directoryOfUrl,
  groupBy,
  isPresent,
  items,
  jsonFormat,
  type Observed,
  repositoryName,
  type Sink,
  text,
  time,
  toolsIn,
  totalTokens,
} from "@tollbook/core/parser";
import { type Block, type ChargeEvent, type Message, THREAD, type Thread, type ThreadUsage } from "./thread-fields.js";
import { requestId, startsSubagent, subagentId, tokensOf, unseenId } from "./usage.js";

const CREDITS_PER_USD = 100;

/** The sources within a thread document, beside its messages: charges for side calls, and for messages that it no longer has. */
export const CHARGE = "charge";
export const ORPHANED_CHARGE = "orphaned charge";

/** The states of a tool that was never run. */
const NOT_RUN = new Set<unknown>(["rejected-by-user", "blocked-on-user"]);

/** The client writes 0 when it cannot fetch the charge, so 0 is no figure. */
function usdOf(charges: readonly { credits?: unknown }[]): number | null {
  const credits = charges.reduce((sum, charge) => sum + (amount(charge.credits) ?? 0), 0);
  return credits > 0 ? credits / CREDITS_PER_USD : null;
}

const usageTokens = (usage: ThreadUsage) =>
  tokensOf(usage.inputTokens, usage.cacheReadInputTokens, usage.cacheCreationInputTokens, usage.outputTokens);

/** One thread document. Usage stands in its messages, in their tool results and in its list of charges, and the three overlap. */
class ThreadReader {
  readonly #sink: Sink;
  readonly #thread: Thread;
  readonly #id: string;
  readonly #root: string;
  readonly #origin: string | null;
  readonly #place: Pick<Observed, "directory" | "project" | "branch">;
  readonly #events: ChargeEvent[];
  readonly #eventsByMessage: Map<unknown, ChargeEvent[]>;
  readonly #eventsByTool: Map<unknown, ChargeEvent[]>;
  readonly #joined = new Set<ChargeEvent>();
  readonly #tasks = new Set<unknown>();
  readonly #occurrences = new Map<string, number>();
  #promptMs: number | null;
  #copying = false;

  constructor(sink: Sink, thread: Thread) {
    const initial = thread.env?.initial;
    const [tree] = items(initial?.trees);
    this.#sink = sink;
    this.#thread = thread;
    this.#id = text(thread.id) as string;
    this.#root = text(thread.mainThreadID) ?? this.#id;
    this.#origin = text(thread.originThreadID);
    this.#place = {
      directory: directoryOfUrl(text(tree?.uri)) ?? text(initial?.workingDirectory),
      project: repositoryName(text(tree?.repository?.url)),
      branch: text(tree?.repository?.ref)?.replace(/^refs\/heads\//, ""),
    };
    this.#events = items(thread.usageLedger?.events).filter((event) => event !== null);
    // A tool's event names the message that called the tool, so only an inference may be joined by that.
    this.#eventsByMessage = groupBy(
      this.#events.filter((event) => event.operationType === "inference"),
      (event) => event.toMessageId,
    );
    this.#eventsByTool = groupBy(
      this.#events.filter((event) => event.operationType !== "inference" && isPresent(event.toolUseID)),
      (event) => event.toolUseID,
    );
    this.#promptMs = time(thread.created);
  }

  read(): void {
    const sink = this.#sink;
    const { mainThreadID, forkPointIndex, messages } = this.#thread;
    sink.observe("session", {
      id: this.#id,
      session: this.#id,
      ...this.#place,
      parent: text(mainThreadID),
      timeMs: this.#promptMs,
    });
    const lastCopy = this.#origin !== null && typeof forkPointIndex === "number" ? forkPointIndex : -1;
    items(messages).forEach((message, index) => {
      this.#copying = index <= lastCopy;
      if (message) sink.row("messages", index, () => this.#readMessage(message, index));
    });
    this.#copying = false;
    this.#events.forEach((event, index) => {
      if (!this.#joined.has(event)) sink.row("usageLedger.events", index, () => this.#readLoneEvent(event, index));
    });
    const responses = items(messages).filter((message) => message?.role === "assistant");
    if (
      !responses.some((message) => message?.usage) &&
      responses.some((message) => message?.state?.type === "complete") &&
      this.#events.length === 0
    )
      sink.drift(this.#root);
  }

  #readMessage(message: Message, index: number): void {
    if (message.role !== "assistant") {
      this.#promptMs = time(message.meta?.sentAt) ?? this.#promptMs;
      for (const block of items(message.content)) if (block?.run) this.#readToolResult(block);
      return;
    }
    for (const block of items(message.content).filter(startsSubagent)) {
      this.#tasks.add(block?.id);
      this.#sink.observe("unseen-subagent", this.#callOf(block?.id));
    }
    const { usage } = message;
    if (!usage) {
      if (!this.#copying) this.#sink.observe("start", { ...this.#markAt(index), response: true });
      return;
    }
    // Message ids start again after a fork, and the charges are not copied.
    const candidates = (this.#copying ? undefined : this.#eventsByMessage.get(message.messageId))?.filter(
      (event) => !this.#joined.has(event),
    );
    const event = candidates?.find(({ tokens }) => tokens?.output === usage.outputTokens) ?? candidates?.at(-1);
    if (event) this.#joined.add(event);
    this.#observe(usage, event, usdOf([event ?? usage]), null, toolsIn(message.content, "tool_use"));
  }

  #readToolResult({ toolUseID, run }: Block): void {
    const debug = run?.["~debug"];
    const isTask = this.#tasks.has(toolUseID);
    // Most tools make no requests.
    if (!debug && !isTask) return;
    const all = items(debug?.inferences).flatMap((inference) => inference?.usage ?? []);
    const usages = all.filter((usage) => totalTokens(usageTokens(usage)) > 0 || !isPresent(usage.outputTokens));
    const call = { ...this.#callOf(toolUseID), subagent: text(debug?.threadID) };
    // Some builds log a subagent's requests as zeros, and later ones not at all.
    if (usages.length < all.length || (isTask && call.subagent !== null)) this.#sink.observe("unseen-subagent", call);
    else if (isTask && (usages.length > 0 || NOT_RUN.has(run?.status))) this.#sink.observe("finish", call);
    if (usages.length === 0) return;

    const events = (this.#copying ? undefined : this.#eventsByTool.get(toolUseID)) ?? [];
    for (const event of events) this.#joined.add(event);
    const eventUsd = usdOf(events);
    const weigh = usages.every((usage) => usdOf([usage]) !== null)
      ? (usage: ThreadUsage) => usdOf([usage]) as number
      : (usage: ThreadUsage) => totalTokens(usageTokens(usage));
    const weight = usages.reduce((sum, usage) => sum + weigh(usage), 0) || 1;
    const child = text(debug?.threadID) ?? text(events[0]?.subagentThreadID);
    if (child !== null) this.#observeSubagent(child, toolUseID);
    for (const usage of usages) {
      const usd = events.length === 0 ? usdOf([usage]) : eventUsd && eventUsd * (weigh(usage) / weight);
      this.#observe(usage, events[0], usd, child);
    }
  }

  /** The thread that made what is being read. */
  get #maker(): string {
    return this.#copying ? (this.#origin as string) : this.#id;
  }

  /** With a `subagent`, the usage is this thread's summary of that one. */
  #observe(
    usage: ThreadUsage,
    event: ChargeEvent | undefined,
    reportedUsd: number | null,
    subagent: string | null,
    tools?: readonly string[] | null,
  ): void {
    if (!isPresent(usage.inputTokens) || !isPresent(usage.outputTokens)) {
      this.#sink.drift(this.#maker);
      return;
    }
    const tokens = usageTokens(usage);
    const key = requestId(subagent ?? (this.#copying ? this.#maker : this.#root), tokens);
    const occurrence = (this.#occurrences.get(key) ?? 0) + 1;
    const suffix = occurrence > 1 ? `:${occurrence}` : "";
    this.#occurrences.set(key, occurrence);
    const observed: Observed = {
      id: key + suffix,
      // A fork of this fork knows the request by this thread's name.
      otherIds: this.#copying ? [requestId(this.#id, tokens) + suffix] : null,
      session: this.#maker,
      copiedFrom: this.#copying ? this.#origin : null,
      model: text(usage.model) ?? text(event?.model),
      tokens,
      reportedUsd,
      directory: this.#place.directory,
      project: this.#place.project,
      branch: this.#place.branch,
      timeMs: time(usage.timestamp) ?? time(event?.timestamp) ?? this.#promptMs,
      tools,
    };
    if (subagent === null) this.#sink.observe("usage", observed);
    else this.#observeSummary({ ...observed, id: `${observed.id}:summary` }, subagent);
  }

  /** A title, say: a charge whose tokens are nowhere else. */
  #readLoneEvent(event: ChargeEvent, index: number): void {
    const child = text(event.subagentThreadID);
    const orphaned = event.operationType === "inference";
    const observed: Observed = {
      ...this.#place,
      id: `${this.#id}:${text(event.id) ?? `event-${index}`}`,
      source: orphaned ? ORPHANED_CHARGE : CHARGE,
      session: this.#id,
      model: text(event.model),
      detail: isPresent(event.toolUseID) ? "total" : "request",
      tokens: tokensOf(event.tokens?.input, 0, 0, event.tokens?.output),
      reportedUsd: usdOf([event]),
      lowerBound: orphaned,
      timeMs: time(event.timestamp) ?? this.#promptMs,
    };
    if (child === null) {
      this.#sink.observe("usage", observed);
    } else {
      this.#observeSubagent(child, event.toolUseID);
      this.#observeSummary(observed, child);
    }
  }

  #observeSubagent(child: string, toolUseID: unknown): void {
    const otherIds = [subagentId(this.#copying ? this.#maker : this.#root, text(toolUseID) ?? "")];
    // With no time, a fork's word on the parent yields to the origin's.
    const timeMs = this.#copying ? null : this.#promptMs;
    this.#sink.observe("session", { id: child, otherIds, session: child, parent: this.#maker, timeMs });
  }

  /** A summary leaves out the cache counts. */
  #observeSummary(observed: Observed, child: string): void {
    this.#sink.observe("reading", { ...observed, session: child, counter: observed.id, lowerBound: true });
  }

  #callOf(toolUseID: unknown): Observed<"unseen-subagent"> {
    const id = unseenId(this.#copying ? this.#maker : this.#root, toolUseID);
    return { ...this.#place, id, session: this.#maker, timeMs: this.#promptMs };
  }

  #markAt(index: number): Observed<"start"> {
    return { ...this.#place, id: `${this.#id}:message-${index}`, session: this.#id, timeMs: this.#promptMs };
  }
}

/** A thread file, or the output of `amp threads export`. */
export const thread = jsonFormat({
  name: "thread",
  fields: THREAD,
  recognise: ({ id, messages }) => typeof id === "string" && id.startsWith("T-") && Array.isArray(messages),
  open: (sink) => ({ read: (document) => new ThreadReader(sink, document).read() }),
});
