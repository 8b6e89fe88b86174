import { damaged, pickJson, type Sink, type StoreFormat } from "@tollbook/core/parser";
import { type Database, isSqlite, readDatabase } from "@tollbook/sqlite";
import { Counters } from "./counters.js";
import type { Dialect } from "./dialect.js";
import { costOfSteps, MESSAGE, observeMessage, observeSession, projectOf, type Session } from "./message.js";
import { readParts } from "./parts.js";
import { startsSubagent } from "./subagents.js";

/* Only the tables named here and in parts.ts are ever read: the same file holds the user's credentials. */

/** SQL cuts these out of a 2.x row, whose `data` holds all of a response's text and tool output. */
const TAKEN = ["tokens", "cost", "model", "time", "error.type", "agent"].map((key) => `'$.${key}'`).join(", ");

const SMALL_BLOBS_PER_PAGE = 1000;
const NOT_JSON = "the row's data is not valid JSON";

const TOOL_NAMES = `(select json_group_array(value ->> 'name') from json_each(data, '$.content') where type = 'object' and value ->> 'type' = 'tool')`;

/** Each child session's parent. */
type Parents = ReadonlyMap<unknown, unknown>;

function parentsOf(database: Database): Parents {
  const tables = ["session", "session_v2"].filter((table) => database.columns(table).includes("parent_id"));
  const rows = tables.flatMap((table) => [...database.rows(table, ["id", "parent_id"], "parent_id is not null")]);
  return new Map(rows.map(([, id, parent]) => [id, parent]));
}

/** A 1.x row is small, and quicker to pick from than to cut up in SQL. */
function readV1Messages(database: Database, sink: Sink, parents: Parents, dialect: Dialect): void {
  const parts = readParts(database, sink, dialect);
  // Without its parts, any message of a session that has children may have started one.
  const doubtful = new Set(parts.whole ? [] : parents.values());
  for (const [key, data] of database.blobs(
    "message",
    "json_array(rowid, id, session_id)",
    "data",
    SMALL_BLOBS_PER_PAGE,
  )) {
    const [row, id, sessionID] = key as [number, unknown, unknown];
    sink.row("message", row, () => {
      const message = pickJson(data, MESSAGE);
      if (!message) throw damaged(NOT_JSON);
      if (message.role !== "assistant") return;
      const tools = parts.tools.get(id);
      const holdsOthers = dialect.costHoldsSubagents && (startsSubagent(tools) || doubtful.has(sessionID));
      const own = holdsOthers ? { ...message, cost: costOfSteps(parts.stepCosts.get(id)) } : message;
      observeMessage(sink, own, { id, sessionID, tools, inSubagent: parents.has(sessionID) }, "v1");
    });
  }
}

function readV2Messages(database: Database, sink: Sink, counters: Counters, parents: Parents): void {
  const taken = `json(iif(json_valid(data), json_extract(data, ${TAKEN}), null))`;
  // A compaction is a large request with a row type of its own.
  for (const [row, id, sessionID, values, tools] of database.rows(
    "session_message",
    ["id", "session_id", taken, `json(iif(json_valid(data), ${TOOL_NAMES}, null))`],
    "type in ('assistant', 'compaction')",
  )) {
    sink.row("session_message", row, () => {
      if (!Array.isArray(values)) throw damaged(NOT_JSON);
      const [tokens, cost, model, time, error, agent] = values;
      const facts = { id, sessionID, tools: tools as string[], inSubagent: parents.has(sessionID) };
      counters.observeMessage({ tokens, cost, model, time, error, agent }, facts);
    });
  }
}

function readSessions(
  database: Database,
  table: "session" | "session_v2",
  projects: ReadonlyMap<unknown, string | null>,
  sink: Sink,
  counters?: Counters,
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
    const project = projects.get(projectId) ?? null;
    sink.row(table, row, () => {
      observeSession(sink, info, project);
      counters?.observeCounters(info, project);
    });
  }
}

function readStore(database: Database, sink: Sink, dialect: Dialect): boolean {
  const hasMessages = (table: string): boolean =>
    database.hasTable(table) &&
    ["session_id", "time_created", "data"].every((column) => database.columns(table).includes(column));
  const [hasV1, hasV2] = ["message", "session_message"].map(hasMessages);
  if ((!hasV1 && !hasV2) || dialect.ownsDatabase?.(database) === false) return false;
  const hasProjects = database.hasTable("project") && database.columns("project").includes("worktree");
  const projects = new Map(
    hasProjects
      ? [...database.rows("project", ["id", "worktree"])].map(([, id, worktree]) => [id, projectOf(worktree)])
      : [],
  );
  const counters = new Counters(sink);
  // Counters come last: if damage cut the messages short, the rest would pass for side calls.
  if (database.hasTable("session")) readSessions(database, "session", projects, sink);
  const parents = parentsOf(database);
  if (hasV1) readV1Messages(database, sink, parents, dialect);
  if (hasV2) readV2Messages(database, sink, counters, parents);
  if (database.hasTable("session_v2")) readSessions(database, "session_v2", projects, sink, counters);
  return true;
}

/** Both schemas, which an upgraded file holds side by side. */
export const database = (dialect: Dialect): StoreFormat => ({
  kind: "store",
  name: "database",
  recognise: (head) => isSqlite(head) && (dialect.ownsDatabase ? "certain" : "plausible"),
  read: async (path, sink) => readDatabase(path, (opened) => readStore(opened, sink, dialect)),
});
