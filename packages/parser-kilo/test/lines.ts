import { readFileSync } from "node:fs";
import { join } from "node:path";
import { atMs, PRIVATE_MARKER, temporaryFolder } from "@tollbook/core/testing";
import { writeDatabase } from "@tollbook/sqlite";

/** Ten tokens of each output are reasoning, which is logged beside it. */
const tokens = ([input, read, write, output]) => ({
  ...{ total: input + read + write + output, input, output: output - 10 },
  ...{ reasoning: 10, cache: { write, read } },
});

export const call = (tool, child?) => ({
  ...{ type: "tool", tool, callID: `call_${child ?? tool}` },
  state: { status: "completed", output: PRIVATE_MARKER, metadata: { sessionId: child } },
});

/** A message with its parts. `added` is what its subagents cost. */
export const entry = (id, counts, { session = "ses_k", second = 1, cost = 0, added = 0, calls = [] } = {}) => ({
  info: {
    ...{ id, sessionID: session, role: "assistant", agent: "code", modelID: "gpt-5", providerID: "openai" },
    ...{ cost: cost + added, tokens: tokens(counts), path: { cwd: "/home/dev/webshop", root: "/home/dev/webshop" } },
    time: { created: atMs(second), completed: atMs(second + 1) },
  },
  parts: [
    { type: "step-start" },
    { type: "text", text: PRIVATE_MARKER },
    ...calls,
    {
      ...{ reason: calls.length > 0 ? "tool-calls" : "stop", type: "step-finish", tokens: tokens(counts), cost },
      ...{ time: { elapsed: 900 }, metrics: { generation: 80 } },
    },
  ],
});

export const session = (id = "ses_k", second = 0, more = {}) => ({
  ...{ id, directory: "/home/dev/webshop", title: PRIVATE_MARKER, version: "7.7.9" },
  ...{ time: { created: atMs(second) }, ...more },
});

export const sessionExport = (info, messages) => ({ info, messages });

export const stdout = (...entries) =>
  entries.flatMap(({ info: { id, sessionID, time }, parts }) =>
    parts.map((part, at) => ({
      type: part.type === "tool" ? "tool_use" : part.type.replace("-", "_"),
      ...{ timestamp: time.completed, sessionID, part: { id: `prt_${id}_${at}`, messageID: id, ...part } },
    })),
  );

const SCHEMA = `
  create table store.credential (value text);
  insert into store.credential values ('${PRIVATE_MARKER}');
  create table store.kilo_board (id text);
  create table store.session (id text, parent_id text, directory text, title text, version text, time_created integer);
  create table store.message (id text, session_id text, time_created integer, data text);
  create table store.part (message_id text, data text)`;

/** The bytes of a database. `change` is SQL that is run last. */
export function database(sessions, entries, change = "") {
  const path = join(temporaryFolder({ db: "" }), "db");
  writeDatabase(path, 0, (connection) => {
    connection.exec(`pragma store.synchronous = off; ${SCHEMA}`);
    for (const { id, parentID = null, directory, title, version, time } of sessions)
      connection.run("insert into session values (?, ?, ?, ?, ?, ?)", [
        id,
        parentID,
        directory,
        title,
        version,
        time.created,
      ]);
    for (const { info, parts } of entries) {
      const { id, sessionID, ...data } = info;
      connection.run("insert into message values (?, ?, 0, ?)", [id, sessionID, JSON.stringify(data)]);
      for (const part of parts) connection.run("insert into part values (?, ?)", [id, JSON.stringify(part)]);
    }
    if (change) connection.exec(change);
  });
  return readFileSync(path);
}
