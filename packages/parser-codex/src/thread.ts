import {
  isPresent,
  type Observed,
  type Picked,
  repositoryName,
  type Sink,
  type Tokens,
  text,
  time,
  tokensKey,
  totalTokens,
} from "@tollbook/core/parser";
import { ATTRIBUTION, Attribution } from "./attribution.js";
import { isOlder, UUID_V7 } from "./ids.js";
import { Quota, RATE_LIMITS } from "./quota.js";
import { RunningTotal } from "./running-total.js";
import { Searches } from "./searches.js";
import { hasCounts, INFO, requestId, sameCounts, TokenCounts, tierOf, tokensOf, totalName, USAGE } from "./usage.js";

export const PAYLOAD = {
  ...ATTRIBUTION,
  id: true,
  session_id: true,
  forked_from_id: true,
  parent_thread_id: true,
  source: { subagent: { thread_spawn: { parent_thread_id: true } } },
  history_base: { thread_id: true },
  agent_nickname: true,
  agent_role: true,
  effort: true,
  model_provider: true,
  git: { branch: true, repository_url: true },
  cwd: true,
  model: true,
  thread_settings: { model: true, service_tier: true, model_provider_id: true },
  thread_id: true,
  turn_id: true,
  response_id: true,
  usage: USAGE,
  info: INFO,
  rate_limits: RATE_LIMITS,
  action: { type: true },
  call_id: true,
  new_thread_id: true,
  item: { type: true, id: true, kind: true, agent_thread_id: true, server: true },
} as const;

export type Payload = Picked<typeof PAYLOAD>;

/** The sources within a rollout, beside its own: a file that has lost its opening, and a response with no counts yet. */
export const TAIL = "tail";
export const LAST_RESPONSE = "last response";

export const isModelOutput = ({ type, role }: Payload): boolean =>
  type === "reasoning" || role === "assistant" || (typeof type === "string" && type.endsWith("_call"));

/** The threads whose history a thread may start with: the one it was forked from, its spawner and their root. */
const ancestorsOf = (meta: Payload): unknown[] => [
  meta.forked_from_id,
  meta.parent_thread_id,
  meta.source?.subagent?.thread_spawn?.parent_thread_id,
  meta.session_id,
];

/** One thread's rollout. */
export class Thread {
  id: string;
  /** Whether the model has written anything in the thread's own turns. */
  answered = false;
  turnHasRecord = false;
  readonly attribution = new Attribution();
  /** The output that no counts have followed yet. */
  #uncounted: { timestamp: unknown; run?: Observed<"start"> } | undefined;
  /** Before 0.125 turns are not marked, and counts can come before their output. */
  #inOwnTurn = false;
  /** Set if the file starts in the middle of the thread, until a count shows that nothing came before. */
  #lostStart: Observed<"start"> | undefined;
  /** The id is only the file's name, until a record gives the true one. */
  #unnamed: boolean;
  readonly #opened: boolean;
  readonly #parent: string | null;
  readonly #sink: Sink;
  readonly #meta: Payload;
  readonly #counts = new TokenCounts();
  readonly #total = new RunningTotal();
  readonly #project: string | null;
  readonly #branch: string | null;
  /** The threads whose opening lines this file holds as copies, or may. */
  readonly #ancestors: Set<unknown>;
  /** The file starts with another thread's history. */
  #hasCopy: boolean;
  /** The thread's own work has begun, so no more of that history can come. */
  #pastCopy = false;
  /** The latest turn is known by its id to be the thread's own. */
  #turnIsOwn = false;
  readonly #searches = new Searches();
  readonly #quota = new Quota();
  /** Stands for the turn where there are no turn ids: the id of the latest opening line. */
  #scope: string;
  #lastRequest: Observed | undefined;
  #observedTotal = "";
  #inherited = false;
  #turnHasContext = true;
  #measured = false;
  #model: string | null = null;
  #directory: string | null;
  #provider: string | null;
  #serviceTier: string | null = null;

