import { damaged, type Sink, type StoreFormat } from "@tollbook/core/parser";
import { type Database, isSqlite, readDatabase } from "@tollbook/sqlite";
import { type Message, observeMessage, observeSession, projectOf, type Session } from "./message.js";

/* Only the tables named here are ever read: the same file holds the user's credentials. */

/** SQL cuts these out of a row, whose `data` can hold all of a response's text and tool output. */
const TAKEN = ["role", "tokens", "cost", "modelID", "providerID", "model", "path", "time", "error.name", "error.type"];
const EXTRACT = `iif(json_valid(data), json_extract(data, ${TAKEN.map((key) => `'$.${key}'`).join(", ")}), null)`;

function readMessages(database: Database, table: "message" | "session_message", sink: Sink): void {
  const isV1 = table === "message";
  // A compaction is a large request with a row type of its own.
  const rows = database.rows(
    table,
    ["id", "session_id", `json(${EXTRACT})`],
    isV1 ? "true" : "type in ('assistant', 'compaction')",
  );
  for (const [row, id, sessionID, taken] of rows) {
    sink.row(table, row, () => {
      if (!Array.isArray(taken)) throw damaged("the row's data is not valid JSON");
      const [role, tokens, cost, modelID, providerID, model, path, time, errorName, errorType] = taken;
      const message: Message = {
        id,
        sessionID,
        tokens,
        cost,
        modelID,
        providerID,
        model,
        path,
        time,
        error: errorName ?? errorType,
      };
      if (!isV1 || role === "assistant") observeMessage(sink, message, isV1 ? "v1" : "v2");
    });
  }
}

function readSessions(
  database: Database,
  table: "session" | "session_v2",
  projects: ReadonlyMap<unknown, string | null>,
  sink: Sink,
): void {
  const present = new Set(database.columns(table));
  const wanted = [
    "id",
    "parent_id",
    "directory",
    "project_id",
    "time_created",
    "fork_session_id",
    "cost",
    "tokens_input",
    "tokens_output",
    "tokens_reasoning",
    "tokens_cache_read",
    "tokens_cache_write",
  ];
  const rows = database.rows(
    table,
    wanted.map((column) => (present.has(column) ? column : "null")),
  );
  for (const [
    row,
    id,
    parentID,
    directory,
    projectId,
    created,
    fork,
    cost,
    input,
    output,
    reasoning,
    read,
    write,
  ] of rows) {
    const info: Session = {
      id,
      parentID,
      directory,
      time: { created },
      fork: fork ? {} : null,
      cost,
      tokens: { input, output, reasoning, cache: { read, write } },
    };
    sink.row(table, row, () =>
      observeSession(sink, info, { counted: table === "session_v2", project: projects.get(projectId) ?? null }),
    );
  }
}

function readStore(database: Database, sink: Sink): boolean {
  const hasMessages = (table: string): boolean =>
    database.hasTable(table) &&
    ["session_id", "time_created", "data"].every((column) => database.columns(table).includes(column));
  const messageTables = (["message", "session_message"] as const).filter(hasMessages);
  if (messageTables.length === 0) return false;
  const hasProjects = database.hasTable("project") && database.columns("project").includes("worktree");
  const projects = new Map(
    hasProjects
      ? [...database.rows("project", ["id", "worktree"])].map(([, id, worktree]) => [id, projectOf(worktree)])
      : [],
  );
  // Counters come last: if damage cut the messages short, the rest would pass for side calls.
  if (database.hasTable("session")) readSessions(database, "session", projects, sink);
  for (const table of messageTables) readMessages(database, table, sink);
  if (database.hasTable("session_v2")) readSessions(database, "session_v2", projects, sink);
  return true;
}

/** Both schemas, which an upgraded file holds side by side. */
export const database: StoreFormat = {
  kind: "store",
  name: "database",
  recognise: isSqlite,
  read: async (path, sink) => readDatabase(path, (opened) => readStore(opened, sink)),
};
