/* The protobuf messages in a conversation database. There is no published schema; the README lists the field numbers. */
import { damaged, type Tokens } from "@tollbook/core/parser";
import { PbfReader } from "pbf";

const VARINT = 0;
const BYTES = 2;

export interface CallUsage {
  /** The response id, else the provider's message id, else the message id. */
  id: string | undefined;
  modelEnum: number;
  tokens: Tokens;
}

/** What one row of `gen_metadata` or `steps` says. */
export interface CallRow {
  usage: CallUsage | undefined;
  /** Every attempt, the successful one too. */
  attempts: CallUsage[];
  modelEnum: number;
  model: string | undefined;
  label: string | undefined;
  timeMs: number | undefined;
}

/** Visits the fields of the message that starts here, or of a whole blob. A field that `visit` leaves unread is skipped. */
function eachField(reader: PbfReader, visit: (field: number) => void, end = reader.readVarint() + reader.pos): void {
  if (end > reader.length) throw new RangeError("a field runs past its message");
  reader.readFields(visit, undefined, end);
  if (reader.pos !== end) throw new RangeError("a field runs past its message");
}

function readUsage(reader: PbfReader): CallUsage {
  const numbers = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  let id: string | undefined;
  let idField = 0;
  eachField(reader, (field) => {
    if (reader.type === VARINT && field < numbers.length) {
      numbers[field] = reader.readVarint();
    } else if (
      reader.type === BYTES &&
      idField !== 11 &&
      (field === 11 || field === 12 || (field === 7 && idField === 0))
    ) {
      const given = reader.readString();
      if (given !== "") [id, idField] = [given, field];
    }
  });
  // Field 1 is the model, which some readers add to the input.
  const [, modelEnum = 0, input = 0, output = 0, cacheWrite = 0, cacheRead = 0, , , , thinking = 0, visible = 0] =
    numbers;
  return {
    id,
    modelEnum,
    tokens: {
      input,
      cacheRead,
      cacheWrite,
      output: output || thinking + visible,
      cacheWriteLong: 0,
      reasoning: thinking,
    },
  };
}

function readTime(reader: PbfReader): number | undefined {
  let timeMs = 0;
  eachField(reader, (field) => {
    if (reader.type === VARINT)
      timeMs += field === 1 ? reader.readVarint() * 1000 : field === 2 ? Math.floor(reader.readVarint() / 1e6) : 0;
  });
  return timeMs || undefined;
}

function readAttempt(reader: PbfReader, row: CallRow): void {
  eachField(reader, (field) => {
    if (field === 2 && reader.type === BYTES) row.attempts.push(readUsage(reader));
  });
}

/** Visits the fields of a blob that hold messages or text. */
function decode(blob: Uint8Array, visit: (field: number, reader: PbfReader) => void): void {
  const reader = new PbfReader(blob);
  try {
    eachField(reader, (field) => reader.type === BYTES && visit(field, reader), blob.length);
  } catch {
    throw damaged("the row is not a valid protobuf message");
  }
}

const emptyRow = (): CallRow => ({
  usage: undefined,
  attempts: [],
  modelEnum: 0,
  model: undefined,
  label: undefined,
  timeMs: undefined,
});

/** `gen_metadata.data`. */
export function decodeGeneration(blob: Uint8Array): CallRow {
  const row = emptyRow();
  decode(blob, (outer, reader) => {
    if (outer !== 1) return;
    eachField(reader, (field) => {
      if (reader.type === VARINT && field === 3) row.modelEnum = reader.readVarint();
      else if (reader.type !== BYTES) return;
      else if (field === 4) row.usage = readUsage(reader);
      else if (field === 17) readAttempt(reader, row);
      else if (field === 19) row.model = reader.readString() || undefined;
      else if (field === 21) row.label = reader.readString() || undefined;
      else if (field === 9) {
        eachField(reader, (inner) => {
          if (inner === 4 && reader.type === BYTES) row.timeMs = readTime(reader);
        });
      }
    });
  });
  return row;
}

/** `steps.metadata`. */
export function decodeStep(blob: Uint8Array): CallRow {
  const row = emptyRow();
  decode(blob, (field, reader) => {
    if (field === 9) row.usage = readUsage(reader);
    else if (field === 28) readAttempt(reader, row);
    else if (field === 1 || (field === 8 && row.timeMs === undefined)) row.timeMs = readTime(reader) ?? row.timeMs;
    else if (field === 24) {
      eachField(reader, (inner) => {
        if (inner === 1 && reader.type === VARINT) row.modelEnum = reader.readVarint();
        else if ((inner === 12 || (inner === 8 && !row.model)) && reader.type === BYTES)
          row.model = reader.readString() || row.model;
      });
    }
  });
  return row;
}

/** `trajectory_metadata_blob.data`. */
export function decodeConversation(blob: Uint8Array): { workspace?: string | undefined; timeMs?: number | undefined } {
  const conversation: ReturnType<typeof decodeConversation> = {};
  decode(blob, (field, reader) => {
    if (field === 2) conversation.timeMs = readTime(reader);
    if (field !== 1) return;
    eachField(reader, (inner) => {
      if (inner === 1 && reader.type === BYTES) conversation.workspace ??= reader.readString();
    });
  });
  return conversation;
}
