import { isPresent, items, jsonFormat, type SkipRule, text, time } from "@tollbook/core/parser";
import { observeResponse, observeTask, sessionOfFile, TASK } from "./session.js";

const LATER_TYPES = new Set<unknown>(["message", "agent_turn_outcome", "compaction_state"]);
const SKIP: SkipRule = {
  head: /\{"type":"message",[^{]*\{"role":"user"/y,
  unlessHolding: ['{"type":"message"', '{"type":"session_start"'],
  // Of the responses, only the last and those that call a subagent matter.
  latestOnly: {
    head: /\{"type":"message",[^{]*\{"role":"assistant"/y,
    neededBy: () => true,
    seriesOf: (line) => (line.includes(TASK) ? null : ""),
  },
};

/** `<session>.jsonl`. It has no counts, and gives the session's place and time, and the work that needs a total. */
export const transcript = jsonFormat({
  name: "transcript",
  fields: {
    type: true,
    id: true,
    cwd: true,
    owner: true,
    callingSessionId: true,
    forkedAtMessageId: true,
    timestamp: true,
    message: { role: true, modelId: true, content: [{ type: true, id: true, name: true }] },
  },
  recognise({ type, id, owner, message }, _path, ongoing) {
    if (type === "session_start") return typeof id === "string" && isPresent(owner);
    // Other programs put messages in the same envelope.
    return ongoing ? LATER_TYPES.has(type) : type === "message" && typeof message?.modelId === "string";
  },
  open(sink) {
    let session: string | null = null;
    /** The id of a fork's last copied message, until that is read. */
    let lastCopy: string | null = null;
    let response: { timeMs: number | null; model: string | null } | undefined;
    let tasks: { call: string | null; timeMs: number | null }[] = [];

    function pause(): void {
      if (!response) return;
      session ??= sessionOfFile(sink.path) ?? "unnamed";
      sink.observe("start", { id: `${session}:responses`, session, response: true, ...response });
      observeResponse(sink, session, response.timeMs, response.model);
      for (const { call, timeMs } of tasks) observeTask(sink, session, call, timeMs);
      [response, tasks] = [undefined, []];
    }

    return {
      // A fork's last copied message may be any line.
      get skip() {
        return lastCopy === null ? SKIP : undefined;
      },
      pause,
      read({ type, id, cwd, callingSessionId, forkedAtMessageId, timestamp, message }) {
        if (type === "session_start") {
          pause();
          [session, lastCopy] = [text(id), text(forkedAtMessageId)];
          // The line's own `parent` is a fork's origin, which is another session.
          if (session)
            sink.observe("session", { id: session, session, directory: text(cwd), parent: text(callingSessionId) });
          return;
        }
        if (message?.role === "assistant") {
          const timeMs = time(timestamp);
          response = { timeMs, model: text(message.modelId) };
          for (const block of items(message.content))
            if (block?.type === "tool_use" && block.name === TASK) tasks.push({ call: text(block.id), timeMs });
        }
        if (lastCopy !== null && id === lastCopy) [lastCopy, response, tasks] = [null, undefined, []];
      },
    };
  },
});
