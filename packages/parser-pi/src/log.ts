import {
  DAY_MS,
  hashOf,
  isPresent,
  items,
  type JsonReader,
  jsonFormat,
  type Sink,
  type SkipRule,
  text,
  time,
  totalTokens,
} from "@tollbook/core/parser";
import { type Entry, LINE, type Line, type Message } from "./fields.js";
import { recognise, SKIP_IN_SESSION_FILE, SKIP_ON_STDOUT } from "./lines.js";
import { type Spent, spentByEntry, spentByMessage } from "./usage.js";

/** The sources beside the format's own: a log that names no session, and the counts that a response opens with. */
export const HEADERLESS = "headerless";
export const OPENING_COUNTS = "opening counts";

/** An extension keeps a subagent's session below a folder that is named after the parent's file. */
const PARENT_FOLDER = /^.*[\\/]\d{4}-\d\d-\d\dT[\d-]+Z_([^\\/]+)[\\/]/s;

/** Some APIs send counts only at the end, or never. A request that failed before any answer cost nothing. */
const hasBegun = ({ content, stopReason, responseId }: Message): boolean =>
  items(content).length > 0 || (stopReason === "aborted" && isPresent(responseId));

class LogReader implements JsonReader<typeof LINE> {
  skip: SkipRule = SKIP_IN_SESSION_FILE;
  readonly #sink: Sink;
  #session: string | null = null;
  #response: Spent | undefined;
  /** The log starts midway, and nothing says so yet. Undefined before its first line. */
  #lostOpening: boolean | undefined;
  /** On stdout: the time of the latest prompt or response, and the `start` that stands until more is printed. */
  #timeMs: number | null = null;
  #awaited: string | null = null;
  #running = false;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  read(line: Line): void {
    const { type, message } = line;
    // An extension can append an entry before the first run.
    if (type !== "entry_appended")
      this.#lostOpening ??= type !== "session" && type !== "agent_start" && type !== "compaction_start";
    if (type === "message") this.#readMessage(message as Message, line.timestamp);
    else if (type === "session") this.#readHeader(line);
    else if (type === "compaction" || type === "branch_summary" || type === "usage") this.#readEntry(line);
    else this.#readEvent(line);
  }

  pause(): void {
    if (this.#lostOpening) this.#sink.observe("unmeasured", { id: `${hashOf(this.#sink.path)}:lost-opening` });
    this.#lostOpening &&= false;
  }

  #readHeader({ id, timestamp, cwd }: Line): void {
    const session = text(id);
    [this.#session, this.#response, this.#timeMs, this.#awaited] = [session, undefined, null, null];
    this.skip = SKIP_IN_SESSION_FILE;
    if (session === null) return;
    const folder = PARENT_FOLDER.exec(this.#sink.path)?.[1];
    const parent = folder === session ? null : folder;
    this.#sink.observe("session", { id: session, session, parent, timeMs: time(timestamp), directory: text(cwd) });
  }

  #readEvent({ type, message, result, entry }: Line): void {
    if (type === "agent_start" || type === "message_start") this.skip = SKIP_ON_STDOUT;
    if (type === "entry_appended" && entry) this.#readEntry(entry);
    else if (type === "message_start" && message?.role === "assistant") this.#readOpening(message);
    else if (type === "message_end" && message) {
      this.#readMessage(message);
      if (message.role !== "assistant" && message.role !== "user") return;
      this.#timeMs = time(message.timestamp);
      this.#awaitAfter(message.role);
    } else if (type === "agent_start") {
      // A run that is still awaited was killed, and this one must not end it.
      [this.#running, this.#awaited] = [true, null];
      this.#awaitAfter(type);
    } else if (type === "agent_end") {
      this.#running = false;
      this.#awaitAfter(null);
    } else if (type === "compaction_start") this.#awaitAfter(type);
    else if (type === "compaction_end") {
      const spent = result && spentByEntry(result, this.#response);
      // The event has no time. A coarse one yields to the session file's.
      if (spent) this.#observe({ ...spent, timeMs: this.#timeMs, timePrecisionMs: DAY_MS });
      else if (isPresent(result?.usage)) this.#sink.drift(this.#session);
      this.#awaitAfter(this.#running ? type : null);
    }
  }

  /** Only with a response id can the final counts take the place of these. Their placeholder then bounds a killed run. */
  #readOpening(message: Message): void {
    const spent = text(message.responseId) === null ? undefined : spentByMessage(message);
    const isCounted = spent !== undefined && totalTokens(spent.tokens) > 0;
    if (isCounted) this.#observe({ ...spent, source: OPENING_COUNTS, placeholder: true, reportedUsd: null });
    this.#timeMs = time(message.timestamp);
    this.#awaitAfter(isCounted ? null : "message_start");
  }

  #readMessage(message: Message, storedAt?: unknown): void {
    const isResponse = message.role === "assistant";
    const spent = spentByMessage(message, storedAt);
    if (isResponse) this.#response = spent;
    if (!spent) {
      if (isResponse || isPresent(message.usage)) this.#sink.drift(this.#session);
    } else if (totalTokens(spent.tokens) > 0 || spent.reportedUsd) this.#observe(spent);
    else if (isResponse && hasBegun(message)) {
      const { id, timeMs, model, provider } = spent;
      this.#sink.observe("unmeasured", { id, timeMs, model, provider, session: this.#session });
    }
  }

  #readEntry(entry: Entry): void {
    const spent = spentByEntry(entry, this.#response);
    if (spent) this.#observe(spent);
    else if (entry.type === "usage" || isPresent(entry.usage)) this.#sink.drift(this.#session);
  }

  #observe(spent: Spent): void {
    spent.session = this.#session;
    if (this.#session === null) spent.source ??= HEADERLESS;
    // Any copy without the flag clears it, so the final counts need it as well as the opening ones.
    if (this.#lostOpening) spent.lowerBound = true;
    this.#sink.observe("usage", spent);
    if (spent.source !== OPENING_COUNTS) this.#lostOpening = false;
  }

  /** Ends the wait so far, and begins one after `event`. Its id is the same in every copy, so a longer copy ends it. */
  #awaitAfter(event: string | null): void {
    const [session, timeMs] = [this.#session, this.#timeMs];
    const id = event === null || (session ?? timeMs) === null ? null : `${session}:${timeMs}:after-${event}`;
    if (id === this.#awaited) return;
    if (this.#awaited !== null) this.#sink.observe("finish", { id: this.#awaited, session, timeMs });
    if (id !== null) this.#sink.observe("start", { id, session, timeMs, model: this.#response?.model });
    this.#awaited = id;
  }
}

/** A session file and stdout open with the same header and hold the same messages, so they are one format. */
export const log = jsonFormat({
  name: "session or stdout",
  fields: LINE,
  recognise,
  open: (sink) => new LogReader(sink),
});
