import { unpack } from "../batch/unpack.js";
import type { Observation } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import { totalTokens } from "../contract/tokens.js";
import type { Problem } from "../problems.js";
import { mergeById } from "./copies.js";
import type { Family } from "./families.js";
import { mergeSessions, ofKind } from "./sessions.js";

/**
 * A family's observations. Where a ledger holds one from two revisions of a parser, the newer
 * stands alone: merging would keep the larger count, and a correction may be downward.
 */
export function observationsOf({ members }: Family): Observation[] {
  const observations: Observation[] = [];
  const revision = members[0]?.batch.revision;
  if (members.every(({ batch }) => batch.revision === revision)) {
    for (const { batch, file } of members) unpack(batch, file, observations);
    return observations;
  }
  const read = members.flatMap(({ batch, file }) =>
    unpack(batch, file).map((observation) => ({ observation, revision: batch.revision })),
  );
  const newest = new Map<string, number>();
  const identity = ({ kind, id }: Observation): string => `${kind} ${id}`;
  for (const each of read)
    newest.set(identity(each.observation), Math.max(each.revision, newest.get(identity(each.observation)) ?? 0));
  return read
    .filter((each) => each.revision === newest.get(identity(each.observation)))
    .map((each) => each.observation);
}

const counts = ({ kind, tokens, webSearches, reportedUsd, figure }: Observation): boolean =>
  kind === "unmeasured" ||
  (kind === "usage" && (totalTokens(tokens) > 0 || webSearches > 0 || (reportedUsd ?? figure?.usd ?? 0) > 0));

/** The usage and the unmeasured runs of one family, each once. A parser's failure costs the family. */
export function reconcile(
  harness: string,
  observations: readonly Observation[],
  parser: Parser | undefined,
  report: (problem: Problem) => void,
): Observation[] {
  const file = observations[0]?.file.path ?? null;
  if (!parser && observations.some(({ kind, note }) => kind === "reading" || note !== null)) {
    const message = `the usage of ${harness} cannot be added up without its parser; load that with --parser`;
    report({ severity: "error", code: "missing-parser", file, line: null, message });
    return [];
  }
  // What a reader already knows to be unmeasured needs no parser's judgement.
  const known = ofKind(observations, "unmeasured");
  const rest = known.length === 0 ? observations : observations.filter(({ kind }) => kind !== "unmeasured");
  try {
    const records = (parser?.reconcile ?? mergeSessions)(rest, (at, code, message) =>
      report({ severity: "warning", code, file: at.file.path, line: at.line || null, message }),
    ).filter(counts);
    if (known.length === 0) return records;
    const alreadyUnmeasured = new Set(
      records.filter(({ kind }) => kind === "unmeasured").map(({ session }) => session),
    );
    return [
      ...records,
      ...mergeById(known).filter(({ session }) => session === null || !alreadyUnmeasured.has(session)),
    ];
  } catch (error) {
    const message = `the ${harness} parser failed to reconcile this session (${error instanceof Error ? error.name : "no error"}); it is not counted`;
    report({ severity: "error", code: "parser-error", file, line: null, message });
    return [];
  }
}
