/* Why some records cost what they did. */

import { compareText, groupBy, obtain } from "../collections.js";
import { TELEMETRY } from "../contract/telemetry.js";
import { promptTokens } from "../contract/tokens.js";
import type { Charge } from "../price/charge.js";
import { roundedUsd } from "../price/money.js";
import type { Coverage } from "../query/coverage.js";
import { type Summary, Tally } from "../query/tally.js";
import { addTo, Context, type Split } from "./context.js";

export interface CacheMiss {
  time: string;
  session: string | null;
  agent: string | null;
  /** Since the agent's previous request. Null if the log has no times. */
  pauseMs: number | null;
  tokens: number;
  costUsd: number;
}

export interface Explanation extends Coverage {
  schema: 1;
  total: Summary;
  /** These add up to the known cost, and so do the causes. */
  kinds: Record<(typeof KINDS)[number], number>;
  /** Costliest first. */
  causes: Record<string, { costUsd: number }>;
  peakPromptTokens: number;
  /** The size of each prompt of the costliest session's main agent. Null if no session has requests. */
  context: { session: string; promptTokens: number[] } | null;
  /** By type, costliest first. */
  subagents: (Summary & { agentType: string | null; agents: number })[];
  /** The costliest. */
  cacheMisses: CacheMiss[];
}

const KINDS = ["inputUsd", "cacheReadUsd", "cacheWriteUsd", "outputUsd", "otherUsd"] as const;
const MISSES_LISTED = 5;
const PICOS_PER_MICRO = 1e6;

const isRequest = ({ usage, replay }: Charge): boolean =>
  usage.kind === "usage" && usage.detail === "request" && !replay;

/** Rounds to millionths of a dollar that add up to a total. Those that rounding down has cut most are rounded up. */
function apportioned(split: Split, totalUsd: number): [string, number][] {
  const parts = Array.from(split, ([name, picos]) => {
    const micros = Math.floor(picos / PICOS_PER_MICRO);
    return { name, micros, cut: picos / PICOS_PER_MICRO - micros };
  });
  const short = Math.round(totalUsd * 1e6) - parts.reduce((sum, { micros }) => sum + micros, 0);
  for (const part of parts.sort((a, b) => b.cut - a.cut || compareText(a.name, b.name)).slice(0, Math.max(0, short)))
    part.micros++;
  return parts
    .sort((a, b) => b.micros - a.micros || compareText(a.name, b.name))
    .map(({ name, micros }) => [name, micros / 1e6]);
}

export class Explainer {
  readonly #total = new Tally();
  readonly #kinds: Split = new Map();
  readonly #causes: Split = new Map();
  readonly #subagents = new Map<string | null, { tally: Tally; agents: Set<string> }>();
  #misses: CacheMiss[] = [];
  #peak = 0;
  #costliest: { picos: number; context: NonNullable<Explanation["context"]> } | undefined;

  /** One family's charges. Those that are not selected still fill the context of those that are. */
  add(charges: readonly Charge[], isSelected: (charge: Charge) => boolean): void {
    for (const [session, ofSession] of groupBy(charges, ({ usage }) => usage.session)) {
      const contexts = new Map<string | null, Context>();
      const sizes: number[] = [];
      const hasOwnLog = ofSession.some((charge) => isRequest(charge) && charge.usage.source !== TELEMETRY);
      let picos = 0;
      for (const charge of ofSession.sort(
        (a, b) => a.usage.timeMs - b.usage.timeMs || a.usage.ordinal - b.usage.ordinal,
      )) {
        const { usage } = charge;
        // Requests with no session have no order. A side call that only telemetry has is in no agent's context.
        const isAside = usage.source === TELEMETRY && hasOwnLog;
        const context = !isRequest(charge)
          ? undefined
          : session === null || isAside
            ? new Context()
            : obtain(contexts, usage.agent, () => new Context());
        const previous = context?.latest;
        context?.advance(usage);
        if (!isSelected(charge)) continue;
        const miss = this.#charge(charge, context);
        picos += charge.replay ? 0 : charge.known;
        if (!context) continue;
        this.#peak = Math.max(this.#peak, promptTokens(usage.tokens));
        if (usage.agent === null && !isAside) sizes.push(promptTokens(usage.tokens));
        const pauseMs = previous && usage.timeSource === "log" ? usage.timeMs - previous.timeMs : null;
        this.#noteMiss(charge, miss, context.missedTokens, pauseMs);
      }
      if (session === null || sizes.length === 0) continue;
      const rival = this.#costliest;
      if (!rival || (picos - rival.picos || compareText(rival.context.session, session)) > 0)
        this.#costliest = { picos, context: { session, promptTokens: sizes } };
    }
  }

