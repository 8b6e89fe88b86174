/* Finds the subagents that a session started and that neither a log nor its counter holds. */
import { groupBy, NO_TOKENS, type Reconciled, reconciled } from "@tollbook/core/parser";
import { SIDECHAIN } from "./response.js";
import { startsSubagent } from "./tool-calls.js";

/** It is asked of every request, and `some` would be a call for each tool. */
export function callsSubagent({ tools }: Reconciled): boolean {
  for (let at = 0; at < tools.length; at++) if (startsSubagent(tools[at])) return true;
  return false;
}

const inOrder = (a: Reconciled, b: Reconciled): number =>
  a.timeMs - b.timeMs || a.line - b.line || (a.id < b.id ? -1 : 1);

/** Stdout leaves out a foreground subagent's last response, so its caller goes on while it seems to be using a tool. */
function lacksEnding(last: Reconciled, requests: readonly Reconciled[]): boolean {
  if (last.source !== "stdout" || last.tools.length === 0) return false;
  return requests.some((request) => request.agent === null && inOrder(request, last) > 0);
}

/**
 * A gap for each call that has no subagent of its own. A transcript does not say which call started which, so each
 * takes the next to begin. `counted` are the requests that the session's counter holds, and their subagents with them.
 */
export function unseenSubagents(requests: readonly Reconciled[], counted: ReadonlySet<Reconciled>): Reconciled[] {
  const callers = requests.filter(callsSubagent);
  if (callers.every((caller) => counted.has(caller))) return [];
  const byAgent = groupBy(requests.toSorted(inOrder), ({ agent }) => agent);
  const lastUnnamedMs = byAgent.get(SIDECHAIN)?.at(-1)?.timeMs ?? -1;
  const firsts = [...byAgent]
    .filter(([agent, own]) => agent !== null && agent !== SIDECHAIN && !lacksEnding(own.at(-1) as Reconciled, requests))
    .map(([, own]) => own[0] as Reconciled);
  const gaps: Reconciled[] = [];
  // The latest call chooses first, so that a missing subagent falls to the call that lacks it.
  for (const caller of callers.sort(inOrder).reverse()) {
    caller.tools.filter(startsSubagent).forEach((_, index) => {
      const at = firsts.findIndex(({ timeMs, agent }) => timeMs >= caller.timeMs && agent !== caller.agent);
      if (at >= 0) firsts.splice(at, 1);
      if (at >= 0 || counted.has(caller) || lastUnnamedMs >= caller.timeMs) return;
      gaps.push(reconciled(caller, { ...NO_SPEND, kind: "unseen-subagent", id: `${caller.id}:subagent-${index + 1}` }));
    });
  }
  return gaps;
}

const NO_SPEND: Partial<Reconciled> = {
  tokens: NO_TOKENS,
  webSearches: 0,
  reportedUsd: null,
  sharedCost: null,
  uncovered: null,
  placeholder: false,
  tools: [],
  copies: [],
};
