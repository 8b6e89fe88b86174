import { items, type Picked, type Sink, text, time } from "@tollbook/core/parser";
import { type Dialect, STEP_MEASURES } from "./dialect.js";
import { costOfSteps, MESSAGE, observeMessage } from "./message.js";
import { observeSubagent, startsSubagent, TOOL_CALL, toolsIn } from "./subagents.js";
import { hasCounts, TOKENS } from "./tokens.js";

/** A 1.x message with its parts, as an export and the server both give it. */
export const ENTRY = {
  info: MESSAGE,
  parts: [{ ...TOOL_CALL, ...STEP_MEASURES, type: true, tokens: TOKENS, cost: true }],
} as const;

export const finishesIn = ({ parts }: Picked<typeof ENTRY>) =>
  items(parts).flatMap((part) => (part?.type === "step-finish" ? [part] : []));

export function observeEntry(
  sink: Sink,
  { costHoldsSubagents }: Dialect,
  { info, parts }: Picked<typeof ENTRY>,
  sessionID: unknown,
  inSubagent = false,
): void {
  for (const call of items(parts)) observeSubagent(sink, call, text(sessionID), time(info?.time?.created));
  if (info?.role !== "assistant") return;
  const finishes = finishesIn({ parts });
  const steps = finishes.map(({ tokens }) => tokens).filter(hasCounts);
  const facts = { id: info.id, sessionID, inSubagent, tools: toolsIn(items(parts)) };
  const holdsOthers = costHoldsSubagents && startsSubagent(facts.tools);
  const own = holdsOthers ? { ...info, cost: costOfSteps(finishes.map(({ cost }) => cost)) } : info;
  observeMessage(sink, own, facts, "v1", steps.length > 1 ? steps : undefined);
}
