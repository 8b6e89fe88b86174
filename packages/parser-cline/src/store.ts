import { count, jsonFormat, type Picked, type Sink, text, time } from "@tollbook/core/parser";
import { createdMsOf, MESSAGE_FILE, readMessageFile } from "./messages.js";

const MANIFEST = {
  session_id: true,
  messages_path: true,
  pid: true,
  status: true,
  started_at: true,
  cwd: true,
  metadata: { git: { branch: true }, usage: { inputTokens: true } },
} as const;

function readManifest(
  sink: Sink,
  { session_id, pid, status, started_at, cwd, metadata }: Picked<typeof MANIFEST>,
): void {
  const session = text(session_id);
  if (session === null) return;
  const place = { directory: text(cwd), branch: text(metadata?.git?.branch) };
  sink.observe("session", { id: session, session, timeMs: createdMsOf(session), ...place });
  const timeMs = time(started_at);
  // The process is in the id, so that the end of one run does not stand for a later one that was killed.
  sink.observe(status === "running" ? "start" : "finish", { id: `${session}:run-${count(pid)}`, session, timeMs });
  // The totals include a fork's copies, so they only show that there must be a message file.
  if (count(metadata?.usage?.inputTokens) > 0) sink.observe("start", { id: `${session}:messages`, session, timeMs });
}

/** The files of a session's folder. They are one format, since core reconciles all sessions together once it has two. */
export const store = jsonFormat({
  name: "session file",
  fields: { ...MESSAGE_FILE, ...MANIFEST, source_prefix_hash: true },
  recognise({ sessionId, agent, messages, session_id, messages_path, status, source_prefix_hash }) {
    if (!Array.isArray(messages))
      return typeof messages_path === "string" && typeof session_id === "string" && typeof status === "string";
    if (typeof source_prefix_hash === "string") return "repeat";
    return typeof sessionId === "string" && sessionId !== "" && typeof agent === "string";
  },
  open: (sink) => ({
    read: (file) => (Array.isArray(file.messages) ? readMessageFile(sink, file) : readManifest(sink, file)),
  }),
});
