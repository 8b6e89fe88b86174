import type { Coverage, Summary, UnpricedReason } from "@tollbook/core";
import { shortCount } from "./figures.js";
import { problemCount } from "./problems.js";
import { counted, someOf } from "./text.js";

export const REASONS: Record<UnpricedReason | "unmeasured", string> = {
  "no-model": "the log names no model",
  "unknown-model": "no table has this model",
  "local-model": "a local model",
  "unknown-rate": "no rate for these tokens or this tier",
  unmeasured: "the run logged no counts",
};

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

function unpricedNote({ unpriced }: Summary, rankedBy: string | null): string {
  if (unpriced.length === 0) return "";
  const tokens = shortCount(unpriced.reduce((sum, each) => sum + each.tokens, 0));
  const models = someOf([...new Set(unpriced.map(({ model }) => model ?? "no model"))], 1);
  return `${tokens} tokens have no price (${models})${rankedBy === "tokens" ? ", so rows are ranked by tokens" : "; see `tollbook doctor`"}`;
}

function damageNote({ unmeasured, replayed }: Summary, { files, problems }: Coverage): string {
  const warnings = problemCount(problems.filter(({ severity }) => severity === "warning"));
  const parts = [
    files.failed > 0 && `Incomplete: ${counted(files.failed, "file")} failed`,
    warnings > 0 && counted(warnings, "warning"),
    unmeasured > 0 && `${counted(unmeasured, "run")} logged no counts`,
    replayed > 0 && `${counted(replayed, "replay")} left out`,
  ];
  return parts.filter(Boolean).join("; ");
}

/** At most three lines: what is estimated, what is unpriced, and what is damaged or left out. */
export function notesOn(total: Summary, coverage: Coverage, rankedBy: string | null = null): string[] {
  return [estimateNote(total), unpricedNote(total, rankedBy), damageNote(total, coverage)].filter(
    (note) => note !== "",
  );
}
