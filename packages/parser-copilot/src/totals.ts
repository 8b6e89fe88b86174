import {
  coversTokens,
  entries,
  isObject,
  jsonFormat,
  promptTokens,
  remainderOf,
  type Sink,
  sumTokens,
  type Tokens,
  time,
  tokensKey,
} from "@tollbook/core/parser";
import { type Counts, hasCounts, tokensOf, usdOf } from "./usage.js";

export interface ModelTotal {
  model: string;
  tokens: Tokens;
  reportedUsd: number | null;
}

/** The totals in a `modelMetrics`, or undefined if counts are missing. */
export function totalsOf(modelMetrics: unknown): ModelTotal[] | undefined {
  const metrics = entries(modelMetrics);
  if (!isObject(modelMetrics) || !metrics.every(([, { usage }]) => hasCounts(usage as Counts))) return undefined;
  return metrics.map(([model, { usage, totalNanoAiu }]) => ({
    model,
    tokens: tokensOf(usage as Counts),
    reportedUsd: usdOf(totalNanoAiu),
  }));
}

/** What one run added. Old versions start again at each resume, and then the output lacks the earlier runs'. */
export function gainOf(totals: ModelTotal[], previous: ModelTotal[], outputOfRun: number): ModelTotal[] {
  const [now, before] = [sumTokens(totals), sumTokens(previous)];
  if (!coversTokens(now, { ...before, output: before.output + outputOfRun })) return totals;
  return totals.map(({ model, tokens, reportedUsd }) => {
    const earlier = previous.find((total) => total.model === model);
    const usd = (reportedUsd ?? 0) - (earlier?.reportedUsd ?? 0);
    return { model, tokens: earlier ? remainderOf(tokens, earlier.tokens) : tokens, reportedUsd: usd > 0 ? usd : null };
  });
}

/** A usage file names no session. Other sources know its session by when it started, or by what it spent. */
export const nameByStart = (startMs: number | null): string => `started-${startMs}`;
export const nameBySums = (prompt: number, output: number): string => `spent-${prompt}-${output}`;
export const nameByBoth = (startMs: number | null, totals: ModelTotal[]): string =>
  `${nameByStart(startMs)}-${tokensKey(sumTokens(totals))}`;

/** Observes the totals of a whole session that is not named, and gives its provisional name. */
export function observeUnnamed(sink: Sink, startMs: number | null, totals: ModelTotal[]): string {
  const [session, sum] = [nameByStart(startMs), sumTokens(totals)];
  // The last name that another source knows is taken, so the surest comes last.
  for (const id of [nameBySums(promptTokens(sum), sum.output), session, nameByBoth(startMs, totals)])
    sink.observe("session", { id, session });
  for (const total of totals) {
    const id = `${session}:${total.model}:${tokensKey(total.tokens)}`;
    sink.observe("reading", { ...total, id, session, source: usageFile.name });
  }
  return session;
}

/** `--usage-output-file`. */
export const usageFile = jsonFormat({
  name: "usage file",
  fields: { totalPremiumRequestCost: true, sessionStartTime: true, modelMetrics: true },
  recognise: (file) => typeof file.totalPremiumRequestCost === "number" && isObject(file.modelMetrics),
  open: (sink) => ({
    read({ sessionStartTime, modelMetrics }) {
      const [startMs, totals] = [time(sessionStartTime), totalsOf(modelMetrics)];
      if (totals) observeUnnamed(sink, startMs, totals);
      else sink.drift(nameByStart(startMs));
    },
  }),
});
