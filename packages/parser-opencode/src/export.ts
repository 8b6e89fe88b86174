import { items, type JsonFormat, jsonFormat, text, time } from "@tollbook/core/parser";
import { Counters } from "./counters.js";
import { type Dialect, majorOf } from "./dialect.js";
import { ENTRY, observeEntry } from "./entry.js";
import { MESSAGE, observeSession, SESSION } from "./message.js";
import { observeSubagent, TOOL_CALL, toolsIn } from "./subagents.js";

/** `opencode export` in 1.x, where a message is `{info, parts}`, and `opencode session export` in 2.x, where it is flat. */
export const sessionExport = (dialect: Dialect): JsonFormat =>
  jsonFormat({
    name: "export",
    fields: { info: { ...SESSION, version: true }, messages: [{ ...MESSAGE, ...ENTRY, content: [TOOL_CALL] }] },
    recognise: ({ info, messages }) =>
      typeof info?.id === "string" &&
      info.id.startsWith("ses_") &&
      Array.isArray(messages) &&
      dialect.claimOnVersion(majorOf(info.version)),
    open: (sink) => ({
      read({ info, messages }) {
        if (!info) return;
        observeSession(sink, info);
        const inSubagent = text(info.parentID) !== null;
        const counters = new Counters(sink);
        items(messages).forEach((message, index) => {
          sink.row("messages", index, () => {
            if (!message) return;
            observeEntry(sink, dialect, message, info.id, inSubagent);
            for (const call of items(message.content))
              observeSubagent(sink, call, text(info.id), time(message.time?.created));
            if (message.type === "assistant" || message.type === "compaction")
              counters.observeMessage(message, {
                id: message.id,
                sessionID: info.id,
                inSubagent,
                tools: toolsIn(items(message.content)),
              });
          });
        });
        if (info.location) counters.observeCounters(info);
      },
    }),
  });
