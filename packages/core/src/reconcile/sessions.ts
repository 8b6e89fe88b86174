import { compareText, groupBy } from "../collections.js";
import type { Observation, SessionFacts } from "../contract/observation.js";
import type { ObservationKind } from "../contract/observation-fields.js";
import { amended, type Reconciled } from "../contract/reconciled.js";
import { mergeCopies } from "./copies.js";

export function ofKind<Kind extends ObservationKind>(
  observations: readonly Observation[],
  kind: Kind,
): Observation<Kind>[] {
  const found: Observation[] = [];
  for (const observation of observations) if (observation.kind === kind) found.push(observation);
  return found as Observation<Kind>[];
}

/** The latest of some records. Ids break ties, so that the order of files cannot. */
export function latestOf<T extends Pick<Observation, "id" | "timeMs">>(records: readonly T[]): T | undefined {
  let latest: T | undefined;
  for (const record of records) {
    if (!latest || record.timeMs > latest.timeMs || (record.timeMs === latest.timeMs && record.id > latest.id))
      latest = record;
  }
  return latest;
}

/**
 * A log may know a session only by a provisional name. If the id of that session's facts is among another
 * session's other ids, it is that session. This gives the proper name for each such provisional one.
 */
export function properNames(observations: readonly Observation[]): Map<string | null, string | null | undefined> {
  const facts = ofKind(observations, "session");
  const named = new Map<string, string | null>();
  for (const { session, otherIds } of facts.sort((a, b) => compareText(b.session, a.session)))
    for (const id of otherIds) named.set(id, session);
  if (named.size === 0) return new Map();
  return new Map(facts.filter(({ id }) => named.has(id)).map(({ id, session }) => [session, named.get(id)]));
}

/** An observation under its session's proper name, which also goes into an id that starts with the provisional one. */
export function renamed(observation: Observation, names: ReturnType<typeof properNames>): Observation {
  const [session, provisional] = [names.get(observation.session), observation.session ?? ""];
  if (!session) return observation;
  const { id } = observation;
  return amended(observation, {
    session,
    id: id.startsWith(provisional) ? session + id.slice(provisional.length) : id,
  });
}

/** What a family's `session` observations say, by session. */
export class Sessions {
  readonly #facts = new Map<string | null, SessionFacts>();
  readonly #roots = new Map<string | null, string | null>();

  constructor(observations: readonly Observation[]) {
    for (const [session, copies] of groupBy(ofKind(observations, "session"), (facts) => facts.session)) {
      if (session !== null) this.#facts.set(session, mergeCopies(copies));
    }
  }

  factsOf(session: string | null): SessionFacts | undefined {
    return this.#facts.get(session);
  }

  /** A session, its parent, and so on. */
  chainOf(session: string | null): (string | null)[] {
    const chain = new Set([session]);
    for (const member of chain) chain.add(this.factsOf(member)?.parent ?? member);
    return [...chain];
  }

  /** The session at the top of a chain of subagents. */
  rootOf(session: string | null): string | null {
    if (!this.factsOf(session)?.parent) return session;
    const chain = new Set<string | null>();
    let root = session;
    // A damaged log can make the chain a loop.
    for (let parent = this.factsOf(root)?.parent; parent && !chain.has(parent); parent = this.factsOf(root)?.parent) {
      chain.add(root);
      root = this.#roots.get(parent) ?? parent;
    }
    for (const member of chain) this.#roots.set(member, root);
    return root;
  }

  /** Moves usage under its root session, and gives it what it lacks of its session's place. */
  place<O extends Observation<"usage" | "reading" | "start"> | Reconciled>(usage: O): O {
    const own = this.factsOf(usage.session);
    if (!own) return usage;
    const lacksPlace = usage.directory === null && own.directory !== null;
    if (own.parent === null && !lacksPlace && (own.provider === null || usage.provider !== null)) return usage;
    const session = this.rootOf(usage.session);
    const where = own.directory === null ? (this.factsOf(session) ?? own) : own;
    const placed = amended(usage);
    placed.session = session;
    if (session !== usage.session) placed.agent ??= own.agent ?? usage.session;
    placed.agentType ??= own.agentType;
    placed.provider ??= own.provider;
    placed.directory ??= where.directory;
    placed.project ??= where.project;
    placed.branch ??= where.branch;
    return placed;
  }
}
