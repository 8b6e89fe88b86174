import { PbfWriter } from "pbf";
import type { Home } from "./home.js";
import { fillDatabase } from "./sqlite.js";

/** Values by field number. */
interface Message {
  [field: number]: number | string | Message | Message[];
}

export function protobuf(message: Message): Uint8Array {
  const writer = new PbfWriter();
  for (const [field, value] of Object.entries(message)) {
    if (typeof value === "number") writer.writeVarintField(Number(field), value);
    else if (typeof value === "string") writer.writeStringField(Number(field), value);
    else for (const inner of [value].flat()) writer.writeBytesField(Number(field), protobuf(inner));
  }
  return Buffer.from(writer.finish());
}

export const CONVERSATION_SCHEMA = `
  create table store.trajectory_meta (trajectory_id text primary key, cascade_id text);
  create table store.trajectory_metadata_blob (id text primary key, data blob);
  create table store.steps (idx integer primary key, step_type integer, metadata blob, step_payload blob);
  create table store.gen_metadata (idx integer primary key, data blob, size integer)`;

const MODELS = [
  { number: 1318, id: "gemini-3.8-flash-high", label: "Gemini 3.8 Flash (High)" },
  { number: 1035, id: "claude-sonnet-4-6", label: "Claude Sonnet 4.6 (Thinking)" },
];

const timestamp = (timeMs: number): Message => ({ 1: Math.floor(timeMs / 1000), 2: (timeMs % 1000) * 1e6 });

/** A conversation database, in which each call stands four times. */
export function antigravityConversation(home: Home, requests: number): void {
  const { random, prose } = home;
  const session = home.newSession();
  const id = random.uuid();
  const model = random.pick(MODELS);
  fillDatabase(home.place(`.gemini/antigravity-cli/conversations/${id}.db`), (database) => {
    const addStep = (index: number, metadata: Message, text: string): void =>
      database.run("insert into steps values (?, 15, ?, ?)", [
        index,
        protobuf({ 1: timestamp(session.tick()), ...metadata }),
        protobuf({ 1: text }),
      ]);
    database.exec(CONVERSATION_SCHEMA);
    database.run("insert into trajectory_meta values (?, ?)", [random.uuid(), id]);
    database.run("insert into trajectory_metadata_blob values ('main', ?)", [
      protobuf({ 1: { 1: `file://${session.directory}` }, 2: timestamp(session.startMs) }),
    ]);
    for (let position = 0; position < requests; position++) {
      const { input, cacheRead, output } = home.serve(position, { cacheWrites: false });
      const thinking = output >> 2;
      const usage = {
        1: model.number,
        2: input,
        3: output,
        5: cacheRead,
        6: 24,
        9: thinking,
        10: output - thinking,
        11: random.base62(22),
      };
      const data = protobuf({ 1: { 3: model.number, 4: usage, 17: [{ 2: usage }], 19: model.id, 21: model.label } });
      addStep(2 * position, { 9: usage, 24: { 1: model.number }, 28: [{ 2: usage }] }, prose.text(130));
      addStep(2 * position + 1, {}, prose.text(1000));
      database.run("insert into gen_metadata values (?, ?, ?)", [position, data, data.length]);
    }
  });
}
