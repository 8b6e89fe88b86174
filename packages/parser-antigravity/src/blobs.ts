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

/** Undefined if it is empty. The reader's own way makes a view of each text, which costs more than decoding it. */
function readText(reader: PbfReader): string | undefined {
  const length = reader.readVarint();
  reader.pos += length;
  return (reader.buf as Buffer).toString("utf8", reader.pos - length, reader.pos) || undefined;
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
      const given = readText(reader);
      if (given === undefined) return;
      id = given;
      idField = field;
    }
  });
  // Field 1 is the model, which some readers add to the input.
  const {
    1: modelEnum = 0,
    2: input = 0,
    3: output = 0,
    4: cacheWrite = 0,
    5: cacheRead = 0,
    9: thinking = 0,
    10: visible = 0,
  } = numbers;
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
  const reader = new PbfReader(Buffer.isBuffer(blob) ? blob : Buffer.from(blob));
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
      else if (field === 19) row.model = readText(reader);
      else if (field === 21) row.label = readText(reader);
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
          row.model = readText(reader) ?? row.model;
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
