/* The `part` table of 1.x. It is most of a database, and only tool names and some costs are wanted from it. */
import { obtain, type Sink, withTool } from "@tollbook/core/parser";
import { asBuffer, type Database, StoreError } from "@tollbook/sqlite";
import type { Dialect } from "./dialect.js";
import { startsSubagent } from "./subagents.js";

/** By message. */
export interface Parts {
  tools: Map<unknown, readonly string[]>;
  /** Read only for messages that started a subagent, and only where their own cost holds the subagent's. */
  stepCosts: Map<unknown, unknown[]>;
  /** False if the table is missing, or some of it could not be read. */
  whole: boolean;
}

const ROWS_PER_PAGE = 2000;
/** Enough for a call's id and its tool's name. */
const HEAD_BYTES = 128;
/** `glob` searches several times as fast as `instr`, and stops at the first match too. */
const HOLDS_TOOL = `cast(data as text) glob '*"tool":*'`;

/** Texts that start with `start` and a quote sort before those with the next character in its place. */
const startsQuoted = (start: string): string => `data >= '${start}"' and data < '${start}#'`;

/** A part nearly always starts with its type and then its tool, so that its output need not be searched or parsed. */
const HEAD = `case
  when ${startsQuoted('{"type":"tool')} and ${HOLDS_TOOL} then message_id || ' ' || substr(cast(data as blob), 1, ${HEAD_BYTES})
  when ${startsQuoted('{"type":')} then null
  when ${HOLDS_TOOL} then '?' end`;
const PAGE_OF_HEADS = `select max(row), count(*), count(head), cast(group_concat(head, char(10)) as blob) from (
  select rowid as row, ${HEAD} as head from store.part where rowid > ? order by rowid limit ${ROWS_PER_PAGE})`;
const NAMED_IN_HEAD = /^(\w+) \{"type":"tool",(?:"callID":"[^"\\\n]*",)?"tool":"([\w.:-]+)"/gm;

const inData = (key: string): string => `iif(json_valid(data), data ->> '${key}', null)`;

/** The message and one value of each part that meets a condition. */
function valuesOf(database: Database, key: string, condition: string, parameters: (string | number)[]): unknown[][] {
  const sql = `select cast(json_group_array(json_array(message_id, ${inData(key)})) as blob) from store.part where ${condition}`;
  return JSON.parse(asBuffer(database.connection.all(sql, parameters)[0]?.[0]).toString());
}

function readTools(database: Database, { tools }: Parts): void {
  for (let after = Number.MIN_SAFE_INTEGER, more = true; more; ) {
    const [[last, rows, calls, heads]] = database.connection.all(PAGE_OF_HEADS, [after]) as [
      [number, number, number, unknown],
    ];
    const named = Array.from(asBuffer(heads).toString("latin1").matchAll(NAMED_IN_HEAD), ([, id, tool]) => [id, tool]);
    // A page with a call in any other form is parsed after all.
    const found =
      named.length === calls
        ? named
        : valuesOf(database, "tool", `rowid > ? and rowid <= ? and ${HOLDS_TOOL}`, [after, last]);
    for (const [id, tool] of found) if (typeof tool === "string") tools.set(id, withTool(tools.get(id), tool));
    more = rows === ROWS_PER_PAGE && last > after && Number.isSafeInteger(last);
    after = last;
  }
}

function readStepCosts(database: Database, { tools, stepCosts }: Parts): void {
  const callers = [...tools.keys()].filter((id) => startsSubagent(tools.get(id)));
  if (callers.length === 0) return;
  const isTheirStep = `message_id in (select value from json_each(?)) and ${inData("type")} = 'step-finish'`;
  for (const [id, cost] of valuesOf(database, "cost", isTheirStep, [JSON.stringify(callers)]))
    obtain(stepCosts, id, () => []).push(cost);
}

/** Damage here is a warning and no gap, since the messages have all the counts. */
export function readParts(database: Database, sink: Sink, { costHoldsSubagents }: Dialect): Parts {
  const parts: Parts = { tools: new Map(), stepCosts: new Map(), whole: database.hasTable("part") };
  if (!parts.whole) return parts;
  try {
    readTools(database, parts);
    if (costHoldsSubagents) readStepCosts(database, parts);
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    parts.whole = false;
    const costs = costHoldsSubagents ? ", and sessions with subagents are priced by their tokens" : "";
    sink.problem("warning", "damaged-file", `its part table is damaged, so some tools go unnamed${costs}`);
  }
  return parts;
}
