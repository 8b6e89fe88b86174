import { type Picked, type Sink, text } from "@tollbook/core/parser";

/** A tool call of either release line. 1.x has `tool`, `callID` and `sessionId`, and 2.x's stdout nests its metadata. */
export const TOOL_CALL = {
  id: true,
  callID: true,
  tool: true,
  name: true,
  state: { status: true, metadata: { sessionId: true, sessionID: true, metadata: { sessionID: true } } },
} as const;

export const toolsIn = (parts: readonly (Picked<typeof TOOL_CALL> | null)[]): string[] =>
  parts.flatMap((part) => (part?.state ? (text(part.tool ?? part.name) ?? []) : []));

const SUBAGENT_TOOLS = ["task", "subagent"];

export const startsSubagent = (tools: readonly string[] | undefined): boolean =>
  tools?.some((name) => SUBAGENT_TOOLS.includes(name)) === true;

/** A subagent is a child session, which its parent's stdout and export leave out. */
export function observeSubagent(
  sink: Sink,
  call: Picked<typeof TOOL_CALL> | null | undefined,
  session: string | null,
  timeMs: number | null,
): void {
  if (!call || !SUBAGENT_TOOLS.includes((call.tool ?? call.name) as string)) return;
  const { status, metadata } = call.state ?? {};
  const subagent = text(metadata?.sessionId ?? metadata?.sessionID ?? metadata?.metadata?.sessionID);
  const id = `${text(call.callID ?? call.id) ?? subagent ?? session}:unseen`;
  // A call that fails without naming a child has started none.
  sink.observe(subagent === null && status === "error" ? "finish" : "unseen-subagent", {
    id,
    session,
    subagent,
    timeMs,
  });
}
