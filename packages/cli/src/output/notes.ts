import type { Coverage, GapReason, PriceNote, Problem, Report, Summary, UnseenReason } from "@tollbook/core";
import { GAP_REASONS } from "@tollbook/core/sums";
import { dollars, shortCount } from "./figures.js";
import { counted, someOf } from "./text.js";

export const problemCount = (problems: readonly Problem[]): number =>
  problems.reduce((sum, { count = 1 }) => sum + count, 0);

export const REASONS: Record<UnseenReason, string> = {
  "no-model": "the log names no model",
  "unknown-model": "no table has this model",
  "local-model": "a local model",
  "unknown-rate": "no rate for these tokens or this tier",
  "unfinished-response": "a response's output count was never logged",
  unmeasured: "the run did not log all of its counts",
  "unseen-subagent": "a subagent's usage is in no log that was read",
  damaged: "a lost part of the log may have held usage",
  unread: "the file may hold usage, and cannot be read",
  "long-context": "a total may hide a request at long-context rates",
  "no-log": "the job has no log",
  replay: "free only if it is a replay, as this file says",
  "flag-overruled": "not within the cap as the flags describe it, which this file overrules",
};

const GAP_NOUNS: Record<GapReason, string> = {
  "unfinished-response": "unfinished response",
  unmeasured: "unmeasured run",
  "unseen-subagent": "unseen subagent",
  damaged: "damaged part",
  unread: "unread file",
  "long-context": "possible long-context total",
};

const gapsText = ({ gaps }: Summary): string =>
  GAP_REASONS.flatMap((reason) => (gaps[reason] > 0 ? counted(gaps[reason], GAP_NOUNS[reason]) : [])).join(", ");

/** How much is in doubt, and why. */
export function gapNote(summary: Summary): string {
  const { lowerBound, atMostUsd, atMostTokens, knownUsd, tokens, gaps } = summary;
  if (!lowerBound) return "";
  if (atMostTokens === null) return `More was spent, with no ceiling: ${gapsText(summary)}`;
  if (atMostUsd === knownUsd && gaps["long-context"] > 0)
    return `Costs more only if the context window was raised: ${gapsText(summary)}`;
  if (atMostUsd !== null) return `At most ${dollars(atMostUsd)}: ${gapsText(summary)}`;
  return `${atMostTokens > tokens.total ? `At most ${shortCount(atMostTokens)} tokens` : "In doubt"}: ${gapsText(summary)}`;
}

function estimateNote({
  records,
  basis,
  knownUsd,
  reportedUsd,
  pricingVersions,
  lowerBound,
  costUsd,
}: Summary): string {
  const estimated =
    records > 0 &&
    pricingVersions.length > 0 &&
    (basis === "unknown" ? knownUsd !== reportedUsd : basis !== "reported");
  return [
    estimated && `~ estimated with prices ${someOf(pricingVersions)}`,
    (lowerBound || (costUsd === null && knownUsd > 0)) && "≥ a lower bound",
  ]
    .filter(Boolean)
    .join("; ");
}

function unpricedNote({ unpriced }: Summary, advice = ""): string {
  if (unpriced.length === 0) return "";
  const tokens = shortCount(unpriced.reduce((sum, each) => sum + each.tokens, 0));
  const models = someOf([...new Set(unpriced.map(({ model }) => model ?? "no model"))], 1);
  return `${tokens} tokens have no price (${models})${advice}`;
}

function ownRateNotes({ priceNotes }: Summary, advice = ""): string[] {
  const modelsWith = (wanted: PriceNote): string =>
    someOf(
      priceNotes.filter(({ note }) => note === wanted).map(({ model }) => model),
      1,
    );
  const [unused, uncached] = [modelsWith("reported-won"), modelsWith("no-cache-rate")];
  return [
    unused && `Reported costs won over your rates (${unused})${advice}`,
    uncached && `No cache rate for ${uncached}, so your input rate applies`,
  ];
}

function damageNote({ fileDated, replayed }: Summary, { files, problems }: Coverage): string {
  const warnings = problemCount(problems.filter(({ severity }) => severity === "warning"));
  const parts = [
    files.failed > 0 && `Incomplete: ${counted(files.failed, "file")} failed`,
    warnings > 0 && counted(warnings, "warning"),
    fileDated > 0 && `${counted(fileDated, "record")} dated by file time`,
    replayed > 0 && `${counted(replayed, "replay")} left out`,
  ];
  return parts.filter(Boolean).join("; ");
}

/** A line each for what is estimated, unpriced and in doubt, how the user's rates applied, and what is damaged or left out. */
export function notesOn(total: Summary, coverage: Coverage, rankedBy: string | null = null): string[] {
  return [
    estimateNote(total),
    unpricedNote(total, rankedBy === "tokens" ? ", so rows are ranked by tokens" : "; see `tollbook doctor`"),
    ...ownRateNotes(total, "; see --cost estimated"),
    gapNote(total),
    damageNote(total, coverage),
  ].filter((note) => note !== "");
}

/** The same for someone who has neither the logs nor the command, and is told of gaps and problems elsewhere. */
export function notesForReaders(total: Summary): string[] {
  const noProblems = { files: { read: 0, ignored: 0, failed: 0 }, problems: [] };
  return [estimateNote(total), unpricedNote(total), ...ownRateNotes(total), damageNote(total, noProblems)];
}

/** Those, after what a reader must know of its rows. */
export function notesOnReport(report: Report): string[] {
  const { by, rows, rankedBy, rowsLeftOut, total } = report;
  const sessions = new Set(rows.map((row) => row.sessions));
  const isUneven = rankedBy !== null && !total.each && !by.includes("session") && sessions.size > 1;
  const [fewest, most] = [Math.min, Math.max].map((pick) =>
    [...sessions].reduce((a, b) => pick(a, b), [...sessions][0] ?? 0),
  );
  return [
    rowsLeftOut > 0 && `The total has ${counted(rowsLeftOut, "more row")}; see --limit`,
    isUneven && `Ranked by sums over ${fewest} to ${most} sessions; --each session compares means`,
    ...notesOn(total, report, rankedBy),
  ].filter((note) => note !== false);
}
