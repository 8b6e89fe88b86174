import {
  amount,
  count,
  isPresent,
  type Observed,
  type Tokens,
  text,
  time,
  tokensKey,
  toolsIn,
} from "@tollbook/core/parser";
import type { Entry, Message, Usage } from "./fields.js";

export type Spent = Observed<"usage"> & { tokens: Tokens };

/** Undefined if the counts are not where pi puts them. */
function countsOf(usage: Usage | null | undefined): Pick<Spent, "tokens" | "reportedUsd"> | undefined {
  if (!usage || !isPresent(usage.input) || !isPresent(usage.output)) return undefined;
  const tokens = {
    input: count(usage.input),
    cacheRead: count(usage.cacheRead),
    cacheWrite: count(usage.cacheWrite),
    output: count(usage.output),
    cacheWriteLong: count(usage.cacheWrite1h),
    reasoning: count(usage.reasoning),
  };
  // A model that was configured without prices costs 0, so 0 is no figure.
  return { tokens, reportedUsd: amount(usage.cost?.total) || null };
}

/** A response, or the model calls of a tool. Stdout has no entry ids, so the id comes from the message alone. */
export function spentByMessage(message: Message, storedAt?: unknown): Spent | undefined {
  const counts = countsOf(message.usage);
  if (!counts) return undefined;
  const { tokens, reportedUsd } = counts;
  const timeMs = time(message.timestamp) ?? time(storedAt);
  // Parallel runs can send requests in the same millisecond, so the time alone is no id.
  const id = `${timeMs}:${text(message.responseId) ?? text(message.toolCallId) ?? tokensKey(tokens)}`;
  if (message.role !== "assistant") return { id, timeMs, tokens, reportedUsd, detail: "total", launchModel: "never" };
  const { stopReason, rawStopReason } = message;
  const [requested, served] = [text(message.model), text(message.responseModel)];
  return {
    id,
    timeMs,
    tokens,
    reportedUsd,
    tools: toolsIn(message.content, "toolCall"),
    model: served ?? requested,
    requestedModel: served === null ? null : requested,
    provider: text(message.provider),
    effort: text(message.thinkingLevel),
    // An error that the provider gave as its reason for stopping, such as a refusal, has final counts.
    placeholder: stopReason === "aborted" || (stopReason === "error" && !isPresent(rawStopReason)),
  };
}

/** A compaction, a branch's summary or a `usage` entry. The first two name no model, and take that of `previous`. */
export function spentByEntry(entry: Entry, previous: Spent | undefined): Spent | undefined {
  const counts = countsOf(entry.usage);
  if (!counts) return undefined;
  const timeMs = time(entry.timestamp);
  // The counts tell apart two compactions from one point of the tree.
  const id = isPresent(entry.tokensBefore)
    ? `${text(entry.firstKeptEntryId)}:${count(entry.tokensBefore)}:${tokensKey(counts.tokens)}`
    : `${timeMs}:${text(entry.id)}`;
  const named = entry.type === "usage" ? entry : previous;
  const detail = entry.kind === "cache_warm" ? "request" : "total";
  return { ...counts, id, timeMs, detail, model: text(named?.model), provider: text(named?.provider) };
}
