/* What the three formats observe alike. */
import { count, isPresent, lastName, type Sink, type Tokens, text } from "@tollbook/core/parser";

/** The tool that runs a subagent. */
export const TASK = "Task";

/** The four kinds are disjoint as logged. Undefined if the two that every request has are missing. */
export function tokensOf(input: unknown, cacheRead: unknown, cacheWrite: unknown, output: unknown): Tokens | undefined {
  if (!isPresent(input) || !isPresent(output)) return undefined;
  return {
    input: count(input),
    cacheRead: count(cacheRead),
    cacheWrite: count(cacheWrite),
    output: count(output),
    cacheWriteLong: 0,
    // `thinkingTokens` is only Droid's estimate.
    reasoning: 0,
  };
}

export const sessionOfFile = (path: string): string | null => text(lastName(path)?.split(".")[0]);

/** Every reading of a session has one id, so the largest stands. It has no time, so it takes the last response's. */
export function observeTotal(sink: Sink, session: string, tokens: Tokens, model: unknown, effort: unknown): void {
  const id = `${session}:total`;
  sink.observe("reading", { id, counter: id, session, tokens, model: text(model), effort: text(effort) });
}

/** A response has no counts. It dates its session's total, and names the model where no settings file does. */
export function observeResponse(sink: Sink, session: string, timeMs: number | null, model: string | null): void {
  if (timeMs === null) return;
  sink.observe("usage", { id: `${session}:response-${timeMs}`, source: "response", session, timeMs, model });
}

/** The id is the same in a transcript and on stdout. */
export function observeTask(sink: Sink, session: string, call: string | null, timeMs: number | null): void {
  sink.observe("unseen-subagent", { id: `${session}:task-${call}`, source: "task", session, timeMs });
}
