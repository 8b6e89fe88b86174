import { isPresent, jsonFormat, type Picked, type SkipRule, text, time, totalTokens } from "@tollbook/core/parser";
import { observeResponse, observeTask, observeTotal, TASK, tokensOf } from "./session.js";

const FIELDS = {
  type: true,
  subtype: true,
  session_id: true,
  uuid: true,
  mcp_servers: true,
  cwd: true,
  model: true,
  reasoning_effort: true,
  timestamp: true,
  role: true,
  id: true,
  toolName: true,
  usage: {
    input_tokens: true,
    cache_read_input_tokens: true,
    cache_creation_input_tokens: true,
    output_tokens: true,
    factory_credits: true,
  },
} as const;
type Line = Picked<typeof FIELDS>;

const STREAMED_TYPES = new Set<unknown>(["message", "tool_call", "tool_result", "completion"]);
const SKIP: SkipRule = {
  head: /\{"type":"tool_result"/y,
  unlessHolding: ["system", "message", "tool_call", "completion", "result"].map((type) => `{"type":"${type}"`),
};

const isInit = ({ type, subtype }: Line): boolean => type === "system" && subtype === "init";

/** The first line and the result have a shape that several programs share, so each needs a key that is Droid's own. */
function recognise(line: Line): boolean {
  if (typeof line.session_id !== "string" || isPresent(line.uuid)) return false;
  if (isInit(line)) return isPresent(line.reasoning_effort) && isPresent(line.model) && !isPresent(line.mcp_servers);
  if (line.type === "result") return isPresent(line.usage?.factory_credits);
  return STREAMED_TYPES.has(line.type) && typeof line.timestamp === "number";
}

/** `droid exec -o stream-json` and `-o json`. */
export const stdout = jsonFormat({
  name: "stdout",
  fields: FIELDS,
  recognise,
  open(sink) {
    /** By session, since several runs can write to one file at once. */
    const running = new Map<string, { id: string; model: string | null; effort: string | null; answered: boolean }>();
    let runs = 0;

    function start(session: string, { cwd, model, reasoning_effort }: Line) {
      const run = {
        id: `${session}:run-${++runs}`,
        model: text(model),
        effort: text(reasoning_effort),
        answered: false,
      };
      running.set(session, run);
      sink.observe("session", { id: session, session, directory: text(cwd) });
      sink.observe("start", { id: run.id, session, model: run.model });
      return run;
    }

    return {
      skip: SKIP,
      read(line) {
        const { type, usage } = line;
        const [session, timeMs] = [text(line.session_id), time(line.timestamp)];
        if (session === null || type === "tool_result") return;
        const run = (isInit(line) ? undefined : running.get(session)) ?? start(session, line);
        if (type === "tool_call" || line.role === "assistant") {
          run.answered = true;
          observeResponse(sink, session, timeMs, run.model);
          if (line.toolName === TASK) observeTask(sink, session, text(line.id), timeMs);
        } else if (type === "completion" || type === "result") {
          const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = usage ?? {};
          const tokens = tokensOf(input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens);
          if (tokens && totalTokens(tokens) > 0) {
            if (!run.answered) observeResponse(sink, session, timeMs, run.model);
            // The model goes with the responses, so that the settings file's comes first.
            observeTotal(sink, session, tokens, null, run.effort);
          } else if (!tokens || run.answered) {
            sink.observe("start", { id: `${run.id}:uncounted`, session, timeMs, model: run.model, response: true });
          }
          sink.observe("finish", { id: run.id, session });
          running.delete(session);
        }
      },
    };
  },
});
