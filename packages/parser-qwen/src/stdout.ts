import {
  type Claim,
  count,
  isPresent,
  jsonFormat,
  type Observed,
  type Picked,
  type SkipRule,
  type Tokens,
  text,
  toolsIn,
} from "@tollbook/core/parser";
import { tokensOf } from "./tokens.js";

/** The counter of a result's usage, which runs on through all of a session's runs. */
export const SESSION_TOTAL = "session";

const USAGE = {
  input_tokens: true,
  cache_read_input_tokens: true,
  cache_creation_input_tokens: true,
  output_tokens: true,
  total_tokens: true,
} as const;
const FIELDS = {
  type: true,
  subtype: true,
  uuid: true,
  session_id: true,
  cwd: true,
  model: true,
  qwen_code_version: true,
  parent_tool_use_id: true,
  message: { id: true, model: true, content: [{ type: true, name: true }], usage: USAGE },
  usage: USAGE,
} as const;

type Line = Picked<typeof FIELDS>;

const SKIP: SkipRule = {
  head: /\{"type":"(?:user|stream_event)","uuid"/y,
  unlessHolding: ['"usage":{', '"subtype":"init"'],
};

/** Thoughts have no field here. Those outside the output are what the total has beyond the other counts. */
function tokensIn(usage: Line["usage"]): Tokens | null {
  const { input_tokens: prompt, cache_read_input_tokens: cached, output_tokens: output, total_tokens } = usage ?? {};
  const thoughts = Math.max(0, count(total_tokens) - count(prompt) - count(output));
  return tokensOf(prompt, cached, output, thoughts, total_tokens);
}

const isInit = (line: Line): boolean => line.type === "system" && line.subtype === "init";

/** Other programs print these types of line, so even in its own run it takes only counts of its own shape. */
function recognise(line: Line, _path: string, ongoing: boolean): Claim {
  if (typeof line.session_id !== "string") return false;
  if (isInit(line)) return isPresent(line.qwen_code_version);
  if (typeof line.uuid !== "string") return false;
  if (line.type !== "assistant" && line.type !== "result")
    return ongoing && (line.type === "user" || line.type === "stream_event");
  const usage = line.usage ?? line.message?.usage;
  if (usage?.cache_creation_input_tokens !== undefined) return false;
  if (ongoing || line.message?.id === line.uuid) return true;
  return isPresent(usage?.total_tokens) && isPresent(usage?.input_tokens) && "plausible";
}

/** `-o stream-json`, and `-o json`, which has the same objects in one array. */
export const stdout = jsonFormat({
  name: "stdout",
  fields: FIELDS,
  recognise,
  imitations: {
    isSuspect: (line) => isInit(line) && !isPresent(line.qwen_code_version),
    // A torn opening line names no program, and may be its own.
    isForeign: (keys) => keys.some((key) => key.endsWith("_version")),
    logOf: (line) => line.session_id,
  },
  open(sink) {
    /** By session. Every run of a session opens with the same line, so only a count tells them apart. */
    const open = new Map<string | null, Observed<"start">>();
    let runs = 0;
    return {
      skip: SKIP,
      read(line) {
        if (line.type === "user" || line.type === "stream_event") return;
        const session = text(line.session_id);
        let run = open.get(session);
        if (!run || isInit(line)) {
          run = { id: `${session}:run-${++runs}`, session, directory: text(line.cwd), model: text(line.model) };
          open.set(session, run);
          sink.observe("start", run);
        }
        if (isInit(line)) return;
        const [{ directory }, tokens] = [run, tokensIn(line.usage ?? line.message?.usage)];
        if (!tokens) return sink.drift(session);
        if (line.type === "result") {
          // Under one id, the largest total stands, in whatever order the runs were saved.
          sink.observe("reading", { session, directory, id: `${session}:total`, counter: SESSION_TOTAL, tokens });
          sink.observe("finish", run);
          open.delete(session);
        } else if (tokens.input + tokens.cacheRead + tokens.output > 0) {
          const tools = toolsIn(line.message?.content, "tool_use");
          const [model, agent] = [text(line.message?.model), text(line.parent_tool_use_id)];
          sink.observe("usage", { session, directory, id: `${text(line.uuid)}`, model, agent, tokens, tools });
        }
      },
    };
  },
});
