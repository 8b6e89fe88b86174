import {
  isPresent,
  items,
  jsonFormat,
  type Observed,
  type Picked,
  type SkipRule,
  type Tokens,
  text,
  toolsIn,
} from "@tollbook/core/parser";
import { requestId, startsSubagent, subagentId, tokensOf, unseenId } from "./usage.js";

const USAGE = {
  input_tokens: true,
  cache_read_input_tokens: true,
  cache_creation_input_tokens: true,
  output_tokens: true,
} as const;
const SKIP: SkipRule = {
  head: /\{"type":"user"/y,
  unlessHolding: ['{"type":"assistant"', '{"type":"system"', '{"type":"result"'],
};

function streamTokens(usage: Picked<typeof USAGE>): Tokens | undefined {
  if (!isPresent(usage.input_tokens) || !isPresent(usage.output_tokens)) return undefined;
  return tokensOf(
    usage.input_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
    usage.output_tokens,
  );
}

/** `amp -x --stream-json`. */
export const stdout = jsonFormat({
  name: "stdout",
  fields: {
    type: true,
    subtype: true,
    session_id: true,
    cwd: true,
    parent_tool_use_id: true,
    message: { model: true, content: [{ type: true, id: true, name: true }], usage: USAGE },
    usage: USAGE,
  },
  recognise: ({ type, session_id }) =>
    typeof type === "string" && typeof session_id === "string" && session_id.startsWith("T-"),
  open(sink) {
    let run: Observed<"start"> | undefined;
    const opened = new Set<string>();
    let runs = 0;
    let answered = false;
    let measured = false;
    return {
      skip: SKIP,
      read({ type, subtype, session_id, cwd, parent_tool_use_id, message, usage }) {
        const session = text(session_id) as string;
        const where = { session, directory: run?.session === session ? run.directory : null };
        const isInit = type === "system" && subtype === "init";
        // With no total to make up for them, the responses before a log's first line are lost.
        if (!isInit && type !== "user" && !opened.has(session) && !(type === "result" && usage))
          sink.observe("start", { id: `${session}:lost-opening`, session });
        if (type !== "user") opened.add(session);
        if (isInit) {
          run = { ...where, id: `${session}:run-${++runs}`, directory: text(cwd) };
          [answered, measured] = [false, false];
          sink.observe("start", run);
        } else if (type === "assistant") {
          answered = true;
          for (const block of items(message?.content).filter(startsSubagent))
            sink.observe("unseen-subagent", { ...where, id: unseenId(session, block?.id) });
          if (!message?.usage) return;
          const tokens = streamTokens(message.usage);
          if (!tokens) return sink.drift(session);
          measured = true;
          const agent = text(parent_tool_use_id);
          const own = agent === null ? session : subagentId(session, agent);
          if (agent !== null) sink.observe("session", { id: own, session: own, parent: session });
          sink.observe("usage", {
            ...where,
            id: requestId(session, tokens),
            session: own,
            agent,
            model: text(message.model),
            tools: toolsIn(message.content, "tool_use"),
            tokens,
          });
        } else if (type === "result") {
          const tokens = !measured && usage && streamTokens(usage);
          const id = tokens && `${requestId(session, tokens)}:result`;
          if (id) sink.observe("reading", { ...where, id, counter: id, tokens });
          else if (answered && !measured) sink.drift(session);
          if (run?.session === session) sink.observe("finish", { id: run.id, session: run.session });
        }
      },
    };
  },
});
