import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CONVERSATION_SCHEMA, protobuf } from "../../../bench/corpus/antigravity.js";
import { PRIVATE_MARKER } from "../../../bench/corpus/prose.js";
import { fillDatabase } from "../../../bench/corpus/sqlite.js";
import { at, atMs, folder } from "../../../test/support/files.js";

const usage = ([input, read, , output]) => ({
  input_tokens: input,
  output_tokens: output,
  thinking_tokens: 1,
  cache_read_tokens: read,
});

export const init = (conversation_id, model) => ({
  event: "init",
  conversation_id,
  init: { cwd: "/work/shop", model },
});
export const step = (conversation_id, step_index, counts, more = {}) => ({
  event: "step_update",
  step_update: {
    conversation_id,
    step_index,
    state: "DONE",
    step_type: "agent_response",
    text_delta: PRIVATE_MARKER,
    usage: counts && usage(counts),
    ...more,
  },
});
export const envelope = (conversation_id, counts) => ({
  conversation_id,
  status: "SUCCESS",
  response: PRIVATE_MARKER,
  num_turns: 1,
  usage: usage(counts),
});
export const result = (conversation, counts) => ({ event: "result", result: envelope(conversation, counts) });
export const transcribed = (step_index, counts) => ({
  ...{
    step_index,
    source: "MODEL",
    type: "PLANNER_RESPONSE",
    status: "DONE",
    created_at: at(step_index),
    content: PRIVATE_MARKER,
  },
  ...(counts && usage(counts)),
});

export const call = (id, [input, read, write, output], modelEnum = 1318) => ({
  1: modelEnum,
  2: input,
  3: output,
  4: write,
  5: read,
  ...(id && { 11: id }),
});

/** The bytes of a database. A row is a message by field number, or a blob as it stands. */
export function database(conversation, { steps = {}, generations = [] }) {
  const path = join(folder(), "db");
  const blob = (row, wrap = (message) => message) => (row instanceof Uint8Array ? row : protobuf(wrap(row)));
  fillDatabase(path, (connection) => {
    connection.exec(CONVERSATION_SCHEMA);
    connection.run("insert into trajectory_meta values ('t', ?)", [conversation]);
    connection.run("insert into trajectory_metadata_blob values ('main', ?)", [
      protobuf({ 1: { 1: "file:///work/shop" }, 2: { 1: atMs(0) / 1000 } }),
    ]);
    for (const [index, row] of Object.entries(steps))
      connection.run("insert into steps values (?, 0, ?, null)", [Number(index), blob(row)]);
    for (const [index, row] of generations.entries())
      connection.run("insert into gen_metadata values (?, ?, 0)", [index, blob(row, (inner) => ({ 1: inner }))]);
  });
  return readFileSync(path);
}
