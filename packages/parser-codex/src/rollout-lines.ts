/* What is taken from the lines of a rollout, and which of them need no decoding. */
import type { Picked, SkipRule } from "@tollbook/core/parser";
import { limitNamedIn } from "./quota.js";
import { PAYLOAD } from "./thread.js";

export const FIELDS = { timestamp: true, type: true, payload: PAYLOAD } as const;

export type Line = Picked<typeof FIELDS>;

export const kindOf = ({ type, payload }: Line): unknown => (type === "event_msg" ? payload?.type : type);

const OPENING = '{"timestamp":"';
/** Spelt out, it is matched with no loop. */
const USUAL_TIME = String.raw`\d\d\d\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d\d\dZ`;
const EVENT = String.raw`event_msg","payload":\{"type":"`;
const ITEM = String.raw`response_item","payload":\{"type":"`;
const IDS = '(?:"(?:id|call_id|status)":"[^"]*",)*';

const EVENTS = String.raw`item_completed"(?:[^{]*\{"type":"(?!SubAgent|McpToolCall)|(?![^{]*\{"type":"(?:SubAgent|McpToolCall)))|(?:agent_message|agent_reasoning|user_message|exec_command_\w+|patch_apply_\w+)"`;
/** A prompt matters only if it is a skill's. */
const PROMPT = String.raw`message",${IDS}"role":"(?:user|developer|system)"(?![^[]*\[\{"type":"input_text","text":"<skill>)`;

/** A call that starts a subagent is left out, since its id matters too. */
const CALL = String.raw`(function_call|custom_tool_call)",${IDS}"name":"(?!spawn_agent")([\w.-]+)",(?:"namespace":"([\w.-]+)",)?"(?:arguments|input)":`;
const REPLY = `(reasoning)"|message",${IDS}"role":"assistant"`;

/** Of the model's output, only its time matters, and the tool that it calls. */
function outputIn(match: RegExpExecArray, line: string): Line | null {
  const name = match[2];
  // The order of keys varies between versions.
  if (name !== undefined && line.includes('pace":', match.index + match[0].length)) return null;
  const type = match[1] ?? match[4] ?? "message";
  return {
    timestamp: match.input.slice(OPENING.length, line.indexOf('"', OPENING.length)),
    type: "response_item",
    payload: { type, role: type === "message" ? "assistant" : undefined, name, namespace: match[3] },
  };
}

export const SKIP: SkipRule = {
  lead: new RegExp(String.raw`\{"timestamp":"(?:${USUAL_TIME}|[^"]*)",(?:"ordinal":\d+,)?"type":"`, "y"),
  head: new RegExp(`${ITEM}(?:[^"]*"(?<=_output")|${PROMPT})|${EVENT}(?:${EVENTS})|compacted"|world_state"`, "y"),
  // The marker is the end of a line's own timestamp.
  unlessHolding: ['Z","'],
  abridged: { head: new RegExp(`${ITEM}(?:${CALL}|${REPLY})`, "y"), shortValue: outputIn },
};

/** In a turn that has records, counts serve only to know the total and the quota that it ended on. */
export const SKIP_COUNTS: SkipRule = {
  ...SKIP,
  latestOnly: {
    head: new RegExp(String.raw`${EVENT}token_count","info":\{`, "y"),
    neededBy(line: Line) {
      const kind = kindOf(line);
      return kind === "token_count" || kind === "task_started" || kind === "session_meta";
    },
    seriesOf: limitNamedIn,
  },
};
