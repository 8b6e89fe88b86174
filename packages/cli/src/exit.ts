import type { Problem, Verdict } from "@tollbook/core";

export const EXIT = { done: 0, failed: 1, misuse: 2, reached: 3, incomplete: 4 } as const;

export function exitCodeFor(problems: readonly Problem[], verdict: Verdict = "within"): number {
  if (verdict === "reached") return EXIT.reached;
  return verdict === "unknown" || problems.some(({ severity }) => severity === "error") ? EXIT.incomplete : EXIT.done;
}
