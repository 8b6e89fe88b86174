import {
  addTokens,
  amount,
  isPresent,
  lastName,
  type Picked,
  type Sink,
  type Tokens,
  text,
  time,
  totalTokens,
} from "@tollbook/core/parser";
import { hasCounts, type Logged, type Source, TOKENS, tokensOf } from "./tokens.js";

/** An assistant message of either release line, in any store. */
export const MESSAGE = {
  id: true,
  sessionID: true,
  role: true,
  type: true,
  tokens: TOKENS,
  cost: true,
  modelID: true,
  providerID: true,
  model: { id: true, providerID: true, variant: true },
  variant: true,
  agent: true,
  path: { cwd: true, root: true },
  time: { created: true, completed: true },
  error: {},
} as const;

export const SESSION = {
  id: true,
  parentID: true,
  directory: true,
  location: { directory: true },
  time: { created: true, updated: true },
  fork: {},
  tokens: TOKENS,
  cost: true,
} as const;

export type Message = Picked<typeof MESSAGE>;
export type Session = Picked<typeof SESSION>;

/** OpenCode writes 0 for a model that it has no price for, and a negative count can take a cost below that. */
export const reportedUsd = (cost: unknown): number | null =>
  typeof cost === "number" && cost < 0 ? null : amount(cost) || null;

/** The sum of some steps' costs. It is 0, and so no figure, if there are none or one has no price. */
export const costOfSteps = (costs: readonly unknown[] = []): number =>
  costs.every(reportedUsd) ? (costs as number[]).reduce((sum, cost) => sum + cost, 0) : 0;

/** Outside a repository, the root is `/`. */
export const projectOf = (root: unknown): string | null => lastName(text(root) ?? "");

/** What a store may keep apart from a message. */
export interface MessageFacts extends Pick<Message, "id" | "sessionID"> {
  tools?: readonly string[] | undefined;
  /** A main session's messages name an agent too, which is only its mode. */
  inSubagent?: boolean;
}

/** `steps` replace its own counts. Gives what was counted. */
export function observeMessage(
  sink: Sink,
  message: Message,
  facts: MessageFacts,
  source: Source,
  steps?: readonly Logged[],
): Tokens | undefined {
  const id = text(facts.id);
  const session = text(facts.sessionID);
  if (id === null || !hasCounts(message.tokens)) {
    // A request that failed or was killed has no counts.
    if (message.tokens || (isPresent(message.time?.completed) && !message.error)) sink.drift(session);
    return undefined;
  }
  const model = text(message.modelID ?? message.model?.id);
  const provider = text(message.providerID ?? message.model?.providerID);
  const timeMs = time(message.time?.created);
  const origin = { source, timeMs, provider, model };
  const tokens = steps?.map((step) => tokensOf(step, origin)).reduce(addTokens) ?? tokensOf(message.tokens, origin);
  const usd = reportedUsd(message.cost);
  if (totalTokens(tokens) === 0 && usd === null) return tokens;
  sink.observe("usage", {
    id,
    session,
    model,
    provider,
    effort: text(message.variant ?? message.model?.variant),
    agentType: facts.inSubagent ? text(message.agent) : null,
    tools: facts.tools,
    detail: steps ? "total" : "request",
    tokens,
    reportedUsd: usd,
    directory: text(message.path?.cwd),
    project: projectOf(message.path?.root),
    timeMs,
    source: steps ? "steps" : source,
  });
  return tokens;
}

export function observeSession(sink: Sink, info: Session, project: string | null = null): void {
  const session = text(info.id);
  if (session === null) return;
  sink.observe("session", {
    id: session,
    session,
    directory: text(info.directory ?? info.location?.directory),
    project,
    timeMs: time(info.time?.created),
    parent: text(info.parentID),
  });
}