  explanation(): Omit<Explanation, keyof Coverage> {
    const total = this.#total.summary();
    const kinds = new Map(apportioned(this.#kinds, total.knownUsd));
    const subagents = Array.from(this.#subagents, ([agentType, { tally, agents }]) => ({
      agentType,
      agents: agents.size,
      ...tally.summary(),
    }));
    return {
      schema: 1,
      total,
      kinds: Object.fromEntries(KINDS.map((kind) => [kind, kinds.get(kind) ?? 0])) as Explanation["kinds"],
      peakPromptTokens: this.#peak,
      causes: Object.fromEntries(
        apportioned(this.#causes, total.knownUsd).map(([cause, costUsd]) => [cause, { costUsd }]),
      ),
      context: this.#costliest?.context ?? null,
      subagents: subagents.sort((a, b) => b.knownUsd - a.knownUsd || compareText(a.agentType, b.agentType)),
      cacheMisses: this.#misses,
    };
  }

  /** Gives the part of its cost that is a cache miss. */
  #charge(charge: Charge, context: Context | undefined): number {
    const { usage, quote, estimated, known } = charge;
    this.#total.add(charge);
    if (charge.replay) return 0;
    if (usage.agent !== null) {
      const ofType = obtain(this.#subagents, usage.agentType, () => ({ tally: new Tally(), agents: new Set() }));
      ofType.tally.add(charge);
      ofType.agents.add(`${usage.session} ${usage.agent}`);
    }
    // A reported figure for a model with no rates cannot be taken apart.
    const parts = quote && estimated ? quote.partsOf(usage.tokens) : undefined;
    const scale = estimated ? known / estimated : 0;
    const ofTokens = parts ? parts.input + parts.cacheRead + parts.cacheWrite + parts.output : 0;
    const other = parts && usage.webSearches === 0 ? 0 : known - ofTokens * scale;
    addTo(this.#kinds, "otherUsd", other);
    addTo(this.#causes, "other", parts && context ? other : known);
    if (!parts || !quote) return 0;
    addTo(this.#kinds, "inputUsd", parts.input * scale);
    addTo(this.#kinds, "cacheReadUsd", parts.cacheRead * scale);
    addTo(this.#kinds, "cacheWriteUsd", parts.cacheWrite * scale);
    addTo(this.#kinds, "outputUsd", parts.output * scale);
    if (!context) return 0;
    addTo(this.#causes, "output", parts.output * scale);
    return context.charge(this.#causes, parts, quote.perCacheRead || 0, scale);
  }

  #noteMiss({ usage }: Charge, picos: number, tokens: number, pauseMs: number | null): void {
    if (picos < Math.max(1, (this.#misses[MISSES_LISTED - 1]?.costUsd ?? 0) * 1e12)) return;
    const { session, agent } = usage;
    const miss = {
      time: new Date(usage.timeMs).toISOString(),
      session,
      agent,
      pauseMs,
      tokens,
      costUsd: roundedUsd(BigInt(Math.round(picos))),
    };
    this.#misses = [...this.#misses, miss]
      .sort((a, b) => b.costUsd - a.costUsd || compareText(a.time, b.time))
      .slice(0, MISSES_LISTED);
  }
}
