import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { TollbookError, type UsageRecord } from "@tollbook/core";
import { time } from "@tollbook/core/parser";
import { ByteWriter, type ColumnSource, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { holdsCiCommand } from "./ci-commands.js";
import type { Cell } from "./csv.js";
import { CellConverter, type ColumnType, RECORD_COLUMNS } from "./record-columns.js";
import { type Output, stdout } from "./streams.js";

const ROWS_PER_GROUP = 8192;
/** A column has no dictionary if more than this share of its cells differ from the one above. */
const VARIED_SHARE = 0.8;
const MONEY_BYTES = 12;

/** Node's gzip at its fastest takes half the time of the library's Snappy, and makes a smaller file. */
const compressors = { GZIP: (bytes: Uint8Array): Uint8Array => gzipSync(bytes, { level: 1 }) };

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const TIME = { type: "INT64", converted_type: "TIMESTAMP_MILLIS" } as const;
/** Twelve decimals are all that an amount has. */
const MONEY = { type: "FIXED_LEN_BYTE_ARRAY", type_length: MONEY_BYTES, precision: 28, scale: 12 } as const;

/** The library would make these bytes one by one, in two thirds of all the time. */
function moneyBytes(usd: number): Uint8Array {
  const bytes = new Uint8Array(MONEY_BYTES);
  for (let at = MONEY_BYTES - 1, rest = Math.round(usd * 1e12); rest > 0; at--) {
    const higher = Math.floor(rest / 256);
    bytes[at] = rest - higher * 256;
    rest = higher;
  }
  return bytes;
}

/** A record's amounts are mostly equal, so their columns share the bytes. */
const amounts = new CellConverter((usd) => moneyBytes(Number(usd)));

const TYPES: Record<ColumnType, { element: Omit<SchemaElement, "name">; convert?: (cell: never) => unknown }> = {
  text: { element: TEXT },
  time: { element: TIME, convert: (iso: string) => BigInt(time(iso) ?? 0) },
  count: { element: { type: "INT64" }, convert: BigInt },
  money: { element: MONEY, convert: (usd: number) => amounts.of(usd) },
  rate: { element: { type: "DOUBLE" } },
  flag: { element: { type: "BOOLEAN" } },
};

/** Labels are a map, so that every export has the same schema. */
const SCHEMA: SchemaElement[] = [
  { name: "record", num_children: RECORD_COLUMNS.length + 2 },
  ...RECORD_COLUMNS.map(
    ([name, type]): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...TYPES[type].element }),
  ),
  { name: "exportedAt", repetition_type: "REQUIRED", ...TIME },
  { name: "labels", repetition_type: "REQUIRED", converted_type: "MAP", num_children: 1 },
  { name: "key_value", repetition_type: "REPEATED", num_children: 2 },
  { name: "key", repetition_type: "REQUIRED", ...TEXT },
  { name: "value", repetition_type: "OPTIONAL", ...TEXT },
];

/** Amounts are written as plain bytes, and only the footer calls them decimals. */
const FINAL_SCHEMA = SCHEMA.map(
  (element): SchemaElement => (element.type === MONEY.type ? { ...element, converted_type: "DECIMAL" } : element),
);

/** Parquet has no escapes, so such text cannot be made safe for a CI log and keep its value. */
function refuseCiCommand(cell: Cell): void {
  if (typeof cell === "string" && holdsCiCommand(cell))
    throw new TollbookError("invalid-option", "a name looks like a CI command, so this Parquet needs --output FILE");
}

/** Writes a row group at a time, so that memory does not grow with the number of records. */
export async function writeParquet(records: Iterable<UsageRecord>, output: Output): Promise<void> {
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({ writer: bytes, schema: SCHEMA, statistics: false, codec: "GZIP", compressors });
  const check = output === stdout ? refuseCiCommand : () => {};
  const columns = RECORD_COLUMNS.map(([name, type, read]) => {
    const { convert = (cell: Cell) => cell } = TYPES[type];
    const converter = new CellConverter((cell) => {
      check(cell);
      return cell === null ? null : convert(cell as never);
    });
    return { name, statistics: type === "time", data: new Array<unknown>(ROWS_PER_GROUP).fill(null), read, converter };
  });
  const labelPairs = new CellConverter((json) => {
    const pairs = Object.entries<string>(JSON.parse(`${json ?? "{}"}`));
    pairs.flat().forEach(check);
    return pairs.map(([key, value]) => ({ key, value }));
  });
  let labels: unknown[] = [];
  const exportedAt = BigInt(Date.now());
  const flush = (): void => {
    output.write(new Uint8Array(bytes.buffer, 0, bytes.index));
    bytes.index = 0;
  };
  const writeGroup = async (): Promise<void> => {
    const given = columns.map(({ name, statistics, data, converter }) => {
      // The library takes long to find that a dictionary would not pay.
      const encoding = converter.changes > VARIED_SHARE * labels.length ? "PLAIN" : undefined;
      converter.changes = 0;
      data.length = labels.length;
      return { name, statistics, data, encoding };
    });
    const own = [
      { name: "exportedAt", data: labels.map(() => exportedAt) },
      { name: "labels", data: labels },
    ];
    await writer.write({
      columnData: [...given, ...own] as ColumnSource[],
      rowGroupSize: ROWS_PER_GROUP,
      pageSize: 0,
    });
    labels = [];
    flush();
  };
  for (const record of records) {
    for (const { data, read, converter } of columns) data[labels.length] = converter.of(read(record));
    if (labels.push(labelPairs.of(JSON.stringify(record.labels))) < ROWS_PER_GROUP) continue;
    await writeGroup();
    // Node frees the memory of zlib's and SQLite's finished work only between turns of the event loop.
    await setImmediate();
    if (output.closed) return;
  }
  if (labels.length > 0) await writeGroup();
  writer.schema = FINAL_SCHEMA;
  await writer.finish();
  flush();
}
