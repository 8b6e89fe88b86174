import { type Claim, isPresent, type SkipRule } from "@tollbook/core/parser";
import type { Line } from "./fields.js";

/** Types that are too plain to claim a log by, but keep one that is already pi's. */
const PLAIN_TYPE = /^(?:(?:model|thinking_level)_change|session_info|message_update|tool_execution_\w+|turn_start)$/;

export function recognise(line: Line, _path: string, ongoing: boolean): Claim {
  switch (line.type) {
    case "session":
      return typeof line.id === "string" && typeof line.timestamp === "string" && typeof line.cwd === "string";
    case "message":
    case "message_start":
    case "message_end":
    case "turn_end":
      return (
        typeof line.message?.role === "string" &&
        (typeof line.message.timestamp === "number" || isPresent(line.message.usage?.cacheRead))
      );
    case "compaction":
    case "branch_summary":
    case "usage":
      return (
        typeof line.timestamp === "string" && isPresent(line.id) && (ongoing || isPresent(line.usage?.cost?.total))
      );
    case "entry_appended":
      return typeof line.entry?.timestamp === "string";
    case "agent_start":
    case "agent_end":
    case "agent_settled":
    case "compaction_start":
    case "compaction_end":
      return line.timestamp === undefined && (ongoing || isPresent(line.result?.tokensBefore) || "plausible");
    default:
      return ongoing && typeof line.type === "string" && PLAIN_TYPE.test(line.type);
  }
}

/** An extension's tool may report usage, and a tear in its result must be a gap. So only pi's own tools are skipped. */
export const SKIP_IN_SESSION_FILE: SkipRule = {
  lead: /\{"type":"message","id":"[^"]*","parentId":[^,]*,"timestamp":"[^"]*","message":\{"role":"/y,
  head: /user"|system"|toolResult","toolCallId":"[^"]*","toolName":"(?:read|bash|edit|write|grep|find|ls)"/y,
  // Another entry, a result's own usage, or a header. Each has a capital, which makes the search fast.
  unlessHolding: ['"parentId":', '"cacheRead":', 'Z","cwd":'],
};

export const SKIP_ON_STDOUT: SkipRule = {
  head: /\{"type":"(?:message_update|tool_execution_\w+|turn_start|turn_end)"/y,
  unlessHolding: ["session", "message", "agent_", "compaction", "entry_"].map((type) => `{"type":"${type}`),
};
