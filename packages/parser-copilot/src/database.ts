import { type Sink, type StoreFormat, text, time } from "@tollbook/core/parser";
import { type Database, isSqlite, readDatabase } from "@tollbook/sqlite";
import { nameByStart } from "./totals.js";
import { COMPACTION, hasCounts, tokensOf, usdOf } from "./usage.js";

const REQUESTS = "assistant_usage_events";
const COLUMNS =
  "session_id created_at agent_id model reasoning_effort initiator total_nano_aiu input_tokens cache_read_tokens cache_write_tokens output_tokens reasoning_tokens";

/** A column that this version lacks is null. */
function rowsOf(database: Database, table: string, wanted: string): Iterable<[number, ...unknown[]]> {
  if (!database.hasTable(table)) return [];
  const present = database.columns(table);
  return database.rows(
    table,
    wanted.split(" ").map((name) => (present.includes(name) ? name : "null")),
  );
}

function readRequest(sink: Sink, row: [number, ...unknown[]]): void {
  const [rowId, sessionId, createdAt, agent, model, effort, initiator, nanoAiu, ...logged] = row;
  const [inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, reasoningTokens] = logged;
  const counts = { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, reasoningTokens };
  const [session, timeMs] = [text(sessionId), time(createdAt)];
  if (!hasCounts(counts)) sink.drift(session);
  sink.observe("usage", {
    id: `${session}:${timeMs}:${rowId}`,
    session,
    timeMs,
    agent: text(agent),
    model: text(model),
    effort: text(effort),
    note: initiator === COMPACTION ? COMPACTION : null,
    tokens: tokensOf(counts),
    reportedUsd: usdOf(nanoAiu),
  });
}

function readStore(database: Database, sink: Sink): boolean {
  // Old versions keep the same store without its table of requests.
  if (!database.hasTable(REQUESTS))
    return ["sessions", "turns", "checkpoints", "session_refs"].every((table) => database.hasTable(table));
  for (const [rowId, id, cwd, branch, createdAt] of rowsOf(database, "sessions", "id cwd branch created_at")) {
    sink.row("sessions", rowId, () => {
      const [session, timeMs] = [text(id) as string, time(createdAt)];
      const otherIds = timeMs === null ? null : [nameByStart(timeMs)];
      sink.observe("session", { id: session, otherIds, session, timeMs, directory: text(cwd), branch: text(branch) });
    });
  }
  for (const row of rowsOf(database, REQUESTS, COLUMNS)) sink.row(REQUESTS, row[0], () => readRequest(sink, row));
  return true;
}

/** `session-store.db`. */
export const database: StoreFormat = {
  kind: "store",
  name: "database",
  recognise: isSqlite,
  read: async (path, sink) => readDatabase(path, (opened) => readStore(opened, sink)),
};