  /** `opening` is null if that line is lost. */
  constructor(sink: Sink, id: string, opening: Payload | null, timeMs: number | null) {
    const meta = opening ?? {};
    this.#opened = opening !== null;
    this.#unnamed = !this.#opened && !UUID_V7.test(id);
    this.id = id;
    this.#sink = sink;
    this.#meta = meta;
    this.#scope = id;
    this.#ancestors = new Set(ancestorsOf(meta));
    this.#hasCopy = isPresent(meta.forked_from_id);
    this.#directory = text(meta.cwd);
    this.#provider = text(meta.model_provider);
    this.#project = repositoryName(text(meta.git?.repository_url));
    this.#branch = text(meta.git?.branch);
    const parent =
      text(meta.session_id === id ? null : meta.session_id) ??
      text(meta.parent_thread_id) ??
      text(meta.source?.subagent?.thread_spawn?.parent_thread_id);
    const [agent, agentType] = [text(meta.agent_nickname), text(meta.agent_role)];
    sink.observe("session", { id, session: id, parent, agent, agentType, timeMs });
    this.#parent = parent;
    if (this.#opened) return;
    this.#lostStart = { id: `${id}:before-${timeMs}`, session: id, source: TAIL, timeMs };
    sink.observe("start", this.#lostStart);
  }

  /** Whether the next count would tell anything, even if a later one replaced it. */
  get awaitsCount(): boolean {
    return !this.turnHasRecord || (this.#lostStart !== undefined && !this.#counts.hasBegun);
  }

  /** Takes an opening line that a fork or subagent copied. False if it opens another thread, as in joined rollouts. */
  adopts(meta: Payload): boolean {
    const id = text(meta.id);
    if (id === null || (id !== this.id && (this.#pastCopy || !this.#ancestors.has(id)))) return false;
    for (const ancestor of ancestorsOf(meta)) this.#ancestors.add(ancestor);
    this.#hasCopy ||= id !== this.id;
    this.#scope = id;
    return true;
  }

  startTurn(turnId: string | null): void {
    // The turn before this one was killed or interrupted, and its last response will never be counted.
    if (this.#uncounted) this.#sink.observe("unmeasured", this.#markOf(this.#uncounted.timestamp));
    this.#endResponse();
    this.#total.settle();
    this.#scope = turnId ?? this.#scope;
    this.#inherited = turnId !== null && isOlder(turnId, this.id);
    this.#inOwnTurn = !this.#inherited;
    this.#turnIsOwn = this.#inOwnTurn && turnId !== null && UUID_V7.test(turnId);
    this.#pastCopy ||= this.#turnIsOwn;
    this.#searches.startTurn();
    this.attribution.startTurn();
    this.turnHasRecord = false;
    this.#turnHasContext = false;
  }

  setContext({ model, cwd, effort }: Payload): void {
    this.attribution.effort = text(effort);
    this.#model = text(model) ?? this.#model;
    this.#directory = text(cwd) ?? this.#directory;
    this.#turnHasContext = true;
  }

  applySettings(settings: Payload["thread_settings"]): void {
    this.#serviceTier = tierOf(settings?.service_tier);
    this.#provider = text(settings?.model_provider_id) ?? this.#provider;
    this.#model ??= text(settings?.model);
  }

  noteOutput(timestamp: unknown): void {
    if (this.#inOwnTurn && this.#measured) this.#uncounted ??= { timestamp };
    if (this.answered || this.#inherited) return;
    this.answered = true;
    this.#sink.observe("start", {
      id: `${this.id}:run`,
      session: this.id,
      model: this.#model,
      directory: this.#directory,
      project: this.#project,
      branch: this.#branch,
      timeMs: time(timestamp),
    });
  }

  noteSearch(): void {
    if (!this.#inherited) this.#searches.note();
  }

  /** A whole turn with output and no counts. */
  completeTurn(): void {
    this.#endResponse();
    this.#inOwnTurn = false;
    this.#searches.endTurn();
    if (this.answered && !this.#measured && !this.#inherited) this.#sink.drift(this.id);
  }

  /** A spawn is shown by its call, and named by a later line with the same id. */
  noteSubagent(callId: unknown, threadId: unknown, timestamp: unknown): void {
    const isCopy = this.#inherited || (!this.#inOwnTurn && this.#hasCopy);
    const subagent = text(threadId);
    const id = text(callId) ?? subagent;
    if (isCopy || id === null) return;
    this.#sink.observe("unseen-subagent", { ...this.#markOf(timestamp), id: `${id}:unseen`, subagent });
  }

  readRecord({ thread_id, response_id, model, usage }: Payload, timestamp: unknown): void {
    const id = text(response_id);
    if (!hasCounts(usage) || id === null) {
      this.#sink.drift(this.id);
      return;
    }
    const tokens = tokensOf(usage);
    const owner = text(thread_id) ?? this.id;
    if (this.#unnamed) [this.id, this.#unnamed] = [owner, false];
    if (owner !== this.id) {
      const webSearches = this.#searches.take();
      // Only an older thread's record can be a copy. A newer one's is here since its opening line is lost.
      if (isOlder(this.id, owner) && owner !== this.#parent)
        this.#sink.observe("usage", {
          id,
          session: owner,
          source: TAIL,
          model: text(model) ?? this.#model,
          tokens,
          webSearches,
          timeMs: time(timestamp),
        });
      this.turnHasRecord = true;
      this.#endResponse();
      return;
    }
    this.#pastCopy = true;
    this.#total.noteRecord(tokens);
    // Before the turn's context comes the compaction for a change of model, which ran on the old one.
    this.#observe(id, tokens, (this.#turnHasContext ? null : this.#model) ?? text(model), timestamp);
    this.turnHasRecord = true;
  }

  readCount({ info, rate_limits }: Payload, timestamp: unknown): void {
    // A copied line has the time of the copy, and would pass for a new reading.
    const mayBeCopy = this.#inherited || this.#hasCopy || isPresent(this.#meta.history_base);
    if (this.#turnIsOwn || !mayBeCopy) this.#quota.note(rate_limits, timestamp);
    if (!info) return;
    if (!hasCounts(info.total_token_usage) || !hasCounts(info.last_token_usage)) {
      if (!this.turnHasRecord) this.#sink.drift(this.id);
      return;
    }
    const total = tokensOf(info.total_token_usage);
    const last = tokensOf(info.last_token_usage);
    this.#total.noteCount(total, last, timestamp);
    if (!this.turnHasRecord) this.#total.settle();
    // A request with no record is known by its turn, which may be lost, or a copy.
    if (this.#lostStart && this.turnHasRecord && sameCounts(total, last) && !this.#counts.hasBegun) {
      this.#sink.observe("finish", this.#lostStart);
      this.#lostStart = undefined;
    }
    if (!this.#counts.advances(total) || this.turnHasRecord || this.#inherited) return;
    // A file that goes on from another first repeats that one's last count.
    if ((this.#meta.history_base || !this.#opened) && !this.answered) return;
    if (totalTokens(last) > 0) this.#observe(requestId(total, last, this.#scope), last, null, timestamp);
  }

  /** Observes what holds if the log ends here. */
  pause(): void {
    this.#quota.observe(this.#sink, this.id);
    if (this.#uncounted && !this.#uncounted.run) {
      this.#uncounted.run = { ...this.#markOf(this.#uncounted.timestamp), source: LAST_RESPONSE };
      this.#sink.observe("start", this.#uncounted.run);
    }
    const last = this.#lastRequest;
    if (last && this.#searches.mayBeLate) {
      this.#lastRequest = { ...last, webSearches: (last.webSearches ?? 0) + this.#searches.take() };
      this.#sink.observe("usage", this.#lastRequest);
    }
    const { tokens, timestamp } = this.#total;
    // A file that has lost its opening does not account for all of its total.
    if (!tokens || !this.#opened || tokensKey(tokens) === this.#observedTotal) return;
    this.#observedTotal = tokensKey(tokens);
    const [timeMs, webSearches] = [time(timestamp), this.#searches.inOpenTurn];
    this.#sink.observe("reading", {
      id: `${this.id}:total`,
      session: this.id,
      tokens,
      itemised: true,
      timeMs,
      webSearches,
    });
    this.#sink.observe("session", {
      id: this.id,
      session: this.id,
      otherIds: [totalName(tokens)],
      timeMs,
    });
  }

  #markOf(timestamp: unknown): Observed<"start"> {
    const timeMs = time(timestamp);
    const place = { directory: this.#directory, project: this.#project, branch: this.#branch };
    return { ...place, id: `${this.id}:response-${timeMs}`, session: this.id, model: this.#model, timeMs };
  }

  #endResponse(): void {
    if (this.#uncounted?.run) this.#sink.observe("finish", this.#uncounted.run);
    this.#uncounted = undefined;
  }

  #observe(id: string, tokens: Tokens, model: string | null, timestamp: unknown): void {
    if (this.answered && !this.#measured)
      this.#sink.observe("finish", { id: `${this.id}:run`, session: this.id, timeMs: time(timestamp) });
    this.#measured = true;
    this.#endResponse();
    const { effort, skill, tools, mcp } = this.attribution.take();
    this.#lastRequest = {
      id,
      source: this.#opened ? null : TAIL,
      session: this.id,
      model: model ?? this.#model,
      provider: this.#provider,
      tokens,
      webSearches: this.#searches.take(),
      serviceTier: this.#serviceTier,
      effort,
      skill,
      tools,
      mcp,
      directory: this.#directory,
      project: this.#project,
      branch: this.#branch,
      timeMs: time(timestamp),
    };
    this.#sink.observe("usage", this.#lastRequest);
  }
}
