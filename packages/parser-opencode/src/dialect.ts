/* OpenCode's forks write the same formats. A dialect says whose a log is, and where its meaning differs. */
import { type Claim, isPresent, type Picked } from "@tollbook/core/parser";
import type { Database } from "@tollbook/sqlite";

/** What a fork adds to a step's finish. OpenCode itself does not measure its steps. */
export const STEP_MEASURES = { metrics: {}, time: { elapsed: true } } as const;

export const isMeasured = (step: Picked<typeof STEP_MEASURES> | null | undefined): boolean =>
  isPresent(step?.metrics) || isPresent(step?.time?.elapsed);

/** The surer claim wins, so OpenCode's own dialect finds only plausible what a fork could be certain of. */
export interface Dialect {
  /** On the `step-finish` part of stdout or of a server's reply. */
  claimOnStep(step: Picked<typeof STEP_MEASURES> | null | undefined): Claim;
  /** On an export, by the major version that made its session. That is 0 if it names none. */
  claimOnVersion(major: number): Claim;
  /** Given by a fork, which is then offered each database before OpenCode. */
  ownsDatabase?(database: Database): boolean;
  /** Lines and messages with no step's finish bear no mark. They are a fork's only next to one that does. */
  isFork?: boolean;
  /** A message's `cost` has that of the subagents which it started added to it. Its steps have only their own. */
  costHoldsSubagents?: boolean;
}

export const majorOf = (version: unknown): number => (typeof version === "string" && Number.parseInt(version, 10)) || 0;

const LATEST_MAJOR = 2;

export const OPENCODE: Dialect = {
  claimOnStep: (step) => (isMeasured(step) ? "plausible" : "certain"),
  claimOnVersion: (major) => (major > LATEST_MAJOR ? "plausible" : "certain"),
};
