import { PbfReader } from "pbf";
import { ownValue } from "../collections.js";
import { LOCATED_FIELDS, type LogFile, NO_RUN_SETTINGS, type Observation } from "../contract/observation.js";
import { FIELD_NAMES, fieldsOf, KINDS, type ObservationKind, specOf } from "../contract/observation-fields.js";
import { RECORD_BLANKS } from "../contract/reconciled.js";
import { DAY_MS } from "../contract/values.js";
import { type Builder, builderOf } from "../decode/fixed-shape.js";
import { type Batch, FLAG, hasAmounts, PLACE } from "./batch.js";

/** The values of the next observation of one kind, each at its name's place. */
type Row = unknown[];

const NAMES = [...FIELD_NAMES, "kind", ...LOCATED_FIELDS, ...Object.keys(RECORD_BLANKS)];
const [KIND, TIME_SOURCE, FILE, LINE, ORDINAL] = [...NAMES.keys()].slice(FIELD_NAMES.length) as [
  number,
  number,
  number,
  number,
  number,
];
const BLANKS: readonly unknown[] = NAMES.map((name, place) =>
  place < KIND ? specOf(name as "id").blank : (ownValue(RECORD_BLANKS, name) ?? null),
);
const NO_FILE: LogFile = { path: "", ...NO_RUN_SETTINGS };

const builders = KINDS.map((): Builder<Observation> | undefined => undefined);

function builderFor(kind: ObservationKind): Builder<Observation> {
  const names = ["kind", ...fieldsOf(kind), ...LOCATED_FIELDS, ...(kind === "usage" ? Object.keys(RECORD_BLANKS) : [])];
  return builderOf(
    names,
    names.map((name) => NAMES.indexOf(name)),
  );
}

function firstRow(kind: ObservationKind, format: string, file: LogFile): Row {
  const row = BLANKS.slice();
  row[KIND] = kind;
  row[FILE] = file;
  row[PLACE.source] = format;
  return row;
}

function readIds(line: string, row: Row): void {
  const ids: string[] = [];
  let end = line.indexOf("\t");
  row[PLACE.id] = end < 0 ? line : line.slice(0, end);
  while (end >= 0) {
    const start = end + 1;
    end = line.indexOf("\t", start);
    ids.push(line.slice(start, end < 0 ? line.length : end));
  }
  row[PLACE.otherIds] = ids;
}

function readChanges(numbers: PbfReader, values: readonly unknown[], row: Row): void {
  for (let changes = numbers.readVarint(); changes > 0; changes--)
    row[numbers.readVarint()] = values[numbers.readVarint()];
}

function readLineAndTime(numbers: PbfReader, flags: number, row: Row): void {
  row[LINE] = numbers.readVarint();
  row[PLACE.timeMs] = numbers.readVarint() * DAY_MS + numbers.readVarint();
  row[TIME_SOURCE] = flags & FLAG.fileTime ? "file" : "log";
}

function readAmounts(numbers: PbfReader, flags: number, row: Row): void {
  row[PLACE.tokens] = {
    input: numbers.readVarint(),
    cacheRead: numbers.readVarint(),
    cacheWrite: numbers.readVarint(),
    output: numbers.readVarint(),
    cacheWriteLong: numbers.readVarint(),
    reasoning: numbers.readVarint(),
  };
  row[PLACE.webSearches] = numbers.readVarint();
  row[PLACE.reportedUsd] = flags & FLAG.reported ? numbers.readDouble() : null;
}

/** Appends a batch's observations to `observations`. */
export function unpack({ body, format }: Batch, file = NO_FILE, observations: Observation[] = []): Observation[] {
  const packed = Buffer.from(body.buffer, body.byteOffset, body.length);
  const numbersStart = 4 + packed.readUInt32LE(0);
  const text = packed.toString("utf8", 4, numbersStart);
  const hasOtherIds = text.includes("\t");
  const lines = text.split("\n");
  const values = JSON.parse(lines[0] as string) as unknown[];
  const numbers = new PbfReader(packed);
  numbers.pos = numbersStart;
  const lastOfKind: (Row | undefined)[] = KINDS.map(() => undefined);

  for (let index = 1; index < lines.length; index++) {
    const flags = numbers.readVarint();
    const kindAt = flags >> FLAG.kindShift;
    const kind = KINDS[kindAt] as ObservationKind;
    lastOfKind[kindAt] ??= firstRow(kind, format, file);
    builders[kindAt] ??= builderFor(kind);
    const row = lastOfKind[kindAt];
    readChanges(numbers, values, row);
    row[PLACE.source] ??= format;
    if (hasOtherIds) readIds(lines[index] as string, row);
    else row[PLACE.id] = lines[index];
    row[ORDINAL] = observations.length;
    readLineAndTime(numbers, flags, row);
    if (hasAmounts(kind)) readAmounts(numbers, flags, row);
    observations[observations.length] = builders[kindAt](row);
  }
  return observations;
}
