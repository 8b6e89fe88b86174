/* The rule for a total of a whole session, beside another source's totals of its parts. */
import { groupBy } from "../collections.js";
import type { Reading, UsageObservation } from "../contract/observation.js";
import type { Reconciled } from "../contract/reconciled.js";
import type { TotalRules } from "../contract/rules.js";
import { totalTokens } from "../contract/tokens.js";
import type { Sessions } from "./sessions.js";
import { remaindersOf, subtractTokens } from "./totals.js";

/** As `remaindersOf`. The parts are settled first, since the whole holds what they add. */
export function nestedRemaindersOf(
  readings: readonly Reading[],
  requests: readonly Reconciled[],
  sessions: Sessions,
  rules: TotalRules = {},
): Reconciled[] {
  const { wholeSession } = rules;
  if (!wholeSession) return remaindersOf(readings, requests, sessions, rules);
  const isWhole = ({ source }: Pick<Reading, "source">): boolean => wholeSession.includes(source);
  const ofParts = readings.filter((each) => !isWhole(each));
  const ofWhole = readings.filter((each) => isWhole(each) || each.itemised);
  const byWhole = groupBy(requests, isWhole);
  const parts = remaindersOf(ofParts, byWhole.get(false) ?? [], sessions, rules);
  const bySession = groupBy(parts, ({ session }) => session);
  for (const [session, undated] of groupBy(byWhole.get(true) ?? [], ({ session }) => session))
    subtractTokens(bySession.get(session) ?? [], undated as UsageObservation[]);
  const known = requests.concat(parts.filter(({ tokens }) => totalTokens(tokens) > 0));
  return parts.concat(remaindersOf(ofWhole, known, sessions, rules));
}
